package bot

import (
	"math"

	"github.com/demiurge-judge/demiurge/internal/bot/tactics"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/judge"
)

// A mind learns about the others from the orders that it has seen them give in this game.

// memory is how many seasons a mind looks back.
const memory = 6

func (m *mind) recentSeasons() []engine.PastSeason {
	if m.recent == nil && m.view.Recent != nil {
		m.recent = m.view.Recent(memory)
	}
	return m.recent
}

func (m *mind) recentDeeds() []tactics.Deed {
	var deeds []tactics.Deed
	for age, past := range m.recentSeasons() {
		for _, o := range past.Orders {
			deed := tactics.Deed{Power: o.Power, Age: age, From: past.Graph.Province(o.At), To: tactics.Destination(past.Graph, o)}
			deeds = append(deeds, deed)
		}
	}
	return deeds
}

const (
	// studiedSeasons is how many of those seasons it studies, to tell who is short-sighted.
	studiedSeasons = 3
	// Orders that leave no regret make the odds of that e times better. Those that leave
	// usualRegret for each unit say nothing, and none count for more than worstSign against.
	usualRegret = 0.12
	worstSign   = -1.5
	// likeness is how much the orders of one player say about another.
	likeness = 0.4
	// mostSure leaves room for any player to do something else.
	mostSure = 0.85
)

// shortSight returns how likely each of some powers is to play short-sightedly.
func (m *mind) shortSight(powers []judge.Power) []float64 {
	evidence := make([]float64, len(powers))
	total := 0.0
	recent := m.recentSeasons()
	for _, past := range recent[:min(len(recent), studiedSeasons)] {
		f := m.newForecaster(past.View, past.View.Position())
		for i, power := range powers {
			regret, units := f.regret(power, past.Orders)
			if units == 0 {
				continue
			}
			sign := max(1-regret/(usualRegret*float64(units)), worstSign)
			evidence[i] += sign
			total += sign
		}
	}
	chances := make([]float64, len(powers))
	for i, own := range evidence {
		chances[i] = mostSure / (1 + math.Exp(-own-likeness*(total-own)))
	}
	return chances
}

const (
	// A power is forecast if its chance of being short-sighted is above worthForecasting.
	worthForecasting = 0.15
	// Its reasoning is followed if that chance is below worthPondering.
	worthPondering = 0.7
)

// study gives a search forecasts of those among some powers that may be short-sighted, and
// returns those that may not be.
func (m *mind) study(search *tactics.Search, powers []judge.Power) (thinkers []judge.Power) {
	if m.forecasts == 0 || len(powers) == 0 {
		return powers
	}
	f := m.newForecaster(m.view, search.Position)
	for i, chance := range m.shortSight(powers) {
		power := powers[i]
		if chance > worthForecasting && f.hasUnits(power) {
			search.Forecast(power, f.forecast(power, m.forecasts), chance)
		}
		if chance < worthPondering {
			thinkers = append(thinkers, power)
		}
	}
	return thinkers
}
