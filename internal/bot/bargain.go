package bot

import (
	"slices"

	"github.com/demiurge-judge/demiurge/internal/bot/tactics"
	"github.com/demiurge-judge/demiurge/internal/talk"
	"github.com/demiurge-judge/demiurge/judge"
)

const (
	// favour is what a mind will give up to support a seat, in centres. It is less by favourOwed for each support not returned.
	favour     = 0.3
	favourOwed = 0.15
	// unbreakable is the price of its word while it weighs a deal, so that it agrees to none only to break it.
	unbreakable = 100
	// bargainSteps is the share of a reply's steps that goes to weighing one deal.
	bargainSteps = 10
	// bargainGuesses is the most guesses that it is weighed against.
	bargainGuesses = 32
)

// prospect is how a power expects the season to go, under the deals that bind.
type prospect struct {
	plan  tactics.Plan
	worth float64
}

// bargains weighs deals about the season's moves, all against the same guesses.
type bargains struct {
	*mind
	search  *tactics.Search
	binding []talk.Deal
	guesses []tactics.Guess
	without map[judge.Power]prospect
}

// bargain returns the means to weigh deals, or nil if the open phase is not one of moves.
func (m *mind) bargain() *bargains {
	if phase, takesOrders := m.view.Takes(); !takesOrders || phase != judge.Movement {
		return nil
	}
	if binding := m.bindingDeals(); m.weighing == nil || len(m.weighing.binding) != len(binding) {
		search := m.ponder()
		search.Bind(m.pledges(binding, unbreakable))
		m.weighing = &bargains{m, search, binding, search.Guess(min(m.Guesses, bargainGuesses)), map[judge.Power]prospect{}}
	}
	return m.weighing
}

// prospectOf returns how a seat would fare with no new deal.
func (b *bargains) prospectOf(seat string) prospect {
	power := b.view.Power(seat)
	if _, known := b.without[power]; !known {
		b.search.Bind(b.pledges(b.binding, unbreakable))
		plan, worth := b.search.Reply(power, b.guesses, 4*b.Steps/bargainSteps)
		b.without[power] = prospect{plan, worth}
	}
	return b.without[power]
}

// gain returns how much better one of a deal's two seats would do if both kept it.
func (b *bargains) gain(deal talk.Deal, seat string) float64 {
	if b.view.UnitCount(seat) == 0 {
		return 0
	}
	without := b.prospectOf(seat)
	b.search.Bind(b.pledges(append(slices.Clip(b.binding), deal), unbreakable))
	_, worth := b.search.Reply(b.view.Power(seat), b.search.Faithful(b.guesses), b.Steps/bargainSteps, without.plan)
	return worth - without.worth
}

// goodwill returns what a deal is worth to one of its seats, over what it does for the season.
func (m *mind) goodwill(deal talk.Deal, seat string) float64 {
	switch {
	case isPeace(deal.Offer):
		// It takes the other to want a peace as much as it does.
		return m.peaceGoodwill(deal.Other(m.view.Viewer))
	case deal.Kind == talk.Support && m.supporter(deal) == seat:
		return max(favour-favourOwed*float64(m.unreturned(deal, seat)), 0)
	case deal.Kind == talk.Support && deal.To == seat:
		return favourOwed // for help that it did not have to ask for
	}
	return 0
}

// supporter returns the seat that gives a support which is on offer now.
func (m *mind) supporter(deal talk.Deal) string {
	support, _, found := deal.SupportIn(m.view.State)
	if !found {
		return ""
	}
	return m.view.SeatOf(support.Power)
}

// unreturned counts how many more supports a seat has agreed to for a deal's other side, than that has for it.
// An old position is not at hand to say whose unit gave one, so it goes by who asked.
func (m *mind) unreturned(deal talk.Deal, seat string) int {
	count := 0
	for _, old := range m.deals {
		if old.Kind != talk.Support || old.State != talk.Accepted || !old.Involves(deal.From) || !old.Involves(deal.To) {
			continue
		}
		if old.To == seat {
			count++
		} else {
			count--
		}
	}
	return max(count, 0)
}
