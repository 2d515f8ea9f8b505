package store

import (
	"context"
	"database/sql"
	"time"
)

// Page picks a part of a long list.
type Page struct{ Offset, Limit int }

// collect reads each row of a query.
func collect[T any](rows *sql.Rows, err error, scan func(*T) []any) ([]T, error) {
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	var all []T
	for rows.Next() {
		var value T
		if err := rows.Scan(scan(&value)...); err != nil {
			return nil, err
		}
		all = append(all, value)
	}
	return all, rows.Err()
}

// column reads a query of one column of text.
func (s *Store) column(ctx context.Context, query string, args ...any) ([]string, error) {
	rows, err := s.reader.QueryContext(ctx, query, args...)
	return collect(rows, err, func(value *string) []any { return []any{value} })
}

func statement(query string, args ...any) work {
	return func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, query, args...)
		return err
	}
}

// inTurn does some work in sequence, until any fails.
func inTurn(steps ...work) work {
	return func(ctx context.Context, tx *sql.Tx) error {
		for _, step := range steps {
			if err := step(ctx, tx); err != nil {
				return err
			}
		}
		return nil
	}
}

// run does some work in one transaction.
func (s *Store) run(ctx context.Context, steps ...work) error { return s.write(ctx, inTurn(steps...)) }

// millis reads a time as it is stored.
type millis time.Time

func (m *millis) Scan(value any) error {
	var stored sql.NullInt64
	err := stored.Scan(value)
	if stored.Valid {
		*m = millis(time.UnixMilli(stored.Int64).UTC())
	}
	return err
}

// optionalTime stores a time, of which zero is NULL.
func optionalTime(t time.Time) sql.NullInt64 {
	return sql.NullInt64{Int64: t.UnixMilli(), Valid: !t.IsZero()}
}

// flag stores a truth as a number, so that a backup can go from one kind of database to the other.
func flag(truth bool) int {
	if truth {
		return 1
	}
	return 0
}
