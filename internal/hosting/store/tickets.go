package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/riverqueue/river"
)

// Ticket is a secret that works once.
type Ticket struct {
	Hash, Purpose string
	// Account is empty for someone who has none yet.
	Account, Detail string
	Expires         time.Time
}

func dropTickets(account string) work {
	return statement(`DELETE FROM tickets WHERE account = $1`, account)
}

// AddTicket stores a ticket, along with any job that is to send it.
func (s *Store) AddTicket(ctx context.Context, t Ticket, now time.Time, jobs ...river.JobArgs) error {
	return s.run(ctx,
		statement(`DELETE FROM tickets WHERE expires <= $1`, now.UnixMilli()),
		statement(`INSERT INTO tickets (hash, purpose, account, detail, expires) VALUES ($1, $2, $3, $4, $5)`,
			t.Hash, t.Purpose, t.Account, t.Detail, t.Expires.UnixMilli()),
		func(ctx context.Context, tx *sql.Tx) error { return s.enqueue(ctx, tx, jobs) })
}

func (s *Store) tickets(ctx context.Context, where, key, purpose string, now time.Time) ([]Ticket, error) {
	rows, err := s.reader.QueryContext(ctx, `SELECT hash, purpose, account, detail, expires FROM tickets
		WHERE `+where+` = $1 AND purpose = $2 AND expires > $3 ORDER BY expires DESC`, key, purpose, now.UnixMilli())
	return collect(rows, err, func(t *Ticket) []any { return []any{&t.Hash, &t.Purpose, &t.Account, &t.Detail, (*millis)(&t.Expires)} })
}

// TicketsOf returns the tickets of an account that still work, the newest first.
func (s *Store) TicketsOf(ctx context.Context, account, purpose string, now time.Time) ([]Ticket, error) {
	return s.tickets(ctx, "account", account, purpose, now)
}

// Ticket returns the ticket with some hash, or nil if none works.
func (s *Store) Ticket(ctx context.Context, hash, purpose string, now time.Time) (*Ticket, error) {
	found, err := s.tickets(ctx, "hash", hash, purpose, now)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// SpendTicket ends a ticket. Of several who try at once, only one succeeds.
func (s *Store) SpendTicket(ctx context.Context, hash string) (spent bool, err error) {
	err = s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		return changeOne(ctx, tx, `DELETE FROM tickets WHERE hash = $1`, hash)
	})
	if errors.Is(err, ErrStale) {
		return false, nil
	}
	return err == nil, err
}
