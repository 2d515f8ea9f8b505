package board

import (
	"slices"
	"testing"
)

func TestMovesAreTheSameWithoutAMatrix(t *testing.T) {
	g := Standard().Graph()
	for _, with := range []*Moves{g.Army(), g.Fleet()} {
		without := &Moves{steps: with.steps, stands: with.stands}
		for from := range Location(g.Locations()) {
			for to := range Location(g.Locations()) {
				p := g.Province(to)
				leads := slices.Contains(with.From(from), Step{to, p})
				if with.Leads(from, to) != leads || without.Leads(from, to) != leads || with.Reaches(from, p) != without.Reaches(from, p) {
					t.Fatalf("from %s to %s, the matrix and the lists differ", g.ID(from), g.ID(to))
				}
			}
		}
	}
}
