package worth

import (
	"math/rand/v2"
	"testing"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
)

var europe = board.Standard().Graph()

func at(id string) board.Location {
	l, _ := europe.Find(id)
	return l
}

func provinces(ids ...string) []board.Province {
	var all []board.Province
	for _, id := range ids {
		all = append(all, europe.Province(at(id)))
	}
	return all
}

// weigh puts armies on a scale, after an Autumn in which power 0 owned France and power 1 Germany.
func weigh(t *testing.T, toWin int, armies ...[]string) *Scale {
	t.Helper()
	return weighOn(t, Ground{ToWin: toWin, Captures: true, Adjusts: true}, armies...)
}

// weighOn is [weigh] on any ground.
func weighOn(t *testing.T, ground Ground, armies ...[]string) *Scale {
	t.Helper()
	setup := judge.Setup{Graph: europe}
	for power, ids := range armies {
		for _, id := range ids {
			setup.Units = append(setup.Units, judge.Unit{At: at(id), Power: judge.Power(power)})
		}
	}
	p, err := setup.Position()
	if err != nil {
		t.Fatal(err)
	}
	france, germany := provinces("PAR", "MAR", "BRE"), provinces("MUN", "KIE", "BER")
	ground.Start = p
	ground.Idle = make([]bool, 2)
	ground.Holdings = []judge.Holdings{{Centers: france, Sites: france}, {Centers: germany, Sites: germany}}
	s := NewScale(Shipped(), NewAtlas(europe), ground)
	s.Put(p)
	return s
}

func TestACaptureBringsABuildAndARemoval(t *testing.T) {
	s := weigh(t, 0, []string{"MUN", "BUR", "GAS"}, []string{"KIE", "BER", "SYR"})
	var counts [2]int
	for _, u := range s.units {
		counts[u.Power]++
	}
	if counts != [2]int{4, 2} {
		t.Errorf("the powers have %v units", counts)
	}
}

func TestWorthRisesWithCentresAndMostWithAWin(t *testing.T) {
	germans := []string{"KIE", "BER", "MUN"}
	idle := weigh(t, 0, []string{"PAR", "GAS", "BUR"}, germans).Worth(0)
	taking := weigh(t, 0, []string{"PAR", "SPA", "BUR"}, germans).Worth(0)
	won := weigh(t, 4, []string{"PAR", "SPA", "BUR"}, germans)
	if taking < idle+0.3 || won.Worth(0) != taking+Victory || won.Worth(1) > idle-Victory/2 {
		t.Errorf("idle %.2f, taking %.2f, won %.2f, lost %.2f", idle, taking, won.Worth(0), won.Worth(1))
	}
}

func TestAGarrisonOrAPartnershipLessensAThreatToEmptyCentres(t *testing.T) {
	threatOn := func(ground Ground) float64 {
		far := weighOn(t, ground, []string{"POR"}, []string{"SYR"})
		near := weighOn(t, ground, []string{"POR"}, []string{"BUR"})
		return far.Worth(0) - near.Worth(0)
	}
	plain := threatOn(Ground{})
	garrisoned := threatOn(Ground{Garrisoned: true})
	friendly := threatOn(Ground{Partners: []Partners{{0, 1}}})
	if garrisoned > plain/2 || friendly > plain/2 {
		t.Errorf("the threat costs %.2f, with garrisons %.2f, and from a partner %.2f", plain, garrisoned, friendly)
	}
}

func TestAnArmyCrossesTheSeaAtACost(t *testing.T) {
	atlas := NewAtlas(europe)
	distances := map[string]int16{}
	for _, way := range atlas.chartFor(europe.Army()).from(at("LON")).all {
		distances[europe.ID(atlas.centers[way.center].Location())] = way.distance
	}
	for id, want := range map[string]int16{"LON": 0, "EDI": 2, "BEL": 3, "PAR": 4} {
		if distances[id] != want {
			t.Errorf("%s is %d from London, not %d", id, distances[id], want)
		}
	}
}

func TestFitLearnsHowTwoFeaturesWorkTogether(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	examples := make([]Example, 60000)
	for i := range examples {
		own, rival := Key(random.IntN(4)), Key(random.IntN(4))
		examples[i].Key = graded(besideFeature, own, 4) | graded(rivalBesideFeature, rival, 4)
		if own == rival {
			examples[i].Hold = 1
		}
	}
	fitted := RandomWeights(random).Fit(examples, 0.05, random)
	read, err := ReadWeights(fitted.Bytes())
	if err != nil || *read != *fitted || fitted.Error(examples) > 0.1 {
		t.Errorf("the error is %.3f: %v", fitted.Error(examples), err)
	}
}
