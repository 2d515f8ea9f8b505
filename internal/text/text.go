// Package text makes input as people save and type it read like clean input,
// and joins words for messages.
package text

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var breaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n", "\u0085", "\n")

// Lines splits text at any kind of line end and cleans each line.
func Lines(s string) []string {
	lines := strings.Split(breaks.Replace(s), "\n")
	for i, line := range lines {
		lines[i] = Clean(line)
	}
	return lines
}

// Clean returns one line with single plain spaces and straight quotes. It drops
// control and invisible characters, so the result is safe to print to a terminal.
func Clean(s string) string {
	s = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r == '‘' || r == '’':
			return '\''
		case r == '“' || r == '”':
			return '"'
		case unicode.IsControl(r) || unicode.Is(unicode.Cf, r) || r == 0xFFFE || r == 0xFFFF:
			return -1
		}
		return r
	}, s)
	return strings.Join(strings.Fields(norm.NFC.String(s)), " ")
}

// Fold returns s in lower case without accents, for comparing names.
func Fold(s string) string {
	return strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36F {
			return -1
		} else if r == 'ς' { // a capital sigma does not show that it ends a word
			return 'σ'
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(s))
}

// InWord reports whether r can be part of a name.
func InWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// Words returns the folded words of s, without punctuation.
func Words(s string) []string {
	return strings.FieldsFunc(Fold(strings.ReplaceAll(s, "'", "")), func(r rune) bool { return !InWord(r) })
}

// Key returns s folded and run together, so that "St. Petersburg" equals "stpetersburg".
func Key(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf || !InWord(r) }) {
		return strings.ToLower(s)
	}
	return strings.Join(Words(s), "")
}

var bullet = regexp.MustCompile(`^(?i:[>•·*_~<"` + "`" + `]+|[-–—]+ |\(?\d+[.):] |[.!/]orders?\b| )+`)

// Unbullet strips the list markers, emphasis and bot commands that surround a statement.
func Unbullet(line string) string {
	return strings.TrimRight(bullet.ReplaceAllString(line, ""), " *_`")
}

// Distance counts the insertions, deletions, changes and swaps that turn a into b.
func Distance(a, b string) int {
	x, y := []rune(a), []rune(b)
	older, old, row := make([]int, len(y)+1), make([]int, len(y)+1), make([]int, len(y)+1)
	for k := range old {
		old[k] = k
	}
	for i := range x {
		row[0] = i + 1
		for k := range y {
			change := old[k]
			if x[i] != y[k] {
				change++
			}
			row[k+1] = min(change, old[k+1]+1, row[k]+1)
			if i > 0 && k > 0 && x[i] == y[k-1] && x[i-1] == y[k] {
				row[k+1] = min(row[k+1], older[k-1]+1)
			}
		}
		older, old, row = old, row, older
	}
	return old[len(y)]
}
