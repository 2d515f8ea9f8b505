package game

import (
	"fmt"
	"slices"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
)

// reshape applies an edit to the turn's own copy of the map. Fleets first note their
// shores, since the edit may rename their coasts; Settle puts them back.
func (t *Turn) reshape(edit func(*board.Map) error) error {
	for i := range t.Units {
		t.noteShore(&t.Units[i])
	}
	// Graphs already handed out keep the map that they were made from.
	if !t.ownMap || t.graph != nil {
		t.m = t.m.Clone()
	}
	t.ownMap, t.graph = true, nil
	return edit(t.m)
}

func (t *Turn) noteShore(u *Unit) {
	if u.Kind == judge.Fleet && u.Shore == nil {
		u.Shore = append([]board.BorderID{}, t.Graph().Shore(u.Location(t.Graph()))...)
	}
}

// Highlight has the map point out a space until the next moves, with a word for what happened.
func (t *Turn) Highlight(p board.Province, word string) {
	if t.Changes == nil {
		t.Changes = map[board.Province]string{}
	}
	if old := t.Changes[p]; old != "" && old != word {
		word = old + ", " + word
	}
	t.Changes[p] = word
}

// Lift takes a unit off the board in silence, for a rule to keep and [Turn.Restore].
func (t *Turn) Lift(id int) Unit {
	u := *t.Unit(id)
	t.noteShore(&u)
	t.Quietly(func() { t.Remove(id, "") })
	return u
}

// Restore puts a lifted unit back in its vacant space. It is lost when the map
// settles, if it can no longer stand there.
func (t *Turn) Restore(u Unit) {
	if u.Kind == judge.Fleet && u.Shore == nil {
		u.Shore = []board.BorderID{}
	}
	t.Units = append(t.Units, u)
}

// Transport moves a unit to a vacant place where it can stand.
func (t *Turn) Transport(id int, to board.Location) {
	u := t.Unit(id)
	t.Emit(Event{
		Kind: "transport", Seat: u.Seat, Unit: id, Spaces: []board.Province{u.Space, t.Graph().Province(to)},
		Text: fmt.Sprintf("%s is transported to %s.", t.Describe(*u), t.Graph().ID(to)),
	})
	t.put(u, to)
}

// SetMap replaces the map of a game that has nothing on the board.
func (t *Turn) SetMap(m *board.Map) { t.m, t.ownMap, t.graph = m, true, nil }

// Double adds a second board, with a copy of everything on the first.
func (t *Turn) Double() error {
	n := board.Province(len(t.m.Spaces))
	if err := t.reshape((*board.Map).Double); err != nil {
		return err
	}
	for p := range n {
		if owner := t.Owners[p]; owner != "" {
			t.Owners[p+n] = owner
		}
	}
	for i, s := range t.Seats {
		for _, p := range s.Homes {
			t.Seats[i].Homes = append(t.Seats[i].Homes, p+n)
		}
	}
	for _, u := range slices.Clone(t.Units) {
		if u.Space += n; u.Seat != GM {
			t.addUnit(u)
		}
	}
	t.Settle()
	return nil
}

// Settle ends a run of changes to the map. Fleets find their coasts again, units that
// cannot stand where they are go, and retreats are brought up to date.
func (t *Turn) Settle() {
	for _, u := range slices.Clone(t.Units) {
		if !t.CanStand(u.Kind, u.Space) && (!t.traitsOf(u).Amphibious || !t.m.Spaces[u.Space].Terrain.Passable()) {
			fate := map[board.Terrain]string{board.Land: "is left high and dry, and is lost", board.Sea: "drowns", board.Wall: "is lost", board.Hole: "is lost"}
			t.Remove(u.ID, fate[t.m.Spaces[u.Space].Terrain])
		} else if u.Kind == judge.Fleet && u.Shore != nil {
			coast, _ := t.Graph().CoastAlong(u.Space, u.Shore)
			t.put(t.Unit(u.ID), coast)
		}
	}
	for _, u := range slices.Clone(t.Units) {
		if u.Dislodged == nil {
			continue
		}
		retreat := *u.Dislodged
		retreat.To = nil
		for _, step := range t.MovesOf(u).From(u.Location(t.Graph())) {
			if t.Occupant(step.Province) == nil && !slices.Contains(retreat.Barred, step.Province) {
				retreat.To = append(retreat.To, t.Graph().ID(step.Location))
			}
		}
		slices.Sort(retreat.To)
		if t.Unit(u.ID).Dislodged = &retreat; retreat.To == nil {
			t.Remove(u.ID, "has nowhere left to retreat, and is destroyed")
		}
	}
}

// SetTerrain changes what a space is made of. A wall or a hole is no centre.
func (t *Turn) SetTerrain(p board.Province, terrain board.Terrain) error {
	if err := t.reshape(func(m *board.Map) error { return m.SetTerrain(p, terrain) }); err != nil {
		return err
	}
	t.Highlight(p, terrain.String())
	t.tell("terrain", "", p, "%s is now %s.", t.ID(p), [...]string{"land", "sea", "a wall", "a hole"}[terrain])
	if !terrain.Passable() {
		return t.SetCenter(p, false)
	}
	return nil
}

