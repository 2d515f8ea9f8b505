package board

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/text"
)

// entry is one line of a map file: the words before its colon, and the rest.
type entry struct {
	line int
	head []string
	body string
}

func (e entry) list() []string {
	var items []string
	for item := range strings.SplitSeq(e.body, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func words(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return r == ' ' || r == ',' })
}

// Parse reads a map file. Its format is described in docs/maps.md.
func Parse(source string) (*Map, error) {
	var outlines []Outline
	var details []entry
	lines := map[string]int{}
	for i, line := range text.Lines(source) {
		if line, _, _ = strings.Cut(line, "#"); strings.TrimSpace(line) == "" {
			continue
		}
		head, body, ok := strings.Cut(line, ":")
		e := entry{i + 1, strings.Fields(strings.ToUpper(strings.ReplaceAll(head, " *", "*"))), body}
		if !ok || len(e.head) < 2 && !slices.Equal(e.head, []string{"POLES"}) {
			return nil, fmt.Errorf("line %d: expected a space such as \"PAR land* : PIC BUR GAS BRE\"", e.line)
		}
		if _, ok := keywords[e.head[0]]; ok {
			details = append(details, e)
			continue
		}
		o, err := e.outline()
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", e.line, err)
		}
		outlines, lines[o.Space.ID] = append(outlines, o), e.line
	}
	if len(outlines) == 0 {
		return nil, errors.New("the map has no spaces")
	}
	m, err := New(outlines)
	if ring, ok := errors.AsType[*RingError](err); ok {
		return nil, fmt.Errorf("line %d: %w", lines[ring.Space], err)
	} else if err != nil {
		return nil, err
	}
	p := parser{m: m, junctions: map[[3]Province][2]int{}}
	for _, e := range details {
		if err := keywords[e.head[0]](&p, e); err != nil {
			return nil, fmt.Errorf("line %d: %w", e.line, err)
		}
	}
	p.survey()
	return m, nil
}

func (e entry) outline() (Outline, error) {
	s := Space{ID: e.head[0], Outside: e.head[0] == "RIM"}
	if len(e.head) > 2 || strings.ContainsFunc(s.ID, func(r rune) bool { return !text.InWord(r) }) {
		return Outline{}, errors.New("before the colon, write an id of letters and digits and then a terrain")
	}
	var kind string
	if kind, s.Center = strings.CutSuffix(e.head[1], "*"); kind == "NAV" {
		s.Navigable = true
	} else if err := s.Terrain.UnmarshalText([]byte(kind)); err != nil {
		return Outline{}, err
	}
	if s.Outside && s.Terrain != Wall || s.Center && !s.Terrain.Passable() {
		return Outline{}, fmt.Errorf("%s cannot be %s", s.ID, strings.ToLower(e.head[1]))
	}
	o := Outline{Space: s}
	for ring := range strings.SplitSeq(e.body, "|") {
		if len(words(ring)) == 0 {
			return Outline{}, fmt.Errorf("%s has a ring with no neighbours", s.ID)
		}
		o.Rings = append(o.Rings, words(ring))
	}
	return o, nil
}

type parser struct {
	m         *Map
	junctions map[[3]Province][2]int // by the three spaces, clockwise from any of them
	graph     *Graph
}

var keywords = map[string]func(*parser, entry) error{
	"NAME": (*parser).name, "COAST": (*parser).coast, "JUNCTION": (*parser).junction,
	"POLES": (*parser).poles, "POWER": (*parser).power, "UNITS": (*parser).units, "COUNTRY": (*parser).country,
}

func (p *parser) spaces(ids ...string) ([]Province, error) {
	found := make([]Province, len(ids))
	for i, id := range ids {
		if found[i] = p.m.Find(id); found[i] == Nowhere {
			return nil, fmt.Errorf("there is no space %s", id)
		}
	}
	return found, nil
}

func (p *parser) name(e entry) error {
	at, err := p.spaces(e.head[1])
	if err != nil {
		return err
	}
	names := e.list()
	if len(names) == 0 {
		return fmt.Errorf("the name of %s is missing", e.head[1])
	}
	p.m.Spaces[at[0]].Name, p.m.Spaces[at[0]].Aliases = names[0], names[1:]
	return nil
}

