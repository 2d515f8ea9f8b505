package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/judge"
	"github.com/demiurge-judge/demiurge/notation"
)

// Power returns the judge's number for a seat. The GM comes after the others.
func (s *State) Power(seat string) judge.Power {
	if i := slices.IndexFunc(s.Seats, func(x Seat) bool { return x.ID == seat }); i >= 0 {
		return judge.Power(i)
	}
	return judge.Power(len(s.Seats))
}

// SeatIDs returns the seats' ids by power, the GM's last.
func (s *State) SeatIDs() []string {
	ids := make([]string, 0, len(s.Seats)+1)
	for _, seat := range s.Seats {
		ids = append(ids, seat.ID)
	}
	return append(ids, GM)
}

func (s *State) powers() []notation.Power {
	var powers []notation.Power
	for _, seat := range s.Seats {
		powers = append(powers, notation.Power{ID: seat.ID, Name: seat.Name, Aliases: seat.Aliases})
	}
	return append(powers, notation.Power{ID: GM, Name: GM})
}

// FindSeat returns the id of the seat, or the GM, that a name means.
func (s *State) FindSeat(name string) (string, error) {
	ids := s.SeatIDs()
	if id := strings.ToUpper(strings.TrimSpace(name)); slices.Contains(ids, id) {
		return id, nil
	}
	if i := notation.FindPower(s.powers(), name); i >= 0 {
		return ids[i], nil
	}
	return "", fmt.Errorf("there is no seat %q: use %s", name, text.Or(ids))
}

func (t *Turn) holdings(seat string) judge.Holdings {
	s := t.Seat(seat)
	if s == nil || s.Role == Neutral {
		return judge.Holdings{Extra: len(t.UnitsOf(seat))} // these units need no centres
	}
	h := judge.Holdings{Centers: t.Centers(seat), Homes: s.Homes}
	// A homeland means nothing to a power whose homes were dealt elsewhere.
	if !slices.ContainsFunc(s.Homes, func(p board.Province) bool { return t.m.Spaces[p].Country != seat }) {
		for p := range t.m.Spaces {
			if t.m.Spaces[p].Country == seat {
				h.Country = append(h.Country, board.Province(p))
			}
		}
	}
	for _, r := range t.rules() {
		if r.Builds != nil {
			r.Builds(t, seat, &h)
		}
	}
	return h
}

// setup describes the state to the judge, for a kind of orders.
func (t *Turn) setup(phase judge.Phase) judge.Setup {
	g := t.Graph()
	s := judge.Setup{Graph: g, Phase: phase}
	for _, u := range t.Units {
		unit := judge.Unit{ID: int32(u.ID), At: u.Location(g), Power: t.Power(u.Seat), Kind: u.Kind, Traits: t.addTraits(&s, u)}
		if u.Dislodged == nil {
			s.Units = append(s.Units, unit)
		} else if phase == judge.Retreats {
			d := judge.Dislodged{Unit: unit, By: u.Dislodged.By, BySea: u.Dislodged.BySea}
			for _, id := range u.Dislodged.To {
				if to, ok := g.Find(id); ok {
					d.Retreats = append(d.Retreats, to)
				}
			}
			s.Dislodged = append(s.Dislodged, d)
		}
	}
	if phase == judge.Movement {
		s.Garrisons = t.garrisons()
	}
	if phase == judge.Adjustments {
		for _, seat := range t.SeatIDs() {
			s.Holdings = append(s.Holdings, t.holdings(seat))
		}
	}
	return s
}

// addTraits adds a unit's traits to a setup, if it has any, and returns their number.
func (t *Turn) addTraits(s *judge.Setup, u Unit) uint16 {
	traits, unusual := t.judged(u)
	if !unusual {
		return 0
	}
	s.Traits = append(s.Traits, traits)
	return uint16(len(s.Traits))
}

func (t *Turn) garrisons() map[board.Province]judge.Strength {
	all := map[board.Province]judge.Strength{}
	for _, r := range t.rules() {
		if r.Garrison == nil {
			continue
		}
		for _, p := range t.Spaces(func(p board.Province) bool { return t.Occupant(p) == nil }) {
			strength := all[p]
			r.Garrison(t, p, &strength)
			all[p] = strength
		}
	}
	return all
}

