package game

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/judge"
)

// Rule is one departure from the standard game. Every hook may be nil. A rule holds
// no state itself: it keeps that with [Turn.Remember], and changes the game only
// through a [Turn]'s effects.
type Rule struct {
	Name string
	// Edition is the rulebook that the rule was written for, if it names one.
	Edition string
	// FirstYear is the year of the first moves, if that is not 1901.
	FirstYear int
	// A Scripted rule can bring scripts into force.
	Scripted  bool
	Options   []Option
	Verbs     []Verb
	Specials  []Special
	UnitTypes []UnitType

	// Expand returns further rules that are in force just now. See [Turn.Rebind].
	Expand func(*Turn) []Rule
	// Rulebook changes the options of the edition.
	Rulebook func(*judge.Rules)

	// Deal sets out the seats and the opening position. Only one rule may deal.
	Deal func(*Turn)
	// A rule with its OwnMap deals on no other. If the players make it, the rule MakesMap,
	// and calls [Turn.Begin] itself once they have.
	OwnMap, MakesMap bool
	// Begin runs once the position is dealt, and Start once any given position has replaced it.
	Begin, Start func(*Turn)
	// Calendar changes a year's steps. The year before the first starts with none.
	Calendar func(t *Turn, year int, steps []Step) []Step
	// Document may claim a whole submission, such as a player's map, by returning true.
	Document func(t *Turn, seat, text string) (Document, bool)
	// Builds changes where and what a seat may build.
	Builds func(t *Turn, seat string, h *judge.Holdings)
	// Traits changes a unit's strengths and moves. Only at a resolution are others' orders on file.
	Traits func(t *Turn, u Unit, traits *Traits)
	// Garrison changes the strength with which an empty space defends itself.
	Garrison func(t *Turn, p board.Province, strength *judge.Strength)
	// Captures changes whether a unit takes the centre that it ends a season on.
	Captures func(t *Turn, u Unit, captures *bool)
	// Winner changes who, if anyone, has won after an Autumn.
	Winner func(t *Turn, winner *string)
	// Sees may hide another's unit from a seat, or with "" from the public.
	Sees func(t *Turn, seat string, u Unit) bool
	// Vet may refuse a legal order, given those that the seat has on file.
	Vet func(t *Turn, seat string, listed []judge.Order, o judge.Order) error
	// Owes says what a seat has still to send for the rule, or "".
	Owes func(t *Turn, seat string) string
	// Resolved runs once the judge's result is on the board.
	Resolved func(*Turn, Resolution)
	// SeasonEnd runs after a season's events, before victory is checked. It is told who has just gone out.
	SeasonEnd func(t *Turn, eliminated []string)
	// Pause may hold a phase open for the GM alone, once the players' statements are in.
	Pause func(*Turn) *Stage
	// Closing runs as any phase closes, before it is resolved.
	Closing func(*Turn)
	// Seasonal things happen after each season's retreats, and Autumn's captures.
	Seasonal []Happening
	// Sustains keeps a seat in the game although it owns no centre.
	Sustains func(t *Turn, seat string) bool
	// AfterSplit lets the rule's memory follow a space into its new half.
	AfterSplit func(t *Turn, whole, half board.Province)
	// AfterEdit runs after each of the GM's edits.
	AfterEdit func(*Turn)
	// Fits reports whether the rule's memory, as read from a file, goes with the position.
	Fits func(*Turn) bool
	// Share trims the rule's memory to what a seat may know, for that seat's fork.
	// Without it, the fork gets none.
	Share func(t *Turn, seat string)
	// Describe adds what the rule wants a seat to know to its view.
	Describe func(*Turn, *View)
}

// Resolution is a phase's orders, and the position in which they were given.
type Resolution struct {
	Before   *judge.Position
	Orders   []judge.Order
	Outcomes []judge.Outcome
}

