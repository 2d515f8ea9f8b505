package hosting

import (
	"context"
	"slices"

	"github.com/demiurge-judge/demiurge/internal/engine"
)

// Mute keeps another seat's press from the caller, or lets it through again. That seat is not told.
func (h *Host) Mute(ctx context.Context, a Access, name string, muted bool) error {
	return h.update(ctx, a, seated, false, func(v *visit) error {
		id, err := v.findSeat(name)
		switch {
		case err != nil:
			return err
		case id == engine.GM || id == v.seat:
			return refuse(Invalid, "you can mute only another player")
		}
		p := v.person
		p.Muted = slices.DeleteFunc(p.Muted, func(other string) bool { return other == id })
		if muted {
			p.Muted = append(p.Muted, id)
		}
		v.signal(seatsEvent, v.seat)
		return nil
	})
}

// mutedBy returns the seats whose press is kept from a person. An account's own mutes are
// set aside while it is a secret who plays, since they would show where someone sits.
func (v *visit) mutedBy(p *person) ([]string, error) {
	if p == nil {
		return nil, nil
	}
	seats := slices.Clone(p.Muted)
	if p.Account == "" || v.veiled() {
		return seats, nil
	}
	accounts, err := v.host.Store.MutedIDs(v.ctx, p.Account)
	for id, s := range v.Seats {
		if id != engine.GM && slices.Contains(accounts, s.Account) {
			seats = append(seats, id)
		}
	}
	return seats, err
}

// hasMuted reports whether one seat's notices are to leave out what another sends.
func (v *visit) hasMuted(reader, sender string) bool {
	muted, err := v.mutedBy(&v.Seats[reader].person)
	if err != nil { // no reason to refuse the message
		v.host.Log.Warn("a player's mutes could not be read", "game", v.change.From.ID, "error", err)
	}
	return slices.Contains(muted, sender)
}
