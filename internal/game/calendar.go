package game

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/demiurge-judge/demiurge/judge"
)

// The letters of the seasons.
const (
	Spring = 'S'
	Summer = 'U' // only if a rule adds it
	Autumn = 'F'
	Winter = 'W'
)

// The letters that end the standard phases' names.
const (
	Movement    = 'M'
	Retreats    = 'R'
	Adjustments = 'A'
)

var seasons = map[byte]string{Spring: "Spring", Summer: "Summer", Autumn: "Autumn", Winter: "Winter"}

// Phase names a place in the calendar, such as S1901M.
type Phase struct {
	Season byte
	Year   int
	Kind   byte
}

func (p Phase) String() string {
	return strings.TrimRight(fmt.Sprintf("%c%d%c", p.Season, p.Year, p.Kind), "\x00")
}

// SeasonName returns the phase's season as "Spring 1901".
func (p Phase) SeasonName() string { return seasons[p.Season] + " " + strconv.Itoa(p.Year) }

// MarshalText writes the phase's name.
func (p Phase) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

var phaseName = regexp.MustCompile(`^([A-Z])(\d{1,6})([A-Z])$`)

// UnmarshalText reads a phase's name in any case.
func (p *Phase) UnmarshalText(name []byte) error {
	parts := phaseName.FindStringSubmatch(strings.ToUpper(strings.TrimSpace(string(name))))
	if parts == nil {
		return fmt.Errorf("%q is not the name of a phase, such as S1901M", name)
	}
	year, _ := strconv.Atoi(parts[2])
	*p = Phase{parts[1][0], year, parts[3][0]}
	return nil
}

// kind returns the open phase's kind, or the standard one whose orders it takes.
func (t *Turn) kind() byte { return cmp.Or(t.step().Like, t.Phase.Kind) }

// orders returns the kind of orders that the open phase takes, if it takes any.
func (t *Turn) orders() (judge.Phase, bool) {
	i := strings.IndexByte("MRA", t.kind())
	return judge.Phase(max(0, i)), i >= 0
}

// Step is one thing that happens in a year.
type Step struct {
	Season byte
	// Kind ends the phase's name. A step without one is no phase: it runs when reached.
	Kind  byte
	Title string
	// Like is the standard kind of phase whose orders a rule's own phase takes.
	Like byte
	// Opens says whether there is anything to do. Nil means always.
	Opens func(*Turn) bool
	// Owes says what a seat has still to send, or "".
	Owes func(t *Turn, seat string) string
	// A Minor phase closes by itself when nobody owes anything, and a Postal one
	// always does in a two-season year.
	Minor, Postal bool
	Run           func(*Turn)
}

// SeasonSteps returns the moves, the retreats and the end of a season.
func SeasonSteps(season byte) []Step {
	return []Step{
		{Season: season, Kind: Movement, Title: "moves", Owes: (*Turn).owedOrders, Run: (*Turn).resolveMovement},
		{
			Season: season, Kind: Retreats, Title: "retreats", Minor: true, Postal: true,
			Opens: (*Turn).anyDislodged, Owes: (*Turn).owedOrders, Run: (*Turn).resolveRetreats,
		},
		{Season: season, Run: (*Turn).endSeason},
	}
}

func standardYear() []Step {
	steps := append(SeasonSteps(Spring), SeasonSteps(Autumn)...)
	return append(steps, Step{
		Season: Winter, Kind: Adjustments, Title: "adjustments", Minor: true, Postal: true,
		Opens: (*Turn).anyDue, Owes: (*Turn).OwedAdjustments, Run: (*Turn).resolveAdjustments,
	})
}

func (t *Turn) year(year int) []Step {
	var steps []Step
	if year >= t.FirstYear() {
		steps = standardYear()
	}
	for _, r := range t.rules() {
		if r.Calendar != nil {
			steps = r.Calendar(t, year, steps)
		}
	}
	rank := func(s Step) int { return strings.IndexByte("SUFW", s.Season) }
	slices.SortStableFunc(steps, func(a, b Step) int { return cmp.Compare(rank(a), rank(b)) })
	return steps
}

// locate returns the steps of the present year, and the index of the open phase or -1.
func (t *Turn) locate() ([]Step, int) {
	steps := t.year(t.Phase.Year)
	return steps, slices.IndexFunc(steps, func(s Step) bool { return s.Season == t.Phase.Season && s.Kind == t.Phase.Kind })
}

func (t *Turn) step() Step {
	if steps, i := t.locate(); i >= 0 {
		return steps[i]
	}
	return Step{Run: func(t *Turn) { t.Fail(fmt.Errorf("this game has no phase %s", t.Phase)) }}
}

// advance runs the steps after the one at index from, up to the next phase that opens.
func (t *Turn) advance(steps []Step, from int) {
	for i := from + 1; t.err == nil; i++ {
		for ; i == len(steps); i = 0 {
			t.Phase.Year++
			steps = t.year(t.Phase.Year)
		}
		step := steps[i]
		t.Phase.Season, t.Phase.Kind = step.Season, step.Kind
		switch {
		case step.Opens != nil && !step.Opens(t):
		case step.Kind != 0:
			return
		case t.Status == Playing:
			step.Run(t)
		}
	}
}
