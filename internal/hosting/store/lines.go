package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"

	"github.com/demiurge-judge/demiurge/internal/record/archive"
)

// storedLines is the source of one version of a game's lines.
//
// It holds no transaction. Instead each row says which version wrote it, so a row that is
// no newer than the game as it was loaded is the row that the game had then. After another
// server's undo the row is newer or gone, and the fetch fails with [ErrStale].
type storedLines struct {
	store    *Store
	ctx      context.Context
	game     string
	version  int64
	contents archive.Contents
	// Nearly every task needs these, so they are loaded with the game.
	setup, openPhase, lastMapDigest []byte
}

// selectLine finds the game even if it has no such line, so that a newer game can be told from a damaged one.
func selectLine(column string) string {
	return `SELECT games.version, ` + column + ` FROM games
		LEFT JOIN lines ON game = id AND kind = $2 AND number = $3 AND lines.version <= $4
		WHERE id = $1`
}

func (l *storedLines) Contents() archive.Contents { return l.contents }

func (l *storedLines) Fetch(place archive.Place) ([]byte, error) {
	switch {
	case place.Kind == archive.Setup && l.setup != nil:
		return l.setup, nil
	case place == l.contents.OpenPhase() && l.openPhase != nil:
		return l.openPhase, nil
	}
	return l.query(l.store.loadLine, place)
}

func (l *storedLines) MapDigest(index int) (archive.Digest, error) {
	digest := l.lastMapDigest
	if index != l.contents.Maps-1 || digest == nil {
		var err error
		digest, err = l.query(l.store.loadDigest, archive.Place{Kind: archive.Map, Index: index})
		if err != nil {
			return archive.Digest{}, err
		}
	}
	if len(digest) != len(archive.Digest{}) {
		return archive.Digest{}, errors.New("its digest in the database is damaged")
	}
	return archive.Digest(digest), nil
}

func (l *storedLines) query(statement *sql.Stmt, place archive.Place) ([]byte, error) {
	var version int64
	var value []byte
	err := statement.QueryRowContext(l.ctx, l.game, place.Kind, place.Index, l.version).Scan(&version, &value)
	switch {
	case errors.Is(err, sql.ErrNoRows): // the game was deleted
		return nil, ErrStale
	case err != nil:
		return nil, err
	case value != nil:
		return value, nil
	case version != l.version:
		return nil, ErrStale
	}
	return nil, errors.New("its row is missing from the database")
}

// File returns a game's whole file. It is read by one statement, and so is of one version.
func (s *Store) File(ctx context.Context, id string) ([]byte, error) {
	rows, err := s.reader.QueryContext(ctx, `SELECT line FROM lines WHERE game = $1 ORDER BY kind, number`, id)
	lines, err := collect(rows, err, func(line *[]byte) []any { return []any{line} })
	if err != nil {
		return nil, err
	}
	if len(lines) == 0 {
		return nil, ErrMissing
	}
	return bytes.Join(lines, nil), nil
}

const upsertLine = `INSERT INTO lines (game, kind, number, version, digest, line) VALUES ($1, $2, $3, $4, $5, $6)
	ON CONFLICT (game, kind, number) DO UPDATE SET version = excluded.version, digest = excluded.digest, line = excluded.line`

// writeLines stores the lines that a version of a game has replaced or added.
func writeLines(ctx context.Context, upsert *sql.Stmt, game string, version int64, lines map[archive.Place][]byte) error {
	for place, line := range lines {
		var digest any
		if place.Kind == archive.Map {
			sum := archive.DigestOf(line)
			digest = sum[:]
		}
		if _, err := upsert.ExecContext(ctx, game, place.Kind, place.Index, version, digest, line); err != nil {
			return err
		}
	}
	return nil
}

// dropLines deletes the maps and phases that an undo has taken away.
func dropLines(ctx context.Context, tx *sql.Tx, game string, before, after archive.Contents) error {
	const drop = `DELETE FROM lines WHERE game = $1 AND kind = $2 AND number >= $3`
	if after.Maps < before.Maps {
		if _, err := tx.ExecContext(ctx, drop, game, archive.Map, after.Maps); err != nil {
			return err
		}
	}
	if len(after.Phases) < len(before.Phases) {
		if _, err := tx.ExecContext(ctx, drop, game, archive.Phase, len(after.Phases)); err != nil {
			return err
		}
	}
	return nil
}
