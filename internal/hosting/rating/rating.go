// Package rating rates people by their finished games.
//
// The method is the Bradley-Terry model with full pairing: Algorithm 1 of Weng and Lin, "A Bayesian
// Approximation Method for Online Ranking", Journal of Machine Learning Research 12 (2011), 267-300.
package rating

import (
	"cmp"
	"math"
)

// Rating is what is believed of someone's skill.
type Rating struct {
	Mean float64
	// Deviation says how unsure that is. The less it is, the less a game moves the mean.
	Deviation float64
}

// First is a newcomer's rating.
var First = Rating{Mean: 1500, Deviation: 200}

const (
	// luck is how far one game's play strays from a person's skill. It is the paper's β.
	luck = 250
	// leastKept keeps a variance above zero. It is the paper's κ.
	leastKept = 0.0001
)

// Entrant is one person in a finished game.
type Entrant struct {
	Rating
	Score float64
	// Inherited marks a replacement, who can gain but cannot lose.
	Inherited bool
}

// After returns each entrant's rating after their game.
func After(entrants []Entrant) []Rating {
	ratings := make([]Rating, len(entrants))
	for i, e := range entrants {
		var gain, learnt float64
		for j, rival := range entrants {
			if i != j {
				g, l := e.against(rival)
				gain += g
				learnt += l
			}
		}
		ratings[i] = Rating{e.Mean + gain, e.Deviation * math.Sqrt(max(1-learnt, leastKept))}
		if e.Inherited && gain < 0 {
			ratings[i] = e.Rating
		}
	}
	return ratings
}

// against returns what one comparison adds to the mean, and the part of the variance that it takes away.
func (e Entrant) against(rival Entrant) (gain, learnt float64) {
	spread := math.Sqrt(e.Deviation*e.Deviation + rival.Deviation*rival.Deviation + 2*luck*luck)
	expected := 1 / (1 + math.Exp((rival.Mean-e.Mean)/spread))
	actual := float64(cmp.Compare(e.Score, rival.Score)+1) / 2
	share := e.Deviation / spread
	return e.Deviation * share * (actual - expected), share * share * share * expected * (1 - expected)
}
