package game

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
)

// validate guards against a file whose parts do not fit each other. Checksums catch
// accidents, but anyone who imports a file can make those up.
func (g *Game) validate(r *record) error {
	for _, s := range []*State{r.Opening, r.state()} {
		if s == nil || s.MapVersion < 0 || s.MapVersion >= len(g.maps) {
			return errors.New("its state or its map is missing")
		}
		m, err := g.loadMap(g.maps[s.MapVersion])
		if err != nil {
			return err
		} else if err := s.validate(m); err != nil {
			return err
		}
		t := &Turn{game: g, State: s, m: m}
		for _, rule := range g.rules {
			if rule.Fits != nil && (!rule.Fits(t) || t.err != nil) {
				return fmt.Errorf("what the rule %s remembers does not fit the position", rule.Name)
			}
		}
	}
	s, m := r.state(), g.maps[r.state().MapVersion].value
	for seat, statements := range r.Standing {
		if !s.Knows(seat) || slices.ContainsFunc(statements, func(st Statement) bool { return !st.fits(s, m) }) {
			return fmt.Errorf("what %q has on file does not fit the position", seat)
		}
	}
	for _, e := range r.Events {
		// An event may name a space that only the next map has, so only those that are drawn on this one are checked.
		drawn := e.Kind == OrderEvent || e.Kind == DislodgedEvent
		if drawn && !OnMap(m, e.Spaces...) || e.Kind == DislodgedEvent && len(e.Spaces) == 0 || e.Kind == TallyEvent && e.Tally == nil {
			return errors.New("an event does not fit the position")
		}
	}
	if r.EditEvents < 0 || r.Opening.MapVersion > s.MapVersion {
		return errors.New("its edits are out of sequence")
	}
	return nil
}

// OnMap reports whether a map has some spaces.
func OnMap(m *board.Map, spaces ...board.Province) bool {
	return !slices.ContainsFunc(spaces, func(p board.Province) bool { return p < 0 || int(p) >= len(m.Spaces) })
}

// Knows reports whether there is a seat with an id, the GM's included.
func (s *State) Knows(seat string) bool { return seat == GM || s.Seat(seat) != nil }

// Fits reports whether a unit could belong to a state on a map.
func (u Unit) Fits(s *State, m *board.Map) bool {
	retreat := u.Dislodged == nil || OnMap(m, u.Dislodged.Barred...) && (u.Dislodged.By == board.Nowhere || OnMap(m, u.Dislodged.By))
	return retreat && s.Knows(u.Seat) && u.Kind <= judge.Fleet && OnMap(m, u.Space) && !m.Spaces[u.Space].Outside && u.ID > 0 && u.ID <= s.LastUnit
}

func (st Statement) fits(s *State, m *board.Map) bool {
	return strings.TrimSpace(st.Text) != "" && (st.Said == nil || s.Knows(st.Said.Seat) && (st.Said.Space == board.Nowhere || OnMap(m, st.Said.Space)))
}

func (s *State) validate(m *board.Map) error {
	spaces := slices.Concat(slices.Collect(maps.Keys(s.Owners)), slices.Collect(maps.Keys(s.Changes)), s.Dislodged)
	for i, seat := range s.Seats {
		if spaces = append(spaces, seat.Homes...); seat.ID == "" || seat.ID != SeatID(seat.ID) || seat.ID == GM || int(s.Power(seat.ID)) != i || i >= mostSeats {
			return fmt.Errorf("%q cannot be a seat", seat.ID)
		}
	}
	ids := map[int]bool{}
	for _, u := range s.Units {
		if !u.Fits(s, m) || ids[u.ID] {
			return fmt.Errorf("unit %d has an unknown seat, kind or place", u.ID)
		}
		ids[u.ID] = true
	}
	switch {
	case s.Owners == nil || !OnMap(m, spaces...):
		return errors.New("it names a space that is not on the map")
	case slices.ContainsFunc(slices.Collect(maps.Values(s.Owners)), func(seat string) bool { return s.Seat(seat) == nil }):
		return errors.New("a centre has an unknown owner")
	case seasons[s.Phase.Season] == "" || !slices.Contains([]Status{Playing, Won, Drawn}, s.Status):
		return errors.New("its phase or its status is unknown")
	}
	return nil
}
