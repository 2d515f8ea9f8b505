package account

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/text"
)

const longestName = 40

// nameKey is the same for names that differ only in case, accents, spaces and punctuation.
func nameKey(name string) string { return text.Key(text.Clean(name)) }

// readName tidies a name for a new account, or says what is wrong with it.
func readName(typed string) (string, error) {
	name := strings.Join(strings.Fields(norm.NFKC.String(text.Clean(typed))), " ")
	switch {
	case nameKey(name) == "":
		return "", refuse(hosting.Invalid, "name: it needs a letter or a digit")
	case utf8.RuneCountInString(name) > longestName:
		return "", refuse(hosting.Invalid, "name: it may have at most %d characters", longestName)
	case strings.ContainsFunc(name, func(r rune) bool { return !text.InWord(r) && !strings.ContainsRune(" _-.'", r) }):
		return "", refuse(hosting.Invalid, "name: it may have only letters, digits, spaces and _ - . '")
	case mixesAlphabets(name):
		return "", refuse(hosting.Invalid, "name: it may not mix Latin, Greek and Cyrillic letters, since some of them look the same")
	}
	return name, nil
}

func mixesAlphabets(name string) bool {
	used := 0
	for _, alphabet := range []*unicode.RangeTable{unicode.Latin, unicode.Greek, unicode.Cyrillic} {
		if strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(alphabet, r) }) {
			used++
		}
	}
	return used > 1
}
