package worth

import "github.com/demiurge-judge/demiurge/judge"

// Partners are two powers that expect a lasting peace. Neither guards its centres against the
// other, nor has an eye on the other's. That frees the units on their border.
type Partners [2]judge.Power

// listPartners returns each power's partners, indexed by power.
func listPartners(pairs []Partners, powers int) [][]judge.Power {
	partners := make([][]judge.Power, powers)
	for _, pair := range pairs {
		partners[pair[0]] = append(partners[pair[0]], pair[1])
		partners[pair[1]] = append(partners[pair[1]], pair[0])
	}
	return partners
}

// covets reports whether a power would like a centre that has some owner.
func (s *Scale) covets(power, owner judge.Power) bool {
	for _, partner := range s.partners[power] {
		if owner == partner {
			return false
		}
	}
	return owner != power
}

// standDown takes away each power's presence at its partners' centres, unless it has a unit in one.
func (s *Scale) standDown() {
	for center, owner := range s.owners {
		if owner == nobody {
			continue
		}
		for _, partner := range s.partners[owner] {
			if force := &s.presences[center*len(s.Holdings)+int(partner)]; !force.inside() {
				s.totals[center] -= *force
				*force = 0
			}
		}
	}
}
