// Package notation reads orders as people type them, and writes orders and their
// outcomes back.
//
// [Format] and [Parse] handle the one plain form, such as "A PAR - BUR". A [Reader]
// handles everything else, by trying each possible reading against the position.
package notation

import (
	"fmt"
	"strings"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
)

// FormatUnit writes a unit as "A PAR" or "F SPA/NC".
func FormatUnit(g *board.Graph, kind judge.Kind, at board.Location) string {
	return kind.String() + " " + g.ID(at)
}

// Format writes an order in the plain form.
func Format(g *board.Graph, o judge.Order) string {
	unit := FormatUnit(g, o.Kind, o.At)
	switch o.Action {
	case judge.Hold:
		return unit + " H"
	case judge.Move:
		if o.Via {
			return unit + " - " + g.ID(o.To) + " VIA"
		}
		return unit + " - " + g.ID(o.To)
	case judge.SupportHold:
		return unit + " S " + FormatUnit(g, o.TargetKind, o.Target)
	case judge.SupportMove:
		return unit + " S " + FormatUnit(g, o.TargetKind, o.Target) + " - " + g.ID(o.To)
	case judge.Convoy:
		return unit + " C " + FormatUnit(g, o.TargetKind, o.Target) + " - " + g.ID(o.To)
	case judge.Retreat:
		return unit + " R " + g.ID(o.To)
	case judge.Disband:
		return unit + " D"
	case judge.Build:
		return unit + " B"
	}
	return "WAIVE"
}

// Every plain order, with U for a kind of unit and P for a place.
var shapes = map[string]judge.Action{
	"U P H": judge.Hold, "U P - P": judge.Move, "U P - P VIA": judge.Move,
	"U P S U P": judge.SupportHold, "U P S U P H": judge.SupportHold, "U P S U P - P": judge.SupportMove,
	"U P C U P - P": judge.Convoy, "U P R P": judge.Retreat, "U P D": judge.Disband, "U P B": judge.Build,
	"WAIVE": judge.Waive,
}

// Parse reads an order in the plain form, legal or not. Its Power is left zero.
func Parse(g *board.Graph, order string) (judge.Order, error) {
	var o judge.Order
	words := strings.Fields(strings.ToUpper(order))
	kinds := map[int]*judge.Kind{0: &o.Kind}
	places := map[int]*board.Location{1: &o.At, 3: &o.To}
	if len(words) > 2 && (words[2] == "S" || words[2] == "C") {
		kinds[3], places = &o.TargetKind, map[int]*board.Location{1: &o.At, 4: &o.Target, 6: &o.To}
	}
	for i, word := range words {
		if kind := kinds[i]; kind != nil && (word == "A" || word == "F") {
			*kind, words[i] = judge.Kind(strings.Index("AF", word)), "U"
		} else if place := places[i]; place != nil {
			at, ok := g.Find(word)
			if province, _, coast := strings.Cut(word, "/"); !ok && coast {
				at, ok = g.Find(province)
			}
			if !ok {
				return o, fmt.Errorf("there is no space %s", word)
			}
			*place, words[i] = at, "P"
		}
	}
	action, ok := shapes[strings.Join(words, " ")]
	if !ok {
		return o, fmt.Errorf("%q is not an order in the plain form", order)
	}
	o.Action, o.Via = action, words[len(words)-1] == "VIA"
	return o, nil
}

// ParseUnit reads a unit in the plain form.
func ParseUnit(g *board.Graph, unit string) (judge.Kind, board.Location, error) {
	o, err := Parse(g, unit+" H")
	if err != nil || o.Action != judge.Hold {
		return 0, 0, fmt.Errorf("%q is not A or F and a space of this map", unit)
	}
	return o.Kind, o.At, nil
}
