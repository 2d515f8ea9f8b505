package game

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/judge"
	"github.com/demiurge-judge/demiurge/notation"
)

// The marks of a mail.
var (
	mailHeader  = regexp.MustCompile(`(?i)^\*?(from|to|cc|bcc|subject|date|sent|reply-to|message-id|in-reply-to|references|mime-version|content-[\w-]+|received|return-path|x-[\w-]+):\*? ?(.*)$`)
	reply       = regexp.MustCompile(`(?i)^(re|aw|sv|fwd?) ?:`)
	earlierMail = regexp.MustCompile(`(?i)^(-{2,} ?(original|forwarded) message ?-{2,}|begin forwarded message:)$`)
	attribution = regexp.MustCompile(`(?i)(\bwrote|\bwrites|a écrit|escribió|ha scritto|\bschrieb .*|\bschreef .*|\bskrev .*) ?:$`)
	greeting    = regexp.MustCompile(`(?i)^(hi|hiya|hello|hey|dear|howdy|greetings|good (morning|afternoon|evening|day)|bonjour|hallo|hola|ciao)\b`)
	farewell    = regexp.MustCompile(`(?i)^(((with |all the |very )*(best|kind|kindest|warm|many) )?(regards|wishes|thanks)|(all the )?best|cheers|thank you|thx|yours|sincerely|good luck|take care|bye|sent from)\b`)
	postscript  = regexp.MustCompile(`(?i)^p\.? ?s\b[.:]* ?`)
	personsName = regexp.MustCompile(`^[-–—~]* ?(\pL[\pL\pM.']*(-\p{Lu}\p{Ll}{3,})? ?){1,3}$`)
)

// The marks of a statement.
var (
	unitFirst = regexp.MustCompile(`(?i)^([af]|army|fleet)[ (]+\pL`)
	orderWord = regexp.MustCompile(`(?i)\pL ?(-|–|—|→|=?>) ?\pL|\b(army|fleet|holds?|stands?|moves?|supports?|convoys?|builds?|retreats?|disbands?|removes?|waives?|if)\b`)
	holdWord  = regexp.MustCompile(`(?i)\b(h|holds?|stands?|std|x+|b|builds?|d|disbands?|removes?|waives?)\b|^[-+]`)
	keyed     = regexp.MustCompile(`^[\pL\pN ]{1,40}:.`)
)

// sifter finds the statements in a pasted mail. It blanks every other line, and says so.
type sifter struct {
	*submission
	lines []string
	// mail is set by any sign that this is one, begun by the first statement, and signed by a farewell after that.
	mail, begun, signed bool
	// stray is the error of a title that is for another season or seat. Nothing under it is taken.
	stray error
	// continues is set while a list, such as a square's, runs on to the next line.
	continues bool
}

func (s *submission) sift(lines []string) {
	f := &sifter{submission: s, lines: lines}
	if f.onlyQuoted() {
		return
	}
	for i := 0; i < len(lines); i++ {
		if s.line = i + 1; text.Key(lines[i]) != "" && lines[i][0] != '#' || lines[i] == "--" {
			i = f.take(i)
		}
	}
}

// onlyQuoted reports whether the whole text is a quotation that can do no harm, as chat programs make them.
func (f *sifter) onlyQuoted() bool {
	return !slices.ContainsFunc(f.lines, func(line string) bool { return line != "" && line[0] != '>' }) &&
		!slices.ContainsFunc(f.standing[f.seat], func(s Statement) bool { return !s.Carried }) && f.seat != GM
}

// skip passes over the lines from one to another, and returns the last.
func (f *sifter) skip(first, last int, what string) int {
	for last > first && f.lines[last] == "" {
		last--
	}
	message := "this is passed over as " + what
	if last > first {
		message = "this and the next " + text.Count(last-first, "line") + " are passed over as " + what
	}
	f.warn(f.lines[first], strings.Replace(message, "next 1 line", "next line", 1))
	clear(f.lines[first : last+1])
	return last
}

// through returns the last of the lines from one on that pass a test, or the line before.
func (f *sifter) through(first int, pass func(line string) bool) int {
	if n := slices.IndexFunc(f.lines[first:], func(line string) bool { return !pass(line) }); n >= 0 {
		return first + n - 1
	}
	return len(f.lines) - 1
}

func quotedOrBlank(line string) bool { return line == "" || line[0] == '>' }

// take deals with the line at an index and any that belong with it, and returns the last of them.
func (f *sifter) take(i int) int {
	const quotation = "a quotation from an earlier mail"
	line, end := f.lines[i], len(f.lines)-1
	wrapped := strings.HasPrefix(line, "On ") && i < end && attribution.MatchString(f.lines[i+1])
	switch {
	case line[0] == '>':
		f.mail = true
		return f.skip(i, f.through(i, quotedOrBlank), quotation)
	case line == "--":
		if f.begun {
			return f.skip(i, end, "a signature")
		}
		return i
	case f.beginsWithVerb(line):
	case wrapped || attribution.MatchString(line):
		last := i
		if f.mail = true; wrapped {
			last++
		}
		// Without marks on the earlier mail, nothing shows where it ends.
		if marked := f.through(last+1, quotedOrBlank); strings.Join(f.lines[last+1:marked+1], "") != "" {
			end = marked
		}
		return f.skip(i, end, quotation)
	case earlierMail.MatchString(line) || f.beginsHeaders(i):
		if f.begun || f.mail && !f.onlyHeadersBefore(i) {
			return f.skip(i, end, quotation)
		}
		return f.takeHeaders(i)
	}
	f.classify(i)
	return i
}

