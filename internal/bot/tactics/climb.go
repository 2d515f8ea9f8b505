package tactics

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/demiurge-judge/demiurge/judge"
)

// climb improves one power's plan by small changes, each tried against the same guesses.
type climb struct {
	*side
	weigh Weigher
	best  Plan
	// worths holds the best plan's worth against each guess, and trial that of the plan on trial.
	worths, trial []float64
	steps         int
}

// Weigher returns what a plan is worth against one of some guesses.
type Weigher func(plan Plan, guess int) float64

func newClimb(own *side, guesses int, weigh Weigher) *climb {
	return &climb{side: own, weigh: weigh, worths: make([]float64, guesses), trial: make([]float64, guesses)}
}

// climbAgainst returns a climb that the judge and the scale weigh for.
func (own *side) climbAgainst(guesses []Guess) *climb {
	return newClimb(own, len(guesses), func(plan Plan, guess int) float64 {
		own.Try(own.power, plan, guesses[guess])
		return own.Scale.Worth(own.power)
	})
}

func (c *climb) mean() float64 {
	sum := 0.0
	for _, worth := range c.worths {
		sum += worth
	}
	return sum / float64(len(c.worths))
}

const (
	// A plan is dropped once it trails the best by more than chance would explain, after at least fewestTrials.
	fewestTrials = 3
	// doubt is how many standard errors it is forgiven, and slack how many centres in all.
	doubt = 0.8
	slack = 0.04
	// leastGain is what a plan must add to be better, which is more than rounding could.
	leastGain = 1e-6
)

// offer makes a plan the best if it beats that. Most changes are bad, and a few guesses show it.
func (c *climb) offer(plan Plan) (accepted bool) {
	price := c.price(plan)
	start := c.Random.IntN(len(c.worths))
	var gain, squares float64
	for tried := 1; tried <= len(c.worths); tried++ {
		i := (start + tried) % len(c.worths)
		c.steps++
		c.trial[i] = c.weigh(plan, i) - price
		change := c.trial[i] - c.worths[i]
		gain += change
		squares += change * change
		if c.best != nil && tried >= fewestTrials && gain < 0 {
			spread := math.Sqrt(max(squares-gain*gain/float64(tried), 0))
			if gain+doubt*spread+slack < 0 {
				return false
			}
		}
	}
	if c.best != nil && gain < leastGain {
		return false
	}
	c.best = slices.Clone(plan)
	c.worths, c.trial = c.trial, c.worths
	return true
}

// patience is how many changes in a row may be old ones before none is thought to be left.
const patience = 40

// improve tries changes until the steps are spent, or no new change can be found.
func (c *climb) improve(steps int) {
	tried := map[uint64]bool{}
	room := make([]judge.Order, len(c.units))
	repeats, improved := 0, false
	for c.steps < steps {
		d := c.draft(c.best, room)
		d.vary()
		change := changeKey(c.best, d.orders)
		if change != 0 && !tried[change] {
			tried[change] = true
			repeats = 0
			improved = c.offer(d.orders) || improved
			continue
		}
		if repeats++; repeats < patience {
			continue
		}
		if !improved {
			return
		}
		// What failed beside the old plan may do well beside the new.
		clear(tried)
		repeats, improved = 0, false
	}
}

var changeSeed = maphash.MakeSeed()

// Key is the same for two plans only if they are alike, but for a chance too small to matter.
func Key(plan Plan) uint64 {
	var key uint64
	for _, o := range plan {
		key += maphash.Comparable(changeSeed, o)
	}
	return key
}

// changeKey is the same for the same change to any plan, and 0 for none.
func changeKey(before, after Plan) uint64 {
	var key uint64
	for i, o := range after {
		if o != before[i] {
			key += maphash.Comparable(changeSeed, o)
		}
	}
	return key
}
