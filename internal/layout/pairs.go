package layout

import (
	"math"

	"github.com/demiurge-judge/demiurge/internal/geom"
)

// reach is how near two things must be to meet, or press on each other, before the next search for pairs.
const reach = 2*fastest*relisting + 4

// pair is a node and a step of the same space's outline that are near each other.
type pair struct {
	node, from, to int
	// width is how far apart the space wants them, and strength how much it minds.
	width, strength float64
}

// findPairs lists the pairs that are within reach.
func (f *foam) findPairs() {
	f.pairs = f.pairs[:0]
	for i, rings := range f.rings {
		width := narrowest * min(1, math.Sqrt(f.share(f.spaces[i])/0.8))
		alongs := make([][]float64, len(rings))
		for r, ring := range rings {
			alongs[r] = f.distancesAlong(ring)
		}
		for r, ring := range rings {
			for k, a := range ring {
				step := pair{from: a, to: ring[(k+1)%len(ring)], width: width, strength: repulsion * min(1, (alongs[r][k+1]-alongs[r][k])/20)}
				for q, nodes := range rings {
					if q == r {
						f.pairWith(step, nodes, alongs[q], k)
					} else {
						f.pairWith(step, nodes, alongs[q], -1)
					}
				}
			}
		}
	}
}

// distancesAlong returns how far round a ring each node is, and lastly the whole way.
func (f *foam) distancesAlong(ring []int) []float64 {
	along := make([]float64, len(ring)+1)
	for k, a := range ring {
		along[k+1] = along[k] + geom.Len(f.way(a, ring[(k+1)%len(ring)]))
	}
	return along
}

// pairWith pairs a step with the nodes of a ring that are within reach. It is that ring's kth, or with -1 another's.
func (f *foam) pairWith(p pair, ring []int, along []float64, k int) {
	f.work += len(ring)
	step := f.way(p.from, p.to)
	for slot := 0; slot < len(ring); slot++ {
		if p.node = ring[slot]; p.node == p.from || p.node == p.to {
			continue
		}
		away, t := gap(step, f.way(p.from, p.node))
		far := geom.Len(away)
		if far >= reach {
			// The ring cannot come within reach sooner than by heading straight here.
			for until := along[slot] + far - reach - 1e-6; slot+1 < len(ring) && along[slot+1] < until; {
				slot++
			}
			continue
		}
		found := p
		if k >= 0 { // neighbours along a gentle curve are near each other by right
			walk := math.Abs(along[k] + t*(along[k+1]-along[k]) - along[slot])
			found.strength *= min(1, max(0, min(walk, along[len(ring)]-walk)/(far+1e-9)-1.35))
		}
		f.pairs = append(f.pairs, found)
	}
}

// gap returns the way to a point from the nearest point of a step, and how far along that is.
// Both are given from the step's start.
func gap(step, to geom.Point) (away geom.Point, t float64) {
	if t = geom.Dot(to, step); t <= 0 {
		return to, 0
	} else if t /= geom.Dot(step, step); t >= 1 {
		return to - step, 1
	}
	return to - geom.Scale(step, t), t
}

func (f *foam) repel(p pair) {
	away, t := gap(f.way(p.from, p.to), f.way(p.from, p.node))
	far := geom.Len(away)
	for _, n := range [3]int{p.node, p.from, p.to} {
		if far < f.leeway[n] {
			f.leeway[n] = far
		}
	}
	if far < crushed && far > 0 {
		p.strength += 10 * (crushed - far)
	}
	if far < p.width && p.strength > 0 && far > 0 {
		push := geom.Scale(away, p.strength*(1/far-1/p.width))
		f.force[p.node] += push
		f.force[p.from] -= geom.Scale(push, 1-t)
		f.force[p.to] -= geom.Scale(push, t)
	}
}
