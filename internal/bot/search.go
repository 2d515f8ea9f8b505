package bot

import (
	"slices"

	"github.com/demiurge-judge/demiurge/internal/bot/tactics"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/judge"
)

const (
	// budget is how many resolutions a search may use. It is no time limit, so a seed repeats.
	budget = 12000
	// replies is how many guesses at the others' orders each plan is tried against.
	replies = 12
	// openings is how many greedy plans the search picks its start from.
	openings = 20
)

type searcher struct {
	*survey
	j *judge.Judge
	// trials holds the others' orders, each with room in front for the power's own.
	trials [][]judge.Order
	// hasty is set if a plan may be dropped before all of its trials.
	hasty bool

	best []judge.Order
	// values holds the best plan's value in each trial, and most their sum.
	values [replies]float64
	most   float64
	// beaten holds the keys of the plans that did worse than the best, since the same few come up again and again.
	beaten map[uint64]bool
}

// search improves on greedy's orders by small changes, each tried against likely replies.
func search(v *engine.View, own *survey, j *judge.Judge, dice engine.Dice) []judge.Order {
	s := newSearcher(own, j)
	for power := range judge.Power(len(v.Seats)) {
		if power != own.power && v.UnitCount(v.SeatOf(power)) > 0 {
			rival := newSurvey(v.State, own.p, power)
			s.expect(func() []judge.Order { return rival.plan(dice) })
		}
	}
	for range openings {
		s.offer(own.plan(dice))
	}
	return s.improve(budget/replies-openings, dice)
}

func newSearcher(own *survey, j *judge.Judge) *searcher {
	s := &searcher{survey: own, j: j, trials: make([][]judge.Order, replies), beaten: map[uint64]bool{}}
	for i := range s.trials {
		s.trials[i] = make([]judge.Order, len(own.own))
	}
	return s
}

// expect adds one of a rival's plans to each trial.
func (s *searcher) expect(plan func() []judge.Order) {
	for i := range s.trials {
		s.trials[i] = append(s.trials[i], plan()...)
	}
}

// A hasty search drops a plan as soon as it trails the best by hopeless. After fewTrials, it
// drops one that would need more than comeback from each trial that is left.
const (
	hopeless  = 14
	fewTrials = 3
	comeback  = 0.1
)

func isLost(lead float64, tried int) bool {
	return lead < -hopeless || tried >= fewTrials && lead < -comeback*float64(replies-tried+1)
}

// offer makes a plan the best, unless it does worse than that.
func (s *searcher) offer(plan []judge.Order) {
	key := tactics.Key(plan)
	if s.beaten[key] || slices.Equal(plan, s.best) {
		return
	}
	var values [replies]float64
	var total, lead float64
	for i, orders := range s.trials {
		copy(orders, plan)
		values[i] = s.value(s.j.Resolve(s.p, orders))
		total += values[i]
		lead += values[i] - s.values[i]
		if s.hasty && s.best != nil && isLost(lead, i+1) {
			s.beaten[key] = true
			return
		}
	}
	if s.best != nil && total < s.most {
		s.beaten[key] = true
		return
	}
	s.best, s.values, s.most = plan, values, total
}

// improve tries so many changes to the best plan, and returns what comes of it.
func (s *searcher) improve(changes int, dice engine.Dice) []judge.Order {
	for range changes {
		s.offer(s.vary(s.best, dice))
	}
	return s.tidy(slices.Clone(s.best))
}

// tidy has the units of a plan hold whose orders do nothing.
func (s *searcher) tidy(best []judge.Order) []judge.Order {
	// Two of its own units cannot trade places, and would score the same by holding.
	for i, o := range best {
		if k := slices.IndexFunc(best, func(other judge.Order) bool { return s.headOn(o, other) }); k >= 0 {
			best[i], best[k] = holding(o), holding(best[k])
		}
	}
	// A help that no longer matches does nothing, and would only earn a warning.
	for i, o := range best {
		if o.Action >= judge.SupportHold && !slices.ContainsFunc(best, func(other judge.Order) bool {
			return other.At == o.Target && (other.Action == judge.Move) == (o.Action != judge.SupportHold) && (o.Action == judge.SupportHold || s.g.Province(other.To) == s.g.Province(o.To))
		}) {
			best[i] = holding(o)
		}
	}
	return best
}

func holding(o judge.Order) judge.Order { return judge.Order{Power: o.Power, Kind: o.Kind, At: o.At} }

func (s *searcher) headOn(a, b judge.Order) bool {
	enters := func(o, other judge.Order) bool {
		return o.Action == judge.Move && !o.Via && s.g.Province(o.To) == s.g.Province(other.At)
	}
	return enters(a, b) && enters(b, a)
}

// vary returns a plan in which one unit does something else, perhaps with its neighbours' help.
func (s *searcher) vary(plan []judge.Order, dice engine.Dice) []judge.Order {
	plan = slices.Clone(plan)
	i := dice.Roll(len(plan))
	u := s.own[i]
	steps := s.p.Moves(u).From(u.At)
	if len(steps) == 0 {
		return plan
	}
	step := engine.Pick(dice, steps)
	there := slices.IndexFunc(plan, func(o judge.Order) bool { return tactics.Destination(s.g, o) == step.Province })
	if there >= 0 && there != i && dice.Roll(3) > 0 {
		plan[i] = tactics.Support(s.g, u, plan[there])
		return plan
	}
	plan[i] = judge.Order{Action: judge.Move, Power: u.Power, Kind: u.Kind, At: u.At, To: step.Location}
	if dice.Roll(8) == 0 {
		plan[i].Action, plan[i].To = judge.Hold, 0
	}
	keen, follow := dice.Roll(3), dice.Roll(3) == 0
	for k, other := range s.own {
		switch moves := s.p.Moves(other); {
		case k == i:
		case moves.Reaches(other.At, tactics.Destination(s.g, plan[i])) && dice.Roll(2) < keen:
			plan[k] = tactics.Support(s.g, other, plan[i])
		case follow && plan[i].Action == judge.Move:
			for _, behind := range moves.From(other.At) {
				if behind.Province == s.g.Province(u.At) && dice.Roll(2) == 0 {
					plan[k], follow = judge.Order{Action: judge.Move, Power: u.Power, Kind: other.Kind, At: other.At, To: behind.Location}, false
				}
			}
		}
	}
	return plan
}

// value scores a result by the centres that the power would hold, and by where its units stand.
func (s *searcher) value(r *judge.Result) (score float64) {
	center := 7.0
	if s.autumn {
		center = 12
	}
	for _, q := range s.centers {
		if u, held := r.Next.Occupant(q); held && u.Power == s.power || !held && s.owner[q] == s.power {
			score += center
		}
	}
	for _, u := range r.Next.Units() {
		if u.Power == s.power {
			score += 2 + 0.35*s.pull[u.Kind][u.At]
		} else if !s.autumn {
			score -= s.menace(r.Next, u)
		}
	}
	for _, d := range r.Next.Dislodged() {
		if d.Power == s.power {
			score += 0.25 * s.pull[d.Kind][d.At]
		}
	}
	for _, d := range r.Destroyed {
		if d.Power != s.power {
			score += 1.5
		}
	}
	return score
}

// menace is the cost of a foreign unit's being next to an empty centre of the power's.
func (s *searcher) menace(next *judge.Position, u judge.Unit) float64 {
	for _, step := range next.Moves(u).From(u.At) {
		if s.owner[step.Province] != s.power {
			continue
		}
		if _, held := next.Occupant(step.Province); !held {
			return 1.5
		}
	}
	return 0
}
