// Package worth says what a position is worth to a power, on any map.
//
// The measure is the centre. A small network looks at each centre in turn, with the units
// round it, and says how much of the coming years the power will own it for. The worth is
// the sum of those, with a little for each unit and a lot for a win.
package worth

import (
	"math"
	"slices"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
)

const (
	// unitWorth is what a unit adds beyond what it does for the centres near it.
	unitWorth = 0.45
	// marchCost comes off that for each move to the nearest centre that its power lacks, up to
	// longMarch. It brings up the units that are beyond the network's horizon.
	marchCost = 0.03
	longMarch = 12
	// centerWorth is what a centre adds for being owned now, since it keeps a unit.
	centerWorth = 0.3
	// siteShare is how much more a centre counts for if the power can build there. With each move
	// from such a site, siteFade of that is left.
	siteShare = 0.6
	siteFade  = 0.6
	// companyWorth is what a unit adds for being among friends, since one alone can dislodge nothing.
	companyWorth = 0.25
	fullCompany  = 70.0
	// mightWorth is what a unit adds for each whole strength more in attack, defence or support.
	mightWorth = 0.15
	// Victory is what a win adds, and what another's takes away.
	Victory = 6.0
)

// Ground is all that bears on worth, other than where the units stand.
type Ground struct {
	// Start is the position before the orders. Those that are weighed must have its traits.
	Start *judge.Position
	// Holdings is indexed by power. Its Sites must be set, not left to mean the homes.
	Holdings []judge.Holdings
	// Idle is set for the powers that neither capture, adjust nor win.
	Idle []bool
	// ToWin is the number of centres that wins, or 0 if none does.
	ToWin int
	// Captures and Adjusts say what is still to come before the next moves.
	Captures, Adjusts bool
	// AutumnNext is set if the next moves are the Autumn's.
	AutumnNext bool
	// Garrisoned is set if empty centres defend themselves.
	Garrisoned bool
	Partners   []Partners
}

// Scale weighs the positions that may follow from one ground. It is not safe for concurrent use.
type Scale struct {
	Ground
	net   *Net
	atlas *Atlas
	// charts is indexed by a unit's traits and kind.
	charts []*chart
	// mights is indexed by a unit's traits, and says what they add to its worth.
	mights []float64
	// firstOwners, fixed and homes are indexed by centre. Fixed holds the features that no order changes.
	firstOwners []judge.Power
	fixed       []Key
	// isSite is indexed by centre and power.
	isSite []bool
	sizes  []Key
	// partners is indexed by power.
	partners [][]judge.Power
	// builds holds, for each power that has been asked about, the units that it would build, the best first.
	builds [][]judge.Unit
	// values likewise holds what each centre counts for.
	values [][]float64

	// The rest describes the position on the scale.
	units    []judge.Unit
	occupied []bool
	owners   []judge.Power
	// centerCounts and unitCounts are indexed by power.
	centerCounts, unitCounts []int
	// presences is indexed by centre and power.
	presences []presence
	// attention is indexed likewise, and totals by centre.
	attention []float32
	totals    []presence
	// outlooks is indexed like units.
	outlooks []*outlook
	// needs is room for the threat to each centre, and claims for the claims on one unit.
	needs, claims []float32
}

const nobody judge.Power = -1

// NewScale returns a scale with nothing on it.
func NewScale(net *Net, atlas *Atlas, ground Ground) *Scale {
	centers, powers := len(atlas.centers), len(ground.Holdings)
	s := &Scale{
		Ground: ground, net: net, atlas: atlas,
		firstOwners:  make([]judge.Power, centers),
		fixed:        make([]Key, centers),
		isSite:       make([]bool, centers*powers),
		sizes:        make([]Key, powers),
		partners:     listPartners(ground.Partners, powers),
		values:       make([][]float64, powers),
		builds:       make([][]judge.Unit, powers),
		occupied:     make([]bool, atlas.graph.Provinces()),
		owners:       make([]judge.Power, centers),
		centerCounts: make([]int, powers),
		unitCounts:   make([]int, powers),
		presences:    make([]presence, centers*powers),
		attention:    make([]float32, centers*powers),
		needs:        make([]float32, centers),
		claims:       make([]float32, centers),
		totals:       make([]presence, centers),
	}
	for center, p := range atlas.centers {
		s.firstOwners[center] = nobody
		s.fixed[center] = graded(bordersFeature, Key(max(len(atlas.graph.Neighbours(p))-3, 0)), 4)
		if ground.AutumnNext {
			s.fixed[center] |= graded(seasonFeature, 1, 1)
		}
	}
	for _, u := range ground.Start.Units() {
		s.unitCounts[u.Power]++
	}
	s.mights = []float64{0}
	for _, traits := range ground.Start.Setup().Traits {
		s.mights = append(s.mights, mightWorth*float64(traits.Attack+traits.Defence+traits.Support)/float64(judge.One))
	}
	for power, holdings := range ground.Holdings {
		s.sizes[power] = sizeGrade(s.unitCounts[power])
		for _, p := range holdings.Centers {
			if center := atlas.index[p]; center >= 0 {
				s.firstOwners[center] = judge.Power(power)
			}
		}
		for _, p := range holdings.Sites {
			if center := atlas.index[p]; center >= 0 {
				s.isSite[int(center)*powers+power] = true
			}
		}
	}
	return s
}

