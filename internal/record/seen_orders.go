package record

import (
	"fmt"

	"github.com/demiurge-judge/demiurge/internal/engine"
)

// SeenPhase is a closed phase's orders, as one seat saw them.
type SeenPhase struct {
	// Index is its place among [Game.Phases].
	Index int
	// State is what the seat knew when the orders were given.
	State *engine.State
	// Resolution holds every order. Under fog its Seen says how much of each the seat may know.
	Resolution *engine.Resolution

	view *engine.View
}

// LatestOrders returns what a seat saw of each phase with orders that the last processing closed.
func (g *Game) LatestOrders(seat string) ([]SeenPhase, error) {
	first, open, err := g.newsSpan("")
	if err != nil {
		return nil, err
	}
	var seen []SeenPhase
	for i := first; i < open; i++ {
		phases, err := g.seenOrders(seat, i)
		if err != nil {
			return nil, err
		}
		seen = append(seen, phases...)
	}
	return seen, nil
}

func (g *Game) seenOrders(seat string, i int) ([]SeenPhase, error) {
	p, err := g.loadPhase(i)
	if err != nil {
		return nil, err
	}
	result, err := p.step()(p.state(), p.docket.WithStandIns(p.standIns))
	if err != nil {
		return nil, fmt.Errorf("%s cannot be played again: %w", p.name(), err)
	}
	witness := engine.NewWitness(seat, engine.Result{State: p.state(), Docket: p.docket}, result)
	known := engine.OpenDesk(p.state(), p.docket, seat).View(false)
	var seen []SeenPhase
	for _, e := range witness.Events(result.Events) {
		if resolution, hasOrders := e.Fact.(*engine.Resolution); hasOrders {
			seen = append(seen, SeenPhase{Index: i, State: known.State, Resolution: resolution, view: known})
		}
	}
	return seen, nil
}

// recall lets a view of one phase look back on the moves before it. It looks no further than a phase that cannot be read.
func (g *Game) recall(v *engine.View, phase int) {
	v.Recent = func(seasons int) []engine.PastSeason {
		var recent []engine.PastSeason
		for i := phase - 1; i >= 0 && len(recent) < seasons; i-- {
			if name := g.phases[i].line.Name(); name[len(name)-1] != engine.Movement {
				continue
			}
			seen, err := g.seenOrders(v.Viewer, i)
			if err != nil || len(seen) == 0 {
				break
			}
			recent = append(recent, engine.PastSeason{PastOrders: seen[0].wholeOrders(), View: seen[0].view})
		}
		return recent
	}
}

// wholeOrders returns the legal orders that the seat saw all of.
func (p SeenPhase) wholeOrders() engine.PastOrders {
	r := p.Resolution
	past := engine.PastOrders{Graph: p.State.Graph()}
	for i, o := range r.Orders {
		if !r.Outcomes[i].Verdict.Illegal() && (r.Seen == nil || r.Seen[i].Glimpse == engine.SeenWhole) {
			past.Orders = append(past.Orders, o)
			past.Outcomes = append(past.Outcomes, r.Outcomes[i])
		}
	}
	return past
}
