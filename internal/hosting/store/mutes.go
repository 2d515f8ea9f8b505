package store

import "context"

// SetMuted says whether one account has muted another.
func (s *Store) SetMuted(ctx context.Context, account, other string, muted bool) error {
	if muted {
		return s.run(ctx, statement(`INSERT INTO mutes (account, muted) VALUES ($1, $2) ON CONFLICT DO NOTHING`, account, other))
	}
	return s.run(ctx, statement(`DELETE FROM mutes WHERE account = $1 AND muted = $2`, account, other))
}

// MutedIDs returns the accounts that one has muted.
func (s *Store) MutedIDs(ctx context.Context, account string) ([]string, error) {
	return s.column(ctx, `SELECT muted FROM mutes WHERE account = $1`, account)
}

// MutedNames returns the names of the accounts that one has muted.
func (s *Store) MutedNames(ctx context.Context, account string) ([]string, error) {
	return s.column(ctx, `SELECT name FROM mutes JOIN accounts ON id = muted WHERE account = $1 ORDER BY name_key`, account)
}
