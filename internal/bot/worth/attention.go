package worth

import "math"

// A unit beside four centres cannot take or guard all four. So each has one whole attention,
// which it shares among the centres that need it, the nearest getting most.

// claimAt is a centre's claim on a unit from some moves away.
var claimAt = [...]float32{1.5, 1, 0.3}

const (
	// idleness is the claim of doing nothing, which keeps a far centre from having all of a unit.
	idleness = 0.25
	// farThreat is how much a power's own centre needs it when the nearest enemy is two moves away.
	farThreat = 0.4
)

func (s *Scale) shareAttention() {
	clear(s.attention)
	powers := len(s.Holdings)
	owners, needs := s.owners, s.needs
	for center, owner := range owners {
		if owner != nobody {
			needs[center] = threat(s.totals[center] - s.presences[center*powers+int(owner)])
		}
	}
	for i, u := range s.units {
		ways := s.outlooks[i].close
		claims := s.claims[:len(ways)]
		total := float32(idleness)
		for k, way := range ways {
			factors := [2]float32{1, needs[way.center]}
			claims[k] = way.claim * factors[oneIf(!s.covets(u.Power, owners[way.center]))]
			total += claims[k]
		}
		own := s.attention[u.Power:]
		share := 1 / total
		for k, way := range ways {
			own[int(way.center)*powers] += claims[k] * share
		}
	}
}

// oneIf compiles to no branch, where one would often be mispredicted.
func oneIf(condition bool) uint8 {
	if condition {
		return 1
	}
	return 0
}

// threat says how much a power's own centre needs it, against the others' presence.
func threat(others presence) float32 {
	switch {
	case others.inside() || others.beside() > 0:
		return 1
	case others.twoAway() > 0:
		return farThreat
	}
	return 0
}

// attentionGrade has finer grades for the smaller amounts.
func attentionGrade(attention float32) Key { return Key(5.5 * math.Sqrt(float64(attention))) }
