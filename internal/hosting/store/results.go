package store

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"time"

	"github.com/demiurge-judge/demiurge/internal/hosting/rating"
)

// Result is how one account fared in a finished game.
type Result struct {
	Game, Account string
	// Number counts games as they end, which is the sequence in which they are rated.
	Number         int64
	Ended          time.Time
	Variants, Seat string
	Score          float64
	// Inherited marks a replacement, and Quit someone who lost the seat or gave it up.
	Inherited, Quit bool
	// Rated is false for a result that is compared with no other.
	Rated  bool
	Before rating.Rating
	After  float64
	// Listed is read with a result. It says that anyone may be shown the game.
	Listed bool
}

const selectResults = `SELECT game, account, number, results.ended, variants, seat, score, inherited, quit, rated,
	mean_before, deviation_before, mean_after, coalesce(listed, 0) FROM results LEFT JOIN listings USING (game) `

func (r *Result) fields() []any {
	return []any{
		&r.Game, &r.Account, &r.Number, (*millis)(&r.Ended), &r.Variants, &r.Seat, &r.Score, &r.Inherited, &r.Quit, &r.Rated,
		&r.Before.Mean, &r.Before.Deviation, &r.After, &r.Listed,
	}
}

// Results returns some of an account's results, the latest first.
func (s *Store) Results(ctx context.Context, account string, page Page) ([]Result, error) {
	rows, err := s.reader.QueryContext(ctx, selectResults+`WHERE account = $1 ORDER BY number DESC LIMIT $2 OFFSET $3`, account, page.Limit, page.Offset)
	return collect(rows, err, (*Result).fields)
}

// replaceResults takes back any results that a game had, and rates its new ones.
func (s *Store) replaceResults(game string, results []Result) work {
	steps := []work{
		func(ctx context.Context, tx *sql.Tx) error { return withdrawResults(ctx, tx, game) },
		func(ctx context.Context, tx *sql.Tx) error { return addResults(ctx, tx, game, slices.Clone(results)) },
	}
	if s.listeners != nil { // each rating builds on the last, so games take turns
		steps = slices.Insert(steps, 0, statement(`SELECT pg_advisory_xact_lock(hashtext('demiurge ratings'))`))
	}
	return inTurn(steps...)
}

// standings holds the accounts whose ratings are changing.
type standings map[string]rating.Rating

// rate works out one game's results from the ratings before it, and notes those after it.
func (st standings) rate(game []Result) {
	var entrants []rating.Entrant
	for _, r := range game {
		if r.Rated {
			entrants = append(entrants, rating.Entrant{Rating: r.Before, Score: r.Score, Inherited: r.Inherited})
		}
	}
	after := rating.After(entrants)
	for i, r := range game {
		st[r.Account] = r.Before
		if r.Rated {
			st[r.Account], after = after[0], after[1:]
		}
		game[i].After = st[r.Account].Mean
	}
}

func (st standings) write(ctx context.Context, tx *sql.Tx) error {
	for _, account := range slices.Sorted(maps.Keys(st)) {
		_, err := tx.ExecContext(ctx, `UPDATE accounts SET mean = $2, deviation = $3,
			games = (SELECT count(*) FROM results WHERE account = $1 AND rated = 1) WHERE id = $1`, account, st[account].Mean, st[account].Deviation)
		if err != nil {
			return err
		}
	}
	return nil
}

func addResults(ctx context.Context, tx *sql.Tx, game string, results []Result) error {
	var number int64
	if err := tx.QueryRowContext(ctx, `SELECT coalesce(max(number), 0) + 1 FROM results`).Scan(&number); err != nil {
		return err
	}
	for i := range results {
		r := &results[i]
		r.Game, r.Number = game, number
		err := tx.QueryRowContext(ctx, `SELECT mean, deviation FROM accounts WHERE id = $1`, r.Account).Scan(&r.Before.Mean, &r.Before.Deviation)
		if err != nil {
			return err
		}
	}
	changed := standings{}
	changed.rate(results)
	return inTurn(writeResults(results), changed.write)(ctx, tx)
}

func writeResults(results []Result) work {
	var steps []work
	for _, r := range results {
		steps = append(steps, statement(`INSERT INTO results (game, account, number, ended, variants, seat, score, inherited, quit, rated,
				mean_before, deviation_before, mean_after) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
			ON CONFLICT (game, account) DO UPDATE SET mean_before = $11, deviation_before = $12, mean_after = $13`,
			r.Game, r.Account, r.Number, r.Ended.UnixMilli(), r.Variants, r.Seat, r.Score, flag(r.Inherited), flag(r.Quit), flag(r.Rated),
			r.Before.Mean, r.Before.Deviation, r.After))
	}
	return inTurn(steps...)
}

// withdrawResults leaves every rating as if a game had never ended. Each later game that it bore on is rated again.
func withdrawResults(ctx context.Context, tx *sql.Tx, game string) error {
	rows, err := tx.QueryContext(ctx, selectResults+`WHERE number >= (SELECT min(number) FROM results WHERE game = $1) ORDER BY number, account`, game)
	results, err := collect(rows, err, (*Result).fields)
	if err != nil || len(results) == 0 {
		return err
	}
	games := byGame(results)
	changed := standings{}
	for _, r := range games[0] {
		changed[r.Account] = r.Before
	}
	steps := []work{statement(`DELETE FROM results WHERE game = $1`, game)}
	for _, later := range games[1:] {
		if changed.bearOn(later) {
			changed.rate(later)
			steps = append(steps, writeResults(later))
		}
	}
	return inTurn(append(steps, changed.write)...)(ctx, tx)
}

// bearOn puts changed ratings in place of those that a game was rated from, and reports whether there were any.
func (st standings) bearOn(game []Result) (found bool) {
	for i, r := range game {
		if now, changed := st[r.Account]; changed {
			game[i].Before = now
			found = true
		}
	}
	return found
}

// byGame splits results that are in sequence.
func byGame(results []Result) (games [][]Result) {
	for i, r := range results {
		if i == 0 || r.Number != results[i-1].Number {
			games = append(games, nil)
		}
		games[len(games)-1] = append(games[len(games)-1], r)
	}
	return games
}
