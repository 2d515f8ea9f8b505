package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/riverqueue/river"

	"github.com/demiurge-judge/demiurge/internal/record/archive"
)

// The errors that callers act on.
var (
	ErrMissing = errors.New("there is no such game")
	ErrStale   = errors.New("the game has changed since it was read")
)

// Game is a game as it was read.
type Game struct {
	ID string
	// Version is 0 for a game that is not stored yet.
	Version int64
	// Hosting is JSON of all that is not in the game's file: seats, links and the clock.
	Hosting []byte
	// Lines is nil unless it was asked for. It fetches under the context that loaded the game.
	Lines archive.Source
	// Beat is when a server last said that it was running, and Recovered when the last outage ended.
	Beat, Recovered time.Time
}

// prepare spares SQLite from parsing a submission's statements for each request, which takes longer than running them.
func (s *Store) prepare(ctx context.Context) error {
	var updateErr, upsertErr error
	s.updateGame, updateErr = s.writer.PrepareContext(ctx, `UPDATE games
		SET version = version + 1, wake = $3, leased = $4, hosting = $5, contents = coalesce($6, contents) WHERE id = $1 AND version = $2`)
	s.upsertLine, upsertErr = s.writer.PrepareContext(ctx, upsertLine)
	return errors.Join(updateErr, upsertErr, s.prepareLoads(ctx))
}

func (s *Store) prepareLoads(ctx context.Context) error {
	const columns = `SELECT version, hosting, (SELECT beat FROM server), (SELECT coalesce(max(ended), 0) FROM outages)`
	last := func(column string, kind archive.Kind) string {
		return fmt.Sprintf(`, (SELECT %s FROM lines WHERE game = $1 AND kind = %d ORDER BY number DESC LIMIT 1)`, column, kind)
	}
	lines := `, contents` + last("line", archive.Setup) + last("line", archive.Phase) + last("digest", archive.Map)
	for statement, query := range map[**sql.Stmt]string{
		&s.load:          columns + ` FROM games WHERE id = $1`,
		&s.loadWithLines: columns + lines + ` FROM games WHERE id = $1`,
		&s.loadLine:      selectLine("line"),
		&s.loadDigest:    selectLine("digest"),
		&s.loadSession:   selectSessions + ` AND hash = $2`,
	} {
		var err error
		*statement, err = s.reader.PrepareContext(ctx, query)
		if err != nil {
			return err
		}
	}
	return nil
}

// Load reads a game. With its lines, it reads only the set-up and the open phase, and leaves the rest to be fetched.
func (s *Store) Load(ctx context.Context, id string, withLines bool) (*Game, error) {
	g := &Game{ID: id}
	lines := &storedLines{store: s, ctx: ctx, game: id}
	var beat, recovered int64
	var contents []byte
	query := s.load
	into := []any{&g.Version, &g.Hosting, &beat, &recovered}
	if withLines {
		query = s.loadWithLines
		into = append(into, &contents, &lines.setup, &lines.openPhase, &lines.lastMapDigest)
	}
	err := query.QueryRowContext(ctx, id).Scan(into...)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrMissing
	}
	if err != nil {
		return nil, err
	}
	g.Beat = time.UnixMilli(beat)
	g.Recovered = time.UnixMilli(recovered)
	if withLines {
		if err := json.Unmarshal(contents, &lines.contents); err != nil {
			return nil, fmt.Errorf("game %s is damaged: %w", id, err)
		}
		lines.version = g.Version
		g.Lines = lines
	}
	return g, nil
}

// List returns some games without their files, the newest first.
func (s *Store) List(ctx context.Context, offset, limit int) ([]Game, error) {
	rows, err := s.reader.QueryContext(ctx, `SELECT id, hosting FROM games ORDER BY created DESC, id DESC LIMIT $1 OFFSET $2`, limit, offset)
	return collect(rows, err, func(g *Game) []any { return []any{&g.ID, &g.Hosting} })
}

