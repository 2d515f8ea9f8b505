package worth

import (
	"cmp"
	"slices"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
)

// A search weighs many thousands of results, so it guesses their retreats and adjustments by rules of thumb.

// playOn brings the units and the owners to the eve of the next moves.
func (s *Scale) playOn(dislodged []judge.Dislodged) {
	copy(s.owners, s.firstOwners)
	if len(dislodged) == 0 && !s.Captures && !s.Adjusts {
		return
	}
	provinceOf := s.atlas.graph.ProvinceTable()
	clear(s.occupied)
	for _, u := range s.units {
		s.occupied[provinceOf[u.At]] = true
	}
	for _, d := range dislodged {
		s.retreat(d)
	}
	clear(s.unitCounts)
	for _, u := range s.units {
		s.unitCounts[u.Power]++
		if center := s.atlas.index[provinceOf[u.At]]; center >= 0 && s.Captures && !s.Idle[u.Power] {
			s.owners[center] = u.Power
		}
	}
	if s.Adjusts {
		s.adjust()
	}
}

// appeal ranks the places where a unit might be.
func (s *Scale) appeal(u judge.Unit) int {
	appeal := -2 * s.march(u)
	if s.atlas.index[s.atlas.graph.Province(u.At)] >= 0 {
		appeal += 3
	}
	return appeal
}

func (s *Scale) retreat(d judge.Dislodged) {
	best, found := d.Unit, false
	for _, to := range d.Retreats {
		moved := d.Unit
		moved.At = to
		if !s.occupied[s.atlas.graph.Province(to)] && (!found || s.appeal(moved) > s.appeal(best)) {
			best, found = moved, true
		}
	}
	if found {
		s.add(best)
	}
}

func (s *Scale) add(u judge.Unit) {
	s.units = append(s.units, u)
	s.occupied[s.atlas.graph.Province(u.At)] = true
}

func (s *Scale) adjust() {
	clear(s.centerCounts)
	for _, owner := range s.owners {
		if owner != nobody {
			s.centerCounts[owner]++
		}
	}
	for i := range s.Holdings {
		power := judge.Power(i)
		due := s.centerCounts[i] + s.Holdings[i].Extra - s.unitCounts[i]
		if s.Idle[i] {
			continue
		}
		if due > 0 {
			s.build(power, due)
		}
		for range min(-due, s.unitCounts[i]) {
			s.removeOne(power)
		}
	}
}

func (s *Scale) build(power judge.Power, due int) {
	for _, u := range s.buildsOf(power) {
		site := s.atlas.graph.Province(u.At)
		if due > 0 && !s.occupied[site] && s.owners[s.atlas.index[site]] == power {
			s.add(u)
			due--
		}
	}
}

// buildsOf returns every unit that a power could build, those with most to gain first.
func (s *Scale) buildsOf(power judge.Power) []judge.Unit {
	if s.builds[power] != nil {
		return s.builds[power]
	}
	g := s.atlas.graph
	builds := []judge.Unit{}
	prospects := map[judge.Unit]int{}
	consider := func(kind judge.Kind, at board.Location) {
		u := judge.Unit{At: at, Power: power, Kind: kind}
		builds = append(builds, u)
		for _, way := range s.outlookOf(u).near {
			if s.covets(power, s.firstOwners[way.center]) {
				prospects[u] += way.presence.pressure()
			}
		}
	}
	for _, site := range s.Holdings[power].Sites {
		if s.atlas.index[site] < 0 {
			continue
		}
		if g.Army().Stands(site.Location()) {
			consider(judge.Army, site.Location())
		}
		for _, coast := range g.Coasts(site) {
			if !s.Holdings[power].ArmiesOnly {
				consider(judge.Fleet, coast)
			}
		}
	}
	slices.SortStableFunc(builds, func(a, b judge.Unit) int { return cmp.Compare(prospects[b], prospects[a]) })
	s.builds[power] = builds
	return builds
}

func (s *Scale) removeOne(power judge.Power) {
	worst, least := -1, 0
	for i, u := range s.units {
		if u.Power != power {
			continue
		}
		if appeal := s.appeal(u); worst < 0 || appeal < least {
			worst, least = i, appeal
		}
	}
	last := len(s.units) - 1
	s.units[worst] = s.units[last]
	s.units = s.units[:last]
}
