package game

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
)

// endSeason runs once a season's retreats are over.
func (t *Turn) endSeason() {
	before, graph := maps.Clone(t.Owners), t.Graph()
	if t.Topic("Captures"); t.Phase.Season == Autumn {
		t.Quietly(t.capture) // the chart tells of them
	} else {
		t.capture()
	}
	happenings := []Happening{{Settling, (*Turn).Settle}}
	for _, r := range t.rules() {
		happenings = append(happenings, r.Seasonal...)
	}
	slices.SortStableFunc(happenings, func(a, b Happening) int { return cmp.Compare(a.Rank, b.Rank) })
	for _, h := range happenings {
		t.Topic("Events")
		h.Run(t)
	}
	if t.Graph() != graph {
		t.Topic("Moves gained and lost")
		t.tellMoves(graph)
	}
	var eliminated []string
	if t.Phase.Season == Autumn {
		t.Topic("Centres")
		t.tally(before)
		eliminated = t.eliminate()
	}
	for _, r := range t.rules() {
		if r.SeasonEnd != nil {
			r.SeasonEnd(t, eliminated)
		}
	}
	if t.Phase.Season == Autumn {
		t.checkVictory()
	}
}

func (t *Turn) capture() {
	for _, u := range t.Units {
		if !t.m.Spaces[u.Space].Center || u.Seat == GM || t.Seat(u.Seat).Role == Neutral {
			continue
		}
		captures := t.Phase.Season == Autumn
		for _, r := range t.rules() {
			if r.Captures != nil {
				r.Captures(t, u, &captures)
			}
		}
		if captures {
			t.SetOwner(u.Space, u.Seat)
		}
	}
}

// tally reports each seat's centres, and how they differ from before.
func (t *Turn) tally(before map[board.Province]string) {
	g, p := t.Graph(), t.checked(t.setup(judge.Adjustments))
	for _, s := range t.Seats {
		now, then := t.Centers(s.ID), (&State{Owners: before}).Centers(s.ID)
		without := func(a, b []board.Province) []string {
			return IDs(g, slices.DeleteFunc(slices.Clone(a), func(p board.Province) bool { return slices.Contains(b, p) }))
		}
		if units := len(t.UnitsOf(s.ID)); len(now)+len(then)+units > 0 && s.Role != Neutral {
			t.Emit(Event{Kind: TallyEvent, Seat: s.ID, Tally: &Tally{IDs(g, now), without(now, then), without(then, now), units, p.Due(t.Power(s.ID))}})
		}
	}
}

func (t *Turn) eliminate() (out []string) {
	for _, seat := range t.Survivors() {
		if len(t.Centers(seat)) == 0 && !t.Sustained(seat) {
			t.SetRole(seat, Eliminated, "has no centres, and is wiped out.")
			out = append(out, seat)
		}
	}
	return out
}

// Sustained reports whether a rule would keep a seat in the game without any centre.
func (t *Turn) Sustained(seat string) bool {
	return slices.ContainsFunc(t.rules(), func(r Rule) bool { return r.Sustains != nil && r.Sustains(t, seat) })
}

// goal returns the number of centres that wins.
func (t *Turn) goal() int {
	if n := t.Setting("win"); n > 0 {
		return n
	}
	if t.Goal > 0 {
		return t.Goal
	}
	return len(t.Spaces(func(p board.Province) bool { return t.m.Spaces[p].Center }))/2 + 1
}

func (t *Turn) checkVictory() {
	survivors := t.Survivors()
	leader, most, tied := "", 0, false
	for _, seat := range survivors {
		if n := len(t.Centers(seat)); n > most {
			leader, most, tied = seat, n, false
		} else if n == most {
			tied = true
		}
	}
	if most < t.goal() || tied {
		leader = ""
	}
	winner := leader
	for _, r := range t.rules() {
		if r.Winner != nil {
			r.Winner(t, &winner)
		}
	}
	switch {
	case winner != "" && winner == leader:
		t.End(leader, fmt.Sprintf("with %d centres", most))
	case winner != "":
		t.End(winner, "under the rules in force")
	case len(survivors) == 1:
		t.End(survivors[0], "as the sole survivor")
	case len(survivors) == 0:
		t.End("", "for want of players")
	case t.Setting("last-year") > 0 && t.Phase.Year >= t.Setting("last-year"):
		t.End("", "as its last year is over")
	}
}

// checkDraw ends the game if every survivor has voted for a draw in this phase.
func (t *Turn) checkDraw() {
	dissents := func(seat string) bool {
		votes := t.Standing(seat, drawKind)
		return len(votes) == 0 || votes[0].Text != "draw yes"
	}
	if survivors := t.Survivors(); t.Status == Playing && len(survivors) > 0 && !slices.ContainsFunc(survivors, dissents) {
		t.End("", "by agreement")
	}
}
