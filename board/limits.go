package board

import (
	"fmt"
	"unicode/utf8"
)

// MaxSpaces is the most spaces, the outside included, that [Parse] reads and that
// [Map.Split] and [Map.Double] make. [New] has no limit.
const MaxSpaces = 1000

// The limits on a map file.
const (
	mostBytes   = 1_000_000
	mostPowers  = 200
	mostNames   = 20 // of one space or power
	longestID   = 16 // characters
	longestName = 80
	// mostNeighbours is what all the rings of a flat map can hold, by Euler's formula.
	mostNeighbours = 6 * MaxSpaces
)

var errTooManySpaces = fmt.Errorf("a map may have at most %d spaces", MaxSpaces)

func checkLength(what, s string, most int) error {
	if utf8.RuneCountInString(s) > most {
		return fmt.Errorf("%s may have at most %d characters", what, most)
	}
	return nil
}
