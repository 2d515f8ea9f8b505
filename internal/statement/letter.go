package statement

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// Letter is a text that a seat has itself sent to the judge, by mail or chat. Unlike in a
// pasted text, nothing that it quotes or forwards is ever taken for its own statements.
type Letter struct {
	Text string
	// Subject may be a title. It is empty for a reply, whose subject is about the mail before.
	Subject string
	// Attached is the text of its attachments. It is read only if the letter itself has no statements and no press.
	Attached string
	// Unread names the attached documents that are not plain text.
	Unread []string
	// IsMail lets the prose in it pass as remarks.
	IsMail bool
	// Answers is the phase that it was written for, if that is known.
	Answers string
	// Hosted lets it have [Asides], for which only a server has a use.
	Hosted bool
	// Whole is as in [Language.Submit], and Settled as in a [Change].
	Whole   bool
	Settled []string
}

// JudgesMark begins each mail that the judge sends. It shows where a reply ends, even if the mail program quotes with no marks.
const JudgesMark = "[From the Demiurge judge]"

// ReadLetter files a letter's statements, and finds what else it asks for.
func (l *Language) ReadLetter(table Table, seat string, letter Letter) (Outcome, error) {
	outcome, err := l.readLetter(table, seat, letter)
	switch {
	case err != nil || letter.Attached == "":
	case len(outcome.Receipt.Accepted) > 0:
		outcome.Receipt.Warnings = append(outcome.Receipt.Warnings, Remark{Text: "the attachment", Message: "this is not read, since the mail has statements of its own"})
	case len(outcome.Asides.Press) > 0: // it may be meant for their readers
		outcome.Receipt.Errors = append(outcome.Receipt.Errors, Remark{Text: "the attachment", Message: "this is neither filed nor sent on, since the mail has press; to file it, send it by itself"})
	default:
		outcome, err = l.readAttached(table, seat, letter, outcome)
	}
	if err != nil {
		return outcome, err
	}
	for _, name := range letter.Unread {
		remark := Remark{Text: excerpt(name), Message: "this is not read; put what it says in the mail itself, or in a .txt file"}
		if len(outcome.Receipt.Accepted) > 0 {
			outcome.Receipt.Warnings = append(outcome.Receipt.Warnings, remark)
		} else { // it may well hold the orders
			outcome.Receipt.Errors = append(outcome.Receipt.Errors, remark)
		}
	}
	return outcome, nil
}

// readAttached files a letter's attachments, and keeps what came of its own text.
func (l *Language) readAttached(table Table, seat string, letter Letter, own Outcome) (Outcome, error) {
	letter.Text = letter.Attached
	outcome, err := l.readLetter(table, seat, letter)
	if err != nil {
		return outcome, err
	}
	outcome.Receipt.Errors = append(own.Receipt.Errors, outcome.Receipt.Errors...)
	outcome.Asides = own.Asides.with(outcome.Asides)
	return outcome, nil
}

func (l *Language) readLetter(table Table, seat string, letter Letter) (Outcome, error) {
	letter.Text = withoutJudgesWords(letter.Text)
	table.letter = &letter
	if len(letter.Settled) == 0 || l.begin(table, seat).whyClosed() != nil {
		return l.Submit(table, seat, letter.Text, letter.Whole)
	}
	return l.Amend(table, seat, Change{Text: letter.Text, Settled: letter.Settled})
}

// openLetter notes what is known of a letter before its first line.
func (f *sifter) openLetter(letter *Letter) {
	f.isMail = letter.IsMail
	if letter.Answers != "" && !strings.EqualFold(letter.Answers, f.Phase.String()) {
		f.stale = fmt.Errorf("this was written for %s, and the game is now at %s; if you mean it for that, send it again with the line %q above it",
			strings.ToUpper(letter.Answers), f.Phase, f.Phase.String())
	}
	f.misfit = f.stale
	if isTitle, misfit := f.readTitle(letter.Subject, true); isTitle {
		f.fallUnder(letter.Subject, misfit)
	}
}

// fallUnder puts what follows under a title, which may not fit.
func (f *sifter) fallUnder(title string, misfit error) {
	if misfit == nil && f.stale != nil && f.namesOnlyOpenPhase(title) {
		f.stale = nil
	}
	f.misfit = misfit
	if misfit == nil {
		f.misfit = f.stale
	}
}

