package tactics

import (
	"math"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
)

// side is one power's units and plans.
type side struct {
	*Search
	power judge.Power
	units []judge.Unit
	// first is where the power's orders begin in a guess.
	first int
	// unitIn gives, by province, the index of the power's unit there, or -1.
	unitIn []int
	// beside gives, by province, the indexes of the power's units that could move there.
	beside [][]int

	hunches, plans []Plan
	pledges        []Pledge
	// forecasts holds what the power is expected to play in forecastShare of the guesses.
	forecasts     []Plan
	forecastShare float64
	// habits is indexed like units.
	habits [][]habit
	// allowed remembers what the rules have said of orders.
	allowed map[judge.Order]bool
}

func newSide(s *Search, power judge.Power, first int) *side {
	g := s.Position.Graph()
	own := &side{Search: s, power: power, first: first, unitIn: make([]int, g.Provinces()), beside: make([][]int, g.Provinces())}
	for p := range own.unitIn {
		own.unitIn[p] = -1
	}
	for _, u := range s.Position.Units() {
		if u.Power != power {
			continue
		}
		i := len(own.units)
		own.units = append(own.units, u)
		own.unitIn[g.Province(u.At)] = i
		last := board.Nowhere
		for _, step := range s.Position.Moves(u).From(u.At) {
			if step.Province != last {
				own.beside[step.Province] = append(own.beside[step.Province], i)
				s.crowds[step.Province]++
			}
			last = step.Province
		}
	}
	return own
}

// pick returns the plan for a chance from 0 to 1. The later of the plans found are the more likely.
func (own *side) pick(chance float64) Plan {
	if len(own.plans) == 0 {
		return own.faithful(own.hunches[int(chance*hunchCount)])
	}
	if chance < hunchShare {
		return own.faithful(own.hunches[own.Random.IntN(hunchCount)])
	}
	lateness := math.Sqrt((chance - hunchShare) / (1 - hunchShare))
	return own.faithful(own.plans[min(int(lateness*float64(len(own.plans))), len(own.plans)-1)])
}

// mostUnitsCounted keeps a great power on a large board, whose steps are slow, from having many more of them too.
const mostUnitsCounted = 16

func (own *side) stepsFor(perUnit int) int { return perUnit * min(len(own.units), mostUnitsCounted) }

func (own *side) reachesAny(provinces []bool) bool {
	for p, wanted := range provinces {
		if wanted && (own.unitIn[p] >= 0 || len(own.beside[p]) > 0) {
			return true
		}
	}
	return false
}

func (own *side) holds() Plan {
	plan := make(Plan, len(own.units))
	for i, u := range own.units {
		plan[i] = Hold(u)
	}
	return plan
}

// lawful has the units hold whose orders the rules forbid.
func (own *side) lawful(plan []judge.Order) Plan {
	for i, o := range plan {
		if !own.allows(o) {
			plan[i] = Hold(own.units[i])
		}
	}
	return plan
}

func (own *side) allows(o judge.Order) bool {
	if own.Allows == nil {
		return true
	}
	allowed, known := own.allowed[o]
	if !known {
		if own.allowed == nil {
			own.allowed = map[judge.Order]bool{}
		}
		allowed = own.Allows(o)
		own.allowed[o] = allowed
	}
	return allowed
}

// Hold returns the order for a unit to hold.
func Hold(u judge.Unit) judge.Order { return judge.Order{Power: u.Power, Kind: u.Kind, At: u.At} }

// Destination returns where an order's unit means to end up.
func Destination(g *board.Graph, o judge.Order) board.Province {
	if o.Action == judge.Move {
		return g.Province(o.To)
	}
	return g.Province(o.At)
}

// Support returns the order for a unit to support another order.
func Support(g *board.Graph, u judge.Unit, o judge.Order) judge.Order {
	support := Hold(u)
	support.Action = judge.SupportHold
	support.TargetKind = o.Kind
	support.Target = o.At
	if o.Action == judge.Move {
		support.Action = judge.SupportMove
		support.To = g.Province(o.To).Location()
	}
	return support
}
