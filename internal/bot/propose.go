package bot

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/bot/tactics"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/talk"
	"github.com/demiurge-judge/demiurge/judge"
	"github.com/demiurge-judge/demiurge/notation"
)

const (
	// mostProposals is how many offers a mind makes in a phase.
	mostProposals = 3
	// worthAsking is what an offer must be likely to gain, in centres, to be made.
	worthAsking = 0.06
	// A mind weighs so many supports and demilitarised spaces with each neighbour.
	supportsWeighed = 3
	zonesWeighed    = 1
)

// idea is an offer that a mind might make.
type idea struct {
	Proposal
	gain float64
}

// proposals returns the offers that promise most.
func (m *mind) proposals() []Proposal {
	ideas := slices.Concat(m.ideasOnMoves(), m.ideasOnVotes(), m.ideasOnDraws())
	for i := range ideas {
		ideas[i].gain *= m.willingness(ideas[i].To)
	}
	slices.SortStableFunc(ideas, func(a, b idea) int { return cmp.Compare(b.gain, a.gain) })
	var proposals []Proposal
	for _, idea := range ideas {
		clashes := slices.ContainsFunc(proposals, idea.clashes)
		if idea.gain >= worthAsking && !clashes && len(proposals) < mostProposals {
			proposals = append(proposals, idea.Proposal)
		}
	}
	return proposals
}

// clashes reports whether an offer, if it were accepted too, might ask what the idea rules out.
func (i idea) clashes(other Proposal) bool {
	switch {
	case i.Kind == talk.Support && other.Kind == talk.Support:
		return true
	case i.To == other.To:
		return i.Kind == talk.DMZ || other.Kind == talk.DMZ
	}
	aimsAtAThird := func(p Proposal) bool { return p.Kind == talk.Support || p.Kind == talk.Attack }
	// Peace on two sides may leave nobody to attack, though each was good by itself.
	return isPeace(i.Offer) && (isPeace(other.Offer) || aimsAtAThird(other)) || aimsAtAThird(i.Proposal) && isPeace(other.Offer)
}

// willingness guesses how likely a seat is to accept an offer, from what it did with the last few.
func (m *mind) willingness(seat string) float64 {
	made, accepted := 1.0, 1.0
	for _, deal := range m.deals {
		if deal.To == seat && deal.Phase.Year >= m.view.Phase.Year-2 {
			made++
			if deal.State == talk.Accepted {
				accepted++
			}
		}
	}
	return accepted / made
}

// mayAsk reports whether an offer to a seat is new, and the seat one that the mind would deal with.
func (m *mind) mayAsk(seat string, offer talk.Offer) bool {
	_, held := m.grudge(seat)
	return !held && seat != m.view.Viewer && m.view.Survives(seat) && !slices.ContainsFunc(m.deals, func(d talk.Deal) bool {
		return d.Involves(seat) && d.IsCurrent(m.view.State) && (d.Equal(offer) || isPeace(d.Offer) && isPeace(offer))
	})
}

func isPeace(offer talk.Offer) bool { return offer.Kind == talk.Peace || offer.Kind == talk.Attack }

func (m *mind) ideasOnMoves() []idea {
	b := m.bargain()
	if b == nil || m.view.UnitCount(m.view.Viewer) == 0 {
		return nil
	}
	var ideas []idea
	for _, seat := range m.view.Survivors() {
		if _, held := m.grudge(seat); held || seat == m.view.Viewer || !m.neighbours(m.view.Viewer, seat) {
			continue
		}
		for _, p := range slices.Concat(b.peaceWith(seat), b.zonesWith(seat), b.supportsFrom(seat)) {
			if !m.mayAsk(seat, p.Offer) {
				continue
			}
			deal := talk.Deal{From: m.view.Viewer, To: seat, Phase: m.view.Phase, Offer: p.Offer}
			gain := b.gain(deal, deal.From) + m.goodwill(deal, deal.From)/2
			if gain >= worthAsking && b.gain(deal, seat)+m.goodwill(deal, seat) >= 0 {
				ideas = append(ideas, idea{p, gain})
			}
		}
	}
	return ideas
}

// peaceWith offers a joint attack on the largest neighbour of both, if that is larger than either, and otherwise peace.
func (b *bargains) peaceWith(seat string) []Proposal {
	v := b.view
	peace := Proposal{To: seat, Offer: talk.Offer{Kind: talk.Peace}, Text: "We both have better things to do than fight. Peace this year?"}
	largest := max(v.CenterCount(v.Viewer), v.CenterCount(seat))
	for _, third := range v.Survivors() {
		if v.CenterCount(third) > largest && b.neighbours(v.Viewer, third) && b.neighbours(seat, third) && !b.isAtPeace(third) {
			largest = v.CenterCount(third)
			peace.Offer = talk.Offer{Kind: talk.Attack, Against: third}
			peace.Text = fmt.Sprintf("%s is bigger than either of us. Shall we do something about it?", b.nameOf(third))
		}
	}
	return []Proposal{peace}
}

