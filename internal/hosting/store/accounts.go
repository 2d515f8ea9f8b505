package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/demiurge-judge/demiurge/internal/hosting/rating"
)

// The errors about accounts that callers act on.
var (
	ErrNoAccount = errors.New("there is no such account")
	ErrNameTaken = errors.New("that name is taken")
)

// The states of an account. The operator closes one, and its owner deletes it.
const (
	AccountOpen    = "open"
	AccountClosed  = "closed"
	AccountDeleted = "deleted"
)

// Account is a person who has signed up.
type Account struct {
	ID, Name, State string
	Created         time.Time
	// Password is a hash, or empty for someone who signs in only through a provider.
	Password string
	// Email is empty until an address is confirmed.
	Email string
	// Notices is JSON.
	Notices []byte
	rating.Rating
	// Games counts the rated ones.
	Games int
}

const accountColumns = `accounts.id, name, state, accounts.created, password, email, notices, mean, deviation, games`

func (a *Account) fields() []any {
	return []any{&a.ID, &a.Name, &a.State, (*millis)(&a.Created), &a.Password, &a.Email, &a.Notices, &a.Mean, &a.Deviation, &a.Games}
}

func (s *Store) accounts(ctx context.Context, rest string, args ...any) ([]Account, error) {
	rows, err := s.reader.QueryContext(ctx, `SELECT `+accountColumns+` FROM accounts `+rest, args...)
	return collect(rows, err, (*Account).fields)
}

func (s *Store) account(ctx context.Context, rest string, args ...any) (*Account, error) {
	found, err := s.accounts(ctx, rest, args...)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, ErrNoAccount
	}
	return &found[0], nil
}

// Account reads an account by its id.
func (s *Store) Account(ctx context.Context, id string) (*Account, error) {
	return s.account(ctx, `WHERE id = $1`, id)
}

// AccountNamed reads an account by the key of its name.
func (s *Store) AccountNamed(ctx context.Context, key string) (*Account, error) {
	return s.account(ctx, `WHERE name_key = $1`, key)
}

// AccountWithIdentity reads the account of someone whom a provider has named.
func (s *Store) AccountWithIdentity(ctx context.Context, identity string) (*Account, error) {
	return s.account(ctx, `JOIN identities ON account = id WHERE identity = $1`, identity)
}

// AccountsAt returns some of the accounts that have confirmed an address.
func (s *Store) AccountsAt(ctx context.Context, email string, most int) ([]Account, error) {
	return s.accounts(ctx, `WHERE lower(email) = lower($1) AND email <> '' ORDER BY created LIMIT $2`, email, most)
}

// BestAccounts returns some of the open accounts that have a rated game, the best first.
func (s *Store) BestAccounts(ctx context.Context, page Page) ([]Account, error) {
	return s.accounts(ctx, `WHERE games > 0 AND state = 'open' ORDER BY mean DESC, name_key LIMIT $1 OFFSET $2`, page.Limit, page.Offset)
}

// AddAccount stores a new account, with any identity that it signs in by.
func (s *Store) AddAccount(ctx context.Context, a Account, nameKey, identity string) error {
	err := s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		err := changeOne(ctx, tx, `INSERT INTO accounts (id, name, name_key, state, created, password, mean, deviation)
			VALUES ($1, $2, $3, 'open', $4, $5, $6, $7) ON CONFLICT DO NOTHING`,
			a.ID, a.Name, nameKey, a.Created.UnixMilli(), a.Password, rating.First.Mean, rating.First.Deviation)
		if err != nil || identity == "" {
			return err
		}
		return insertIdentity(ctx, tx, identity, a.ID)
	})
	if errors.Is(err, ErrStale) {
		return ErrNameTaken
	}
	return err
}

