package bot

import (
	"slices"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/record"
	"github.com/demiurge-judge/demiurge/internal/talk"
)

// table is some bots that play a game among themselves, and the offers that they have made each other.
type table struct {
	game  *record.Game
	botOf func(seat string) Player
	deals []talk.Deal
}

// player returns a seat's bot, with its deals.
func (t *table) player(seat string) Player {
	bot := t.botOf(seat)
	for _, deal := range t.deals {
		if deal.Involves(seat) {
			bot.Deals = append(bot.Deals, deal)
		}
	}
	return bot
}

// talk has each bot that talks make its offers, and then answer those that came after its turn.
func (t *table) talk() error {
	s := t.game.State()
	talkers := slices.DeleteFunc(s.Survivors(), func(seat string) bool {
		return !Thinks(t.botOf(seat).Name) || t.botOf(seat).Handicap.Silent
	})
	if len(talkers) < 2 || s.Phase.Kind != engine.Movement {
		return nil
	}
	engine.Shuffle(engine.NewDice(t.botOf(talkers[0]).Seed+" "+s.Phase.String()), talkers)
	for _, first := range []bool{true, false} {
		for _, seat := range talkers {
			err := t.game.File(seat, func(v *engine.View) []engine.Statement {
				t.hear(v, t.player(seat).Talk(v, first), talkers)
				return nil
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *table) hear(v *engine.View, speech Speech, talkers []string) {
	for _, answer := range speech.Answers {
		t.deals[answer.Deal].State = talk.Declined
		if answer.Accept {
			t.deals[answer.Deal].State = talk.Accepted
		}
	}
	for _, p := range speech.Proposals {
		deal := talk.Deal{ID: int64(len(t.deals)), From: v.Viewer, To: p.To, Phase: v.Phase, Offer: p.Offer, State: talk.Open}
		if !slices.Contains(talkers, p.To) {
			deal.State = talk.Declined
		}
		t.deals = append(t.deals, deal)
	}
}

// review marks the deals that the last orders broke, as far as the other side could see.
func (t *table) review(before *engine.State) error {
	seen := map[string][]record.SeenPhase{}
	for i, deal := range t.deals {
		if !deal.Binds(before) {
			continue
		}
		for _, witness := range []string{deal.From, deal.To} {
			if seen[witness] == nil {
				var err error
				if seen[witness], err = t.game.LatestOrders(witness); err != nil {
					return err
				}
			}
			for _, phase := range seen[witness] {
				if slices.Contains(deal.SeenBreakers(phase.State, phase.Resolution), deal.Other(witness)) {
					t.deals[i].BrokenBy = append(t.deals[i].BrokenBy, deal.Other(witness))
				}
			}
		}
	}
	return nil
}
