package bot

import (
	"fmt"
	"slices"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/talk"
)

// answer decides on an offer, and says why in a few words.
func (m *mind) answer(deal talk.Deal) (accept bool, words string) {
	if breach, held := m.grudge(deal.From); held {
		return false, fmt.Sprintf("No. You broke your word to me in %d.", breach.Phase.Year)
	}
	switch deal.Kind {
	case talk.Draw:
		return m.answerDraw(deal)
	case talk.Vote:
		return m.answerVote(deal)
	case talk.Attack:
		// One answer serves for both, since its peace with a third is no business of the sender's.
		if m.isAtPeace(deal.Against) || !m.neighbours(m.view.Viewer, deal.Against) {
			return false, fmt.Sprintf("No. I have no plans against %s this year.", m.nameOf(deal.Against))
		}
	case talk.Support:
		if m.supporter(deal) == "" {
			return false, "No. I cannot see both of those units."
		}
		if slices.ContainsFunc(m.promised(deal), m.cannotGive) {
			return false, "No. I am not free to give that order."
		}
	}
	return m.answerOnMoves(deal)
}

// leastBargain is what a deal must be worth, in centres, for a mind to bind itself.
const leastBargain = 0.02

func (m *mind) answerOnMoves(deal talk.Deal) (accept bool, words string) {
	b := m.bargain()
	if b == nil {
		return false, "Not now. Ask me again when the moves are due."
	}
	seat := m.view.Viewer
	gain := b.gain(deal, seat)
	gives := deal.Kind == talk.Support && m.supporter(deal) == seat
	switch {
	case gain+m.goodwill(deal, seat) >= leastBargain && gives:
		return true, "Agreed. You will have my support."
	case gain+m.goodwill(deal, seat) >= leastBargain:
		return true, "Agreed. You have my word."
	case gain > -leastBargain:
		return false, "No. I see nothing in it for me."
	case gives:
		return false, "No. I need that unit for something else."
	case deal.Kind == talk.Support:
		return false, "No, thank you. I would rather not tie that unit down."
	case deal.Kind == talk.DMZ:
		return false, "No. I may need to go there."
	}
	return false, "No. I would rather keep my hands free."
}

// answerDraw agrees as the seat's stand-in would vote, but never to a draw that leaves it out.
func (m *mind) answerDraw(deal talk.Deal) (accept bool, words string) {
	v := m.view
	otherTerms := func(d talk.Deal) bool { return d.Kind == talk.Draw && !d.Equal(deal.Offer) }
	switch seat := v.Viewer; {
	case !v.HidesSpaces() && v.Leader() == seat:
		return false, "No. I am ahead, and mean to play on."
	case v.HidesSpaces() && v.CenterCount(seat)*len(v.Survivors()) > v.TotalCenters():
		return false, "No. I mean to play on."
	case slices.ContainsFunc(m.bindingDeals(), otherTerms):
		return false, "No. I can vote for only one draw at a time."
	case deal.Drawn != nil && !slices.Contains(deal.Drawn, seat):
		return false, "No. That draw leaves me out."
	}
	return true, "Agreed. I will vote for the draw."
}

func (m *mind) answerVote(deal talk.Deal) (accept bool, words string) {
	if m.handicap.RandomVotes {
		return false, "No. I leave my votes to chance."
	}
	motions := m.view.Motions()
	i := slices.IndexFunc(motions, func(motion engine.Motion) bool { return motion.Number == deal.Proposal })
	if i < 0 {
		return false, "No. I have no vote on that."
	}
	if promised := m.promisedVote(deal.Proposal); promised != "" && promised != deal.Vote {
		return false, "No. My mind is made up."
	}
	gain, _ := m.Gain(motions[i].Enact)
	if deal.Vote == "no" {
		gain = -gain
	}
	if gain < -voteFavour {
		return false, "No. That would go badly for me."
	}
	return true, fmt.Sprintf("Agreed. I will vote %s.", deal.Vote)
}

// voteFavour is what a mind will give up to vote with a seat that asks, in centres.
const voteFavour = 0.1
