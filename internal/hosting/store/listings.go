package store

import (
	"context"
	"database/sql"
	"time"
)

// Listing is what a game can be found by.
type Listing struct {
	// Invitation is a hash.
	Invitation string
	Listed     bool
	// Free counts the seats that a newcomer could take.
	Free int
	// Begun is true once the game has stopped gathering its players.
	Begun bool
	// Veiled is true while nobody may know who plays.
	Veiled bool
	// Ended is zero while the game goes on.
	Ended time.Time
	// Stalls is when the game counts as stalled, unless something happens first. It is zero for never.
	Stalls time.Time
	Seats  []Seat
}

// Seat is a link to a game. A standby's has no seat, and a former player's is not held.
type Seat struct {
	Link, Seat, Account string
	Held                bool
}

func (l *Listing) write(game string) work {
	steps := []work{
		statement(`DELETE FROM listings WHERE game = $1`, game),
		statement(`INSERT INTO listings (game, created, invitation, listed, free, begun, veiled, ended, stalls)
			VALUES ($1, (SELECT created FROM games WHERE id = $1), $2, $3, $4, $5, $6, $7, $8)`,
			game, l.Invitation, flag(l.Listed), l.Free, flag(l.Begun), flag(l.Veiled), optionalTime(l.Ended), optionalTime(l.Stalls)),
		statement(`DELETE FROM seats WHERE game = $1`, game),
	}
	for _, seat := range l.Seats {
		account := sql.NullString{String: seat.Account, Valid: seat.Account != ""}
		steps = append(steps, statement(`INSERT INTO seats (game, link, seat, account, held) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
			game, seat.Link, seat.Seat, account, flag(seat.Held)))
	}
	return inTurn(steps...)
}

// listedGames reads games without their files.
func (s *Store) listedGames(ctx context.Context, rest string, args ...any) ([]Game, error) {
	rows, err := s.reader.QueryContext(ctx, `SELECT id, hosting FROM listings JOIN games ON id = listings.game `+rest, args...)
	return collect(rows, err, func(g *Game) []any { return []any{&g.ID, &g.Hosting} })
}

// Lobby returns some of the listed games that have a free seat: those that have begun, and then the newest first.
func (s *Store) Lobby(ctx context.Context, page Page) ([]Game, error) {
	return s.listedGames(ctx, `WHERE listed = 1 AND free > 0 ORDER BY begun DESC, listings.created DESC, game LIMIT $1 OFFSET $2`, page.Limit, page.Offset)
}

// Finished returns some of the listed games that are over, the latest first.
func (s *Store) Finished(ctx context.Context, page Page) ([]Game, error) {
	return s.listedGames(ctx, `WHERE listed = 1 AND ended IS NOT NULL ORDER BY ended DESC, game LIMIT $1 OFFSET $2`, page.Limit, page.Offset)
}

// Stalled returns some of the games that have stalled, the latest to do so first.
func (s *Store) Stalled(ctx context.Context, now time.Time, page Page) ([]Game, error) {
	return s.listedGames(ctx, `WHERE stalls <= $1 ORDER BY stalls DESC, game DESC LIMIT $2 OFFSET $3`, now.UnixMilli(), page.Limit, page.Offset)
}

// GamesOf returns the games in which an account holds a place: those that go on, and then the latest to end.
func (s *Store) GamesOf(ctx context.Context, account string, most int) ([]Game, error) {
	return s.listedGames(ctx, `JOIN seats ON seats.game = id WHERE account = $1 AND held = 1
		ORDER BY ended DESC NULLS FIRST, id LIMIT $2`, account, most)
}

// GameIDsOf returns each game in which an account has a link, or has lost one.
func (s *Store) GameIDsOf(ctx context.Context, account string) ([]string, error) {
	return s.column(ctx, `SELECT DISTINCT game FROM seats WHERE account = $1 ORDER BY game`, account)
}

// KnowsLink reports whether some game has a working link or invitation with a hash.
func (s *Store) KnowsLink(ctx context.Context, hash string) (bool, error) {
	games, err := s.column(ctx, `SELECT game FROM seats WHERE link = $1 AND held = 1 UNION ALL SELECT game FROM listings WHERE invitation = $1`, hash)
	return len(games) > 0, err
}

// WithoutListing returns the games that are older than listings.
func (s *Store) WithoutListing(ctx context.Context) ([]string, error) {
	return s.column(ctx, `SELECT id FROM games WHERE NOT EXISTS (SELECT 1 FROM listings WHERE game = id) ORDER BY created DESC`)
}
