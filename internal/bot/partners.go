package bot

import (
	"slices"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/bot/worth"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/talk"
)

// A peace lasts a year, but pays only if it is renewed, so that both can march away from their border.
// So a mind looks beyond the season to decide whom it wants as partners.

const (
	// A mind wants leastRoom centres that it is free to take, within roomDistance of its units.
	leastRoom    = 2
	roomDistance = 2
	// A seat that lacks no more than nearWin centres is a danger, and no partner.
	nearWin = 4
)

// partners returns the seats that the mind is at peace with, or was lately and wants to be again.
func (m *mind) partners() []string {
	var partners []string
	for _, deal := range slices.Backward(m.deals) {
		seat := deal.Other(m.view.Viewer)
		if !isPeace(deal.Offer) || deal.State != talk.Accepted || slices.Contains(partners, seat) {
			continue
		}
		if deal.Binds(m.view.State) || m.awaitsRenewal(deal) && m.canSpare(seat, partners) {
			partners = append(partners, seat)
		}
	}
	return partners
}

// awaitsRenewal reports whether a peace that was kept has just run out, with no moves made since.
func (m *mind) awaitsRenewal(deal talk.Deal) bool {
	now := m.view.Phase
	seat := deal.Other(m.view.Viewer)
	isWinterAfter := now.Season == engine.Winter && now.Year == deal.Phase.Year
	_, held := m.grudge(seat)
	return isWinterAfter && len(deal.BrokenBy) == 0 && !held && m.view.Survives(seat)
}

// partnerships is [mind.partners] for a scale.
func (m *mind) partnerships() []worth.Partners {
	var pairs []worth.Partners
	for _, seat := range m.partners() {
		pairs = append(pairs, worth.Partners{m.power, m.view.Power(seat)})
	}
	return pairs
}

// canSpare reports whether the mind can leave a seat in peace, beside some others, and still grow.
func (m *mind) canSpare(seat string, others []string) bool {
	v := m.view
	if toWin := engine.Open(m.state(), nil).ToWin(); toWin > 0 && v.CenterCount(seat)+nearWin >= toWin {
		return false
	}
	room := 0
	for _, p := range m.surroundings() {
		owner := v.Owner(p)
		if v.IsCenter(p) && owner != v.Viewer && owner != seat && !slices.Contains(others, owner) {
			room++
		}
	}
	return room >= leastRoom
}

// surroundings returns the provinces within roomDistance of the seat's units.
func (m *mind) surroundings() []board.Province {
	g := m.view.Graph()
	var near []board.Province
	for _, u := range m.view.Position().Units() {
		if u.Power == m.power {
			near = append(near, g.Province(u.At))
		}
	}
	for range roomDistance {
		for _, p := range near {
			near = append(near, g.Neighbours(p)...)
		}
		slices.Sort(near)
		near = slices.Compact(near)
	}
	return near
}

// keptPeace reports whether a seat had a peace with the mind last year, which neither broke.
func (m *mind) keptPeace(seat string) bool {
	return slices.ContainsFunc(m.deals, func(d talk.Deal) bool {
		isLastYears := m.view.YearAfter(d.Phase.Year) == m.view.Phase.Year
		return d.Involves(seat) && isPeace(d.Offer) && d.State == talk.Accepted && len(d.BrokenBy) == 0 && isLastYears
	})
}

// peaceGoodwill returns what peace with a seat is worth to the mind in the seasons beyond this one, in centres.
func (m *mind) peaceGoodwill(seat string) float64 {
	switch {
	case !m.canSpare(seat, m.partners()):
		return 0
	case m.keptPeace(seat):
		return oldFriendship
	}
	return newFriendship
}

// An old friend's border lies open, so the gain of a stab always looks large. Its peace is worth more to match.
const (
	newFriendship = 1
	oldFriendship = 3
)
