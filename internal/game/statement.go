package game

import (
	"regexp"
	"strings"
)

// Verb is a kind of statement, known by its first word.
type Verb struct {
	Word string
	// Usage is an example, shown with a seat's options.
	Usage string
	// ForGM verbs are the game master's alone, and the others the players' alone.
	ForGM  bool
	Extent Extent
	// Offered says whether a seat can use the verb now. Nil means always. Where it is
	// false, Otherwise is the error; without one, the words are read as something else.
	Offered   func(t *Turn, seat string) bool
	Otherwise string
	// Match, if set, picks between verbs with the same word, by what follows it.
	Match *regexp.Regexp
	// A Conditional verb also gets the whole of "if ... then VERB ...".
	Conditional bool
	// A Bare verb also gets whatever would be an order, from a seat that it is offered to.
	Bare bool
	// Read turns the words after the verb into statements to keep on file.
	Read func(t *Turn, seat, words string) ([]Statement, error)
	// Edit is set instead of Read for a verb that changes the game at once. It returns
	// the edit in a form that will always read the same.
	Edit func(t *Turn, words string) (string, error)
}

// Extent says where in a line a statement ends.
type Extent uint8

// The extents.
const (
	ToSeparator Extent = iota
	ToComma
	ToSemicolon
	ToLineEnd
)

// Statement is something a seat has on file.
type Statement struct {
	Kind string `json:"kind"`
	// A statement replaces any earlier one of the same Kind and Key.
	Key  string `json:"key,omitempty"`
	Text string `json:"text"`
	// Data is what a rule needs besides the words. For an order, it is the plain
	// form that the judge sees, if the words differ.
	Data  string     `json:"data,omitempty"`
	Said  *Utterance `json:"said,omitempty"`
	Lasts Span       `json:"lasts,omitempty"`
	// Carried marks a statement that was sent in an earlier phase.
	Carried bool `json:"carried,omitempty"`
	// Warning goes on the receipt, and is not kept.
	Warning string `json:"-"`
}

// IsOrder reports whether the statement is an order for the open phase.
func (s Statement) IsOrder() bool { return s.Kind == orderKind }

// Words returns the statement's words after its verb.
func (s Statement) Words() []string { return strings.Fields(s.Text)[1:] }

// After returns what follows the statement's verb and some more of its words.
func (s Statement) After(words int) string {
	all := s.Words()
	return strings.Join(all[min(words, len(all)):], " ")
}

// Span is how long a statement stays on file.
type Span uint8

// The spans.
const (
	ThisPhase Span = iota
	ThisSeason
	ThisYear
)
