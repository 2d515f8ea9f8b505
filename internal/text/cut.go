package text

import (
	"regexp"
	"strings"
)

var (
	separator = regexp.MustCompile(`(?i)^([,;&|]| and | then | / )`)
	coastNext = regexp.MustCompile(`(?i)^ ?([nsew]c\b|(north|south|east|west) coast|no (move|order))`)
)

// CutOrder returns the first order of a line, and what follows its separator.
func CutOrder(line string) (first, rest string) {
	depth := 0
	for i, r := range line {
		switch {
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth = max(0, depth-1)
		case r == ';' || depth == 0 && strings.ContainsRune(",&| ", r):
			if sep := separator.FindString(line[i:]); sep != "" && !coastNext.MatchString(line[i+len(sep):]) {
				return strings.TrimSpace(line[:i]), strings.TrimSpace(line[i+len(sep):])
			}
		}
	}
	return strings.TrimSpace(line), ""
}