// SetCenter makes a space a neutral centre, or no centre, with no owner and nobody's home.
func (t *Turn) SetCenter(p board.Province, center bool) error {
	if s := t.m.Spaces[p]; s.Center == center {
		return nil
	} else if center && !s.Terrain.Passable() {
		return fmt.Errorf("%s is a %s, so it cannot be a centre", s.ID, s.Terrain)
	}
	if err := t.reshape(func(m *board.Map) error { m.Spaces[p].Center = center; return nil }); err != nil {
		return err
	}
	if t.m.Spaces[p].Terrain.Passable() {
		t.Highlight(p, map[bool]string{true: "+centre", false: "-centre"}[center])
	}
	switch owner := t.Owners[p]; {
	case center:
		t.tell("center", "", p, "%s is now a neutral centre.", t.ID(p))
	case owner == "":
		t.tell("center", "", p, "%s is no longer a centre.", t.ID(p))
	default:
		t.tell("center", owner, p, "%s is no longer a centre, so %s loses it.", t.ID(p), owner)
	}
	t.Quietly(func() {
		t.SetOwner(p, "")
		for _, s := range t.Seats {
			t.SetHome(p, s.ID, false)
		}
	})
	return nil
}

// Rename gives a space a new id and name. The old ones are still understood.
func (t *Turn) Rename(p board.Province, id, name string) error {
	old := t.m.Spaces[p].Name
	if err := t.reshape(func(m *board.Map) error { return m.Rename(p, id, name) }); err != nil {
		return err
	}
	t.tell("rename", "", p, "%s is now called %s (%s).", old, name, t.ID(p))
	return nil
}

// SetLink opens or closes the way between two spaces.
func (t *Turn) SetLink(p, q board.Province, open bool) error {
	if err := t.reshape(func(m *board.Map) error { return m.SetLink(p, q, open) }); err != nil {
		return err
	}
	way := "closed"
	if open {
		way = "open"
	}
	t.Emit(Event{Kind: "link", Spaces: []board.Province{p, q}, Text: fmt.Sprintf("The way between %s and %s is now %s.", t.ID(p), t.ID(q), way)})
	return nil
}

// Split cuts a space between two of its borders, and returns the new half. Both halves
// get the centre, its owner, its standing as a home, and the unit. A fleet's copy in an
// inland half is an army. The GM's unit and dislodged ones are not copied.
func (t *Turn) Split(p board.Province, from, to board.BorderID) (board.Province, error) {
	whole, q := t.ID(p), board.Nowhere
	ends := fmt.Sprintf("from %s to %s", t.ID(t.m.Borders[from].Across(p)), t.ID(t.m.Borders[to].Across(p)))
	if err := t.reshape(func(m *board.Map) (err error) { q, err = m.Split(p, from, to); return err }); err != nil {
		return q, err
	}
	sentence := fmt.Sprintf("%s is cut %s into %s and %s.", whole, ends, t.ID(p), t.ID(q))
	if owner := t.Owners[p]; owner != "" {
		t.Owners[q], sentence = owner, sentence+" Both are centres of "+owner+"."
	} else if t.m.Spaces[p].Center {
		sentence += " Both are neutral centres."
	}
	t.Emit(Event{Kind: "split", Spaces: []board.Province{p, q}, Text: sentence})
	t.Highlight(p, "split")
	t.Highlight(q, "split")
	for _, r := range t.rules() {
		if r.AfterSplit != nil {
			r.AfterSplit(t, p, q)
		}
	}
	for i, s := range t.Seats {
		if slices.Contains(s.Homes, p) {
			t.Seats[i].Homes = append(t.Seats[i].Homes, q)
		}
	}
	for _, u := range slices.Clone(t.Units) {
		if u.Dislodged != nil && slices.Contains(u.Dislodged.Barred, p) {
			retreat := *u.Dislodged
			retreat.Barred = append(slices.Clip(retreat.Barred), q)
			t.Unit(u.ID).Dislodged = &retreat
		}
		if u.Space == p {
			t.divide(u.ID, q)
		}
	}
	return q, nil
}

// divide leaves a unit in a half of its space where it can stand, with a copy in the other.
func (t *Turn) divide(id int, half board.Province) {
	u := t.Unit(id)
	if u.Coast = ""; !t.CanStand(u.Kind, u.Space) && t.CanStand(u.Kind, half) {
		u.Space, half = half, u.Space
	}
	if u.Seat == GM || u.Dislodged != nil {
		return
	}
	twin := *u
	if twin.Space = half; t.m.Spaces[half].Terrain == board.Land && !t.CanStand(twin.Kind, half) {
		twin.Kind, twin.Type, twin.Shore = judge.Army, "", nil
	}
	t.tellOf("place", *u, "%s gains a copy, %s %s.", t.Describe(*u), twin.Kind, t.ID(half))
	t.addUnit(twin)
}