// Document is a submission that a rule has read whole. It is filed if it has no errors.
type Document struct {
	Statement        Statement
	Errors, Warnings []Remark
}

// ShareAll is the Share of a rule whose memory is public.
func ShareAll(*Turn, string) {}

// Happening is something that a rule does at the end of each season. Those of all rules
// run by rank. The map settles at [Settling], so ranks from there on see its true moves.
type Happening struct {
	Rank int
	Run  func(*Turn)
}

// Settling is the rank at which stranded units go.
const Settling = 100

// Stage is a pause in a phase. The phase takes its Kind, and only the GM may submit.
type Stage struct {
	Kind  byte   `json:"kind"`
	Title string `json:"title"`
	// Owed is what the GM is waited for, until an order of its own is on file.
	Owed string `json:"owed"`
}

// Catalog returns the rules of a game's variants.
type Catalog func(Setup) ([]Rule, error)

// Option is a whole-number setting. One from 0 to 1 is also written false or true.
type Option struct {
	Key     string `json:"key"`
	Help    string `json:"help"`
	Default int    `json:"default"`
	Min     int    `json:"min"`
	Max     int    `json:"max"`
}

var commonOptions = []Option{
	{"seasons", "2 plays the postal year, in which only retreats and builds sent ahead count", 3, 2, 3},
	{"last-year", "the game is drawn after this year's Autumn; 0 for no limit", 0, 0, 9999},
	{"win", "the centres needed to win; 0 for the variant's own number", 0, 0, 9999},
	{"gm", "false plays with nobody as GM, so that every choice of the GM's takes its default", 1, 0, 1},
}

func readSetting(value string) (int, error) {
	if n, ok := map[string]int{"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}[strings.ToLower(value)]; ok {
		return n, nil
	}
	return strconv.Atoi(value)
}

// OptionsOf returns the settings of a list of rules. A later rule can change an earlier one's default.
func OptionsOf(rules []Rule) []Option {
	all := slices.Clone(commonOptions)
	for _, r := range rules {
		for _, o := range r.Options {
			all = append(slices.DeleteFunc(all, func(old Option) bool { return old.Key == o.Key }), o)
		}
	}
	return all
}

func (g *Game) checkSettings() error {
	options := OptionsOf(g.rules)
	for _, key := range sortedKeys(g.setup.Settings) {
		i := slices.IndexFunc(options, func(o Option) bool { return o.Key == key })
		if i < 0 {
			var keys []string
			for _, o := range options {
				keys = append(keys, o.Key)
			}
			return fmt.Errorf("this game has no setting %q: it has %s", key, text.And(keys))
		}
		if n, err := readSetting(g.setup.Settings[key]); err != nil || n < options[i].Min || n > options[i].Max {
			return fmt.Errorf("%s must be a number from %d to %d, not %q", key, options[i].Min, options[i].Max, g.setup.Settings[key])
		}
	}
	if last := g.setting("last-year"); last != 0 && last < g.firstYear() {
		return fmt.Errorf("last-year is %d, but the game begins in %d", last, g.firstYear())
	}
	return nil
}

func (g *Game) setting(key string) int {
	if n, err := readSetting(g.setup.Settings[key]); err == nil {
		return n
	}
	for _, o := range OptionsOf(g.rules) {
		if o.Key == key {
			return o.Default
		}
	}
	return 0
}

func (g *Game) firstYear() int {
	year := 1901
	for _, r := range g.rules {
		year = max(year, r.FirstYear)
	}
	return year
}

// dealer returns the rule that deals the opening position, or nil.
func (g *Game) dealer() (*Rule, error) {
	var dealer *Rule
	for i, r := range g.rules {
		if r.Deal != nil && dealer != nil {
			return nil, fmt.Errorf("%s and %s both deal the opening position, so they cannot be played together", dealer.Name, r.Name)
		} else if r.Deal != nil {
			dealer = &g.rules[i]
		}
	}
	return dealer, nil
}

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