// namesOnlyOpenPhase reports whether a title that fits cannot be about the phase that the letter answers.
// "Spring 1901" fits both that season's moves and its retreats.
func (f *sifter) namesOnlyOpenPhase(title string) bool {
	words := text.Words(title)
	if slices.Contains(words, strings.ToLower(f.Phase.String())) {
		return true
	}
	answered, err := ReadPhase(strings.ToUpper(f.table.letter.Answers))
	t := f.scanTitle(words, len(words))
	return err == nil && t.season != 0 && t.year >= 0 && !t.fits(answered)
}

// Asides is what a letter asks of the server, besides filing its statements.
type Asides struct {
	Press   []Press
	Answers []OfferAnswer
	// Ready is nil if the letter does not say.
	Ready        *bool
	Status, Help bool
}

// Any reports whether anything is asked.
func (a Asides) Any() bool {
	return len(a.Press)+len(a.Answers) > 0 || a.Ready != nil || a.Status || a.Help
}

// with adds what a later part of the letter asks.
func (a Asides) with(later Asides) Asides {
	return Asides{
		Press: append(a.Press, later.Press...), Answers: append(a.Answers, later.Answers...),
		Ready: cmp.Or(later.Ready, a.Ready), Status: a.Status || later.Status, Help: a.Help || later.Help,
	}
}

// OfferAnswer accepts or declines the offer with some id.
type OfferAnswer struct {
	Line   int
	ID     string
	Accept bool
}

var (
	saysReady    = regexp.MustCompile(`(?i)^/?(i am |i'm |we are |we're )?(not (?:yet )?|un)?ready( yet| now)?([,.!]? (thanks|thank you))?[.!"]*$`)
	asksStatus   = regexp.MustCompile(`(?i)^/?(status|map)(,? please)?[.!?"]*$`)
	asksHelp     = regexp.MustCompile(`(?i)^/?help(,? please)?[.!?"]*$`)
	runsClock    = regexp.MustCompile(`(?i)^/?(process|pause|resume|extend( (by )?\d+ ?[a-z]+)?)( the (game|phase|deadline))?(,? please)?[.!"]*$`)
	answersOffer = regexp.MustCompile(`(?i)^(accept|decline) offer ([a-z0-9]+)[.!"]*$`)
	// endsWithReady finds the word after orders on one line, as they are typed in a chat.
	endsWithReady = regexp.MustCompile(`(?i)^(.+?) ?(?:[;,] ?|\. )(not )?ready[.!]*$`)
)

func (f *sifter) takesAsides() bool { return f.table.letter != nil && f.table.letter.Hosted }

func isRequest(line string) bool {
	return saysReady.MatchString(line) || asksStatus.MatchString(line) || asksHelp.MatchString(line) || answersOffer.MatchString(line)
}

// takeRequest deals with a line that is a word to the server, and reports whether it is one.
func (f *sifter) takeRequest(i int, sentence string) bool {
	line := text.Unbullet(postscript.ReplaceAllString(f.lines[i], ""))
	wrapped := sentence != "" && line != "" && strings.ToLower(line[:1]) == line[:1]
	if !f.takesAsides() || wrapped {
		return false
	}
	ready, answer := saysReady.FindStringSubmatch(line), answersOffer.FindStringSubmatch(line)
	switch {
	case ready != nil:
		f.takeReady(line, ready[2] == "")
		f.afterReady = f.begun && f.isMail
	case answer != nil:
		f.asides.Answers = append(f.asides.Answers, OfferAnswer{f.line, strings.ToLower(answer[2]), strings.EqualFold(answer[1], "accept")})
	case asksStatus.MatchString(line):
		f.asides.Status = true
	case asksHelp.MatchString(line):
		f.asides.Help = true
	case runsClock.MatchString(line):
		f.refuse(line, errors.New("the GM does this on the game's page, or with a command of its own in Discord"))
	default:
		f.takeClosingReady(i)
		return false
	}
	f.begun = true
	f.lines[i] = ""
	return true
}

// takeClosingReady takes the last word off "A Par-Bur; ready".
func (f *sifter) takeClosingReady(i int) {
	parts := endsWithReady.FindStringSubmatch(f.lines[i])
	if parts != nil && !f.hasFreeText(parts[1]) && f.plainlyBeginsStatement(parts[1]) {
		f.lines[i] = parts[1]
		f.takeReady(parts[2]+"ready", parts[2] == "")
	}
}

func (f *sifter) takeReady(typed string, ready bool) {
	switch {
	case f.Status != engine.Playing:
		f.refuse(typed, engine.ErrOver)
	case f.misfit != nil:
		f.refuse(typed, errors.New("this is not taken, since "+f.misfit.Error()))
	default:
		f.asides.Ready = &ready
	}
}
