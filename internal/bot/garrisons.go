package bot

import (
	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/bot/tactics"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/judge"
)

// hasGarrisons reports whether most of a position's empty centres defend themselves.
func hasGarrisons(position *judge.Position) bool {
	balance := 0
	for p, strength := range position.Setup().Garrisons {
		switch {
		case !position.Graph().Space(p).Center:
		case strength >= judge.One:
			balance++
		default:
			balance--
		}
	}
	return balance > 0
}

// gates finds the garrisons that depend on who moves in. It files each such move, and asks the engine.
func (m *mind) gates(position *judge.Position) []tactics.Gate {
	garrisons := position.Setup().Garrisons
	type entry struct {
		power judge.Power
		to    board.Province
	}
	asked := map[entry]bool{}
	var gates []tactics.Gate
	for _, u := range position.Units() {
		for _, step := range position.Moves(u).From(u.At) {
			way := entry{u.Power, step.Province}
			if garrisons[way.to] == 0 || asked[way] {
				continue
			}
			asked[way] = true
			move := tactics.Hold(u)
			move.Action = judge.Move
			move.To = step.Location
			t := engine.Open(m.state(), m.state().DocketOf([]judge.Order{move}))
			if strength := t.Position().Setup().Garrisons[way.to]; strength != garrisons[way.to] {
				gates = append(gates, tactics.Gate{Province: way.to, Power: way.power, Strength: strength})
			}
		}
	}
	return gates
}
