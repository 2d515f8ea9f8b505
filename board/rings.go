package board

import (
	"fmt"
	"strings"
)

// Outline is a space whose rings name its neighbours, as people write them.
type Outline struct {
	Space Space
	// Rings holds the neighbours' ids clockwise, once for each border.
	Rings [][]string
}

// RingError says which space's ring does not fit the others.
type RingError struct {
	Space  string
	Reason string
}

func (e *RingError) Error() string { return e.Space + " " + e.Reason }

// corner is a border as one space sees it, with the neighbours before and after.
// On a flat map no two borders of a space have the same corner.
type corner struct{ space, before, across, after Province }

// New builds a map by matching each border in one outline with its other side:
// where A's ring reads "P B N", B's must read "N A P".
func New(outlines []Outline) (*Map, error) {
	m := &Map{Spaces: make([]Space, len(outlines))}
	index := make(map[string]Province, len(outlines))
	for i, o := range outlines {
		s := o.Space
		s.ID, s.Origin, s.Rings = strings.ToUpper(s.ID), Province(i), nil
		if s.Name == "" {
			s.Name = s.ID
		}
		if _, taken := index[s.ID]; taken {
			return nil, &RingError{s.ID, "is described twice"}
		}
		m.Spaces[i], index[s.ID] = s, Province(i)
	}
	waiting := map[corner]BorderID{}
	var opened []corner
	for i, o := range outlines {
		p := Province(i)
		for _, names := range o.Rings {
			around, err := m.neighbours(p, names, index)
			if err != nil {
				return nil, err
			}
			ring := make([]BorderID, len(around))
			for j, q := range around {
				mine := corner{p, around[(j+len(around)-1)%len(around)], q, around[(j+1)%len(around)]}
				theirs := corner{q, mine.after, p, mine.before}
				if len(around) == 1 {
					theirs = corner{q, p, p, p}
				}
				if b, ok := waiting[theirs]; ok {
					ring[j] = b
					delete(waiting, theirs)
					continue
				}
				ring[j] = BorderID(len(m.Borders))
				m.Borders = append(m.Borders, Border{A: p, B: q, Origin: ring[j]})
				waiting[mine], opened = ring[j], append(opened, mine)
			}
			m.Spaces[p].Rings = append(m.Spaces[p].Rings, ring)
		}
	}
	if err := m.unmatched(opened, waiting); err != nil {
		return nil, err
	}
	if err := m.Validate(); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Map) neighbours(p Province, names []string, index map[string]Province) ([]Province, error) {
	around := make([]Province, len(names))
	for j, name := range names {
		q, ok := index[strings.ToUpper(name)]
		switch {
		case !ok:
			return nil, &RingError{m.Spaces[p].ID, fmt.Sprintf("borders %s, which is not described", name)}
		case q == p:
			return nil, &RingError{m.Spaces[p].ID, "borders itself"}
		}
		around[j] = q
	}
	return around, nil
}

// unmatched explains a border that only one side has, the plainest fault first.
func (m *Map) unmatched(opened []corner, waiting map[corner]BorderID) error {
	var first error
	id := func(p Province) string { return m.Spaces[p].ID }
	for _, c := range opened {
		if _, ok := waiting[c]; !ok {
			continue
		}
		if len(m.Between(c.across, c.space)) == 0 {
			return &RingError{id(c.space), fmt.Sprintf("borders %[1]s, but %[1]s does not list %s", id(c.across), id(c.space))}
		}
		if first == nil {
			first = &RingError{id(c.space), fmt.Sprintf("reads %s %s %s clockwise, so %s must read %s %s %s",
				id(c.before), id(c.across), id(c.after), id(c.across), id(c.after), id(c.space), id(c.before))}
		}
	}
	return first
}
