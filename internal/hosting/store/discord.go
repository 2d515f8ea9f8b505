package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

func noteDiscordUser(ctx context.Context, tx *sql.Tx, game, user string) error {
	if user == "" {
		return nil
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO discord_users (discord_user, game) VALUES ($1, $2) ON CONFLICT DO NOTHING`, user, game)
	return err
}

// GamesOfDiscordUser returns the latest games in which a user has ever had a seat, the newest first.
func (s *Store) GamesOfDiscordUser(ctx context.Context, user string) ([]string, error) {
	const most = 200
	return s.column(ctx, `SELECT id FROM discord_users JOIN games ON id = game
		WHERE discord_user = $1 ORDER BY created DESC, id LIMIT $2`, user, most)
}

// draftLife is how long a user has to say which game a command is for.
const draftLife = time.Hour

// KeepDraft keeps a command that waits for its user's answer, which may reach another server.
func (s *Store) KeepDraft(ctx context.Context, id string, draft []byte, now time.Time) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `DELETE FROM drafts WHERE expires < $1`, now.UnixMilli()); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO drafts (id, expires, draft) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			id, now.Add(draftLife).UnixMilli(), string(draft))
		return err
	})
}

// Draft returns what was kept under an id, or nil if it has lapsed.
func (s *Store) Draft(ctx context.Context, id string, now time.Time) (draft []byte, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT draft FROM drafts WHERE id = $1 AND expires >= $2`, id, now.UnixMilli()).Scan(&draft)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return draft, err
}
