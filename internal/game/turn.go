package game

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
)

// Event is one thing that happened. Reports are written from events alone.
type Event struct {
	Kind string `json:"kind"`
	// Topic heads the event's part of the report.
	Topic string `json:"topic,omitempty"`
	// Text tells the event as a sentence. For an order it is the reason for failing.
	Text string `json:"text,omitempty"`
	Seat string `json:"seat,omitempty"`
	// For, if set, is the only seat besides the GM that may see the event.
	For    string           `json:"for,omitempty"`
	Spaces []board.Province `json:"spaces,omitempty"`
	// Unit is the one that the event tells of, and Hidden those who could not see it. "" is the public.
	Unit   int      `json:"unit,omitempty"`
	Hidden []string `json:"hidden,omitempty"`

	Order string `json:"order,omitempty"`
	// Plain is the order that the judge saw, if that differs.
	Plain   string `json:"plain,omitempty"`
	Verdict string `json:"verdict,omitempty"`
	// Automatic marks an order that the seat did not give.
	Automatic bool   `json:"automatic,omitempty"`
	Tally     *Tally `json:"tally,omitempty"`
}

// Tally is one seat's row of the centre chart.
type Tally struct {
	Centers []string `json:"centers"`
	Gained  []string `json:"gained,omitempty"`
	Lost    []string `json:"lost,omitempty"`
	Units   int      `json:"units"`
	Due     int      `json:"due,omitempty"`
}

// The kinds of event that readers of a view act on. Effects and rules have others.
const (
	OrderEvent     = "order"
	TallyEvent     = "tally"
	DislodgedEvent = "dislodged"
	// DealEvent tells of the opening deal, so it is dropped when a position is given.
	DealEvent = "deal"
)

// Turn is a private copy of the game's state, on which rules and statements work.
// Nothing done to it counts unless the whole turn succeeds.
type Turn struct {
	*State
	game     *Game
	standing map[string][]Statement

	m      *board.Map
	ownMap bool // m is a copy, and has been edited
	graph  *board.Graph

	inForce []Rule
	// leaps holds where special orders send units, by id.
	leaps    map[int]board.Province
	warnings []string
	// position is kept by a turn that only reads.
	position *judge.Position

	events []Event
	topic  string
	quiet  bool
	err    error
}

func (g *Game) turn(r *record) *Turn {
	t := &Turn{game: g, State: r.state().clone(), standing: map[string][]Statement{}, m: g.maps[r.state().MapVersion].value}
	for seat, statements := range r.Standing {
		t.standing[seat] = slices.Clone(statements)
	}
	return t
}

// rules returns the game's rules, and then those that they bring into force.
func (t *Turn) rules() []Rule {
	if t.inForce == nil {
		t.inForce = slices.Clip(t.game.rules)
		for _, r := range t.game.rules {
			if r.Expand != nil {
				t.inForce = append(t.inForce, r.Expand(t)...)
			}
		}
	}
	return t.inForce
}

// Rebind has the rules expanded again, after what they bring into force has changed.
func (t *Turn) Rebind() { t.inForce, t.position = nil, nil }

func (t *Turn) rulebook() judge.Rules {
	book := t.game.edition
	for _, r := range t.rules() {
		if r.Rulebook != nil {
			r.Rulebook(&book)
		}
	}
	return book
}

// Scratch returns a copy of the turn to try things on.
func (t *Turn) Scratch() *Turn {
	return &Turn{game: t.game, State: t.clone(), standing: map[string][]Statement{}, m: t.m, graph: t.Graph()}
}

// Err returns why the turn has failed, or nil.
func (t *Turn) Err() error { return t.err }

// Warn adds a warning to the receipt for the statement being read.
func (t *Turn) Warn(format string, args ...any) {
	t.warnings = append(t.warnings, fmt.Sprintf(format, args...))
}

// Map returns the map, to read. Effects change it.
func (t *Turn) Map() *board.Map { return t.m }

