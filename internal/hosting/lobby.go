package hosting

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
)

// Card is what a list says of any game.
type Card struct {
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	Variants []string `json:"variants"`
	Phase    string   `json:"phase"`
	Heading  string   `json:"heading"`
}

func (v *visit) card() Card {
	return Card{v.change.From.ID, v.Settings.Title(), v.Status.Variants, v.Status.Phase, v.Status.Heading}
}

// describeEach describes each of some games that were read for a list.
func describeEach[T any](games []store.Game, err error, describe func(*visit) T) ([]T, error) {
	all := make([]T, len(games))
	for i := range games {
		v := &visit{change: store.Change{From: &games[i]}}
		if err := json.Unmarshal(games[i].Hosting, &v.hosting); err != nil {
			return nil, fmt.Errorf("game %s is damaged: %w", games[i].ID, err)
		}
		all[i] = describe(v)
	}
	return all, err
}

// OpenGame is a game in the lobby. It names no player.
type OpenGame struct {
	Card
	Free      int      `json:"free" doc:"How many seats are free."`
	FreeSeats []string `json:"freeSeats"`
	Seats     int      `json:"seats" doc:"How many seats it has in all, besides the GM's."`
	Bots      int      `json:"bots" doc:"How many of those are held by bots."`
	Begun     bool     `json:"begun" doc:"The game is under way, so a free seat needs a replacement."`
	HasGM     bool     `json:"hasGM"`

	Deadline    string    `json:"deadline,omitempty" doc:"The length of a phase. Left out if there are no deadlines."`
	Short       string    `json:"short,omitempty" doc:"The length of retreats and builds, if that differs."`
	Press       string    `json:"press" enum:"signed,anonymous,either,none"`
	Anonymous   bool      `json:"anonymous,omitempty"`
	Fog         bool      `json:"fog,omitempty" doc:"Each seat sees only what is near it."`
	Reliability int       `json:"reliability,omitempty" doc:"The percentage of deadlines that a player must have kept."`
	Start       time.Time `json:"start,omitzero" doc:"When it starts with bots in the seats that are still free."`
	Mine        bool      `json:"mine,omitempty" doc:"The caller's account has a place in it."`
}

// Lobby returns some of the listed games that have a free seat, with those that need a replacement first. The account may be empty.
func (h *Host) Lobby(ctx context.Context, account string, page store.Page) ([]OpenGame, error) {
	games, err := h.Store.Lobby(ctx, page)
	return describeEach(games, err, func(v *visit) OpenGame {
		s := v.Settings
		g := OpenGame{
			Card: v.card(), FreeSeats: v.freeSeats(), Begun: v.Clock.Held != gathering, HasGM: v.Status.HasGM,
			Press: *s.Press, Anonymous: isOn(s.Anonymous), Fog: v.Status.Foggy, Reliability: s.reliability(),
		}
		g.Free = len(g.FreeSeats)
		if length(*s.Deadline) > 0 {
			g.Deadline, g.Short = *s.Deadline, *s.Short
		}
		if !g.Begun {
			g.Start = s.start()
		}
		for _, id := range v.seatIDs() {
			if id != engine.GM {
				g.Seats++
			}
			if v.Seats[id].bot() {
				g.Bots++
			}
		}
		if account != "" {
			_, p := v.placeOf(account)
			g.Mine = p != nil
		}
		return g
	})
}

// FinishedGame is a listed game that is over.
type FinishedGame struct {
	Card
	Ended   time.Time `json:"ended"`
	Sharers []Sharer  `json:"sharers" doc:"The winner, or those in the draw."`
}

// Sharer is a seat that has scored.
type Sharer struct {
	Seat    string `json:"seat"`
	Name    string `json:"name,omitempty" doc:"What the country is called, if its player has named it."`
	Account string `json:"account,omitempty" doc:"The name of the account that held it."`
	Bot     bool   `json:"bot,omitempty"`
}

// Finished returns some of the listed games that are over, the latest first.
func (h *Host) Finished(ctx context.Context, page store.Page) ([]FinishedGame, error) {
	games, err := h.Store.Finished(ctx, page)
	return describeEach(games, err, func(v *visit) FinishedGame {
		g := FinishedGame{Card: v.card(), Ended: v.Ended, Sharers: []Sharer{}}
		for _, id := range v.seatIDs() {
			if s := v.Seats[id]; v.Status.Scores[id] > 0 {
				g.Sharers = append(g.Sharers, Sharer{id, v.Status.Seat(id).Name, s.accountName(), s.bot()})
			}
		}
		return g
	})
}

// StalledGame is a game that has stopped moving.
type StalledGame struct {
	Card
	Why    string `json:"why"`
	Listed bool   `json:"listed"`
}

// Stalled returns some of the games that have stopped moving, the latest to stop first.
func (h *Host) Stalled(ctx context.Context, page store.Page) ([]StalledGame, error) {
	games, err := h.Store.Stalled(ctx, h.Now(), page)
	return describeEach(games, err, func(v *visit) StalledGame {
		_, why := v.stalling()
		return StalledGame{v.card(), why, v.listed()}
	})
}

// MyGame is a game as one of its people knows it.
type MyGame struct {
	Card
	Seat     string    `json:"seat" doc:"Empty for a standby."`
	SeatName string    `json:"seatName,omitempty" doc:"What the country is called, if its player has named it."`
	Over     bool      `json:"over"`
	Deadline time.Time `json:"deadline,omitzero"`
	Held     string    `json:"held,omitempty" enum:"paused,gathering" doc:"Why the clock is not running."`
	Owed     string    `json:"owed,omitempty" doc:"What the seat has still to send."`
	Awaited  bool      `json:"awaited,omitempty" doc:"The seat has a part in this phase, and has not said that it is ready."`
	Disorder bool      `json:"disorder,omitempty" doc:"The seat is in civil disorder, which sending orders would end."`
}

// mostMyGames bounds a person's list of games. It is the games that ended longest ago that are left out.
const mostMyGames = 200

// GamesOf returns an account's games: those with a deadline, the soonest first; then the others that go on; then those that are over.
func (h *Host) GamesOf(ctx context.Context, account string) ([]MyGame, error) {
	games, err := h.Store.GamesOf(ctx, account, mostMyGames)
	mine, err := describeEach(games, err, func(v *visit) MyGame { return v.myGame(account) })
	slices.SortStableFunc(mine, func(a, b MyGame) int {
		return cmp.Or(cmp.Compare(a.urgency(), b.urgency()), a.Deadline.Compare(b.Deadline))
	})
	return mine, err
}

func (v *visit) myGame(account string) MyGame {
	id, _ := v.placeOf(account)
	status := v.Status.Seat(id)
	g := MyGame{Card: v.card(), Seat: id, SeatName: status.Name, Over: v.Status.Over}
	if g.Over {
		return g
	}
	g.Deadline, g.Held = v.Clock.Deadline, v.Clock.Held
	if id != "" && g.Held != gathering {
		g.Disorder = v.Seats[id].Holder == heldInDisorder
		g.Awaited = slices.Contains(v.waitingFor(), id)
		if v.owes(id) {
			g.Owed = status.Owed
		}
	}
	return g
}

func (g MyGame) urgency() int {
	switch {
	case !g.Deadline.IsZero():
		return 0
	case g.Owed != "":
		return 1
	case !g.Over:
		return 2
	}
	return 3
}
