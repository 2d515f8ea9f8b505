package hosting

import (
	"cmp"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/bot"
	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/talk"
)

// These bound the offers of a phase: all that bots make to one person, and all that one bot makes.
const (
	mostOffersToAPerson = 2
	mostOffersByABot    = 3
)

// talkState says what a bot in a seat has still to do about offers. It is secret, unlike the seat's readiness.
// It counts, since a flag could be set again while the bot is thinking, and then be cleared unseen.
type talkState struct {
	// Asked counts the offers made to the seat, and Heard is how many there were when its bot last answered.
	Asked int `json:"asked,omitempty"`
	Heard int `json:"heard,omitempty"`
	// Struck counts the seat's deals, and Played is how many there were when its bot last moved.
	Struck int `json:"struck,omitempty"`
	Played int `json:"played,omitempty"`
	// Opened is the last phase in which its bot had its first word.
	Opened string `json:"opened,omitempty"`
	// Excused holds, for each sender, the last phase in which the bot said that it cannot read.
	Excused map[string]string `json:"excused,omitempty"`
}

// talkingBots returns the seats of the bots that may talk now. Talk never holds up a deadline.
func (v *visit) talkingBots() []string {
	if !v.allowsOffers() || v.reached(v.deadlineWithGrace()) {
		return nil
	}
	return v.activeBots()
}

// nextToAnswer returns a bot that has been made an offer, or "".
func (v *visit) nextToAnswer() string {
	for _, id := range v.talkingBots() {
		if t := v.Seats[id].Talk; t.Heard != t.Asked {
			return id
		}
	}
	return ""
}

// nextToOpenTalks returns a bot that has yet to have its first word, or "". Once
// the game waits only for its bots, they get on with their moves instead.
func (v *visit) nextToOpenTalks() string {
	silent := slices.DeleteFunc(v.talkingBots(), func(id string) bool {
		s := v.Seats[id]
		return s.Talk.Opened == v.Status.Phase || slices.Contains(quickBots, s.Holder)
	})
	if len(silent) == 0 || v.Clock.Held == gathering || v.allReadyBut(v.activeBots()) {
		return ""
	}
	// A person hears from only the first few, so their sequence changes with each phase.
	lot := func(id string) string { return Hash(v.BotSeed + v.Status.Phase + id) }
	return slices.MinFunc(silent, func(a, b string) int { return strings.Compare(lot(a), lot(b)) })
}

// speak sends what a bot has said, as far as it still applies.
func (v *visit) speak(plan botPlan) error {
	id := plan.talker
	v.Seats[id].Talk.Heard = plan.seats[id].Talk.Asked
	if plan.first {
		v.Seats[id].Talk.Opened = plan.phase
	}
	if plan.failure != nil {
		v.host.Log.Warn("a bot could not talk", "game", v.change.From.ID, "error", plan.failure)
	}
	if len(plan.speech.Answers)+len(plan.speech.Offers) == 0 || !v.allowsOffers() {
		return nil
	}
	current, err := v.loadOffers(store.OfferFilter{Current: true})
	if err != nil {
		return err
	}
	for _, answer := range plan.speech.Answers {
		if err := v.sendBotsAnswer(id, answer, current); err != nil {
			return err
		}
	}
	return v.sendBotsOffers(id, plan.speech.Offers, current)
}

func (v *visit) sendBotsAnswer(id string, answer bot.Answer, current []*storedOffer) error {
	i := slices.IndexFunc(current, func(o *storedOffer) bool { return o.Number == answer.Deal })
	if i < 0 || current[i].To != id || current[i].state() != talk.Open {
		return nil // it was withdrawn while the bot thought
	}
	reply := Reply{State: talk.Declined, Text: v.Status.WithNames(answer.Text)}
	if answer.Accept {
		reply.State = talk.Accepted
	}
	return v.closeOffer(current[i], reply)
}

func (v *visit) sendBotsOffers(id string, offers []referee.BotsOffer, current []*storedOffer) error {
	sent := 0
	for _, offer := range offers {
		if sent == mostOffersByABot || !v.isWelcome(id, offer, current) {
			continue
		}
		made, err := v.sendOffer(v.newMessage(id, v.Status.WithNames(offer.Text), offer.To), offer.Checked)
		if err != nil {
			return err
		}
		current = append(current, made)
		sent++
	}
	return nil
}

// isWelcome reports whether a bot's offer has someone to answer it, who has heard neither it nor too many others.
func (v *visit) isWelcome(from string, offer referee.BotsOffer, current []*storedOffer) bool {
	fromBots := 0
	for _, o := range current {
		if o.isBetween(from, offer.To) && o.Terms.Equal(offer.Checked.Terms) {
			return false
		}
		if o.To == offer.To && o.PhaseIndex == offer.Checked.PhaseIndex && v.Seats[o.From].bot() {
			fromBots++
		}
	}
	receiver := v.Seats[offer.To]
	if receiver.bot() {
		return !slices.Contains(quickBots, receiver.Holder)
	}
	return receiver.Holder == heldByPlayer && fromBots < mostOffersToAPerson
}

// excuseBots tells the sender of free text that bots cannot read it. One bot speaks for all in a group.
// An unsigned message gets no answer, which would name its sender to whoever has the seat next.
func (v *visit) excuseBots(m Posted) error {
	speaker := ""
	for _, id := range m.To {
		s := v.Seats[id]
		if !s.bot() || m.Anonymous || s.Talk.Excused[m.From] == m.Phase {
			continue
		}
		if s.Talk.Excused == nil {
			s.Talk.Excused = map[string]string{}
		}
		s.Talk.Excused[m.From] = m.Phase
		speaker = cmp.Or(speaker, id)
	}
	if speaker == "" {
		return nil
	}
	return v.sendPress(v.newMessage(speaker, bot.CannotRead, m.From), nil)
}
