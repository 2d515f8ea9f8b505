package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

const (
	// sessionLife is how long a session lasts without being used.
	sessionLife = 90 * 24 * time.Hour
	// A session's last use is noted only so often, which spares most requests a write.
	useNotedEvery = time.Hour
	mostSessions  = 50
)

// Session is an account's being signed in on one device.
type Session struct {
	Hash, Account string
	Created, Used time.Time
	Device        string
}

const selectSessions = `SELECT hash, account, sessions.created, used, device FROM sessions JOIN accounts ON id = account WHERE state = 'open' AND used > $1`

func (s *Session) fields() []any {
	return []any{&s.Hash, &s.Account, (*millis)(&s.Created), (*millis)(&s.Used), &s.Device}
}

// AddSession stores a session, and ends the account's least used if it has too many.
// It returns [ErrStale] if the account's password is no longer the one that it was read with.
func (s *Store) AddSession(ctx context.Context, session Session, password string) error {
	unchanged := func(ctx context.Context, tx *sql.Tx) error {
		return changeOne(ctx, tx, `UPDATE accounts SET password = password WHERE id = $1 AND password = $2`, session.Account, password)
	}
	return s.run(ctx, unchanged,
		statement(`DELETE FROM sessions WHERE account = $1 AND hash NOT IN
			(SELECT hash FROM sessions WHERE account = $1 ORDER BY used DESC LIMIT $2)`, session.Account, mostSessions-1),
		statement(`INSERT INTO sessions (hash, account, created, used, device) VALUES ($1, $2, $3, $3, $4)`,
			session.Hash, session.Account, session.Created.UnixMilli(), session.Device))
}

// UseSession returns the session whose token has some hash, or nil if there is none.
func (s *Store) UseSession(ctx context.Context, hash string, now time.Time) (*Session, error) {
	session := &Session{}
	err := s.loadSession.QueryRowContext(ctx, now.Add(-sessionLife).UnixMilli(), hash).Scan(session.fields()...)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	if err == nil && now.Sub(session.Used) > useNotedEvery {
		// A server whose disk is full can still be read.
		_ = s.run(ctx, statement(`UPDATE sessions SET used = $2 WHERE hash = $1`, hash, now.UnixMilli()))
	}
	return session, err
}

// Sessions returns an account's sessions, the newest first.
func (s *Store) Sessions(ctx context.Context, account string, now time.Time) ([]Session, error) {
	rows, err := s.reader.QueryContext(ctx, selectSessions+` AND account = $2 ORDER BY sessions.created DESC, hash`, now.Add(-sessionLife).UnixMilli(), account)
	return collect(rows, err, (*Session).fields)
}

// EndSessions ends the sessions with some hashes.
func (s *Store) EndSessions(ctx context.Context, hashes []string) error {
	var steps []work
	for _, hash := range hashes {
		steps = append(steps, statement(`DELETE FROM sessions WHERE hash = $1`, hash))
	}
	return s.run(ctx, steps...)
}
