package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// cutVerb returns a statement's first word in lower case, and the rest.
func cutVerb(statement string) (word, rest string) {
	end := strings.IndexAny(statement+" ", " :")
	return strings.TrimRight(strings.ToLower(statement[:end]), ".!"), strings.TrimLeft(statement[end:], " :")
}

// HasVerb reports whether a word begins some statement of the game's own.
func (t *Turn) HasVerb(word string) bool {
	return slices.ContainsFunc(t.verbs(), func(v Verb) bool { return v.Word == word })
}

func (t *Turn) verbs() []Verb {
	var all []Verb
	for _, r := range t.rules() {
		all = append(all, r.Verbs...)
	}
	return slices.Concat(all, commonVerbs(), editVerbs())
}

func (t *Turn) offers(v Verb, seat string) bool {
	return v.ForGM == (seat == GM) && (v.Offered == nil || v.Offered(t, seat))
}

// verb returns the verb that a statement begins with, if the seat may use it now.
// A condition's verb comes later in the line.
func (s *submission) verb(statement, line string) (*Verb, error) {
	word, words := cutVerb(statement)
	conditional := word == "if"
	if conditional {
		_, branch, _ := strings.Cut(strings.ToLower(line), " then ")
		word, _ = cutVerb(branch)
	}
	var refused *Verb
	var err error
	for _, v := range s.verbs() {
		switch {
		case v.Word != word || conditional && !v.Conditional || v.Match != nil && !v.Match.MatchString(words):
		case s.offers(v, s.seat):
			return &v, nil
		case v.ForGM == (s.seat == GM) && v.Otherwise != "":
			refused, err = &v, errors.New(v.Otherwise)
		case v.ForGM && s.seat != GM && word != "remove" && err == nil:
			refused, err = &v, fmt.Errorf("only the GM may use %q", word)
		case !v.ForGM && s.seat == GM && err == nil:
			refused, err = &v, fmt.Errorf("only a player may use %q", word)
		}
	}
	return refused, err
}

func (s *submission) use(v *Verb, typed, words string) {
	if v.Extent != ToLineEnd {
		words = strings.TrimRight(words, ".! ")
	}
	defer func() {
		for _, warning := range s.warnings {
			s.warn(typed, warning)
		}
		s.warnings = nil
	}()
	if v.Edit != nil {
		s.edit(v, typed, words)
		return
	}
	statements, err := v.Read(s.Turn, s.seat, words)
	if errors.Is(err, ErrUsage) {
		err = fmt.Errorf("write, for example, %q", v.Usage)
	}
	for _, statement := range statements {
		if statement.Kind == "" { // the verb has done all there was to do
			s.receipt.Accepted = append(s.receipt.Accepted, statement.Text)
		} else {
			s.file(typed, statement)
		}
	}
	if err != nil {
		s.refuse(typed, err)
	}
}

// ErrUsage is a verb's error for words that it cannot read. The seat is shown its Usage.
var ErrUsage = errors.New("wrong usage")

func commonVerbs() []Verb {
	forget := func(t *Turn, seat, words string) ([]Statement, error) {
		if !slices.Contains([]string{"", "all", "orders"}, strings.ToLower(words)) {
			return nil, ErrUsage
		}
		delete(t.standing, seat)
		return []Statement{{Text: "clear"}}, nil
	}
	pass := func(_ *Turn, _, words string) ([]Statement, error) {
		if words != "" {
			return nil, ErrUsage
		}
		return []Statement{{Kind: passKind, Text: "pass"}}, nil
	}
	return []Verb{
		{Word: "clear", Usage: "clear", Read: forget},
		{Word: "clear", Usage: "clear", Read: forget, ForGM: true},
		{Word: "pass", Usage: "pass", Read: pass},
		{Word: "pass", Usage: "pass", Read: pass, ForGM: true},
		{
			Word: "draw", Usage: "draw yes", Otherwise: "only survivors vote on a draw",
			Offered: func(t *Turn, seat string) bool { return t.Seat(seat).Role == Player },
			Read: func(_ *Turn, _, words string) ([]Statement, error) {
				if vote := strings.ToLower(words); vote == "yes" || vote == "no" {
					return []Statement{{Kind: drawKind, Text: "draw " + vote}}, nil
				}
				return nil, errors.New(`write "draw yes" or "draw no"`)
			},
		},
	}
}
