package statement

import (
	"regexp"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/text"
)

// A mail program introduces the mail that it quotes in its user's language, so that is known by its shape.
var (
	clockOrAddress = regexp.MustCompile(`\b\d{1,2}[:.h][0-5]\d\b|\S@\pL`)
	fourDigitYear  = regexp.MustCompile(`(\D|^)2\d{3}(\D|$)`)
	labelledLine   = regexp.MustCompile(`^\*?\pL[\pL\pM -]{0,19}[:：]`)
	pointsBelow    = regexp.MustCompile(`([:：]|--)$`)
	ruledTitle     = regexp.MustCompile(`^[-_]{2,}.*[-_]{2,}$`)
)

// withoutJudgesWords empties the lines that quote the judge. A long thread would else count towards a submission's limits.
func withoutJudgesWords(letter string) string {
	if !isJudges(letter) {
		return letter
	}
	lines := text.Lines(letter)
	inQuotation := false
	for i, line := range lines {
		switch {
		case inQuotation && quotedOrBlank(line):
			lines[i] = ""
		case !isJudges(line):
			inQuotation = false
		case quotedOrBlank(line):
			inQuotation = true
		default: // without marks, nothing shows where it ends
			return strings.Join(lines[:i+1], "\n")
		}
	}
	return strings.Join(lines, "\n")
}

// beginsDatedHeaders reports whether a letter's earlier mail begins at an index, as with "Von:", "Gesendet:" and "Betreff:".
func (f *sifter) beginsDatedHeaders(i int) bool {
	const fewest, most = 3, 6
	if f.table.letter == nil {
		return false
	}
	if ruledTitle.MatchString(f.lines[i]) {
		i++
	}
	headers := f.lines[i:min(i+most, len(f.lines))]
	if end := slices.IndexFunc(headers, func(line string) bool { return !labelledLine.MatchString(line) }); end >= 0 {
		headers = headers[:end]
	}
	// The date is the second or third of them, so a title just above is not taken for one.
	isDate := func(line string) bool { return clockOrAddress.MatchString(line) && fourDigitYear.MatchString(line) }
	return len(headers) >= fewest && slices.ContainsFunc(headers[1:fewest], isDate) && !f.asksForSomething(headers[0])
}

// attributionLength counts the lines from an index that say who wrote the quotation under them, and when.
func (f *sifter) attributionLength(i int) int {
	const mostLines = 3
	if !clockOrAddress.MatchString(f.lines[i]) {
		return 0
	}
	for last := i; last < min(i+mostLines, len(f.lines)); last++ {
		if f.lines[last] == "" {
			break
		}
		next := f.lastOfRun(last+1, func(line string) bool { return line == "" }) + 1
		if next == len(f.lines) || f.lines[next][0] != '>' && !isJudges(f.lines[next]) {
			continue
		}
		lines := f.lines[i : last+1]
		if !pointsBelow.MatchString(f.lines[last]) || slices.ContainsFunc(lines, f.asksForSomething) {
			break
		}
		return last + 1 - i
	}
	return 0
}

// asksForSomething reports whether a line is plainly meant for the judge to act on.
func (f *sifter) asksForSomething(line string) bool {
	return isRequest(line) || f.beginsPress(line) || f.beginsWithVerb(line) || letterAndName.MatchString(line) || f.plainlyBeginsStatement(line)
}

// introducesQuotation reports whether a mail program's own words begin at an index.
func (f *sifter) introducesQuotation(i int) bool {
	return f.beginsDatedHeaders(i) || f.attributionLength(i) > 0
}