// beginsHeaders needs more than "To:", which could be a space of a square's.
func (f *sifter) beginsHeaders(i int) bool {
	headers := f.lines[i : f.through(i, mailHeader.MatchString)+1]
	return slices.ContainsFunc(headers, func(line string) bool {
		name := strings.ToLower(mailHeader.FindStringSubmatch(line)[1])
		return name == "subject" || name == "from" && (len(headers) > 1 || !f.begun)
	})
}

// onlyHeadersBefore tells a forwarded mail, which is what is meant, from one that is quoted under a reply.
func (f *sifter) onlyHeadersBefore(i int) bool {
	return strings.Contains(strings.ToLower(f.lines[i]), "forwarded") || !slices.ContainsFunc(f.receipt.Warnings, func(r Remark) bool {
		return !mailHeader.MatchString(r.Text) && !earlierMail.MatchString(r.Text)
	})
}

func (f *sifter) takeHeaders(i int) int {
	last := f.through(i+1, mailHeader.MatchString)
	for k, line := range f.lines[i : last+1] {
		// A reply's subject is about the mail before.
		if m := mailHeader.FindStringSubmatch(line); m != nil && strings.EqualFold(m[1], "subject") && !reply.MatchString(m[2]) {
			if is, err := f.readTitle(f.seat, m[2], true); is && err != nil {
				f.line, f.stray = i+k+1, err
				f.refuse(line, err)
			}
		}
	}
	f.mail, f.line = true, i+1
	return f.skip(i, last, "a mail's header")
}

func (f *sifter) classify(i int) {
	line := postscript.ReplaceAllString(f.lines[i], "")
	bare, continued := text.Unbullet(line), f.continues
	f.continues = strings.HasSuffix(bare, ",") && (continued || keyed.MatchString(bare) && !greeting.MatchString(bare))
	if !continued && !f.beginsWithVerb(bare) && !unitFirst.MatchString(bare) {
		if line = f.takeTitle(i, line); line == "" {
			return
		} else if what := f.chatter(i, text.Unbullet(line)); what != "" {
			f.skip(i, i, what)
			return
		}
	}
	if f.lines[i], f.begun = line, true; f.stray != nil {
		f.refuse(line, errors.New("this is not taken, since "+f.stray.Error()))
		f.lines[i] = ""
	}
}

// takeTitle deals with a title that is a line or begins it, and returns the rest.
func (f *sifter) takeTitle(i int, line string) string {
	head, rest, _ := strings.Cut(line, ":")
	is, err := f.readTitle(f.seat, line, !f.begun && !orderIn(line))
	if is {
		head, rest = line, ""
	} else if is, err = f.readTitle(f.seat, head, !f.begun && !orderIn(head)); !is {
		return line
	}
	switch f.stray, rest = err, strings.TrimSpace(rest); {
	case err != nil:
		f.refuse(head, err)
	case rest != "" && holdWord.MatchString(head): // "Builds: A Par" lends its verb
		return line
	case rest == "":
		f.warn(head, "this is passed over as a title")
	}
	f.lines[i] = ""
	return rest
}

// orderIn reports whether something in a line is written like an order. A dash with spaces round it may be a title's own.
var orderIn = regexp.MustCompile(`\pL(-|–|→|>)\pL|\b[AF] \pL{3}\b`).MatchString

// chatter says what kind of talk a line is, or returns "" if it may be meant as a statement.
func (f *sifter) chatter(i int, line string) (what string) {
	last := f.through(i+1, func(next string) bool { return next == "" }) + 1
	// A name counts as a signature if it stands apart, or in a mail, and nothing more is said after it.
	closes := f.begun && (f.mail || f.lines[i-1] == "") && personsName.MatchString(line) &&
		(last == len(f.lines) || f.lines[last] == "--" || f.lines[last][0] == '>' || attribution.MatchString(f.lines[last]) || farewell.MatchString(f.lines[last]))
	switch {
	case greeting.MatchString(line) && !orderIn(line):
		what = "a greeting"
	case farewell.MatchString(line) && !orderIn(line), f.signed, closes:
		what = "a signature"
	case f.mail && strings.Count(line, " ") > 1 && !keyed.MatchString(line) && !orderWord.MatchString(line), f.mail && !f.begun && personsName.MatchString(line):
		what = "a remark"
	}
	if what == "" || len(f.receipt.Warnings) >= mostRemarks || f.plainlyOrders(line) {
		return ""
	}
	f.mail, f.signed = true, f.signed || f.begun && what == "a signature"
	return what
}

func (s *submission) beginsWithVerb(line string) bool {
	word, _ := cutVerb(text.Unbullet(line))
	special, _, _ := s.findSpecial(line)
	return word == "if" && !strings.HasSuffix(line, "?") && strings.Contains(strings.ToLower(line), " then ") || special != nil && len(strings.Fields(line)) < 7 ||
		slices.ContainsFunc(s.verbs(), func(v Verb) bool { return v.Word == word && v.ForGM == (s.seat == GM) })
}

// plainlyOrders reports whether a line holds an order that is more than a name. "Marc" alone reads as a hold in Marseilles.
func (s *submission) plainlyOrders(line string) bool {
	if _, ok := s.orders(); !ok {
		return false
	}
	var short []string
	for piece, rest := "", line; rest != "" && len(short) < 8; {
		if piece, rest = text.CutOrder(rest); strings.Count(piece, " ") < 8 {
			short = append(short, piece)
		}
	}
	return len(short) > 0 && slices.ContainsFunc(s.reading().Read(notation.Anyone, strings.Join(short, "; ")), func(r notation.Reading) bool {
		bare := r.Order.Action == judge.Hold || s.kind() == Adjustments
		return r.Err == nil && !bare || holdWord.MatchString(r.Text) && (r.Err == nil || len(strings.Fields(r.Text)) < 4 && !strings.HasPrefix(r.Text, "-"))
	})
}