// Put lays a position on the scale, as it will be once the retreats, captures and adjustments are over.
func (s *Scale) Put(p *judge.Position) {
	s.units = append(s.units[:0], p.Units()...)
	s.playOn(p.Dislodged())
	clear(s.presences)
	clear(s.totals)
	powers := len(s.Holdings)
	totals := s.totals
	s.outlooks = s.outlooks[:0]
	for _, u := range s.units {
		seen := s.outlookOf(u)
		s.outlooks = append(s.outlooks, seen)
		own := s.presences[u.Power:]
		for _, way := range seen.near {
			own[int(way.center)*powers] += way.presence
			totals[way.center] += way.presence
		}
	}
	if s.Garrisoned {
		s.manGarrisons()
	}
	if len(s.Partners) > 0 {
		s.standDown()
	}
	s.shareAttention()
}

func (s *Scale) outlookOf(u judge.Unit) *outlook {
	i := 2*int(u.Traits) + int(u.Kind)
	for len(s.charts) <= i {
		s.charts = append(s.charts, nil)
	}
	if s.charts[i] == nil {
		s.charts[i] = s.atlas.chartFor(s.Start.Moves(u))
	}
	return s.charts[i].from(u.At)
}

// Worth returns what the position on the scale is worth to a power, in centres.
func (s *Scale) Worth(power judge.Power) float64 {
	holds := 0.0
	values := s.valuesTo(power)
	owned := 0
	for center, owner := range s.owners {
		if owner == power {
			owned++
		}
		if key, matters := s.KeyOf(center, power); matters {
			holds += values[center] * float64(s.net.hold(key))
		}
	}
	worth := holds/wholeHold + centerWorth*float64(owned)
	for i, u := range s.units {
		if u.Power == power {
			worth += companyWorth * s.company(i)
			worth += unitWorth + s.mights[u.Traits] - marchCost*float64(s.march(u))
		}
	}
	return worth + s.ending(power)
}

// valuesTo returns what each centre counts for to a power. Those near its homes count for more, since they
// shield its builds. The network cannot see that, as it looks at each centre alone.
func (s *Scale) valuesTo(power judge.Power) []float64 {
	if s.values[power] != nil {
		return s.values[power]
	}
	values := slices.Repeat([]float64{1}, len(s.owners))
	for _, u := range s.buildsOf(power) {
		for _, way := range s.outlookOf(u).all {
			values[way.center] = max(values[way.center], 1+siteShare*math.Pow(siteFade, float64(way.distance)))
		}
	}
	s.values[power] = values
	return values
}

// company says how far one of the units is among friends, from 0 to 1. It goes by their presence at the centres nearest to it.
func (s *Scale) company(unit int) float64 {
	ways := s.outlooks[unit].near
	ways = ways[:min(len(ways), 3)]
	pressure := 0
	for _, way := range ways {
		pressure += (s.presences[int(way.center)*len(s.Holdings)+int(s.units[unit].Power)] - way.presence).pressure()
	}
	return math.Sqrt(min(float64(pressure)/(3*fullCompany), 1))
}

// ending returns what it is worth to a power that someone has enough centres to win.
func (s *Scale) ending(power judge.Power) float64 {
	if !s.Captures || !s.Adjusts || s.ToWin == 0 {
		return 0
	}
	winner, most := nobody, s.ToWin-1
	for other, count := range s.centerCounts {
		if count > most && !s.Idle[other] {
			winner, most = judge.Power(other), count
		}
	}
	switch winner {
	case nobody:
		return 0
	case power:
		return Victory
	}
	return -Victory
}

// march returns how far a unit is from the nearest centre that its power lacked, and would like.
func (s *Scale) march(u judge.Unit) int {
	for _, way := range s.outlookOf(u).all {
		if s.covets(u.Power, s.firstOwners[way.center]) {
			return min(int(way.distance), longMarch)
		}
	}
	return longMarch
}

// Centers lists the map's centres. The slice must not be changed.
func (s *Scale) Centers() []board.Province { return s.atlas.centers }

// KeyOf describes one of the [Scale.Centers] to a power. A centre does not matter to one that has no claim and no unit near.
func (s *Scale) KeyOf(center int, power judge.Power) (key Key, matters bool) {
	powers := len(s.Holdings)
	forces := s.presences[center*powers : (center+1)*powers]
	own, owner := forces[power], s.owners[center]
	if own == 0 && owner != power {
		return 0, false
	}
	var strongest presence
	rival := nobody
	forces[power] = 0
	for other, force := range forces {
		if force > strongest {
			rival, strongest = judge.Power(other), force
		}
	}
	forces[power] = own

	key = s.fixed[center] | forcesKey(own, strongest, s.totals[center]-own-strongest) | graded(sizeFeature, s.sizes[power], 4)
	key |= graded(attentionFeature, attentionGrade(s.attention[center*powers+int(power)]), 7)
	if s.isSite[center*powers+int(power)] {
		key |= graded(homeFeature, ownHome, 3)
	}
	if rival != nobody {
		key |= graded(rivalSizeFeature, s.sizes[rival], 4)
		key |= graded(rivalAttentionFeature, attentionGrade(s.attention[center*powers+int(rival)]), 7)
		if s.isSite[center*powers+int(rival)] {
			key |= graded(homeFeature, rivalsHome, 3)
		}
	}
	switch owner {
	case nobody:
	case power:
		key |= graded(ownerFeature, bySelf, 3)
	case rival:
		key |= graded(ownerFeature, byRival, 3)
	default:
		key |= graded(ownerFeature, byAnother, 3)
	}
	return key, true
}
