package bot_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/demiurge-judge/demiurge/internal/bot"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/testkit/gametest"
	"github.com/demiurge-judge/demiurge/notation"
)

// hitRates returns the share of a table's orders that each of some bots predicts, in the first seasons of some games.
func hitRates(t testing.TB, table, seed string, games, seasons int, predictors ...string) (rates []float64, orders int) {
	rates = make([]float64, len(predictors))
	for game := range games {
		seed := fmt.Sprint(seed, game)
		g := gametest.New(t, "standard seed="+seed, "")
		for season := 0; season < seasons && g.State().Status == engine.Playing; g.Must(g.Advance()) {
			given := fileForAll(g, table, seed)
			if g.State().Phase.Kind != engine.Movement {
				continue
			}
			season++
			orders += len(given)
			for i, name := range predictors {
				v := g.See("")
				for _, o := range bot.Predict(name, v.View, "predictor "+seed) {
					if given[notation.Format(v.Graph(), o)] {
						rates[i]++
					}
				}
			}
		}
	}
	for i := range rates {
		rates[i] /= float64(orders)
	}
	return rates, orders
}

// fileForAll has a bot play every seat's part of the open phase, and returns the orders.
func fileForAll(g *gametest.Table, name, seed string) map[string]bool {
	given := map[string]bool{}
	for _, seat := range g.State().Survivors() {
		g.Must(g.File(seat, func(v *engine.View) []engine.Statement {
			statements := bot.Play(name, v, seed)
			for _, s := range statements {
				if order, isOrder := s.(engine.Order); isOrder {
					given[notation.Format(v.Graph(), order.Order)] = true
				}
			}
			return statements
		}))
	}
	return given
}

func TestAMindPredictsMindsBetterThanSearchDoes(t *testing.T) {
	if rates, _ := hitRates(t, "apprentice", "test", 1, 6, "search", "apprentice"); rates[1] <= rates[0] {
		t.Errorf("search hit %.2f, and apprentice %.2f", rates[0], rates[1])
	}
}

var predictionSeed = flag.String("prediction-seed", "predictions", "what fixes the games of BenchmarkPredictions")

// BenchmarkPredictions reports how many of a table's orders are predicted.
func BenchmarkPredictions(b *testing.B) {
	for _, table := range []string{"master", "search"} {
		b.Run("of "+table, func(b *testing.B) {
			for b.Loop() {
				rates, orders := hitRates(b, table, *predictionSeed, 3, 14, "search", "master")
				b.ReportMetric(100*rates[0], "%search")
				b.ReportMetric(100*rates[1], "%master")
				b.ReportMetric(float64(orders), "orders")
			}
		})
	}
}
