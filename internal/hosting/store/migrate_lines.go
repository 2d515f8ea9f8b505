package store

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"

	"github.com/pressly/goose/v3"

	"github.com/demiurge-judge/demiurge/internal/record/archive"
)

// createLines takes the name of the database's type for bytes.
const createLines = `CREATE TABLE lines (
    game    TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    kind    BIGINT NOT NULL, -- 0 for the header, 1 the set-up, 2 a map, 3 a phase
    number  BIGINT NOT NULL,
    version BIGINT NOT NULL, -- the version of the game that wrote the row
    digest  %[1]s,           -- the SHA-256 of a map's line
    line    %[1]s NOT NULL,  -- as in the game file
    PRIMARY KEY (game, kind, number)
)`

// linesMigration is version 2, which gives each line of each game's file a row. It is
// one transaction, so if it fails the database stays at version 1.
func linesMigration(bytesType string) *goose.Migration {
	up := func(ctx context.Context, tx *sql.Tx) error {
		err := execute(ctx, tx, fmt.Sprintf(createLines, bytesType), `ALTER TABLE games ADD COLUMN contents TEXT NOT NULL DEFAULT '{}'`)
		if err != nil {
			return err
		}
		rows, err := tx.QueryContext(ctx, `SELECT id FROM games`)
		ids, err := collect(rows, err, func(id *string) []any { return []any{id} })
		if err != nil {
			return err
		}
		for _, id := range ids {
			if err := splitGame(ctx, tx, id); err != nil {
				return fmt.Errorf("game %s: %w", id, err)
			}
		}
		return execute(ctx, tx, `DROP TABLE histories`, `ALTER TABLE games DROP COLUMN last_line`)
	}
	return goose.NewGoMigration(2, &goose.GoFunc{RunTx: up}, nil)
}

func execute(ctx context.Context, tx *sql.Tx, statements ...string) error {
	for _, statement := range statements {
		if _, err := tx.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

// splitGame moves one game's file out of the tables of version 1.
func splitGame(ctx context.Context, tx *sql.Tx, id string) error {
	var version int64
	var history, lastLine []byte
	row := tx.QueryRowContext(ctx, `SELECT version, histories.lines, last_line FROM games LEFT JOIN histories ON game = id WHERE id = $1`, id)
	if err := row.Scan(&version, &history, &lastLine); err != nil {
		return err
	}
	// The new rows take over the pages that this frees, so an SQLite file hardly grows.
	if _, err := tx.ExecContext(ctx, `DELETE FROM histories WHERE game = $1`, id); err != nil {
		return err
	}
	split := splitOrKeepWhole(bytes.Join([][]byte{history, lastLine}, nil))
	contents, err := json.Marshal(split.Contents)
	if err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `UPDATE games SET contents = $2 WHERE id = $1`, id, string(contents)); err != nil {
		return err
	}
	upsert, err := tx.PrepareContext(ctx, upsertLine)
	if err != nil {
		return err
	}
	defer func() { _ = upsert.Close() }()
	return writeLines(ctx, upsert, id, version, split.Lines)
}

// splitOrKeepWhole keeps a damaged file in the header's row. It cannot be played, but it does
// not hold up the other games, and its GM can still download it and mend it.
func splitOrKeepWhole(file []byte) archive.Changes {
	lines, err := archive.Split(file)
	if err != nil {
		return archive.Changes{Lines: map[archive.Place][]byte{{Kind: archive.Header}: file}}
	}
	return lines.Changes()
}
