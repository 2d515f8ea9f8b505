package bot

import (
	"math"
	"slices"

	"github.com/demiurge-judge/demiurge/internal/bot/tactics"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/judge"
)

// The judge alone knows nothing of what a script does after the moves, nor of its orders. So
// where that may matter, a mind rehearses the phase: it has the engine play it in full.

// rehearsal is one way that the open phase may go, but for the mind's own statements.
type rehearsal struct {
	state  *engine.State
	others engine.Docket
	// guess holds the same orders, in a movement phase.
	guess tactics.Guess
}

// rehearsalGuesses is how many ways of a season's moves a mind rehearses.
const rehearsalGuesses = 4

// stage returns the rehearsals of the open phase. Each has dice of its own.
func (m *mind) stage() []rehearsal {
	if m.staged != nil {
		return m.staged
	}
	if phase, takesOrders := m.view.Takes(); !takesOrders || phase != judge.Movement {
		m.staged = []rehearsal{{state: m.state(), others: m.state().DocketOf(m.hunches(m.state()))}}
		return m.staged
	}
	for _, guess := range m.ponder().Guess(rehearsalGuesses) {
		state := m.view.Imagine(m.newSeed())
		m.staged = append(m.staged, rehearsal{state, state.DocketOf(guess), guess})
	}
	return m.staged
}

// hunches returns what greedy would order for every player. It rolls the same dice each time,
// so that two states which are alike get like orders.
func (m *mind) hunches(s *engine.State) []judge.Order {
	phase, takesOrders := s.Takes()
	if !takesOrders {
		return nil
	}
	position := engine.Open(s, nil).Position()
	var orders []judge.Order
	for _, seat := range s.Survivors() {
		power := s.Power(seat)
		mustRetreat := slices.ContainsFunc(position.Dislodged(), func(d judge.Dislodged) bool { return d.Power == power })
		switch {
		case phase == judge.Movement:
			orders = append(orders, newSurvey(s, position, power).plan(m.diceFor(s, seat))...)
		case phase == judge.Retreats && mustRetreat:
			orders = append(orders, newSurvey(s, position, power).retreat()...)
		case phase == judge.Adjustments && position.Due(power) != 0:
			orders = append(orders, newSurvey(s, position, power).adjust(m.view.Judge(), m.diceFor(s, seat))...)
		}
	}
	return orders
}

func (m *mind) diceFor(s *engine.State, seat string) engine.Dice {
	return engine.Open(s, nil).Dice("hunch of " + seat)
}

// rehearse returns what some statements are worth, once the phase and any retreats are over.
func (m *mind) rehearse(r rehearsal, statements []engine.Statement) float64 {
	filed := make([]engine.Filed, len(statements))
	for i, s := range statements {
		filed[i].Statement = s
	}
	result, err := engine.Step(r.state, r.others.With(m.view.Viewer, filed))
	if err == nil && result.State.Status == engine.Playing && result.State.Phase.Kind == engine.Retreats {
		result, err = engine.Step(result.State, result.State.DocketOf(m.hunches(result.State)))
	}
	if err != nil {
		return failure
	}
	return m.worthOf(result.State)
}

// failure is the worth of statements that make a script fail. Any others are better.
const failure = -1000

// rehearseAll returns the mean of [mind.rehearse].
func (m *mind) rehearseAll(statements []engine.Statement) float64 {
	sum := 0.0
	for _, r := range m.stage() {
		sum += m.rehearse(r, statements)
	}
	return sum / float64(len(m.stage()))
}

// surprise is the least that the engine's worth must differ by from the judge's, in centres, to show a rule at work.
const surprise = 0.15

// unsurprisedShare divides the rehearsals of a plan that went as the judge foresaw. The rest seldom find anything.
const unsurprisedShare = 6

// refine mends the best plan against some guesses, for what the rules do that the judge does not foresee.
func (m *mind) refine(plan tactics.Plan, guesses []tactics.Guess) tactics.Plan {
	search := m.ponder()
	stage := m.stage()
	steps := m.rehearsals
	if !slices.ContainsFunc(stage, func(r rehearsal) bool { return m.unforeseen(plan, r) != 0 }) {
		steps /= unsurprisedShare
	}
	// The judge's view is of many more guesses, so the few rehearsals only correct it.
	judged := map[uint64]float64{}
	weigh := func(plan tactics.Plan, i int) float64 {
		key := tactics.Key(plan)
		if _, known := judged[key]; !known {
			judged[key] = m.meanWorth(plan, guesses)
		}
		return judged[key] + m.unforeseen(plan, stage[i])
	}
	return search.Refine(m.power, append([]tactics.Plan{plan}, search.Plans(m.power)...), len(stage), steps, weigh)
}

func (m *mind) meanWorth(plan tactics.Plan, guesses []tactics.Guess) float64 {
	sum := 0.0
	for _, guess := range guesses {
		m.pondered.Try(m.power, plan, guess)
		sum += m.pondered.Scale.Worth(m.power)
	}
	return sum / float64(len(guesses))
}

// unforeseen returns how much better a plan does in a rehearsal than the judge alone would have it.
func (m *mind) unforeseen(plan tactics.Plan, r rehearsal) float64 {
	statements := make([]engine.Statement, len(plan))
	for i, o := range plan {
		statements[i] = r.state.NewOrder(o)
	}
	difference := m.rehearse(r, statements) - m.meanWorth(plan, []tactics.Guess{r.guess})
	return math.Copysign(max(math.Abs(difference)-surprise, 0), difference)
}

// leastGain is what one of a rule's own orders must gain, in centres, to be given.
const leastGain = 0.03

// withSpecials adds to some statements those of the rules' own orders and statements that do well in rehearsal.
func (m *mind) withSpecials(statements []engine.Statement) []engine.Statement {
	if len(m.view.SpecialKinds()) == 0 {
		return statements
	}
	specials := m.view.Specials(func(u *engine.Unit) bool { return u == nil || !m.isPromised(u) })
	if len(specials) == 0 {
		return statements
	}
	engine.Shuffle(m.dice, specials)
	most := m.rehearseAll(statements)
	for _, special := range specials[:min(len(specials), m.rehearsals/len(m.stage()))] {
		changed := replaceOrAdd(slices.Clone(statements), special)
		value := m.rehearseAll(changed)
		if value > most+leastGain && m.canFile(changed) && value > m.rehearseAll(m.idling(statements, special))+leastGain {
			statements, most = changed, value
		}
	}
	return statements
}

// canFile reports whether the rules allow some statements together, as one may allow only so many of its own.
func (m *mind) canFile(statements []engine.Statement) bool {
	desk := engine.OpenDesk(m.state(), nil, m.view.Viewer)
	return !slices.ContainsFunc(statements, func(s engine.Statement) bool {
		_, err := desk.File(s, nil)
		return err != nil
	})
}

// idling returns some statements with a hold for each of the seat's units that a special names. If
// that does as well, the special only stopped a move that was unlucky in the few rehearsals.
func (m *mind) idling(statements []engine.Statement, special engine.Statement) []engine.Statement {
	idle := slices.Clone(statements)
	named := engine.SpecialIn(special)
	for _, u := range m.view.Position().Units() {
		isNamed := int(u.ID) == named.Unit || int(u.ID) == named.Target
		if isNamed && u.Power == m.power && m.view.Position().Phase() == judge.Movement {
			idle = replaceOrAdd(idle, m.view.NewOrder(tactics.Hold(u)))
		}
	}
	return idle
}
