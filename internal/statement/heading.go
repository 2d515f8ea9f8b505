package statement

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/notation"
)

var (
	pressBegins = regexp.MustCompile(`(?i)^(?:(press|broadcast|diary|letter|message)( ?:| (to|for) |\W*$)|##+ ?press\W*$|to \pL{4,}: )`)
	pressEnds   = regexp.MustCompile(`(?i)^\W*end ?(of )?(press|broadcast|diary|letter|message)\W*$`)
	// bareCondition matches a short condition that has lost its colon: "If Germany agrees".
	bareCondition = regexp.MustCompile(`^(?:(?:[Ii]f|IF|[Uu]nless)(?: [\pL']+){2,5},?|(?i:else|otherwise),?)$`)
	// listHeading stands over units, centres or plans, and not over orders, with or without a colon.
	listHeading = regexp.MustCompile(`(?i)^((my|our|current) (units|position)|((my|our|current|supply) )*cent(re|er)s|\pL+ plans?):?$`)
	// ownHeadings are words that show a heading to be over the sender's own statements.
	ownHeadings = append(strings.Fields("armies fleets units supports convoys holds correction corrections change changes update amendment follows"), titleNouns...)
)

var (
	errPress     = errors.New("this begins a message, which is neither delivered nor filed; send press apart from your orders")
	errPressForm = errors.New(`this is neither sent nor filed; a message goes between a line such as "press to Italy" and the line "endpress"`)
)

// refusePress passes over a message that begins at an index, and returns its last line.
func (f *sifter) refusePress(i int) int {
	last := f.lastOfRun(i+1, func(line string) bool { return !pressEnds.MatchString(line) }) + 1
	if last == len(f.lines) { // nothing closes it, so only a title over orders shows that it has ended
		last = f.lastOfRun(i+1, func(line string) bool { return !f.headsOrders(line) && line != signatureMark })
	}
	if f.takesAsides() {
		return f.refuseUnder(i, last, errPressForm)
	}
	return f.refuseUnder(i, last, errPress)
}

// isStrangeHeading reports whether a line announces what follows, in words that do not show it to be the sender's statements.
func (f *sifter) isStrangeHeading(line string) bool {
	line = text.Unbullet(withoutComment(line))
	if listHeading.MatchString(line) && !f.mayBeDocument() && !f.beginsWithVerb(line) {
		return true
	}
	if bareCondition.MatchString(line) && !hasOrderIn(line) && !laterOrder.MatchString(line) && !f.beginsWithVerb(line) {
		return true
	}
	if !strings.HasSuffix(line, ":") || f.mayBeDocument() || f.hasFreeText(line) {
		return false
	}
	// Only its last sentence is the heading.
	heading := line[strings.LastIndexAny(line, ".!")+1:]
	if isTitle, _ := f.readTitle(heading, !f.begun && !notation.IsHedged(heading)); isTitle {
		return false
	}
	return !f.introducesOrders(heading) && (!greeting.MatchString(heading) || notation.IsHedged(heading) || f.namesOtherSeat(heading))
}

// introducesOrders accepts headings such as "Fleets:" and "Here is what I am doing:".
func (f *sifter) introducesOrders(heading string) bool {
	words := text.Words(heading)
	announces := slices.ContainsFunc(words, func(word string) bool { return slices.Contains(ownHeadings, word) })
	presents := len(words) > 0 && (words[0] == "here" || words[0] == "heres")
	return (announces || presents) && !notation.IsHedged(heading) && !f.namesOtherSeat(heading) && !slices.Contains(words, "your")
}

// headsOrders reports whether a line is a title over the sender's own orders.
func (f *sifter) headsOrders(line string) bool {
	words := text.Words(line)
	isTitle, misfit := f.readTitle(line, false)
	return isTitle && misfit == nil && slices.ContainsFunc(words, func(word string) bool { return slices.Contains(titleNouns, word) })
}

// mayBeDocument reports whether a rule might read the whole text, whose headings are then its own affair.
func (f *sifter) mayBeDocument() bool {
	_, takesOrders := f.Takes()
	return !takesOrders && slices.ContainsFunc(f.language.vocabularies, func(v Vocabulary) bool { return v.Document != nil })
}

func (s *submission) namesOtherSeat(words string) bool {
	const mostStrange = 40
	seats := s.scanTitle(text.Words(words), mostStrange).seats
	return slices.ContainsFunc(seats, func(seat string) bool { return seat != s.Sender })
}

// refuseSection passes over a heading and the paragraph under it, and returns the last line.
func (f *sifter) refuseSection(i int) int {
	first := f.lastOfRun(i+1, func(line string) bool { return text.Key(line) == "" && line != signatureMark }) + 1
	last := f.lastOfRun(first, func(line string) bool { return line != "" && line != signatureMark && !f.headsOrders(line) })
	why := errors.New("this heading is not understood, so nothing under it is filed")
	if ifWord.MatchString(f.lines[i]) {
		why = errors.New(`nothing under this is filed: moves cannot depend on a condition, and other statements have theirs on the same line, as in "if I own Bel then build F Bre"`)
	}
	return f.refuseUnder(i, last, why)
}

// refuseUnder refuses a heading, and names each line under it that could be taken for a statement.
func (f *sifter) refuseUnder(heading, last int, why error) int {
	title := text.Shorten(f.lines[heading], 40)
	if len(f.receipt.Errors) < mostRemarks {
		f.refuse(f.lines[heading], why)
	}
	for k := heading + 1; k <= last && len(f.receipt.Errors) < mostRemarks; k++ {
		line := f.lines[k]
		if !quotedOrBlank(line) && (orderWord.MatchString(line) || unitFirst.MatchString(text.Unbullet(line)) || f.beginsWithVerb(line)) {
			f.line = k + 1
			f.refuse(line, fmt.Errorf("this is not filed, since it stands under %q", title))
		}
	}
	clear(f.lines[heading : last+1])
	return last
}
