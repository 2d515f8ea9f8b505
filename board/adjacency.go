package board

import (
	"cmp"
	"slices"
)

// Adjacency lists a graph's passable spaces and moves by id, ready for JSON.
type Adjacency struct {
	Map       string              `json:"map"`
	Provinces []Listing           `json:"provinces"`
	Army      map[string][]string `json:"army"`
	Fleet     map[string][]string `json:"fleet"`
}

// Listing describes one passable space.
type Listing struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Type is "sea", "coastal" or "land".
	Type   string   `json:"type"`
	Center bool     `json:"center"`
	Home   *string  `json:"home"`
	Coasts []string `json:"coasts"`
}

// Adjacency lists the graph under a name. Homes holds the power whose home each centre is.
func (g *Graph) Adjacency(name string, homes map[string]string) Adjacency {
	a := Adjacency{Map: name, Army: g.listMoves(g.Army()), Fleet: g.listMoves(g.Fleet())}
	for p := range Province(g.Provinces()) {
		s := g.Space(p)
		if !s.Terrain.Passable() {
			continue
		}
		l := Listing{ID: s.ID, Name: s.Name, Type: s.Terrain.String(), Center: s.Center, Coasts: []string{}}
		if s.Terrain == Land && len(g.coasts[p]) > 0 {
			l.Type = "coastal"
		}
		if home, ok := homes[s.ID]; ok {
			l.Home = &home
		}
		for _, coast := range g.coasts[p] {
			if coast != p.Location() {
				l.Coasts = append(l.Coasts, g.ID(coast))
			}
		}
		slices.Sort(l.Coasts)
		a.Provinces = append(a.Provinces, l)
	}
	slices.SortFunc(a.Provinces, func(x, y Listing) int { return cmp.Compare(x.ID, y.ID) })
	return a
}

func (g *Graph) listMoves(moves *Moves) map[string][]string {
	table := map[string][]string{}
	for l := range Location(g.Locations()) {
		if !moves.Stands(l) {
			continue
		}
		ends := make([]string, len(moves.From(l)))
		for i, step := range moves.From(l) {
			ends[i] = g.ID(step.Location)
		}
		slices.Sort(ends)
		table[g.ID(l)] = ends
	}
	return table
}
