package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"
)

// tables lists what a backup holds. Jobs are left out, since games that are due get new ones. So are drafts.
var tables = []struct {
	name, columns string
	// since is the first version of the database that has the table in this form.
	since int
}{
	{"server", "beat, operator_key", 1},
	{"outages", "began, ended", 1},
	{"games", "id, version, created, wake, leased, hosting, contents", 2},
	{"lines", "game, kind, number, version, digest, line", 2},
	{"press", "game, number, audience, message", 1},
	{"offers", "game, number, sender, receiver, live, offer", 3},
	{"mails", "game, digest", 4},
	{"discord_users", "discord_user, game", 4},
	{"accounts", "id, name, name_key, state, created, password, failures, next_try, email, notices, mean, deviation, games", 5},
	{"identities", "identity, account", 5},
	{"sessions", "hash, account, created, used, device", 5},
	{"tickets", "hash, purpose, account, detail, expires", 5},
	{"mutes", "account, muted", 5},
	{"listings", "game, created, invitation, listed, free, begun, veiled, ended, stalls", 5},
	{"seats", "game, link, seat, account, held", 5},
	{"deadlines", "game, phase, account, kept", 5},
	{"results", "game, account, number, ended, variants, seat, score, inherited, quit, rated, mean_before, deviation_before, mean_after", 5},
}

// oldestCopied is the oldest version that can be copied as it is. Later ones have only added tables.
const oldestCopied = 2

// Copy copies one moment of a database, which may be in use, into a new SQLite file or
// an empty PostgreSQL database. It only reads its source. It returns the number of games.
func Copy(ctx context.Context, from, to string) (games int, err error) {
	source, err := openSource(from)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	if _, err := os.Lstat(to); err == nil {
		return 0, fmt.Errorf("%s exists already", to)
	}
	in, err := source.begin(ctx)
	if err != nil {
		return 0, err
	}
	defer func() { _ = in.Rollback() }()
	if !IsPostgres(to) {
		return source.copyToFile(ctx, in, to)
	}
	if IsPostgres(from) {
		if err := checkApartFromPostgres(ctx, in, to); err != nil {
			return 0, err
		}
	}
	return source.copyTo(ctx, in, to)
}

// copyToFile writes under another name first, so that a backup that was cut short cannot pass for a whole one.
func (s *source) copyToFile(ctx context.Context, in *sql.Tx, name string) (games int, err error) {
	partial := name + ".partial"
	if err := cmp.Or(s.checkApartFromFile(name), s.checkApartFromFile(partial)); err != nil {
		return 0, err
	}
	_ = os.Remove(partial)
	games, err = s.copyTo(ctx, in, partial)
	if err != nil {
		_ = os.Remove(partial)
		return 0, err
	}
	return games, robustio.Rename(partial, name)
}

func (s *source) copyTo(ctx context.Context, in *sql.Tx, name string) (games int, err error) {
	target, err := Open(ctx, name)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, target.Close()) }()
	out, err := target.writer.BeginTx(ctx, nil)
	if err != nil {
		return 0, err
	}
	defer func() { _ = out.Rollback() }()
	count := func() error { return out.QueryRowContext(ctx, `SELECT count(*) FROM games`).Scan(&games) }
	if err := count(); err != nil {
		return 0, err
	} else if games > 0 {
		return 0, fmt.Errorf("%s holds games already", describe(name))
	}
	var accounts int
	if err := out.QueryRowContext(ctx, `SELECT count(*) FROM accounts`).Scan(&accounts); err != nil {
		return 0, err
	} else if accounts > 0 {
		return 0, fmt.Errorf("%s holds accounts already", describe(name))
	}
	for _, table := range tables {
		if table.since > s.version {
			continue
		}
		if err := copyTable(ctx, in, out, table.name, table.columns); err != nil {
			return 0, err
		}
	}
	if err := cmp.Or(count(), s.checkUndisturbed()); err != nil {
		return 0, err
	}
	return games, out.Commit()
}

func copyTable(ctx context.Context, in, out *sql.Tx, table, columns string) error {
	if _, err := out.ExecContext(ctx, `DELETE FROM `+table); err != nil {
		return err
	}
	rows, err := in.QueryContext(ctx, `SELECT `+columns+` FROM `+table)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	values := make([]any, strings.Count(columns, ",")+1)
	pointers, marks := make([]any, len(values)), make([]string, len(values))
	for i := range values {
		pointers[i], marks[i] = &values[i], fmt.Sprint("$", i+1)
	}
	insert := `INSERT INTO ` + table + ` (` + columns + `) VALUES (` + strings.Join(marks, ", ") + `)`
	for rows.Next() {
		if err := rows.Scan(pointers...); err != nil {
			return err
		}
		if _, err := out.ExecContext(ctx, insert, values...); err != nil {
			return err
		}
	}
	return rows.Err()
}
