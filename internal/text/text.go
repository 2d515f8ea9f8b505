// Package text makes input as people save and type it read like clean input,
// and joins words for messages.
package text

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// Decode reads UTF-8, UTF-16 or Windows-1252, with or without a byte order mark.
func Decode(data []byte) string {
	var from encoding.Encoding
	head := data[:min(len(data), 64)]
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || zeros(head, 1):
		from = utf16.UTF16(utf16.LittleEndian, utf16.UseBOM)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}) || zeros(head, 0):
		from = utf16.UTF16(utf16.BigEndian, utf16.UseBOM)
	case !utf8.Valid(data):
		from = charmap.Windows1252
	}
	if from != nil {
		if decoded, err := from.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	return strings.TrimPrefix(string(data), "\uFEFF")
}

// zeros reports whether most bytes at every other offset are zero, as in UTF-16 Latin text.
func zeros(data []byte, offset int) bool {
	n := 0
	for i := offset; i < len(data); i += 2 {
		if data[i] == 0 {
			n++
		}
	}
	return n > len(data)/4
}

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

// Title returns an id as people write it: "Par" for "PAR".
func Title(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	return string(unicode.ToUpper(first)) + strings.ToLower(s[size:])
}

// And joins words as "a, b and c".
func And(words []string) string { return join(words, " and ") }

// Or joins words as "a, b or c".
func Or(words []string) string { return join(words, " or ") }

func join(words []string, last string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + last + words[len(words)-1]
}

// Count returns "1 unit" or "2 units".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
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

var enclosure = regexp.MustCompile(`\.star@[A-Za-z0-9_-]*`)

// Abridge leaves out of a statement any script that is enclosed in it, as "name.star@BASE64".
func Abridge(statement string) string { return enclosure.ReplaceAllString(statement, ".star") }

// Shorten cuts text off after some characters, and marks the cut.
func Shorten(s string, most int) string {
	if runes := []rune(s); len(runes) > most {
		return string(runes[:most]) + "..."
	}
	return s
}

// MendJSON undoes what mail and word processors do to JSON: no-break spaces between its
// parts, curly quotes round its strings, and NULL in capitals. Inside plainly quoted strings nothing changes.
func MendJSON(source string) string {
	var inside, curly, escaped bool
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n': // no string goes on past its line, so one fault does not spoil the rest
			inside, escaped = false, false
		case escaped:
			escaped = false
		case inside && r == '\\':
			escaped = true
		case r == '"' || (r == '“' || r == '”') && (curly || !inside):
			inside, curly, r = !inside, r != '"', '"'
		case !inside && r > unicode.MaxASCII && (unicode.IsSpace(r) || r == '\uFEFF'):
			return ' '
		case !inside:
			return unicode.ToLower(r)
		}
		return r
	}, source)
}

// Size writes a whole number of kilobytes or megabytes, given in bytes.
func Size(bytes int) string {
	if bytes >= 1<<20 {
		return fmt.Sprint(bytes>>20, " MB")
	}
	return fmt.Sprint(bytes>>10, " kB")
}