func insertIdentity(ctx context.Context, tx *sql.Tx, identity, account string) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO identities (identity, account) VALUES ($1, $2) ON CONFLICT DO NOTHING`, identity, account)
	return err
}

// AddIdentity lets an account sign in through a provider.
func (s *Store) AddIdentity(ctx context.Context, account, identity string) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error { return insertIdentity(ctx, tx, identity, account) })
}

// Identities returns what an account signs in by, besides its password.
func (s *Store) Identities(ctx context.Context, account string) ([]string, error) {
	return s.column(ctx, `SELECT identity FROM identities WHERE account = $1 ORDER BY identity`, account)
}

// SetPassword replaces a password's hash. It ends all sessions but one, and all mailed tickets.
func (s *Store) SetPassword(ctx context.Context, account, hash, keptSession string) error {
	return s.run(ctx,
		statement(`UPDATE accounts SET password = $2, failures = 0, next_try = 0 WHERE id = $1 AND state <> 'deleted'`, account, hash),
		statement(`DELETE FROM sessions WHERE account = $1 AND hash <> $2`, account, keptSession),
		dropTickets(account))
}

// SetEmail replaces the confirmed address. What was mailed to any other then lapses.
func (s *Store) SetEmail(ctx context.Context, account, email string) error {
	return s.run(ctx, statement(`UPDATE accounts SET email = $2 WHERE id = $1 AND state <> 'deleted'`, account, email), dropTickets(account))
}

// SetNotices replaces an account's choice of notices.
func (s *Store) SetNotices(ctx context.Context, account string, notices []byte) error {
	return s.run(ctx, statement(`UPDATE accounts SET notices = $2 WHERE id = $1 AND state <> 'deleted'`, account, string(notices)))
}

// SetClosed closes an account, or opens it again. Either way it is signed out.
func (s *Store) SetClosed(ctx context.Context, account string, closed bool) error {
	state := AccountOpen
	if closed {
		state = AccountClosed
	}
	return s.run(ctx,
		statement(`UPDATE accounts SET state = $2 WHERE id = $1 AND state <> 'deleted'`, account, state),
		statement(`DELETE FROM sessions WHERE account = $1`, account),
		dropTickets(account))
}

// DeleteAccount erases all that is personal in an account, and frees its name.
func (s *Store) DeleteAccount(ctx context.Context, account string) error {
	return s.run(ctx,
		statement(`UPDATE accounts SET state = 'deleted', name = '', name_key = NULL, password = '', email = '', notices = '{}' WHERE id = $1`, account),
		statement(`DELETE FROM identities WHERE account = $1`, account),
		statement(`DELETE FROM sessions WHERE account = $1`, account),
		statement(`DELETE FROM mutes WHERE account = $1 OR muted = $1`, account),
		statement(`DELETE FROM deadlines WHERE account = $1`, account),
		dropTickets(account))
}

// CountGuess counts a password as wrong before it is checked, so that guesses made at once are all counted.
// The pause says how long so many wrong ones shut out the next. If it is too soon, this returns the time left.
func (s *Store) CountGuess(ctx context.Context, account string, now time.Time, pause func(failures int) time.Duration) (wait time.Duration, err error) {
	err = s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		var failures int
		var next time.Time
		// The update that changes nothing locks the row.
		row := tx.QueryRowContext(ctx, `UPDATE accounts SET failures = failures WHERE id = $1 RETURNING failures, next_try`, account)
		if err := row.Scan(&failures, (*millis)(&next)); err != nil {
			return err
		}
		if wait = max(0, next.Sub(now)); wait > 0 {
			return nil
		}
		next = time.UnixMilli(0)
		if length := pause(failures + 1); length > 0 {
			next = now.Add(length)
		}
		return statement(`UPDATE accounts SET failures = failures + 1, next_try = $2 WHERE id = $1`, account, next.UnixMilli())(ctx, tx)
	})
	return wait, err
}

// ForgiveGuesses follows a right password.
func (s *Store) ForgiveGuesses(ctx context.Context, account string) error {
	return s.run(ctx, statement(`UPDATE accounts SET failures = 0, next_try = 0 WHERE id = $1`, account))
}
