package bot

import (
	"slices"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/judge"
)

// Predict returns the orders that a bot expects of every player.
func Predict(name string, v *engine.View, seed string) []judge.Order {
	player := Player{Name: name, Seed: seed}
	var predictor engine.Bot = player.sit(v)
	if m := player.think(v); m != nil {
		predictor = m
	}
	var orders []judge.Order
	for _, seat := range v.Survivors() {
		orders = append(orders, predictor.Expect(seat)...)
	}
	return orders
}

// ShortSight returns how likely a thinking bot finds it that a seat plays short-sightedly.
func ShortSight(name string, v *engine.View, seat string) float64 {
	return Player{Name: name}.think(v).shortSight([]judge.Power{v.Power(seat)})[0]
}

// Foresee returns where a thinking bot's search, with no rehearsal, has a seat's only unit end up after an order.
func Foresee(name string, v *engine.View, order judge.Order) board.Location {
	m := Player{Name: name}.think(v)
	order.Power = m.power
	result := m.ponder().Try(m.power, []judge.Order{order}, m.ponder().Guess(1)[0])
	units := result.Next.Units()
	return units[slices.IndexFunc(units, func(u judge.Unit) bool { return u.Power == m.power })].At
}