func (p *parser) coast(e entry) error {
	id, name, _ := strings.Cut(e.head[1], "/")
	at, err := p.spaces(id, strings.TrimSpace(e.body))
	if err != nil {
		return err
	}
	shared := p.m.Between(at[0], at[1])
	if len(shared) != 1 || text.Key(name) == "" {
		return errors.New("write \"coast STP/SC: BOT\", with a sea that the space borders once")
	}
	s := &p.m.Spaces[at[0]]
	if s.CoastNames == nil {
		s.CoastNames = map[BorderID]string{}
	}
	s.CoastNames[shared[0]], p.graph = strings.ToUpper(text.Key(name)), nil
	return nil
}

func (p *parser) junction(e entry) error {
	at, err := p.spaces(e.head[1:]...)
	if err != nil {
		return err
	}
	numbers := words(e.body)
	if len(at) != 3 || len(numbers) != 2 {
		return errors.New("write \"junction A B C: EAST NORTH\"")
	}
	var point [2]int
	for i, number := range numbers {
		if point[i], err = strconv.Atoi(number); err != nil {
			return fmt.Errorf("%q is not a whole number", number)
		}
	}
	for i := range at {
		p.junctions[[3]Province{at[i], at[(i+1)%3], at[(i+2)%3]}] = point
	}
	return nil
}

// survey measures each border whose two junctions have been placed.
func (p *parser) survey() {
	for i := range p.m.Spaces {
		a := Province(i)
		for _, ring := range p.m.Spaces[a].Rings {
			across := func(j int) Province { return p.m.Borders[ring[(j+len(ring))%len(ring)]].Across(a) }
			for j, b := range ring {
				start, ok1 := p.junctions[[3]Province{a, across(j - 1), across(j)}]
				end, ok2 := p.junctions[[3]Province{a, across(j), across(j + 1)}]
				if border := &p.m.Borders[b]; ok1 && ok2 && border.A == a {
					border.East, border.North = end[0]-start[0], end[1]-start[1]
				}
			}
		}
	}
}

func (p *parser) poles(e entry) (err error) {
	if p.m.Poles, err = p.spaces(words(e.body)...); err == nil && len(p.m.Poles) != 2 {
		return errors.New("write \"poles: NORTH SOUTH\"")
	}
	return err
}

func (p *parser) start(e entry) *Start {
	id := strings.Join(e.head[1:], "-")
	i := slices.IndexFunc(p.m.Starts, func(s Start) bool { return s.ID == id })
	if i < 0 {
		i, p.m.Starts = len(p.m.Starts), append(p.m.Starts, Start{ID: id, Name: text.Title(id)})
	}
	return &p.m.Starts[i]
}

func (p *parser) power(e entry) error {
	names := e.list()
	if len(names) == 0 {
		return fmt.Errorf("the name of %s is missing", e.head[1])
	}
	s := p.start(e)
	s.Name, s.Aliases = names[0], names[1:]
	return nil
}

func (p *parser) units(e entry) error {
	if p.graph == nil {
		p.graph = p.m.Graph()
	}
	s := p.start(e)
	for _, unit := range e.list() {
		unit = strings.ToUpper(unit)
		kind, id, _ := strings.Cut(unit, " ")
		moves := map[string]*Moves{"A": p.graph.Army(), "F": p.graph.Fleet()}[kind]
		at, ok := p.graph.Find(id)
		if !ok || moves == nil {
			return fmt.Errorf("%q is not A or F and a space of this map", unit)
		}
		if !moves.Stands(at) {
			return fmt.Errorf("%s cannot stand there; a fleet needs a coast, named if there are two", unit)
		}
		s.Units = append(s.Units, unit)
	}
	return nil
}

func (p *parser) country(e entry) error {
	at, err := p.spaces(words(e.body)...)
	for _, province := range at {
		p.m.Spaces[province].Country = p.start(e).ID
	}
	return err
}
