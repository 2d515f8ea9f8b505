package bot

import (
	"slices"

	"github.com/demiurge-judge/demiurge/internal/bot/tactics"
	"github.com/demiurge-judge/demiurge/judge"
)

// predictionGuesses is how many ways of the season's going a mind counts orders in.
const predictionGuesses = 200

// Expect implements [engine.Bot]. For each unit, it gives the order that is in most of its power's likely plans.
func (m *mind) Expect(seat string) []judge.Order {
	if m.expected == nil {
		m.expected = m.predict()
	}
	return m.expected[m.view.Power(seat)]
}

func (m *mind) predict() map[judge.Power][]judge.Order {
	var powers []judge.Power
	for _, seat := range m.view.Survivors() {
		if m.view.UnitCount(seat) > 0 {
			powers = append(powers, m.view.Power(seat))
		}
	}
	search := m.newSearch(m.view.Position())
	thinkers := m.study(search, powers)
	search.Ponder(thinkers, m.Effort)
	guesses := search.Guess(predictionGuesses)
	forecaster := m.newForecaster(m.view, search.Position)

	expected := map[judge.Power][]judge.Order{}
	for _, power := range powers {
		var plans []tactics.Plan
		if slices.Contains(thinkers, power) || !forecaster.hasUnits(power) {
			plans = m.replies(search, power, guesses)
		} else {
			plans = forecaster.forecast(power, predictionForecasts)
		}
		for i := range plans[0] {
			checked, outcome := m.view.Judge().Check(search.Position, likeliest(plans, i))
			if !outcome.Verdict.Illegal() {
				expected[power] = append(expected[power], checked)
			}
		}
	}
	return expected
}

// A mind finds so many plans for each power, to count its orders in. Forecasts cost far less than replies.
const (
	predictionReplies   = 8
	predictionForecasts = 48
)

// replies returns a power's replies to the whole picture, which say more than the plans that made the picture.
func (m *mind) replies(search *tactics.Search, power judge.Power, guesses []tactics.Guess) []tactics.Plan {
	var plans []tactics.Plan
	for some := range slices.Chunk(guesses, len(guesses)/predictionReplies) {
		plan, _ := search.Reply(power, some, m.Steps/4)
		plans = append(plans, plan)
	}
	return plans
}

// likeliest returns the order that one unit has in most of some plans.
func likeliest(plans []tactics.Plan, unit int) judge.Order {
	counts := map[judge.Order]int{}
	best := plans[0][unit]
	for _, plan := range plans {
		counts[plan[unit]]++
		if counts[plan[unit]] > counts[best] {
			best = plan[unit]
		}
	}
	return best
}
