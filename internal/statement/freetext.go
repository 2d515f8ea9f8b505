package statement

import (
	"regexp"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/notation"
)

// freeTextIn returns the verb of any free text that a line ends with, and that text.
func (s *submission) freeTextIn(line string) (*Verb, string) {
	for rest := text.Unbullet(line); rest != ""; {
		first, after := text.CutOrder(rest)
		// Even a proposal that comes in the wrong season is no list of orders.
		if verb, _ := s.findVerb(first, rest); verb != nil && verb.Extent == ToParagraphEnd {
			_, words := cutVerb(rest)
			return verb, words
		}
		rest = after
	}
	return nil, ""
}

func (s *submission) hasFreeText(line string) bool {
	verb, _ := s.freeTextIn(line)
	return verb != nil
}

// joinFreeText makes one line of free text that has been wrapped, and returns the index of its last.
func (f *sifter) joinFreeText(i int) int {
	const mostLines = 200
	verb, words := f.freeTextIn(withoutComment(f.lines[i]))
	if verb == nil || verb.Whole != nil && verb.Whole.MatchString(words) {
		return i
	}
	last := i
	for last+1 < len(f.lines) && last-i < mostLines && f.goesOn(verb, words, last) {
		last++
	}
	if last > i {
		f.lines[i] = strings.Join(f.lines[i:last+1], " ")
		clear(f.lines[i+1 : last+1])
		f.warn(f.lines[i], "this runs on for "+text.Count(last-i, "more line")+"; a blank line would end it")
	}
	return last
}

// goesOn reports whether the line after an index is more of a verb's free text, which began with some words.
func (f *sifter) goesOn(verb *Verb, words string, i int) bool {
	line, next := f.lines[i], f.lines[i+1]
	if verb.Keeps != nil && verb.Keeps(words, next) {
		return true
	}
	if f.introducesQuotation(i+1) || f.signsOff(i+1) {
		return false
	}
	couldBeItsNextWord := f.beginsWithVerb(next) || isRequest(next)
	return dangles.MatchString(line) && couldBeItsNextWord || !f.endsFreeText(next)
}

// signsOff reports whether a line is a name that closes a letter, just under a finished sentence.
func (f *sifter) signsOff(i int) bool {
	line := f.lines[i]
	if f.table.letter == nil || line == "" || !endsSentence(f.lines[i-1]) || endsSentence(line) {
		return false
	}
	isCapitalised := !slices.ContainsFunc(strings.Fields(line), func(word string) bool { return word == strings.ToLower(word) })
	return isCapitalised && f.endsWithName(i, line)
}

func (f *sifter) endsFreeText(line string) bool {
	if text.Key(line) == "" || line[0] == '>' || line[0] == '#' {
		return true
	}
	const longestFarewell = 4 // words
	saysGoodbye := isFarewell(line) && len(strings.Fields(line)) <= longestFarewell && line[0] <= 'Z' || sentFromDevice.MatchString(line)
	if f.beginsPress(line) || isJudges(line) || f.takesAsides() && isRequest(line) {
		return true
	}
	return saysGoodbye || signOff.MatchString(line) || attribution.MatchString(line) || earlierMail.MatchString(line) ||
		pressBegins.MatchString(line) && strings.ContainsRune(line, ':') || f.headsOrders(line) && strings.HasSuffix(line, ":") ||
		f.plainlyBeginsStatement(line)
}

// letterAndName matches the start of an order, whatever slips follow: "A Par", "F(Bre)".
var letterAndName = regexp.MustCompile(`^(?:[AF][ (]+(\p{Lu}\pL*)|[af] (\pL+) ?-)`)

// plainlyBeginsStatement reports whether a line could not well be the middle of a sentence.
func (s *submission) plainlyBeginsStatement(line string) bool {
	line = s.withoutTrimmings(line)
	first, _ := s.cutPiece(line)
	switch {
	case first.verb != nil:
		return s.readsWell(first)
	case first.retreats != "" || retreatList.MatchString(first.typed):
		return true
	case first.ahead:
		if _, _, err := s.parseAhead(first.typed); err == nil {
			return true
		}
	}
	if letterAndName.MatchString(line) && hasOrderIn(line) && !slices.ContainsFunc(text.Words(first.typed), notation.IsEveryday) {
		return true
	}
	// "army in Kiel to Holland" is how a wrapped sentence goes on, and "Army Kiel to Holland" is not.
	_, plain := s.OpenOrders().Resembles(first.typed)
	return plain && !wrappedUnit.MatchString(line)
}

var wrappedUnit = regexp.MustCompile(`^((the|an?) (army|fleet) |(army|fleet) (in|at|on|from) )`)

// readsWell reports whether the words after a verb are what it takes. "pass through Kiel" is no pass.
func (s *submission) readsWell(p piece) bool {
	word, words := cutVerb(p.typed)
	words = strings.TrimRight(words, ".! ")
	if word == "if" {
		words = p.typed
	}
	trial := NewReader(s.Turn, s.Sender)
	var err error
	switch {
	case p.refusal != nil && !p.verb.isFor(s.Sender):
		return false
	case p.verb.act != nil:
		return isWholeFile(words)
	case p.verb.Edit != nil:
		_, _, err = p.verb.Edit(trial, words)
	default:
		_, err = p.verb.Read(trial, words)
	}
	// A short line that begins with the verb is meant for it, even with a slip.
	hasItsForm := p.verb.Match != nil && p.verb.Extent == ToParagraphEnd
	return err == nil || hasItsForm || p.verb.Extent != ToParagraphEnd && looksTyped.MatchString(words)
}

// looksTyped matches words that begin with a number or with an id, as no sentence goes on.
var looksTyped = regexp.MustCompile(`^(#?\d|\p{Lu}\pL\pL\d?\b|\p{Lu}{4})`)
