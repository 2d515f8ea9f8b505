package game

import (
	"slices"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
	"github.com/demiurge-judge/demiurge/notation"
)

// Legal returns the viewer's legal orders for one space, or with board.Nowhere for all.
func (v *View) Legal(only board.Province) []judge.Order {
	return slices.DeleteFunc(v.judgedLegal(only), func(o judge.Order) bool { return !v.Allows(o) })
}

// Allows reports whether the rules let the viewer give an order that the judge would take.
func (v *View) Allows(o judge.Order) bool {
	sent := v.turn.standing
	v.turn.standing = nil
	defer func() { v.turn.standing = sent }()
	return v.turn.vet(v.Viewer, o) == nil
}

func (v *View) judgedLegal(only board.Province) []judge.Order {
	t := v.turn
	phase, ok := t.orders()
	if !ok || v.Viewer == "" || v.Status != Playing || v.Paused && v.Viewer != GM {
		return nil
	}
	g, j, power := v.Graph, t.Judge(), t.Power(v.Viewer)
	if phase != judge.Movement {
		return slices.DeleteFunc(slices.Clone(j.Legal(t.Position())), func(o judge.Order) bool {
			return o.Power != power || only != board.Nowhere && (o.Action == judge.Waive || g.Province(o.At) != only)
		})
	}
	return v.legalMoves(t.UnitsOf(v.Viewer), only)
}

func (v *View) legalMoves(units []Unit, only board.Province) (legal []judge.Order) {
	t, g, j := v.turn, v.Graph, v.turn.Judge()
	seen := map[judge.Order]bool{}
	for _, u := range units {
		if only != board.Nowhere && u.Space != only {
			continue
		}
		positions := t.possiblePositions(u)
		for _, p := range positions {
			for action := range judge.Convoy + 1 {
				for _, o := range j.LegalAt(p, u.Space, action) {
					if len(positions) > 1 {
						gist := o
						if gist.TargetKind, gist.Target = 0, g.Province(o.Target).Location(); seen[gist] {
							continue
						}
						seen[gist] = true
					}
					legal = append(legal, o)
				}
			}
		}
	}
	return legal
}

// possiblePositions returns enough positions to show each thing that a unit might be
// beside each thing that its undeclared neighbours might be.
func (t *Turn) possiblePositions(unit Unit) []*judge.Position {
	g := t.Graph()
	forms := 1 // the army, and then a fleet on each coast
	for _, u := range t.Units {
		if u.Undeclared {
			forms = max(forms, 1+len(g.Coasts(u.Space)))
		}
	}
	if forms == 1 {
		return []*judge.Position{t.Position()}
	}
	var positions []*judge.Position
	for own := 0; own == 0 || unit.Undeclared && own <= len(g.Coasts(unit.Space)); own++ {
		for others := range forms {
			s := t.setup(judge.Movement)
			for i, u := range t.Units {
				form := others
				if u.ID == unit.ID {
					form = own
				}
				if coasts := g.Coasts(u.Space); u.Undeclared && form > 0 && form <= len(coasts) {
					s.Units[i].Kind, s.Units[i].At = judge.Fleet, coasts[form-1]
				}
			}
			positions = append(positions, t.checked(s))
		}
	}
	return positions
}

// Options lists what a seat can send.
type Options struct {
	Phase string `json:"phase"`
	// Orders holds the legal orders by the id of their space. WAIVE, and a rule's
	// own statements, are under their word.
	Orders map[string][]string `json:"orders"`
	// Examples holds one of each other kind of statement.
	Examples []string `json:"examples"`
}

// Options lists the viewer's choices for one space, or with board.Nowhere for all.
func (v *View) Options(only board.Province) Options {
	options := Options{Phase: v.Name, Orders: map[string][]string{}, Examples: v.Examples()}
	for _, o := range v.Legal(only) {
		key := v.Graph.Space(v.Graph.Province(o.At)).ID
		if o.Action == judge.Waive {
			key = "WAIVE"
		}
		options.Orders[key] = append(options.Orders[key], v.Write(o))
		for _, kind := range v.turn.unitTypes() {
			if o.Action == judge.Build && o.Kind == kind.Kind {
				options.Orders[key] = append(options.Orders[key], v.turn.Write(o, kind.Letter))
			}
		}
	}
	v.addGuesses(options.Orders, only)
	for _, s := range v.specials(func(u Unit) bool { return only == board.Nowhere || u.ID != 0 && u.Space == only }) {
		options.Orders[s.Key] = append(options.Orders[s.Key], s.Text)
	}
	return options
}

// Examples returns one of each kind of statement that the viewer can make now, orders aside.
func (v *View) Examples() []string {
	if !v.canSend() {
		return []string{}
	}
	return v.turn.usages(v.Viewer)
}

func (v *View) canSend() bool {
	return v.Viewer != "" && !v.Closed && v.Status == Playing && (!v.Paused || v.Viewer == GM)
}

// addGuesses lists everyone's legal orders, for a seat whose bare orders are statements about them.
func (v *View) addGuesses(orders map[string][]string, only board.Province) {
	for _, verb := range v.turn.verbs() {
		if !verb.Bare || !v.canSend() || !v.turn.offers(verb, v.Viewer) {
			continue
		}
		for _, o := range v.legalMoves(v.Units, only) {
			key := v.Graph.Space(v.Graph.Province(o.At)).ID
			orders[key] = append(orders[key], verb.Word+" "+notation.Format(v.Graph, o))
		}
	}
}
