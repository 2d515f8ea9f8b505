package store

import (
	"context"
	"database/sql"
)

// HasTaken reports whether a game has acted on the mail with some digest.
func (s *Store) HasTaken(ctx context.Context, game, digest string) (taken bool, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM mails WHERE game = $1 AND digest = $2)`, game, digest).Scan(&taken)
	return taken, err
}

func noteMail(ctx context.Context, tx *sql.Tx, game, digest string) error {
	if digest == "" {
		return nil
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO mails (game, digest) VALUES ($1, $2)`, game, digest)
	return err
}
