package bot

import (
	"slices"

	"github.com/demiurge-judge/demiurge/internal/bot/tactics"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/judge"
)

// A short-sighted player goes for the centres that it can have this season, and expects the obvious
// of everyone else. That is how search plays, so a quick run of it forecasts such a player well.

// forecaster finds what short-sighted players would do in one view.
type forecaster struct {
	judge *judge.Judge
	dice  engine.Dice
	// surveys and obvious are indexed by power. The obvious plans are greedy's. A power with no units has neither.
	surveys []*survey
	obvious [][]tactics.Plan
}

// obviousCount is how many of greedy's plans each power's trials are drawn from.
const obviousCount = 40

func (m *mind) newForecaster(v *engine.View, position *judge.Position) *forecaster {
	f := &forecaster{
		judge:   m.view.Judge(),
		dice:    m.dice,
		surveys: make([]*survey, len(v.Seats)),
		obvious: make([][]tactics.Plan, len(v.Seats)),
	}
	for power := range judge.Power(len(v.Seats)) {
		if !slices.ContainsFunc(position.Units(), func(u judge.Unit) bool { return u.Power == power }) {
			continue
		}
		f.surveys[power] = newSurvey(v.State, position, power)
		for range obviousCount {
			f.obvious[power] = append(f.obvious[power], f.surveys[power].plan(f.dice))
		}
	}
	return f
}

func (f *forecaster) hasUnits(power judge.Power) bool {
	return int(power) < len(f.surveys) && f.surveys[power] != nil
}

// searcherFor returns a hasty search for a power, with trials of its own.
func (f *forecaster) searcherFor(power judge.Power) *searcher {
	s := newSearcher(f.surveys[power], f.judge)
	s.hasty = true
	for rival, plans := range f.obvious {
		if judge.Power(rival) != power && plans != nil {
			s.expect(func() []judge.Order { return engine.Pick(f.dice, plans) })
		}
	}
	return s
}

const (
	// A forecast starts from the best of forecastOpenings obvious plans, and tries forecastChanges
	// changes for each unit, but no more than mostChanges.
	forecastOpenings = 8
	forecastChanges  = 60
	mostChanges      = 600
)

// forecast returns some plans that a power with units might make, if it is short-sighted.
func (f *forecaster) forecast(power judge.Power, count int) []tactics.Plan {
	plans := make([]tactics.Plan, count)
	for i := range plans {
		s := f.searcherFor(power)
		for range forecastOpenings {
			s.offer(engine.Pick(f.dice, f.obvious[power]))
		}
		plans[i] = s.improve(min(forecastChanges*len(s.own), mostChanges), f.dice)
	}
	return plans
}

// regret returns how much a short-sighted player could have bettered the orders that a power gave, in
// search's values, and how many units it had. One whose order was not seen is taken to have held.
func (f *forecaster) regret(power judge.Power, given []judge.Order) (regret float64, units int) {
	if !f.hasUnits(power) {
		return 0, 0
	}
	s := f.searcherFor(power)
	var plan tactics.Plan
	for _, u := range s.own {
		o := tactics.Hold(u)
		if i := slices.IndexFunc(given, func(seen judge.Order) bool { return seen.At == u.At }); i >= 0 {
			o = given[i]
		}
		plan = append(plan, o)
	}
	s.offer(plan)
	before := s.most
	s.improve(min(forecastChanges*len(plan), mostChanges)/3, f.dice)
	return (s.most - before) / replies, len(plan)
}
