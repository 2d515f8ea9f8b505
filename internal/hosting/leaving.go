package hosting

import (
	"context"
	"slices"

	"github.com/demiurge-judge/demiurge/internal/engine"
)

// Leave gives up the caller's seat, or its place among the standbys.
func (h *Host) Leave(ctx context.Context, a Access) error {
	return h.update(ctx, a, player|standby, true, func(v *visit) error {
		if v.Status.Over {
			return refuse(Conflict, "the game is over")
		}
		v.vacate(v.seat, v.person, "The player of "+v.seat+" has left.")
		return nil
	})
}

// vacate ends a person's link, and opens any seat that they had.
func (v *visit) vacate(id string, p *person, news string) {
	if id == "" {
		v.Standbys = slices.DeleteFunc(v.Standbys, func(other *person) bool { return other == p })
		v.signal(seatsEvent)
		return
	}
	v.announce(seatsEvent, "%s", news)
	v.unseat(id, heldOpen, news)
	v.Seats[id].Former.Lost = loss{} // no undo is to bring them back
	v.fillSeats()
}

// Expel takes away every place that an account holds in an unfinished game.
func (h *Host) Expel(ctx context.Context, account string) error {
	return h.inEachGame(ctx, account, true, func(v *visit) error {
		for _, s := range v.Seats {
			if s.Former != nil && s.Former.Account == account {
				s.Former = nil
			}
		}
		switch id, p := v.placeOf(account); {
		case p == nil:
		case v.Status.Over || id == engine.GM: // the operator can make a link for a new GM
			*p = person{Name: p.Name, Account: p.Account}
			issueToken(&p.Link) // it is given to nobody
			v.signal(seatsEvent)
		default:
			// These words are true of a closed account too, and tell no more than that the seat is free.
			v.vacate(id, p, "The player of "+id+" has left.")
		}
		return nil
	})
}

// Forget takes all that is personal out of an account's games. It leaves any that has not begun.
// In the others its seat stays, for whoever has the link.
func (h *Host) Forget(ctx context.Context, account string) error {
	return h.inEachGame(ctx, account, true, func(v *visit) error {
		if id, p := v.placeOf(account); p != nil {
			v.forgetPerson(p)
			v.markQuit(account)
			if id == "" || id != engine.GM && v.Clock.Held == gathering {
				v.vacate(id, p, "The player of "+id+" has left.")
			} else if !v.veiled() {
				v.signal(seatsEvent)
			}
		}
		for _, s := range v.Seats {
			if s.Former != nil && s.Former.Account == account {
				v.forgetPerson(&s.Former.person)
			}
		}
		return nil
	})
}

// forgetPerson leaves nothing of a person but their link.
func (v *visit) forgetPerson(p *person) {
	user := p.Discord.ID
	*p = person{Link: p.Link}
	if user != "" && len(v.seatsOf(user)) == 0 {
		v.change.ForgottenDiscordUsers = append(v.change.ForgottenDiscordUsers, user)
	}
}
