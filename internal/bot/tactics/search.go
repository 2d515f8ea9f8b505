// Package tactics finds good orders for a season's moves.
//
// It plays the season in its head, round after round. In each round every power near the
// action finds its best reply to the plans that the others have found so far. The plans that
// pile up are then a fair picture of what may come, and the answer is the best reply to them.
package tactics

import (
	"math/rand/v2"
	"slices"

	"github.com/demiurge-judge/demiurge/internal/bot/worth"
	"github.com/demiurge-judge/demiurge/judge"
)

// Plan holds an order for each of one power's units, in the position's sequence. It is never changed.
type Plan = []judge.Order

// Table is what a search is told.
type Table struct {
	Position *judge.Position
	Judge    *judge.Judge
	Scale    *worth.Scale
	Random   *rand.Rand
	// Hunch returns a plan that took no thought, and another each time.
	Hunch func(judge.Power) Plan
	// Past holds what units were lately seen to try.
	Past []Deed
	// Gates holds the garrisons that depend on the orders.
	Gates []Gate
	// Allows reports whether the rules let a unit have an order that the judge would take. Nil allows all.
	Allows func(judge.Order) bool
}

// Effort is how hard a search works. A step is one resolution, so the same effort always gives the same answer.
type Effort struct {
	// In each of the Rounds, a power has so many steps for each of its units, and so many guesses at the others' plans.
	Rounds, RoundSteps, RoundGuesses int
	// Steps and Guesses are the same for the last reply.
	Steps, Guesses int
}

const (
	// hunchCount is how many hunches each power starts with.
	hunchCount = 12
	// hunchShare is how often a power is expected to play a hunch. Not every opponent thinks.
	hunchShare = 0.75
)

// Search is the plans that have been found for one position. It is not safe for concurrent use.
type Search struct {
	Table
	// sides is indexed by power.
	sides []*side
	// crowds counts, by province, the units that could move there.
	crowds []int
	// opened holds the position for each set of open gates that has come up.
	opened map[uint64]*judge.Position
	// orders is room for those on trial.
	orders Guess
}

// New returns a search that has only hunches so far.
func New(table Table) *Search {
	s := &Search{Table: table, crowds: make([]int, table.Position.Graph().Provinces())}
	s.opened = map[uint64]*judge.Position{}
	first := 0
	for power := range judge.Power(len(table.Scale.Holdings)) {
		own := newSide(s, power, first)
		own.learnHabits()
		s.sides = append(s.sides, own)
		first += len(own.units)
		for range hunchCount {
			if len(own.units) > 0 && !table.Scale.Idle[power] {
				own.hunches = append(own.hunches, own.lawful(table.Hunch(power)))
			} else {
				own.hunches = append(own.hunches, own.holds())
			}
		}
	}
	return s
}

// Forecast has a power expected to play one of some plans, in a share of the guesses.
func (s *Search) Forecast(power judge.Power, plans []Plan, share float64) {
	s.sides[power].forecasts = plans
	s.sides[power].forecastShare = share
}

// Ponder has some powers find replies to each other's plans.
func (s *Search) Ponder(powers []judge.Power, effort Effort) {
	for range effort.Rounds {
		for _, power := range powers {
			own := s.sides[power]
			if len(own.units) == 0 {
				continue
			}
			c := own.climbAgainst(s.Guess(effort.RoundGuesses))
			c.offer(own.pick(s.Random.Float64()))
			c.offer(own.pick(s.Random.Float64()))
			c.improve(own.stepsFor(effort.RoundSteps))
			own.plans = append(own.plans, c.best)
		}
	}
}

// Reply returns a power's best plan against some guesses, and its mean worth, less the price of any pledge that it breaks.
// It starts from the best of the power's plans so far, and of any more that it is given.
func (s *Search) Reply(power judge.Power, guesses []Guess, steps int, more ...Plan) (Plan, float64) {
	own := s.sides[power]
	c := own.climbAgainst(guesses)
	for _, plan := range more {
		c.offer(own.faithful(plan))
	}
	for _, plan := range s.Plans(power) {
		c.offer(plan)
	}
	c.improve(own.stepsFor(steps))
	return c.best, c.mean()
}

// Refine is [Search.Reply] by another measure, from some plans, for so many steps in all.
func (s *Search) Refine(power judge.Power, from []Plan, guesses, steps int, weigh Weigher) Plan {
	c := newClimb(s.sides[power], guesses, weigh)
	for _, plan := range from {
		if c.best == nil || c.steps < steps {
			c.offer(plan)
		}
	}
	c.improve(steps)
	return c.best
}

// Plans returns a power's plans so far, the latest first and the hunches last.
func (s *Search) Plans(power judge.Power) []Plan {
	own := s.sides[power]
	var plans []Plan
	for _, plan := range slices.Backward(own.plans) {
		plans = append(plans, own.faithful(plan))
	}
	for _, plan := range own.hunches {
		plans = append(plans, own.faithful(plan))
	}
	return plans
}

// Guess holds an order for every unit, power by power.
type Guess []judge.Order

// Guess returns some ways that the season may go. Each power's plans appear about as often as they are likely.
func (s *Search) Guess(count int) []Guess {
	guesses := make([]Guess, count)
	for i := range guesses {
		guesses[i] = make(Guess, 0, len(s.Position.Units()))
	}
	for _, own := range s.sides {
		for i, rank := range s.Random.Perm(count) {
			chance := (float64(rank) + s.Random.Float64()) / float64(count)
			guesses[i] = append(guesses[i], own.guess(chance)...)
		}
	}
	return guesses
}

// PlanIn returns a power's part of a guess. A change to it changes the guess.
func (s *Search) PlanIn(guess Guess, power judge.Power) []judge.Order {
	own := s.sides[power]
	return guess[own.first : own.first+len(own.units)]
}

// Try puts the result of a plan, against one guess at the other plans, on the scale. The result is the judge's.
func (s *Search) Try(power judge.Power, plan Plan, guess Guess) *judge.Result {
	s.orders = append(s.orders[:0], guess...)
	copy(s.PlanIn(s.orders, power), plan)
	result := s.Judge.Resolve(s.positionFor(s.orders), s.orders)
	s.Scale.Put(result.Next)
	return result
}

// Near returns the powers whose units could meet one power's, or enter its centres.
func (s *Search) Near(power judge.Power) []judge.Power {
	g := s.Position.Graph()
	concerns := make([]bool, g.Provinces())
	for _, p := range s.Scale.Holdings[power].Centers {
		concerns[p] = true
	}
	for _, u := range s.sides[power].units {
		concerns[g.Province(u.At)] = true
		for _, p := range g.Neighbours(g.Province(u.At)) {
			concerns[p] = true
		}
	}
	var near []judge.Power
	for _, other := range s.sides {
		if other.power != power && !s.Scale.Idle[other.power] && other.reachesAny(concerns) {
			near = append(near, other.power)
		}
	}
	return near
}
