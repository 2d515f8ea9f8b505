package bot

import (
	"slices"

	"github.com/demiurge-judge/demiurge/internal/bot/tactics"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/judge"
)

// moves returns the mind's orders for a movement phase.
func (m *mind) moves() []engine.Statement { return m.statementsFor(m.bestPlan()) }

func (m *mind) bestPlan() tactics.Plan {
	search := m.ponder()
	guesses := search.Guess(m.Guesses)
	plan, _ := search.Reply(m.power, guesses, m.Steps)
	if m.view.HasAddedRules() {
		plan = m.refine(plan, guesses)
	}
	return plan
}

// statementsFor puts a plan's orders in their true form. A unit whose order is not allowed holds.
func (m *mind) statementsFor(plan tactics.Plan) []engine.Statement {
	v := m.view
	var statements []engine.Statement
	for _, o := range plan {
		checked, outcome := v.Judge().Check(m.ponder().Position, o)
		if outcome.Verdict.Illegal() || !v.Allows(checked) {
			checked = holding(o)
		}
		statements = append(statements, v.NewOrder(checked))
	}
	return statements
}

// ponder returns a search in which the seat and its neighbours have thought about each other.
func (m *mind) ponder() *tactics.Search {
	if m.pondered == nil {
		m.pondered = m.newSearch(m.chooseOpeningUnits())
		m.pondered.Bind(m.pledges(m.bindingDeals(), wordPrice))
		thinkers := m.study(m.pondered, m.pondered.Near(m.power))
		m.pondered.Ponder(append(thinkers, m.power), m.Effort)
	}
	return m.pondered
}

func (m *mind) newSearch(position *judge.Position) *tactics.Search {
	v := m.view
	surveys := map[judge.Power]*survey{}
	table := tactics.Table{
		Position: position,
		Judge:    v.Judge(),
		Scale:    m.scale(groundAfterMoves(engine.Open(m.state(), nil), position)),
		Random:   m.random,
		Past:     m.recentDeeds(),
		Hunch: func(power judge.Power) tactics.Plan {
			if surveys[power] == nil {
				surveys[power] = newSurvey(v.State, position, power)
			}
			return surveys[power].plan(m.dice)
		},
	}
	if v.HasAddedRules() {
		table.Gates = m.gates(position)
		table.Allows = func(o judge.Order) bool { return o.Power != m.power || v.Allows(o) }
	}
	return tactics.New(table)
}

// chooseOpeningUnits returns the position once the seat has made of each undeclared unit what is worth most.
func (m *mind) chooseOpeningUnits() *judge.Position {
	v := m.view
	best := v.Position()
	if !v.AnyUndeclared() {
		return best
	}
	scale := m.scale(groundOf(engine.Open(m.state(), nil), best))
	worthOf := func(p *judge.Position) float64 {
		scale.Put(p)
		return scale.Worth(m.power)
	}
	for i, u := range slices.Clone(best.Units()) {
		if u.Power != m.power || !v.Unit(int(u.ID)).Undeclared {
			continue
		}
		for _, coast := range v.Graph().Coasts(v.Graph().Province(u.At)) {
			setup := best.Setup()
			setup.Units[i].Kind = judge.Fleet
			setup.Units[i].At = coast
			if afloat, err := setup.Position(); err == nil && worthOf(afloat) > worthOf(best) {
				best = afloat
			}
		}
	}
	return best
}
