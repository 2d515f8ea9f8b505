package game

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
	"github.com/demiurge-judge/demiurge/notation"
)

// Conditional is "if C then X else Y", with its condition read and tested.
type Conditional struct {
	// If is the condition in a form that will always read the same, or "" for none.
	If, Then, Else string
	holds          bool
}

// Branch returns the branch that applies in the state where the condition was read.
func (c Conditional) Branch() string {
	if c.holds {
		return c.Then
	}
	return c.Else
}

func (c Conditional) String() string {
	switch {
	case c.If == "":
		return c.Then
	case c.Else == "":
		return "if " + c.If + " then " + c.Then
	}
	return "if " + c.If + " then " + c.Then + " else " + c.Else
}

var (
	ifFirst  = regexp.MustCompile(`(?i)^if (.+?)(?:,? then |[,:] )(.+?)(?:,? (?:else|otherwise),? (.+))?$`)
	ifSecond = regexp.MustCompile(`(?i)^(.+?),? if (.+?)(?:,? (?:else|otherwise),? (.+))?$`)
)

// ReadConditional reads "if C then X", "X if C", either with "else Y", or a plain X.
func (t *Turn) ReadConditional(seat, typed string) (Conditional, error) {
	typed = strings.TrimRight(typed, ". ")
	c := Conditional{Then: typed, holds: true}
	if utf8.RuneCountInString(typed) > mostCondition {
		return c, fmt.Errorf("a statement with a condition may have at most %d characters", mostCondition)
	} else if m := ifFirst.FindStringSubmatch(typed); m != nil {
		c.If, c.Then, c.Else = m[1], m[2], m[3]
	} else if m := ifSecond.FindStringSubmatch(typed); m != nil {
		c.If, c.Then, c.Else = m[2], m[1], m[3]
	} else if ifWord.MatchString(typed) {
		return c, errors.New(`write a condition as in "if I own Bel then build F Bre"`)
	} else {
		return c, nil
	}
	if ifWord.MatchString(c.Then + " " + c.Else) {
		return c, errors.New("conditions do not nest: give each its own statement")
	}
	reader := conditionReader{Turn: t, seat: seat, names: t.Reader()}
	var err error
	c.If, c.holds, err = reader.read(c.If, 0)
	return c, err
}

type conditionReader struct {
	*Turn
	seat  string
	names *notation.Reader
	// lead is how the last test began, so that "I own Bel and Hol" can borrow it.
	lead string
}

// read returns a condition's plain form, and whether it holds now.
func (c *conditionReader) read(typed string, depth int) (plain string, holds bool, err error) {
	if depth > mostDepth {
		return "", false, fmt.Errorf("the condition is nested more than %d deep", mostDepth)
	}
	typed = strings.TrimSpace(typed)
	for _, joint := range []string{" or ", " and "} {
		parts := splitOutside(typed, joint)
		if len(parts) == 1 {
			continue
		}
		results := make([]bool, len(parts))
		for i := range parts {
			if parts[i], results[i], err = c.read(parts[i], depth+1); err != nil {
				return "", false, err
			}
		}
		if joint == " or " {
			return strings.Join(parts, joint), slices.Contains(results, true), nil
		}
		return strings.Join(parts, joint), !slices.Contains(results, false), nil
	}
	if word, _ := cutVerb(strings.Replace(typed, "(", " (", 1)); word == "not" {
		plain, holds, err = c.read(typed[len(word):], depth+1)
		return "not " + plain, !holds, err
	}
	if strings.HasPrefix(typed, "(") && strings.HasSuffix(typed, ")") {
		plain, holds, err = c.read(typed[1:len(typed)-1], depth+1)
		return "(" + plain + ")", holds, err
	}
	if positive := negation.ReplaceAllString(typed, "$1 "); positive != typed {
		plain, holds, err = c.read(positive, depth+1)
		c.lead = "not " + c.lead
		return "not " + plain, !holds, err
	}
	return c.test(typed, depth)
}

// splitOutside splits at a word, in any case, wherever it is outside brackets.
func splitOutside(s, joint string) []string {
	var parts []string
	depth, start := 0, 0
	for i := range len(s) {
		switch {
		case s[i] == '(':
			depth++
		case s[i] == ')':
			depth--
		case depth == 0 && i >= start && i+len(joint) <= len(s) && strings.EqualFold(s[i:i+len(joint)], joint) && !orMore.MatchString(s[i:]):
			parts, start = append(parts, s[start:i]), i+len(joint)
		}
	}
	return append(parts, s[start:])
}

var (
	orMore    = regexp.MustCompile(`(?i)^ or (more|fewer|less)\b`)
	negation  = regexp.MustCompile(`(?i)(?: do| does| did|( is| am| was))(?: not|n't) `)
	countTest = regexp.MustCompile(`(?i)^(.+?) (?:have|has|own|owns|hold|holds|control|controls) (at least|at most|more than|fewer than|less than|exactly|[<>]=?|=)? ?(\d{1,4}) (?:or (more|fewer|less) )?(?:supply )?(?:cent(?:re|er)s?|scs?)(?: or (more|fewer|less))?$`)
	unitTest  = regexp.MustCompile(`(?i)^(.+?) (?:occupy|occupies|am in|is in|are in|(?:have|has) (?:an?|one) (unit|army|fleet) (?:in|on|at)) (.+)$`)
	ownTest   = regexp.MustCompile(`(?i)^(.+?) (?:own|owns|control|controls|hold|holds|take|takes|get|gets|keep|keeps|have|has) (.+)$`)
	spaceTest = regexp.MustCompile(`(?i)^(?:[af] )?(.+?) (?:is|was) (empty|vacant|occupied|neutral|dislodged)$`)
	orderTest = regexp.MustCompile(`(?i)^(.+?) (?:(succeeds?|succeeded|works?|worked)|fails?|failed|bounces?|bounced)$`)
)

