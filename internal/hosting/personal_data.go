package hosting

import (
	"context"
	"errors"

	"github.com/demiurge-judge/demiurge/internal/hosting/store"
)

// PersonalGame is what one game keeps about an account.
type PersonalGame struct {
	Card
	Seat    string    `json:"seat" doc:"Empty for a standby."`
	Lost    string    `json:"lost,omitempty" doc:"Why the seat is no longer theirs."`
	Contact Contact   `json:"contact"`
	Discord string    `json:"discord,omitempty" doc:"The Discord user who plays the seat."`
	Muted   []string  `json:"muted,omitempty"`
	Press   []Message `json:"press,omitempty" doc:"All that the seat can read, for as long as it is theirs."`
}

// PersonalGames returns what each game keeps about an account.
func (h *Host) PersonalGames(ctx context.Context, account string) ([]PersonalGame, error) {
	ids, err := h.Store.GameIDsOf(ctx, account)
	if err != nil {
		return nil, err
	}
	games := []PersonalGame{}
	for _, id := range ids {
		v, err := h.load(ctx, id, false)
		if errors.Is(err, store.ErrMissing) {
			continue
		} else if err != nil {
			return nil, err
		}
		for seat, s := range v.Seats {
			if s.Former != nil && s.Former.Account == account {
				g := v.personalGame(seat, &s.Former.person)
				g.Lost = s.Former.Why
				games = append(games, g)
			}
		}
		if seat, p := v.placeOf(account); p != nil {
			g := v.personalGame(seat, p)
			g.Press, err = h.AllPress(ctx, Access{Game: id, Link: p.Link})
			if err != nil {
				return nil, err
			}
			games = append(games, g)
		}
	}
	return games, nil
}

func (v *visit) personalGame(seat string, p *person) PersonalGame {
	return PersonalGame{Card: v.card(), Seat: seat, Contact: p.Contact, Discord: p.Discord.ID, Muted: p.Muted}
}

// AllPress returns every message that the caller may read.
func (h *Host) AllPress(ctx context.Context, a Access) (all []Message, err error) {
	for more := true; more; {
		page, err := h.Press(ctx, a, len(all))
		if err != nil {
			return nil, err
		}
		all = append(all, page.Messages...)
		more = page.More
	}
	return all, nil
}
