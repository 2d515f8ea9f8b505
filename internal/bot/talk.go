package bot

import (
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/talk"
)

// Answer is a bot's reply to an open offer.
type Answer struct {
	// Deal is the offer's id.
	Deal   int64
	Accept bool
	Text   string
}

// Proposal is an offer that a bot makes.
type Proposal struct {
	To string
	talk.Offer
	Text string
}

// Speech is what a bot has to say.
type Speech struct {
	Answers   []Answer
	Proposals []Proposal
}

// CannotRead is what a bot answers to press that holds no offer.
const CannotRead = "I am a bot, and cannot read free text. Make me an offer, and I will answer it."

// Talk answers every open offer to the view's seat. If it is the bot's first word in the
// phase, it may make offers too. Whenever a deal is struck, the bot should play again.
func (bot Player) Talk(v *engine.View, first bool) Speech {
	defer v.ReleaseJudge()
	m := bot.think(v)
	talks := m != nil && !bot.Handicap.Silent && v.CanSend() && v.Survives(v.Viewer)
	var speech Speech
	for i, deal := range bot.Deals {
		if deal.To != v.Viewer || deal.State != talk.Open || !deal.IsCurrent(v.State) {
			continue
		}
		answer := Answer{Deal: deal.ID, Text: "I do not make deals."}
		if talks {
			answer.Accept, answer.Text = m.answer(deal)
		}
		if answer.Accept {
			m.strike(i)
		}
		speech.Answers = append(speech.Answers, answer)
	}
	if talks && first {
		speech.Proposals = m.proposals()
	}
	return speech
}
