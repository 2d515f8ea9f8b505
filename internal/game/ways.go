package game

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// ClusterName returns the letters by which the nth cluster of holes is known.
func ClusterName(n int) string {
	if n >= 26 {
		return ClusterName(n/26-1) + ClusterName(n%26)
	}
	return string(rune('A' + n))
}

// Ways tells of a graph's moves briefly: a hole's many neighbours go by the hole's name.
type Ways struct {
	g        *board.Graph
	clusters [][]int // by province: those that it is beside
}

// WaysOf indexes a graph.
func WaysOf(g *board.Graph) Ways {
	w := Ways{g, make([][]int, g.Provinces())}
	for n, c := range g.Clusters() {
		for _, p := range c.Around {
			w.clusters[p] = append(w.clusters[p], n)
		}
	}
	return w
}

// hole returns a cluster through which a unit could pass between two spaces, or -1.
func (w Ways) hole(moves *board.Moves, p, q board.Province) int {
	for _, n := range w.clusters[p] {
		if (moves == w.g.Army() || w.g.Clusters()[n].Wet) && slices.Contains(w.clusters[q], n) {
			return n
		}
	}
	return -1
}

// From says where each kind of unit can go from a space. In full, it names the
// spaces beyond each hole too.
func (w Ways) From(p board.Province, inFull bool) (lines []string) {
	near := slices.Concat(w.g.Map().Touching(p), w.g.Map().Twins(p))
	list := func(unit string, moves *board.Moves, from board.Location) {
		ends := map[int][]string{}
		for _, step := range moves.From(from) {
			n := w.hole(moves, p, step.Province)
			if slices.Contains(near, step.Province) {
				n = -1
			}
			ends[n] = append(ends[n], w.g.ID(step.Location))
		}
		var parts []string
		for _, n := range append([]int{-1}, w.clusters[p]...) {
			slices.Sort(ends[n])
			switch to := "to " + strings.Join(ends[n], " "); {
			case len(ends[n]) == 0:
			case n < 0:
				parts = append(parts, to)
			case inFull:
				parts = append(parts, "through hole "+ClusterName(n)+" "+to)
			default:
				parts = append(parts, "through hole "+ClusterName(n))
			}
		}
		lines = append(lines, unit+" "+cmp.Or(strings.Join(parts, ", and "), "cannot leave"))
	}
	if w.g.Army().Stands(p.Location()) {
		list("army", w.g.Army(), p.Location())
	}
	for _, coast := range w.g.Coasts(p) {
		if coast == p.Location() {
			list("fleet", w.g.Fleet(), coast)
		} else {
			list("fleet on "+w.g.ID(coast), w.g.Fleet(), coast)
		}
	}
	return lines
}

// Cluster describes the nth cluster of holes.
func (w Ways) Cluster(n int) string {
	c, who := w.g.Clusters()[n], "armies"
	if c.Wet {
		who = "armies and fleets"
	}
	return fmt.Sprintf("Hole %s (%s) takes %s between any of %s.", ClusterName(n), strings.Join(IDs(w.g, c.Holes), " "), who, cmp.Or(strings.Join(IDs(w.g, c.Around), " "), "no spaces"))
}

// tellMoves reports the moves that are newly possible, or gone, since an earlier graph.
func (t *Turn) tellMoves(old *board.Graph) {
	g := t.Graph()
	before, now := WaysOf(old), WaysOf(g)
	// A space that was itself changed, or whose coasts were, has all its moves told afresh.
	changed := make([]bool, g.Provinces())
	for p := range board.Province(g.Provinces()) {
		s := g.Space(p)
		changed[p] = int(p) >= old.Provinces() || old.Space(p).ID != s.ID || old.Space(p).Terrain != s.Terrain
		if !changed[p] {
			changed[p] = !slices.EqualFunc(old.Coasts(p), g.Coasts(p), func(a, b board.Location) bool { return old.ID(a) == g.ID(b) })
		}
		if changed[p] && s.Terrain.Passable() {
			t.tell("moves", "", p, "%s: %s.", s.ID, strings.Join(now.From(p, false), "; "))
		} else if changed[p] {
			t.tell("moves", "", p, "%s: all moves to it are gone.", s.ID)
		}
	}
	for _, kind := range []struct {
		name     string
		old, now *board.Moves
	}{{"armies", old.Army(), g.Army()}, {"fleets", old.Fleet(), g.Fleet()}} {
		if gained := now.only(kind.now, before, kind.old, changed); gained != nil {
			t.Say("moves", "Also newly possible for %s: %s.", kind.name, text.And(gained))
		}
		if gone := before.only(kind.old, now, kind.now, changed); gone != nil {
			t.Say("moves", "Also gone for %s: %s.", kind.name, text.And(gone))
		}
	}
	for n, c := range g.Clusters() {
		if n >= len(old.Clusters()) || c.Wet != old.Clusters()[n].Wet || !slices.Equal(IDs(g, c.Around), IDs(old, old.Clusters()[n].Around)) {
			t.Say("moves", "%s", now.Cluster(n))
		}
	}
}

// only returns the moves between unchanged spaces that another graph lacks, but for those through holes.
func (w Ways) only(moves *board.Moves, other Ways, others *board.Moves, changed []bool) (pairs []string) {
	for l := range board.Location(w.g.Locations()) {
		p := w.g.Province(l)
		for _, step := range moves.From(l) {
			if step.Location < l || changed[p] || changed[step.Province] || w.hole(moves, p, step.Province) >= 0 {
				continue
			}
			from, _ := other.g.Find(w.g.ID(l))
			if to, _ := other.g.Find(w.g.ID(step.Location)); !slices.Contains(others.From(from), board.Step{Location: to, Province: step.Province}) {
				pairs = append(pairs, w.g.ID(l)+"-"+w.g.ID(step.Location))
			}
		}
	}
	return pairs
}

// TellCoasts reports each split coast, with the seas that it is on.
func (t *Turn) TellCoasts() {
	g := t.Graph()
	for _, p := range t.Spaces(func(p board.Province) bool { return len(g.Coasts(p)) > 1 }) {
		var coasts []string
		for _, coast := range g.Coasts(p) {
			var seas []board.Province
			for _, b := range g.Shore(coast) {
				seas = append(seas, t.Map().Borders[b].Across(p))
			}
			coasts = append(coasts, fmt.Sprintf("%s (on %s)", g.ID(coast), strings.Join(slices.Compact(IDs(g, seas)), ", ")))
		}
		t.Say("map", "%s has %s: %s.", g.Space(p).Name, text.Count(len(coasts), "coast"), text.And(coasts))
	}
}