// zonesWith offers the empty provinces beside the mind's units that a seat seems keenest to enter.
func (b *bargains) zonesWith(seat string) []Proposal {
	v := b.view
	if b.isAtPeace(seat) {
		return nil
	}
	entries := map[board.Province]int{}
	for _, guess := range b.guesses {
		for _, o := range b.search.PlanIn(guess, v.Power(seat)) {
			if to := tactics.Destination(v.Graph(), o); v.Occupant(to) == nil && !v.IsCenter(to) && len(b.unitsBeside(v.Viewer, to)) > 0 {
				entries[to]++
			}
		}
	}
	var proposals []Proposal
	for _, p := range commonest(entries, zonesWeighed) {
		text := fmt.Sprintf("%s: I will stay out if you will.", talk.SpaceName(v.State, p))
		proposals = append(proposals, Proposal{To: seat, Offer: talk.Offer{Kind: talk.DMZ, Space: v.ID(p)}, Text: text})
	}
	return proposals
}

// supportsFrom asks for a seat's support for the mind's likeliest moves against others.
func (b *bargains) supportsFrom(seat string) []Proposal {
	v := b.view
	g := v.Graph()
	peace := talk.Deal{From: v.Viewer, To: seat, Offer: talk.Offer{Kind: talk.Peace}}
	wanted := map[string]int{}
	for _, plan := range append(b.search.Plans(b.power), b.prospectOf(v.Viewer).plan) {
		for _, o := range plan {
			if o.Action != judge.Move || o.Via || peace.Forbids(v.State, v.Viewer, o) {
				continue
			}
			to := g.Province(o.To)
			for _, u := range b.unitsBeside(seat, to) {
				wanted[notation.Format(g, tactics.Support(g, u, o))] += b.opposition(to, seat)
			}
		}
	}
	var proposals []Proposal
	for _, order := range commonest(wanted, supportsWeighed) {
		text := "I could use your support, and will remember it."
		proposals = append(proposals, Proposal{To: seat, Offer: talk.Offer{Kind: talk.Support, Order: order}, Text: text})
	}
	return proposals
}

// opposition rates how much a move into a province needs help, against all but a friend.
func (b *bargains) opposition(p board.Province, friend string) int {
	v := b.view
	opposition := 0
	for _, seat := range v.SeatIDs() {
		if seat == friend || seat == v.Viewer {
			continue
		}
		opposition += len(b.unitsBeside(seat, p))
		if u := v.Occupant(p); u != nil && u.Seat == seat {
			opposition += 2
		}
	}
	if v.IsCenter(p) {
		return 3 * opposition
	}
	return opposition
}

// commonest returns the few keys with the highest counts above zero.
func commonest[K cmp.Ordered](counts map[K]int, few int) []K {
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(counts)), func(key K) bool { return counts[key] == 0 })
	slices.SortStableFunc(keys, func(a, b K) int { return cmp.Compare(counts[b], counts[a]) })
	return keys[:min(len(keys), few)]
}

// ideasOnVotes asks the seat with most votes to join the mind on the motion that matters most to it.
func (m *mind) ideasOnVotes() []idea {
	if m.handicap.RandomVotes {
		return nil
	}
	var best []idea
	for _, motion := range m.view.Motions() {
		gain, _ := m.Gain(motion.Enact)
		offer := talk.Offer{Kind: talk.Vote, Proposal: motion.Number, Vote: "no"}
		if gain > 0 {
			offer.Vote = "yes"
		}
		voters := slices.DeleteFunc(m.view.Survivors(), func(seat string) bool { return !m.mayAsk(seat, offer) })
		// One more seat's votes seldom decide, so only a part of the gain counts.
		gain = math.Abs(gain) / 4
		if len(voters) > 0 && m.promisedVote(motion.Number) == "" && (best == nil || gain > best[0].gain) {
			seat := slices.MaxFunc(voters, func(a, b string) int { return cmp.Compare(m.view.CenterCount(a), m.view.CenterCount(b)) })
			text := fmt.Sprintf("I mean to vote %s on proposal %d. Will you join me?", offer.Vote, motion.Number)
			best = []idea{{Proposal{To: seat, Offer: offer, Text: text}, gain}}
		}
	}
	return best
}

// A mind that is behind offers the leader a draw when so few are left, and then not for some years.
const (
	fewSurvivors = 3
	drawPatience = 4
)

func (m *mind) ideasOnDraws() []idea {
	v := m.view
	offer := talk.Offer{Kind: talk.Draw}
	lately := slices.ContainsFunc(m.deals, func(d talk.Deal) bool { return d.Kind == talk.Draw && v.Phase.Year < d.Phase.Year+drawPatience })
	isLate := len(v.Survivors()) <= fewSurvivors && slices.ContainsFunc(v.Seats, func(s engine.Seat) bool { return s.Role == engine.Eliminated })
	if lately || !isLate || v.Phase.Kind != engine.Movement || !m.mayAsk(v.Leader(), offer) {
		return nil
	}
	return []idea{{Proposal{To: v.Leader(), Offer: offer, Text: "We have all fought well. Will you settle for a draw?"}, 1}}
}