// checked returns a setup's position. If it has none, the turn fails and an empty board stands in.
func (t *Turn) checked(s judge.Setup) *judge.Position {
	p, err := s.Position()
	if err != nil {
		t.Fail(err)
		p, _ = judge.Setup{Graph: s.Graph, Phase: s.Phase}.Position()
	}
	return p
}

// Position returns the position for the open phase's orders.
func (t *Turn) Position() *judge.Position {
	if t.position != nil {
		return t.position
	}
	phase, _ := t.orders()
	return t.checked(t.setup(phase))
}

// Judge returns a judge for the game's rulebook.
func (t *Turn) Judge() *judge.Judge { return judge.New(t.rulebook()) }

func (t *Turn) readerFor(p *judge.Position) *notation.Reader {
	r := notation.NewReader(p, t.rulebook(), t.powers())
	r.Types = t.unitTypes()
	return r
}

// Reader returns a reader for the open phase's orders, and for names of spaces.
func (t *Turn) Reader() *notation.Reader {
	r := t.readerFor(t.Position())
	for _, u := range t.Units {
		if u.Undeclared {
			r.Undeclared = append(r.Undeclared, u.Space)
		}
	}
	return r
}

// Names returns a reader of the names of spaces. Unlike [Turn.Reader], it consults no rule.
func (t *Turn) Names() *notation.Reader {
	return notation.NewReader(t.checked(judge.Setup{Graph: t.Graph()}), judge.Rules{}, nil)
}

// SiteReader returns a reader of builds that takes some sites to be the seat's, and vacant.
func (t *Turn) SiteReader(seat string, sites []board.Province) *notation.Reader {
	s := judge.Setup{Graph: t.Graph(), Phase: judge.Adjustments, Holdings: make([]judge.Holdings, len(t.Seats)+1)}
	s.Holdings[t.Power(seat)] = judge.Holdings{Centers: sites, Sites: sites, Extra: 1, ArmiesOnly: t.holdings(seat).ArmiesOnly}
	return t.readerFor(t.checked(s))
}

// crowdedReader imagines a unit of the seat's in every space, to read orders that
// are meant for a position not yet known.
func (t *Turn) crowdedReader(seat string, phase judge.Phase) *notation.Reader {
	s := judge.Setup{Graph: t.Graph(), Phase: phase}
	spaces := t.Spaces(func(board.Province) bool { return true })
	for _, p := range spaces {
		u := judge.Unit{At: p.Location(), Power: t.Power(seat)}
		if t.m.Spaces[p].Terrain == board.Sea {
			u.Kind = judge.Fleet
		}
		s.Units = append(s.Units, u)
	}
	r := t.readerFor(t.checked(s))
	r.Undeclared = spaces
	return r
}

// Spaces returns the passable spaces that pass a test, in the map's sequence.
func (t *Turn) Spaces(test func(board.Province) bool) []board.Province {
	var found []board.Province
	for p := range board.Province(len(t.m.Spaces)) {
		if t.m.Spaces[p].Terrain.Passable() && test(p) {
			found = append(found, p)
		}
	}
	return found
}

// SplitNames cuts words into n names of spaces, in the one way that makes them all known.
func (t *Turn) SplitNames(words string, n int) ([]board.Province, error) {
	return splitNames(t.Reader(), strings.FieldsFunc(words, func(r rune) bool { return r == ' ' || r == ',' }), n)
}

func splitNames(r *notation.Reader, words []string, n int) ([]board.Province, error) {
	if len(words) < n || len(words) > 6*n {
		return nil, fmt.Errorf("expected the names of %s", text.Count(n, "space"))
	}
	if n == 1 {
		p, err := r.Place(strings.Join(words, " "), nil)
		return []board.Province{p}, err
	}
	var found []board.Province
	var first error
	for cut := 1; cut <= len(words)-n+1; cut++ {
		p, err := r.Place(strings.Join(words[:cut], " "), nil)
		var rest []board.Province
		if err == nil {
			rest, err = splitNames(r, words[cut:], n-1)
		}
		switch reading := append([]board.Province{p}, rest...); {
		case err != nil && first == nil:
			first = err
		case err == nil && found != nil && !slices.Equal(found, reading):
			return nil, fmt.Errorf("%q can be read in two ways: use the spaces' ids", strings.Join(words, " "))
		case err == nil:
			found = reading
		}
	}
	if found == nil {
		return nil, first
	}
	return found, nil
}
