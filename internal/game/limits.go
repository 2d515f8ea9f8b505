package game

import (
	"fmt"

	"github.com/demiurge-judge/demiurge/internal/text"
)

// The limits on a game's input. They are far above real use, and docs/limits.md lists them all.
const (
	// MostText bounds a submission, in bytes.
	MostText = 256 << 10
	// MostFile bounds a game file or a file of saved games, in bytes.
	MostFile = 256 << 20
	// MostMapText bounds a designer's map, in bytes.
	MostMapText = 1 << 20

	// mostStatements bounds a submission's statements, what a seat has on file, and the edits to a phase.
	mostStatements = 2000
	// mostRemarks bounds the statements refused, and the lines tried as talk. Both are slow to read.
	mostRemarks = 200
	mostSeats   = 200
	mostScripts = 100
	// A condition is bounded in its nesting and in its characters.
	mostDepth     = 32
	mostCondition = 2000
)

func checkSize(submission string) error {
	if len(submission) > MostText {
		return fmt.Errorf("a submission may have at most %d kB", MostText>>10)
	}
	return nil
}

// checkCount counts what could be statements, without reading any.
func checkCount(lines []string) error {
	count := 0
	for _, rest := range lines {
		for ; rest != ""; _, rest = text.CutOrder(rest) {
			if count++; count > mostStatements {
				return fmt.Errorf("a submission may have at most %d statements, counting all that a line break or a comma sets apart", mostStatements)
			}
		}
	}
	return nil
}
