package statement

import (
	"regexp"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/judge"
	"github.com/demiurge-judge/demiurge/notation"
)

// The marks of talk.
var (
	greeting = regexp.MustCompile(`(?i)^(hi|hiya|hello|hey|dear|howdy|greetings|good (morning|afternoon|evening|day)|bonjour|hallo|hola|ciao)\b`)
	farewell = regexp.MustCompile(`(?i)^(((with |all the |very )*(best|kind|kindest|warm|many) )?(regards|wishes|thanks)|(all the )?best|cheers|thank you|thx|yours|sincerely|good luck|take care|bye|sent from)\b`)
	// foreignFarewell is a whole line, since it could else be the start of anything.
	foreignFarewell = regexp.MustCompile(`(?i)^((mit )?(viele|liebe|beste|freundliche)n? )?(grü(ß|ss)en?|gru(ß|ss)|(bien )?cordialement|amicalement|` +
		`(un )?saludos?|(cordiali )?saluti|(met vriendelijke )?groet(en|jes)?|abraços?|pozdrawiam|mvh)[,.!]?$`)
	// sentFromDevice matches a phone's own signature, in any language.
	sentFromDevice = regexp.MustCompile(`^(\p{Lu}\pL* (\pL+ ){0,3})?(iPhone|iPad|Android)\pL*( \pL+){0,2}\.?$`)
	disclaimer     = regexp.MustCompile(`(?i)^(confidentiality notice\b|disclaimer:|(the information in )?this (e-?mail|message|communication)\b.*\b(is|are|may be|may contain|contains) (strictly )?(confidential|privileged|intended (only|solely)))`)
	contactDetails = regexp.MustCompile(`(?i)\w@\w|\bwww\.|https?://|\+\d[\d ()./-]{7}|^(tel|phone|mobile|fax)\b`)
	personsName    = regexp.MustCompile(`^[-–—~]* ?(\pL[\pL\pM.']*(-\p{Lu}\p{Ll}{3,})? ?){1,3}$`)
)

// The marks of a statement.
var (
	unitFirst         = regexp.MustCompile(`(?i)^([af]|army|fleet)[ (]+\pL`)
	orderWord         = regexp.MustCompile(`(?i)\pL ?(-|–|—|→|=?>) ?\pL|\b(army|fleet|holds?|stands?|moves?|supports?|convoys?|builds?|retreats?|disbands?|removes?|waives?|if)\b`)
	spaceAndAction    = regexp.MustCompile(`(?i)^\pL[\pL\d/]*( ?[-–—→>]| ([sch]|to|supports?|convoys?)\b)`)
	verbWithoutTarget = regexp.MustCompile(`(?i)\b(h|holds?|stands?|std|x+|b|builds?|d|disbands?|removes?|waives?)\b|^[-+]`)
	keyAndValue       = regexp.MustCompile(`^[\pL\pN ]{1,40}:.`)
)

// hasOrderIn reports whether something in a line is written like an order. A dash with spaces round it may be a title's own.
var hasOrderIn = regexp.MustCompile(`\pL(-|–|→|>)\pL|\b[AF] \pL{3}\b`).MatchString

// kindOfTalk says what kind of talk a line is, or returns "" if it may be meant as a statement.
func (f *sifter) kindOfTalk(i int, line string) string {
	isProse := strings.Count(line, " ") > 1 && !keyAndValue.MatchString(line) && !orderWord.MatchString(line)
	var what string
	switch {
	case greeting.MatchString(line) && !hasOrderIn(line):
		what = "a greeting"
	case f.signed, f.afterReady && !spaceAndAction.MatchString(line), isFarewell(line) && !hasOrderIn(line), f.isClosingName(i, line):
		what = "a signature"
	case f.isMail && (isProse || !f.begun && personsName.MatchString(line)):
		what = "a remark"
	}
	if what == "" || len(f.receipt.Warnings) >= mostRemarks || f.plainlyOrders(line) {
		return ""
	}
	f.isMail = true
	f.signed = f.signed || f.begun && what == "a signature"
	return what
}

func isFarewell(line string) bool {
	return farewell.MatchString(line) || foreignFarewell.MatchString(line) || sentFromDevice.MatchString(line)
}

// isClosingName reports whether a line is a name after the statements, which stands apart or is in a mail.
func (f *sifter) isClosingName(i int, line string) bool {
	return f.begun && (f.isMail || f.lines[i-1] == "") && f.endsWithName(i, line)
}

// endsWithName reports whether a line is a name, with nothing said after it but how to reach its bearer.
func (f *sifter) endsWithName(i int, line string) bool {
	if !personsName.MatchString(line) {
		return false
	}
	next := f.lastOfRun(i+1, func(line string) bool { return strings.Trim(line, "_") == "" }) + 1
	if next == len(f.lines) {
		return true
	}
	const longestSignature = 6 // lines
	after := f.lines[next]
	under := f.lines[i+1 : min(i+longestSignature, f.lastOfRun(i+1, func(line string) bool { return !quotedOrBlank(line) })+1)]
	return after == signatureMark || after[0] == '>' || isJudges(after) || attribution.MatchString(after) || isFarewell(after) ||
		f.introducesQuotation(next) || f.isMail && slices.ContainsFunc(under, contactDetails.MatchString)
}

func (s *submission) beginsWithVerb(line string) bool {
	word, _ := cutVerb(text.Unbullet(line))
	if word == "if" && !strings.HasSuffix(line, "?") && strings.Contains(strings.ToLower(line), " then ") {
		return true
	}
	if special := s.findSpecial(line); special != nil && len(strings.Fields(line)) <= special.mostWords() {
		return true
	}
	return slices.ContainsFunc(s.language.verbs, func(verb Verb) bool { return verb.Word == word && verb.isFor(s.Sender) })
}

// plainlyOrders reports whether a line holds an order that is more than a name. "Marc" alone reads as a hold in Marseilles.
func (s *submission) plainlyOrders(line string) bool {
	const mostPieces, longestPiece = 8, 8
	if _, takesOrders := s.Takes(); !takesOrders {
		return false
	}
	var pieces []string
	for line != "" && len(pieces) < mostPieces {
		var next string
		next, line = text.CutOrder(line)
		if strings.Count(next, " ") < longestPiece {
			pieces = append(pieces, next)
		}
	}
	if len(pieces) == 0 {
		return false
	}
	return slices.ContainsFunc(s.OpenOrders().Read(notation.Anyone, strings.Join(pieces, "; ")), s.isPlainOrder)
}

func (s *submission) isPlainOrder(r notation.Reading) bool {
	hasVerb := verbWithoutTarget.MatchString(r.Text)
	if r.Err != nil {
		return hasVerb && len(strings.Fields(r.Text)) < 4 && !strings.HasPrefix(r.Text, "-")
	}
	couldBeAName := r.Order.Action == judge.Hold || s.TakesAdjustments()
	return hasVerb || !couldBeAName
}
