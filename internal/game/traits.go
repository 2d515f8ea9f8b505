package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
	"github.com/demiurge-judge/demiurge/notation"
)

// Traits say how a unit differs from an ordinary one. The zero value is ordinary.
type Traits struct {
	// Attack, Defence and Support are added to its strengths.
	Attack, Defence, Support judge.Strength
	Steadfast                bool
	// Amphibious units go on both land and sea.
	Amphibious bool
	// Leap is how many more steps than one it may take in a move, over whatever is between.
	Leap int
	// Also lists other spaces that it may move to from where it is.
	Also []board.Province
}

// UnitType is a kind of unit that a rule adds. It is judged as an army or a fleet with traits.
type UnitType = notation.UnitType

func (t *Turn) unitTypes() (all []UnitType) {
	for _, r := range t.rules() {
		all = append(all, r.UnitTypes...)
	}
	return all
}

func (t *Turn) traitsOf(u Unit) (traits Traits) {
	for _, r := range t.rules() {
		if r.Traits != nil {
			r.Traits(t, u, &traits)
		}
	}
	return traits
}

// gait is a way of moving that many units may share.
type gait struct {
	graph      *board.Graph
	kind       judge.Kind
	amphibious bool
	leap       int
}

// MovesOf returns where a unit can stand and go.
func (t *Turn) MovesOf(u Unit) *board.Moves {
	traits := t.traitsOf(u)
	return t.movesBy(gait{t.Graph(), u.Kind, traits.Amphibious, traits.Leap})
}

func (t *Turn) movesBy(way gait) *board.Moves {
	native := t.moves(way.kind)
	if !way.amphibious && way.leap == 0 {
		return native
	} else if known := t.game.gaits[way]; known != nil {
		return known
	}
	g := way.graph
	from := func(l board.Location) (stands bool, to []board.Location) {
		p := g.Province(l)
		for _, step := range native.From(l) {
			to = append(to, step.Location)
		}
		if !way.amphibious {
			return native.Stands(l), to
		}
		for _, q := range g.Neighbours(p) {
			if !t.CanStand(way.kind, p) || !t.CanStand(way.kind, q) {
				to = append(to, footings(g, way.kind, q)...)
			}
		}
		return g.Space(p).Terrain.Passable() && slices.Contains(footings(g, way.kind, p), l), to
	}
	if way.leap > 0 {
		shorter := t.movesBy(gait{g, way.kind, way.amphibious, way.leap - 1})
		single := t.movesBy(gait{g, way.kind, way.amphibious, 0})
		from = func(l board.Location) (stands bool, to []board.Location) {
			for _, step := range shorter.From(l) {
				to = append(to, step.Location)
				for _, next := range single.From(step.Location) {
					to = append(to, next.Location)
				}
			}
			return single.Stands(l), to
		}
	}
	if t.game.gaits == nil || len(t.game.gaits) > 32 {
		t.game.gaits = map[gait]*board.Moves{}
	}
	t.game.gaits[way] = g.NewMoves(from)
	return t.game.gaits[way]
}

// footings returns where in a space a kind of unit would be, if it could be there.
func footings(g *board.Graph, kind judge.Kind, p board.Province) []board.Location {
	if kind == judge.Fleet && len(g.Coasts(p)) > 0 {
		return g.Coasts(p)
	}
	return []board.Location{p.Location()}
}

// judged returns a unit's traits as data for the judge, and whether it has any.
func (t *Turn) judged(u Unit) (judge.Traits, bool) {
	g, traits := t.Graph(), t.traitsOf(u)
	out := judge.Traits{Attack: traits.Attack, Defence: traits.Defence, Support: traits.Support, Steadfast: traits.Steadfast}
	moves, at := t.movesBy(gait{g, u.Kind, traits.Amphibious, traits.Leap}), u.Location(g)
	if to, leaps := t.leaps[u.ID]; leaps {
		traits.Also = append(slices.Clip(traits.Also), to)
	}
	// A unit whose traits have lapsed may stay where it is until the map next settles.
	if usual := moves; len(traits.Also) > 0 || !moves.Stands(at) && len(t.rules()) > len(t.game.rules) {
		moves = g.NewMoves(func(l board.Location) (stands bool, to []board.Location) {
			for _, step := range usual.From(l) {
				to = append(to, step.Location)
			}
			for _, p := range traits.Also {
				if footing := footings(g, u.Kind, p); l == at && usual.Stands(footing[0]) {
					to = append(to, footing...)
				}
			}
			return usual.Stands(l) || l == at, to
		})
	}
	if moves != t.moves(u.Kind) {
		out.Moves = moves
	}
	return out, out != judge.Traits{}
}

// Write writes an order with its units' own letters. Built is the type of a unit to build.
func (t *Turn) Write(o judge.Order, built string) string {
	g := t.Graph()
	words := strings.Fields(notation.Format(g, o))
	letter := func(i int, at board.Location, dislodged bool) {
		if u := t.findUnit(func(u Unit) bool { return u.Space == g.Province(at) && (u.Dislodged != nil) == dislodged }); u != nil && u.Type != "" {
			words[i] = u.Type
		}
	}
	switch {
	case o.Action == judge.Build && built != "":
		words[0] = built
	case o.Action == judge.Build || o.Action == judge.Waive:
	case len(words) > 4 && words[2] != "-":
		letter(3, o.Target, false)
		fallthrough
	default:
		letter(0, o.At, t.Phase.Kind == Retreats)
	}
	return strings.Join(words, " ")
}

// Convert changes a unit's kind and type where it stands. A fleet takes the first coast.
func (t *Turn) Convert(id int, kind judge.Kind, letter string) error {
	u := t.Unit(id)
	was, changed := t.Describe(*u), *u
	changed.Kind, changed.Type = kind, letter
	at := footings(t.Graph(), kind, u.Space)[0]
	if t.put(&changed, at); !t.MovesOf(changed).Stands(at) {
		return fmt.Errorf("%s cannot stand there", changed.Text(t.Graph()))
	}
	*u = changed
	t.tellOf("convert", *u, "%s becomes %s.", was, u.Text(t.Graph()))
	return nil
}

// Dislodge makes a unit retreat, or destroys it if it cannot. Why ends the sentence.
func (t *Turn) Dislodge(id int, why string) {
	u := t.Unit(id)
	if u.Dislodged == nil && slices.ContainsFunc(t.Units, func(other Unit) bool {
		return other.Dislodged != nil && other.Space == u.Space
	}) {
		// Retreats are ordered by space, so there is room for only one.
		t.Remove(id, "is dislodged "+why+", and destroyed because another unit is retreating from there")
	} else if u.Dislodged == nil {
		u.Dislodged, t.Dislodged = &Retreat{By: board.Nowhere}, append(slices.Clip(t.Dislodged), u.Space)
		t.tellOf("driven", *u, "%s is dislodged %s.", t.Describe(*u), why)
		t.Settle()
	}
}
