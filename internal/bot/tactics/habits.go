package tactics

import (
	"math"
	"slices"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
)

// Not every opponent thinks as the search does. So some guesses are hunches, in which
// a unit may also do what it has done before, or anything at all.

// Deed is where a unit tried to end a season. One that did not move has the same From and To.
type Deed struct {
	Power judge.Power
	// Age is 0 for the last season, 1 for the one before, and so on.
	Age      int
	From, To board.Province
}

// These weigh what a unit may do, against 1 for following its hunch.
const (
	// whimWeight is shared among all its moves, with centerLure times as much for one into a centre.
	whimWeight = 0.7
	centerLure = 2.0
	// habitWeight is for doing what a unit there did last season. After each further one, habitFade of that is left.
	habitWeight = 1.0
	habitFade   = 0.7
)

// habit is somewhere a unit may go, or stay, whatever its hunch.
type habit struct {
	to     board.Location
	weight float64
}

func (own *side) learnHabits() {
	g := own.Position.Graph()
	deeds := slices.DeleteFunc(slices.Clone(own.Past), func(d Deed) bool { return d.Power != own.power })
	recalled := func(from, to board.Province) (weight float64) {
		for _, deed := range deeds {
			if deed.From == from && deed.To == to {
				weight += habitWeight * math.Pow(habitFade, float64(deed.Age))
			}
		}
		return weight
	}
	for _, u := range own.units {
		from := g.Province(u.At)
		steps := own.Position.Moves(u).From(u.At)
		habits := []habit{{u.At, recalled(from, from)}}
		for _, step := range steps {
			whim := whimWeight / float64(len(steps))
			if g.Space(step.Province).Center {
				whim *= centerLure
			}
			habits = append(habits, habit{step.Location, whim + recalled(from, step.Province)})
		}
		own.habits = append(own.habits, habits)
	}
}

// guess is [side.pick] for another power's plan. That may be a forecast, and habits and whims may change a hunch.
func (own *side) guess(chance float64) Plan {
	if chance < own.forecastShare {
		return own.faithful(own.forecasts[int(chance/own.forecastShare*float64(len(own.forecasts)))])
	}
	chance = (chance - own.forecastShare) / (1 - own.forecastShare)
	plan := own.pick(chance)
	if chance >= hunchShare && len(own.plans) > 0 || own.Scale.Idle[own.power] {
		return plan
	}
	d := own.draft(plan, nil)
	for i, u := range own.units {
		to, strays := own.stray(i)
		switch {
		case !strays:
		case to == u.At && d.orders[i].Action == judge.Move:
			d.orders[i] = Hold(u)
		case to != u.At:
			d.join(i, to)
		}
	}
	d.tidy()
	return own.faithful(d.orders)
}

// stray draws one of a unit's habits, or none if it is to follow its hunch.
func (own *side) stray(i int) (to board.Location, strays bool) {
	total := 1.0
	for _, h := range own.habits[i] {
		total += h.weight
	}
	drawn := own.Random.Float64() * total
	for _, h := range own.habits[i] {
		if drawn -= h.weight; drawn < 0 {
			return h.to, true
		}
	}
	return to, false
}

// join moves a unit, or has it support a friend that is going to the same place.
func (d draft) join(i int, to board.Location) {
	if friend := d.headingFor(d.graph.Province(to), i); friend >= 0 {
		d.orders[i] = Support(d.graph, d.units[i], d.orders[friend])
	} else {
		d.move(i, to)
	}
}