// Graph returns the coasts and moves of the map as it is now.
func (t *Turn) Graph() *board.Graph {
	if t.graph == nil && !t.ownMap {
		if t.game.graphs[t.m] == nil {
			t.game.graphs[t.m] = t.m.Graph()
		}
		t.graph = t.game.graphs[t.m]
	} else if t.graph == nil {
		t.graph = t.m.Graph()
	}
	return t.graph
}

// ID returns a space's id.
func (t *Turn) ID(p board.Province) string { return t.m.Spaces[p].ID }

// Setting returns the value of an [Option].
func (t *Turn) Setting(key string) int { return t.game.setting(key) }

// Uses reports whether the game has a rule.
func (t *Turn) Uses(rule string) bool {
	return slices.ContainsFunc(t.rules(), func(r Rule) bool { return r.Name == rule })
}

// FirstYear returns the year of the first moves.
func (t *Turn) FirstYear() int { return t.game.firstYear() }

// Standing returns a seat's statements of one kind.
func (t *Turn) Standing(seat, kind string) []Statement {
	return slices.DeleteFunc(slices.Clone(t.standing[seat]), func(s Statement) bool { return s.Kind != kind })
}

// HasSent reports whether a seat has anything on file.
func (t *Turn) HasSent(seat string) bool { return len(t.standing[seat]) > 0 }

// Fail abandons the turn if err is not nil, which leaves the game as it was.
func (t *Turn) Fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

// Topic sets the heading of the events that follow.
func (t *Turn) Topic(heading string) { t.topic = heading }

// Emit adds an event to the phase's report.
func (t *Turn) Emit(e Event) {
	if !t.quiet {
		e.Topic = t.topic
		t.events = append(t.events, e)
	}
}

// Say adds a public sentence to the report.
func (t *Turn) Say(kind, format string, args ...any) {
	t.Emit(Event{Kind: kind, Text: fmt.Sprintf(format, args...)})
}

// Quietly runs effects without their events, for a rule that sums them up itself.
func (t *Turn) Quietly(effects func()) {
	was := t.quiet
	t.quiet = true
	effects()
	t.quiet = was
}

// Together reports all that some effects do as one event, which begins with a lead.
func (t *Turn) Together(kind, lead string, effects func()) {
	start := len(t.events)
	if effects(); len(t.events) == start {
		return
	}
	whole := Event{Kind: kind}
	var sentences []string
	for _, e := range t.events[start:] {
		sentences, whole.Spaces = append(sentences, e.Text), append(whole.Spaces, e.Spaces...)
	}
	whole.Text, whole.Spaces, t.events = lead+strings.Join(sentences, " "), slices.Compact(whole.Spaces), t.events[:start]
	t.Emit(whole)
}

// Recall reads a rule's memory into v, which is left alone if there is none yet.
func (t *Turn) Recall(rule string, v any) {
	if data, ok := t.Memory[rule]; ok {
		t.Fail(json.Unmarshal(data, v))
	}
}

// peeked is a rule's memory, as last decoded.
type peeked struct {
	data  json.RawMessage
	value any
}

// Peek is [Turn.Recall] for questions asked often. Its result is shared, and must not be changed.
func Peek[T any](t *Turn, rule string) T {
	known := t.game.peeked[rule]
	value, ok := known.value.(T)
	if ok && bytes.Equal(known.data, t.Memory[rule]) {
		return value
	}
	var fresh T
	if t.Recall(rule, &fresh); t.err == nil {
		if t.game.peeked == nil {
			t.game.peeked = map[string]peeked{}
		}
		t.game.peeked[rule] = peeked{t.Memory[rule], fresh}
	}
	return fresh
}

// Remember stores v as a rule's memory. No view shows it.
func (t *Turn) Remember(rule string, v any) {
	data, err := json.Marshal(v)
	if t.Fail(err); t.Memory == nil {
		t.Memory = map[string]json.RawMessage{}
	}
	t.Memory[rule] = data
}