// Count returns how many games there are, and how many have had something due since before a time.
func (s *Store) Count(ctx context.Context, before time.Time) (games, overdue int, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM games WHERE wake < $1)`, before.UnixMilli()).Scan(&games, &overdue)
	return games, overdue, err
}

// Change is all that happens to a game at once. It is stored whole or not at all.
type Change struct {
	From    *Game
	Now     time.Time
	Hosting []byte
	// Lines is nil if they were not read.
	Lines *archive.Changes
	// Wake is when something is next due in the game, or zero for never.
	Wake    time.Time
	Press   []Press
	Offers  []Offer
	Jobs    []river.JobArgs
	Signals []Signal
	Delete  bool
	// Mail is the digest of the mail that made the change, and DiscordUser one who has just got a seat.
	Mail, DiscordUser string
	// ForgottenDiscordUsers are to leave no trace that they had a seat.
	ForgottenDiscordUsers []string
	// Listing is nil unless it has changed.
	Listing    *Listing
	Attendance []Attendance
	// If the game's ending has changed, Results replaces all that it had.
	NewEnding bool
	Results   []Result
}

// Save stores a change, and returns once it is safe on disk.
func (s *Store) Save(ctx context.Context, c Change) error {
	var wake sql.NullInt64
	var leased int64
	if !c.Wake.IsZero() {
		wake = sql.NullInt64{Int64: c.Wake.UnixMilli(), Valid: true}
		if !c.Wake.After(c.Now) {
			leased = c.Now.Add(lease).UnixMilli()
			c.Jobs = append(c.Jobs, DueWork{c.From.ID})
		}
	}
	err := s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := s.writeGame(ctx, tx, c, wake, leased); err != nil {
			return err
		}
		for _, p := range c.Press {
			if err := p.insert(ctx, tx, c.From.ID); err != nil {
				return err
			}
		}
		for _, o := range c.Offers {
			if err := o.write(ctx, tx, c.From.ID); err != nil {
				return err
			}
		}
		if err := noteMail(ctx, tx, c.From.ID, c.Mail); err != nil {
			return err
		}
		if err := noteDiscordUser(ctx, tx, c.From.ID, c.DiscordUser); err != nil {
			return err
		}
		if err := s.writeRecords(c)(ctx, tx); err != nil {
			return err
		}
		if err := s.enqueue(ctx, tx, c.Jobs); err != nil {
			return err
		}
		return s.broadcast(ctx, tx, c.Signals)
	})
	if err == nil && s.listeners == nil && s.listener != nil {
		for _, signal := range c.Signals {
			s.listener.Hear(signal)
		}
	}
	return err
}

// writeRecords writes what a change means for lists of games, and for accounts.
func (s *Store) writeRecords(c Change) work {
	var steps []work
	if c.Delete {
		return inTurn()
	}
	if c.Listing != nil {
		steps = append(steps, c.Listing.write(c.From.ID))
	}
	for _, a := range c.Attendance {
		steps = append(steps, a.write(c.From.ID))
	}
	for _, user := range c.ForgottenDiscordUsers {
		steps = append(steps, statement(`DELETE FROM discord_users WHERE discord_user = $1 AND game = $2`, user, c.From.ID))
	}
	if c.NewEnding {
		steps = append(steps, s.replaceResults(c.From.ID, c.Results))
	}
	return inTurn(steps...)
}

// writeGame writes the game's own row first, since that is where a stale change is found out.
func (s *Store) writeGame(ctx context.Context, tx *sql.Tx, c Change, wake sql.NullInt64, leased int64) error {
	const insert = `INSERT INTO games (id, created, wake, leased, hosting, contents, version) VALUES ($1, $2, $3, $4, $5, $6, 1)`
	id, version := c.From.ID, c.From.Version
	update := func(contents any) error {
		return changedOne(tx.StmtContext(ctx, s.updateGame).ExecContext(ctx, id, version, wake, leased, string(c.Hosting), contents))
	}
	if c.Delete {
		return changeOne(ctx, tx, `DELETE FROM games WHERE id = $1 AND version = $2`, id, version)
	}
	if c.Lines == nil {
		return update(nil)
	}
	contents, err := json.Marshal(c.Lines.Contents)
	if err != nil {
		return err
	}
	if version == 0 {
		err = changeOne(ctx, tx, insert, id, c.Now.UnixMilli(), wake, leased, string(c.Hosting), string(contents))
	} else {
		err = update(string(contents))
	}
	if err != nil {
		return err
	}
	if c.From.Lines != nil {
		if err := dropLines(ctx, tx, id, c.From.Lines.Contents(), c.Lines.Contents); err != nil {
			return err
		}
	}
	return writeLines(ctx, tx.StmtContext(ctx, s.upsertLine), id, version+1, c.Lines.Lines)
}

// changeOne runs a statement that finds no row if it has come too late.
func changeOne(ctx context.Context, tx *sql.Tx, query string, args ...any) error {
	return changedOne(tx.ExecContext(ctx, query, args...))
}

func changedOne(result sql.Result, err error) error {
	if err != nil {
		return err
	}
	n, err := result.RowsAffected()
	if err == nil && n == 0 {
		return ErrStale
	}
	return err
}
