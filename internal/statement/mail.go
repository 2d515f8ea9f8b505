package statement

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// The marks of a mail.
var (
	mailHeader  = regexp.MustCompile(`(?i)^\*?(from|to|cc|bcc|subject|date|sent|reply-to|message-id|in-reply-to|references|mime-version|content-[\w-]+|received|return-path|x-[\w-]+):\*? ?(.*)$`)
	replyPrefix = regexp.MustCompile(`(?i)^(re|aw|sv|fwd?) ?:`)
	earlierMail = regexp.MustCompile(`(?i)^(-{2,} ?(original|forwarded) message ?-{2,}|begin forwarded message:)$`)
	attribution = regexp.MustCompile(`(?i)(\bwrote|\bwrites|a écrit|escribió|ha scritto|\bschrieb .*|\bschreef .*|\bskrev .*) ?:$`)
	signOn      = regexp.MustCompile(`(?i)^sign ?on\b`)
	signOff     = regexp.MustCompile(`(?i)^sign ?off\W*$`)
	postscript  = regexp.MustCompile(`(?i)^p\.? ?s\b[.:]* ?`)
)

const (
	signatureMark = "--"
	aQuotation    = "a quotation from an earlier mail"
)

// sifter finds the statements in a pasted mail. It blanks every other line, and says so.
type sifter struct {
	*submission
	lines []string
	// isMail is set by any sign that this is one.
	isMail bool
	// begun is set by the first statement, and signed by a farewell after that.
	begun, signed bool
	// afterReady is set by "ready" under the statements, which closes a mail much as a farewell does.
	afterReady bool
	// misfit is the error of a title that is for another season or seat. Nothing under it is taken.
	misfit error
	// stale is the error of a letter that was written for an earlier phase, until a title names the open one.
	stale error
	// openSentence is the prose that the line before broke off in, if any.
	openSentence string
	// listRunsOn is set while a list, such as a square's, goes on to the next line.
	listRunsOn bool
}

func (s *submission) siftMail(lines []string) {
	f := &sifter{submission: s, lines: lines}
	f.dropStruckOut()
	if s.table.letter != nil {
		f.openLetter(s.table.letter)
	} else if f.isHarmlessQuotation() {
		return
	}
	for i := 0; i < len(lines); i++ {
		s.line = i + 1
		if lines[i] == signatureMark || text.Key(lines[i]) != "" && (lines[i][0] != '#' || pressBegins.MatchString(lines[i])) {
			i = f.take(i)
		} else {
			f.openSentence = ""
			f.dropRule(i)
		}
	}
}

// dropRule takes out a line such as Outlook draws over the mail that it quotes, which a square would keep.
func (f *sifter) dropRule(i int) {
	if f.table.letter != nil && strings.Trim(f.lines[i], "_") == "" {
		f.lines[i] = ""
	}
}

// isHarmlessQuotation reports whether the whole text is quoted, as chat programs make it, and could replace nothing.
func (f *sifter) isHarmlessQuotation() bool {
	allQuoted := f.lastOfRun(0, quotedOrBlank) == len(f.lines)-1
	hasSent := slices.ContainsFunc(f.Sent(f.Sender), func(filed engine.Filed) bool { return !filed.Carried })
	return allQuoted && !hasSent && f.Sender != engine.GM
}

// skip passes over the lines from one to another, and returns the last.
func (f *sifter) skip(first, last int, what string) int {
	for last > first && f.lines[last] == "" {
		last--
	}
	switch more := last - first; {
	case what == aQuotation && slices.ContainsFunc(f.lines[first:last+1], isJudges): // every reply quotes that
	case more == 0:
		f.warn(f.lines[first], "this is passed over as "+what)
	case more == 1:
		f.warn(f.lines[first], "this and the next line are passed over as "+what)
	default:
		f.warn(f.lines[first], "this and the next "+text.Count(more, "line")+" are passed over as "+what)
	}
	clear(f.lines[first : last+1])
	return last
}

// lastOfRun returns the last of the lines from one on that pass a test, or the line before.
func (f *sifter) lastOfRun(first int, pass func(line string) bool) int {
	for first < len(f.lines) && pass(f.lines[first]) {
		first++
	}
	return first - 1
}

func isJudges(line string) bool { return strings.Contains(line, JudgesMark) }

func quotedOrBlank(line string) bool { return line == "" || line[0] == '>' }

