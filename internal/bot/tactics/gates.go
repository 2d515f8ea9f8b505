package tactics

import (
	"maps"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
)

// Gate is a garrison that has another strength if one power moves in, as when it admits its own side.
type Gate struct {
	Province board.Province
	Power    judge.Power
	Strength judge.Strength
}

// mostGates is how many a search heeds, since each is a bit of a number.
const mostGates = 64

// positionFor returns the position with the gates open that some orders open.
func (s *Search) positionFor(orders Guess) *judge.Position {
	gates := s.Gates[:min(len(s.Gates), mostGates)]
	var open uint64
	for i, gate := range gates {
		own := s.sides[gate.Power]
		for _, unit := range own.beside[gate.Province] {
			if Destination(s.Position.Graph(), orders[own.first+unit]) == gate.Province {
				open |= 1 << i
			}
		}
	}
	if open == 0 {
		return s.Position
	}
	if s.opened[open] == nil {
		s.opened[open] = s.opening(gates, open)
	}
	return s.opened[open]
}

func (s *Search) opening(gates []Gate, open uint64) *judge.Position {
	setup := s.Position.Setup()
	setup.Garrisons = maps.Clone(setup.Garrisons)
	maps.DeleteFunc(setup.Garrisons, func(_ board.Province, strength judge.Strength) bool { return strength == 0 })
	for i, gate := range gates {
		if open&(1<<i) != 0 {
			setup.Garrisons[gate.Province] = gate.Strength
		}
	}
	position, err := setup.Position()
	if err != nil {
		return s.Position
	}
	return position
}
