// Package chaos is Utter Chaos, whose eight parts are each a rule of their own.
package chaos

import (
	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/game"
)

// Authors devised Utter Chaos.
const Authors = "Scott Rosenberg, Greg Costikyan and Ray Heuer"

const edition = "1971"

// The sequence of a season's end.
const (
	neutralising = iota + 1
	stonewalling
	holing
	splitting
	flipping
	centerFlipping
	whiteHoling
	undudding
	dudding
	transporting = game.Settling + iota
	returning
)

// All returns the rules of Utter Chaos.
func All() []game.Rule {
	return []game.Rule{Anarchy(), TwinEarth(), Schizo(), BlackHole(), Diluvian(), Dilatory(), Dud(), GMUnit(), {
		Name: "utter-chaos", Options: []game.Option{splits(2)},
		Calendar: func(_ *game.Turn, _ int, steps []game.Step) []game.Step {
			for i := range steps {
				// Nobody can plan builds before the events, so Winter is always separate.
				steps[i].Postal = steps[i].Postal && steps[i].Kind != game.Adjustments
			}
			return steps
		},
	}}
}

// TwinEarth doubles the board.
func TwinEarth() game.Rule {
	return game.Rule{Name: "twin-earth", Edition: edition, Begin: func(t *game.Turn) {
		t.Goal = len(t.Spaces(func(p board.Province) bool { return t.Map().Spaces[p].Center })) + 1
		t.Fail(t.Double())
		t.Topic("Twin Earths")
		t.Say("twin", "There are two boards, 1 and 2, which begin alike. Each space borders its twin, so A MUN1 - MUN2 is a move.")
	}}
}

// BlackHole makes a hole in each board every season.
func BlackHole() game.Rule { return ruleOf("black-hole", hole) }

// Diluvian turns a space on each board from land to sea, or back, every season.
func Diluvian() game.Rule { return ruleOf("diluvian", flip) }

// Dilatory makes or unmakes a centre on each board every season.
func Dilatory() game.Rule { return ruleOf("dilatory", centerFlip) }

var (
	hole = event{word: "hole", title: "Black hole", rule: "black-hole", rank: holing, strike: func(t *game.Turn, p board.Province, _ *force) {
		t.Fail(t.SetTerrain(p, board.Hole))
		if u := t.Occupant(p); u != nil {
			t.Remove(u.ID, "falls in, and is gone for good")
		}
	}}
	flip = event{word: "flip", title: "Land and sea", rule: "diluvian", rank: flipping, strike: func(t *game.Turn, p board.Province, _ *force) {
		t.Fail(t.SetTerrain(p, board.Land+board.Sea-t.Map().Spaces[p].Terrain))
	}}
	centerFlip = event{word: "center", title: "Centre", rule: "dilatory", rank: centerFlipping, strike: func(t *game.Turn, p board.Province, _ *force) {
		t.Fail(t.SetCenter(p, !t.Map().Spaces[p].Center))
	}}
)