// take deals with the line at an index and any that belong with it, and returns the last of them.
func (f *sifter) take(i int) int {
	line := f.lines[i]
	end := len(f.lines) - 1
	sentence := f.openSentence
	f.openSentence = ""
	switch {
	case signOn.MatchString(line):
		f.lines[i] = "SIGNON" // the rest holds a password
		return f.skip(i, i, "another judge's command")
	case signOff.MatchString(line) && f.begun:
		return f.skip(i, end, "the end of the orders")
	case signOff.MatchString(line):
		return f.skip(i, i, "another judge's command")
	case line[0] == '>':
		f.isMail = true
		return f.skip(i, f.lastOfRun(i, quotedOrBlank), aQuotation)
	case isJudges(line):
		return f.skip(i, end, aQuotation)
	case line == signatureMark && f.begun:
		return f.skip(i, end, "a signature")
	case line == signatureMark:
		return i
	case f.beginsPress(line):
		return f.takePress(i)
	case f.takeRequest(i, sentence):
		return i
	case f.beginsDatedHeaders(i):
		return f.skip(i, end, aQuotation)
	case f.attributionLength(i) > 0:
		return f.takeAttributed(i, i+f.attributionLength(i))
	case f.isMail && disclaimer.MatchString(line):
		f.signed = f.begun
		return f.skip(i, f.lastOfRun(i+1, func(line string) bool { return !quotedOrBlank(line) && !isJudges(line) }), "a signature")
	case f.continuesSentence(sentence, line):
		f.openSentence = f.sentenceLeftOpen(sentence, line)
		f.passOverProse(i)
		return i
	case f.beginsWithVerb(line):
	case pressBegins.MatchString(text.Unbullet(line)) || f.takesAsides() && f.turnsToAnother(line, nil):
		return f.refusePress(i)
	case strings.HasPrefix(line, "On ") && i < end && attribution.MatchString(f.lines[i+1]):
		return f.takeAttributed(i, i+2)
	case attribution.MatchString(line):
		return f.takeAttributed(i, i+1)
	case earlierMail.MatchString(line) || f.beginsHeaders(i):
		if f.begun || f.table.letter != nil || f.isMail && !f.isForwarded(i) {
			return f.skip(i, end, aQuotation)
		}
		return f.takeHeaders(i)
	}
	if f.isStrangeHeading(line) && (sentence == "" || strings.HasSuffix(line, ":")) {
		return f.refuseSection(i)
	}
	last := f.joinFreeText(i)
	if last == i {
		f.openSentence = f.sentenceLeftOpen(sentence, line)
	}
	f.classify(i)
	return last
}

// takeAttributed passes over "On Monday, Ann wrote:" and the earlier mail, whose body begins at an index.
func (f *sifter) takeAttributed(i, body int) int {
	f.isMail = true
	last := f.lastOfRun(body, quotedOrBlank)
	// Without marks on the earlier mail, nothing shows where it ends.
	if strings.Join(f.lines[body:last+1], "") == "" {
		last = len(f.lines) - 1
	}
	return f.skip(i, last, aQuotation)
}

// beginsHeaders needs more than "To:", which could be a space of a square's.
func (f *sifter) beginsHeaders(i int) bool {
	headers := f.lines[i : f.lastOfRun(i, mailHeader.MatchString)+1]
	return slices.ContainsFunc(headers, func(line string) bool {
		name := strings.ToLower(mailHeader.FindStringSubmatch(line)[1])
		return name == "subject" || name == "from" && (len(headers) > 1 || !f.begun)
	})
}

// isForwarded tells a forwarded mail, which is what is meant, from one that is quoted under a reply.
func (f *sifter) isForwarded(i int) bool {
	anyTextBefore := slices.ContainsFunc(f.receipt.Warnings, func(r Remark) bool {
		return !mailHeader.MatchString(r.Text) && !earlierMail.MatchString(r.Text)
	})
	return !anyTextBefore || strings.Contains(strings.ToLower(f.lines[i]), "forwarded")
}

func (f *sifter) takeHeaders(i int) int {
	last := f.lastOfRun(i+1, mailHeader.MatchString)
	for k := i; k <= last; k++ {
		header := mailHeader.FindStringSubmatch(f.lines[k])
		// A reply's subject is about the mail before.
		if header == nil || !strings.EqualFold(header[1], "subject") || replyPrefix.MatchString(header[2]) {
			continue
		}
		if _, misfit := f.readTitle(header[2], true); misfit != nil {
			f.line = k + 1
			f.misfit = misfit
			f.refuse(f.lines[k], misfit)
		}
	}
	f.isMail = true
	f.line = i + 1
	return f.skip(i, last, "a mail's header")
}

// classify tells a statement from a title, and from talk.
func (f *sifter) classify(i int) {
	line := postscript.ReplaceAllString(f.lines[i], "")
	bare := text.Unbullet(line)
	continuesList := f.listRunsOn
	f.listRunsOn = strings.HasSuffix(bare, ",") && (continuesList || keyAndValue.MatchString(bare) && !greeting.MatchString(bare))
	if !continuesList && !f.beginsWithVerb(bare) && !unitFirst.MatchString(bare) {
		line = f.takeTitle(i, line)
		if line == "" {
			return
		}
		if bare := text.Unbullet(line); strings.HasSuffix(bare, ":") && !f.mayBeDocument() && f.introducesOrders(bare[strings.LastIndexAny(bare, ".!")+1:]) && !hasOrderIn(bare) {
			f.skip(i, i, "a title")
			return
		}
		if what := f.kindOfTalk(i, text.Unbullet(line)); what != "" {
			f.skip(i, i, what)
			return
		}
	}
	f.begun = true
	f.lines[i] = line
	if f.misfit != nil {
		f.refuse(line, errors.New("this is not taken, since "+f.misfit.Error()))
		f.lines[i] = ""
	}
}

// takeTitle deals with a title that is a line or begins it, and returns the rest.
func (f *sifter) takeTitle(i int, line string) string {
	head := line
	rest := ""
	isTitle, misfit := f.readTitle(head, !f.begun && !hasOrderIn(head))
	if !isTitle {
		head, rest, _ = strings.Cut(line, ":")
		rest = strings.TrimSpace(rest)
		isTitle, misfit = f.readTitle(head, !f.begun && !hasOrderIn(head))
	}
	if !isTitle {
		return line
	}
	f.fallUnder(head, misfit)
	switch {
	case misfit != nil:
		f.refuse(head, misfit)
	case rest == "":
		f.warn(head, "this is passed over as a title")
	case verbWithoutTarget.MatchString(head): // "Builds: A Par" lends its verb
		return line
	}
	f.lines[i] = ""
	return rest
}