func (c *conditionReader) test(typed string, depth int) (string, bool, error) {
	if m := orderTest.FindStringSubmatch(typed); m != nil {
		return c.testOrder(m[1], m[2] != "")
	}
	if m := spaceTest.FindStringSubmatch(typed); m != nil {
		p, err := c.names.Place(m[1], nil)
		if err != nil {
			return "", false, err
		}
		what := strings.Replace(strings.ToLower(m[2]), "vacant", "empty", 1)
		return c.ID(p) + " is " + what, map[string]bool{
			"empty": c.Occupant(p) == nil, "occupied": c.Occupant(p) != nil,
			"neutral": c.Owners[p] == "", "dislodged": slices.Contains(c.Dislodged, p),
		}[what], nil
	}
	if m := countTest.FindStringSubmatch(typed); m != nil {
		return c.testCount(m[1], strings.ToLower(m[2]+m[4]+m[5]), m[3])
	}
	if m := unitTest.FindStringSubmatch(typed); m != nil {
		what := map[string]string{"": "a unit", "unit": "a unit", "army": "an army", "fleet": "a fleet"}[strings.ToLower(m[2])]
		return c.testSpace(m[1], "have "+what+" in", m[3], func(seat string, p board.Province) bool {
			u := c.Occupant(p)
			return u != nil && u.Seat == seat && (what == "a unit" || (what == "a fleet") == (u.Kind == judge.Fleet))
		})
	}
	if m := ownTest.FindStringSubmatch(typed); m != nil {
		return c.testSpace(m[1], "own", m[2], func(seat string, p board.Province) bool { return c.Owners[p] == seat })
	}
	if _, err := c.names.Place(typed, nil); err == nil && c.lead != "" {
		return c.read(c.lead+typed, depth+1)
	}
	return "", false, fmt.Errorf(`%q is not a condition; write, for example, "I own Bel", "I have at least 5 centres", "Italy has a unit in Tri" or "A Par-Bur succeeds"`, typed)
}

// subject returns the seat that a test is about, and the test's plain beginning.
func (c *conditionReader) subject(who, verb string) (seat, lead string, err error) {
	if strings.EqualFold(who, "I") || strings.EqualFold(who, "we") {
		return c.seat, "I " + verb + " ", nil
	}
	seat, err = c.FindSeat(who)
	return seat, seat + " " + strings.NewReplacer("have", "has", "own", "owns").Replace(verb) + " ", err
}

func (c *conditionReader) testSpace(who, verb, where string, test func(string, board.Province) bool) (string, bool, error) {
	seat, lead, err := c.subject(who, verb)
	if err != nil {
		return "", false, err
	}
	p, err := c.names.Place(where, func(p board.Province) bool { return verb != "own" || c.m.Spaces[p].Center })
	if err != nil {
		return "", false, err
	}
	c.lead = lead
	return lead + c.ID(p), test(seat, p), nil
}

func (c *conditionReader) testCount(who, comparison, number string) (string, bool, error) {
	seat, lead, err := c.subject(who, "have")
	n, _ := strconv.Atoi(number)
	owned := len(c.Centers(seat))
	plain, holds := "exactly", owned == n
	switch comparison {
	case "at least", ">=", "more":
		plain, holds = "at least", owned >= n
	case "at most", "<=", "fewer", "less":
		plain, holds = "at most", owned <= n
	case "more than", ">":
		plain, holds = "more than", owned > n
	case "fewer than", "less than", "<":
		plain, holds = "fewer than", owned < n
	}
	return fmt.Sprintf("%s%s %d centres", lead, plain, n), holds, err
}

// testOrder tests whether an order was given this season and succeeded. Kinds and
// coasts are not compared, as they need not be known when the condition is written.
func (c *conditionReader) testOrder(typed string, wanted bool) (string, bool, error) {
	g := c.Graph()
	o, err := notation.Parse(g, typed)
	if err != nil {
		reader := c.names
		if c.Phase.Kind != Movement {
			reader = c.crowdedReader(c.seat, judge.Movement)
		}
		readings := reader.Read(notation.Anyone, typed)
		if len(readings) != 1 {
			return "", false, fmt.Errorf("%q is not one order", typed)
		} else if readings[0].Err != nil {
			return "", false, readings[0].Err
		}
		o = readings[0].Order
	}
	gist := func(o judge.Order) [4]board.Province {
		return [4]board.Province{board.Province(o.Action), g.Province(o.At), g.Province(o.Target), g.Province(o.To)}
	}
	succeeded := slices.ContainsFunc(c.Succeeded, func(plain string) bool {
		other, err := notation.Parse(g, plain)
		return err == nil && gist(other) == gist(o)
	})
	if wanted {
		return notation.Format(g, o) + " succeeds", succeeded, nil
	}
	return notation.Format(g, o) + " fails", !succeeded, nil
}
