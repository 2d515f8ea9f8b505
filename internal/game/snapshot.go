package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/notation"
)

// Snapshot is a phase's position in the form of the Python diplomacy package.
type Snapshot struct {
	Name  string   `json:"name"`
	State Holdings `json:"state"`
}

// Holdings lists, by seat, what is on the board. A dislodged unit is "*F TRI".
type Holdings struct {
	Units    map[string][]string            `json:"units"`
	Centers  map[string][]string            `json:"centers"`
	Retreats map[string]map[string][]string `json:"retreats"`
	Homes    map[string][]string            `json:"homes,omitempty"`
}

// Holdings lists what the view shows on the board. A seat with nothing is left out.
func (v *View) Holdings() Holdings {
	h := Holdings{map[string][]string{}, map[string][]string{}, map[string]map[string][]string{}, map[string][]string{}}
	for _, u := range v.Units {
		unit := u.Text(v.Graph)
		if u.Dislodged != nil {
			if h.Retreats[u.Seat] == nil {
				h.Retreats[u.Seat] = map[string][]string{}
			}
			h.Retreats[u.Seat][unit], unit = u.Dislodged.To, "*"+unit
		}
		h.Units[u.Seat] = append(h.Units[u.Seat], unit)
		slices.Sort(h.Units[u.Seat])
	}
	for _, s := range v.Seats {
		if centers := v.Centers(s.ID); len(centers) > 0 {
			h.Centers[s.ID] = IDs(v.Graph, centers)
		}
		if len(s.Homes) > 0 {
			h.Homes[s.ID] = IDs(v.Graph, s.Homes)
		}
	}
	return h
}

// arrange replaces the opening position. Where homes were dealt and the snapshot
// names none, each seat's centres are its homes.
func (t *Turn) arrange(snapshot *Snapshot, dealt bool) (err error) {
	if err := t.Phase.UnmarshalText([]byte(snapshot.Name)); err != nil {
		return fmt.Errorf("the position's name: %w", err)
	}
	if _, i := t.locate(); i < 0 {
		return fmt.Errorf("this game has no phase %s: its first moves are in %d", t.Phase, t.FirstYear())
	}
	t.events = slices.DeleteFunc(t.events, func(e Event) bool { return e.Kind == DealEvent })
	h := snapshot.State
	if h.Homes == nil && dealt {
		h.Homes = h.Centers
	}
	t.Units, t.LastUnit = nil, 0
	clear(t.Owners)
	for i := range t.Seats {
		if h.Homes != nil {
			t.Seats[i].Homes = nil
		}
	}
	each := func(lists map[string][]string, do func(seat, item string) error) {
		for _, name := range sortedKeys(lists) {
			seat := SeatID(name)
			if err == nil && seat != GM && t.Seat(seat) == nil {
				err = t.AddSeat(Seat{ID: seat, Name: name})
			}
			for _, item := range lists[name] {
				if err != nil {
					return
				}
				if err = do(seat, strings.ToUpper(strings.TrimSpace(item))); err != nil {
					err = fmt.Errorf("the position's %q of %s: %w", item, name, err)
				}
			}
		}
	}
	t.Quietly(func() {
		each(h.Units, func(seat, unit string) error { return t.arrangeUnit(seat, unit, h) })
		each(h.Centers, func(seat, id string) error { return t.arrangeCenter(seat, id, false) })
		each(h.Homes, func(seat, id string) error { return t.arrangeCenter(seat, id, true) })
		for _, seat := range t.Survivors() {
			if len(t.UnitsOf(seat)) == 0 && len(t.Centers(seat)) == 0 {
				t.SetRole(seat, Eliminated, "")
			}
		}
	})
	if err != nil {
		return err
	}
	if t.anyDislodged() && t.Phase.Kind != Retreats {
		return fmt.Errorf("the position has dislodged units, but %s is not a retreat phase", t.Phase)
	}
	t.Position()
	for i := range t.Units {
		t.bar(&t.Units[i])
	}
	return nil
}

func (t *Turn) arrangeUnit(seat, written string, h Holdings) error {
	unit, dislodged := strings.CutPrefix(written, "*")
	if !dislodged {
		_, err := t.placeWritten(seat, unit)
		return err
	}
	kind, at, err := notation.ParseUnit(t.Graph(), unit)
	if err != nil {
		return err
	}
	retreat := &Retreat{By: board.Nowhere, To: []string{}}
	for name, units := range h.Retreats {
		for key, places := range units {
			if SeatID(name) == seat && strings.EqualFold(key, unit) {
				retreat.To = append(retreat.To, strings.Fields(strings.ToUpper(strings.Join(places, " ")))...)
			}
		}
	}
	slices.Sort(retreat.To)
	for _, id := range retreat.To {
		if _, ok := t.Graph().Find(id); !ok {
			return fmt.Errorf("there is no space %s to retreat to", id)
		}
	}
	t.put(t.addUnit(Unit{Seat: seat, Kind: kind, Dislodged: retreat}), at)
	return nil
}

func (t *Turn) arrangeCenter(seat, id string, home bool) error {
	p := t.m.Find(id)
	switch {
	case p == board.Nowhere || !t.m.Spaces[p].Center || seat == GM:
		return fmt.Errorf("that is not a centre that %s could hold", seat)
	case home:
		t.SetHome(p, seat, true)
	case t.Owners[p] != "" && t.Owners[p] != seat:
		return fmt.Errorf("%s owns it too", t.Owners[p])
	default:
		t.SetOwner(p, seat)
	}
	return nil
}
