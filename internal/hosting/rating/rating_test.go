package rating_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/demiurge-judge/demiurge/internal/hosting/rating"
)

// The figures are worked from the paper's formulas. For two newcomers, c = √(2·200² + 2·250²) = 452.77,
// so the winner gains 200²/c × ½ = 44.17, and each keeps 1 − (200/c)³ × ¼ of their variance.
func TestWorkedExamples(t *testing.T) {
	newcomer := func(score float64) rating.Entrant { return rating.Entrant{Rating: rating.First, Score: score} }
	veteran := rating.Entrant{Rating: rating.Rating{Mean: 1800, Deviation: 100}, Score: 50}
	heir := rating.Entrant{Rating: rating.First, Inherited: true}
	for want, entrants := range map[string][]rating.Entrant{
		"[{1544.2 197.8} {1455.8 197.8}]":                {newcomer(100), newcomer(0)},
		"[{1500.0 197.8} {1500.0 197.8}]":                {newcomer(50), newcomer(50)},
		"[{1544.2 195.6} {1544.2 195.6} {1411.7 195.6}]": {newcomer(50), newcomer(50), newcomer(0)},
		"[{1795.9 99.8} {1516.4 197.6}]":                 {veteran, newcomer(50)},
		"[{1544.2 197.8} {1500.0 200.0}]":                {newcomer(100), heir},
		"[{1500.0 200.0}]":                               {newcomer(100)},
	} {
		if got := fmt.Sprintf("%.1f", rating.After(entrants)); got != want {
			t.Errorf("%v: got %s, want %s", entrants, got, want)
		}
	}
}

func TestRatingsFindTheOrderOfSkill(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	const people = 21
	ratings := slices.Repeat([]rating.Rating{rating.First}, people)
	for range 600 {
		table := dice.Perm(people)[:7]
		entrants := make([]rating.Entrant, len(table))
		for i, who := range table {
			entrants[i].Rating = ratings[who]
			if play := float64(who)*30 + dice.NormFloat64()*250; play > 450 { // those who play well share the draw
				entrants[i].Score = 1
			}
		}
		for i, after := range rating.After(entrants) {
			ratings[table[i]] = after
		}
	}
	for who := range people - 7 {
		if worse, better := ratings[who], ratings[who+7]; worse.Mean >= better.Mean || math.IsNaN(worse.Mean) || worse.Deviation <= 0 {
			t.Errorf("player %d has %v, and the better player %d has %v", who, worse, who+7, better)
		}
	}
}
