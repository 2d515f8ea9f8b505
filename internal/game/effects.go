package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/judge"
	"github.com/demiurge-judge/demiurge/notation"
)

func (t *Turn) tell(kind, seat string, p board.Province, format string, args ...any) {
	t.Emit(Event{Kind: kind, Seat: seat, Spaces: []board.Province{p}, Text: fmt.Sprintf(format, args...)})
}

func (t *Turn) tellOf(kind string, u Unit, format string, args ...any) {
	t.Emit(Event{Kind: kind, Seat: u.Seat, Unit: u.ID, Spaces: []board.Province{u.Space}, Text: fmt.Sprintf(format, args...)})
}

// Describe writes a unit with its owner, as "FRANCE's A PAR".
func (t *Turn) Describe(u Unit) string {
	unit := u.letter() + " " + t.ID(u.Space)
	if u.Coast != "" {
		unit += "/" + u.Coast
	}
	return u.Seat + "'s " + unit
}

// SeatID makes an id from a name, as "NEW-ALBION" from "New Albion".
func SeatID(name string) string {
	return strings.ToUpper(strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !text.InWord(r) }), "-"))
}

// CheckName says why a seat could not be known by a name, or returns nil.
func (t *Turn) CheckName(seat, name string) error {
	key := text.Key(name)
	if key == "" || utf8.RuneCountInString(name) > 40 {
		return errors.New("a name needs a letter, and at most 40 characters")
	}
	taken := slices.ContainsFunc(t.Seats, func(s Seat) bool { return s.ID != seat && (text.Key(s.ID) == key || text.Key(s.Name) == key) })
	if taken || slices.Contains([]string{"gm", "none", "i", "nobody"}, key) {
		return fmt.Errorf("the name %s is taken", name)
	}
	return nil
}

// AddSeat adds a seat. It is a player unless it has another role.
func (t *Turn) AddSeat(s Seat) error {
	if len(t.Seats) >= mostSeats {
		return fmt.Errorf("a game may have at most %d seats", mostSeats)
	}
	for _, name := range []string{s.Name, s.ID} {
		if err := t.CheckName("", name); err != nil {
			return err
		}
	}
	if s.Role == "" {
		s.Role = Player
	}
	t.Seats = append(t.Seats, s)
	t.Emit(Event{Kind: "seat", Seat: s.ID, Text: s.ID + " joins the game."})
	return nil
}

// SetName gives a seat the name that its player chose. Its id keeps working.
func (t *Turn) SetName(seat, name string) error {
	if err := t.CheckName(seat, name); err != nil {
		return err
	}
	t.Seat(seat).Name = name
	t.Emit(Event{Kind: "name", Seat: seat, Text: seat + " is called " + name + "."})
	return nil
}

// SetRole changes what a seat does, and says so with a sentence about it.
func (t *Turn) SetRole(seat string, role Role, sentence string) {
	if s := t.Seat(seat); s != nil && s.Role != role {
		s.Role = role
		t.Emit(Event{Kind: "role", Seat: seat, Text: seat + " " + sentence})
	}
}

func (t *Turn) moves(kind judge.Kind) *board.Moves {
	if kind == judge.Fleet {
		return t.Graph().Fleet()
	}
	return t.Graph().Army()
}

// CanStand reports whether a kind of unit could be somewhere in a space.
func (t *Turn) CanStand(kind judge.Kind, p board.Province) bool {
	if kind == judge.Fleet {
		return len(t.Graph().Coasts(p)) > 0
	}
	return t.m.Spaces[p].Terrain == board.Land
}

func (t *Turn) put(u *Unit, at board.Location) {
	u.Space, u.Shore = t.Graph().Province(at), nil
	_, u.Coast, _ = strings.Cut(t.Graph().ID(at), "/")
}

func (t *Turn) addUnit(u Unit) *Unit {
	t.LastUnit++
	u.ID = t.LastUnit
	t.Units = append(t.Units, u)
	return &t.Units[len(t.Units)-1]
}

// Place puts a new unit in a vacant space. The pointer lasts until the units next change.
func (t *Turn) Place(seat string, kind judge.Kind, at board.Location) (*Unit, error) {
	g := t.Graph()
	p := g.Province(at)
	switch {
	case !t.CanStand(kind, p) || kind == judge.Army && at != p.Location():
		return nil, fmt.Errorf("%s cannot stand there", notation.FormatUnit(g, kind, at))
	case kind == judge.Fleet && !slices.Contains(g.Coasts(p), at):
		return nil, fmt.Errorf("a fleet in %s must name its coast", t.ID(p))
	case t.Occupant(p) != nil:
		return nil, fmt.Errorf("%s is occupied", t.ID(p))
	}
	u := t.addUnit(Unit{Seat: seat, Kind: kind})
	t.put(u, at)
	t.tellOf("place", *u, "%s is placed.", t.Describe(*u))
	return u, nil
}

func (t *Turn) placeWritten(seat, unit string) (*Unit, error) {
	kind, at, err := notation.ParseUnit(t.Graph(), unit)
	if err != nil {
		return nil, err
	}
	return t.Place(seat, kind, at)
}

// Remove takes a unit off the board. The fate ends the sentence, as in "drowns".
func (t *Turn) Remove(id int, fate string) {
	if u := t.Unit(id); u != nil {
		t.tellOf("remove", *u, "%s %s.", t.Describe(*u), fate)
		t.Units = slices.DeleteFunc(t.Units, func(u Unit) bool { return u.ID == id })
	}
}

// Transfer hands a unit over to another seat. The how ends the sentence.
func (t *Turn) Transfer(id int, seat, how string) {
	u := t.Unit(id)
	t.tell("transfer", seat, u.Space, "%s takes over %s%s.", seat, t.Describe(*u), how)
	u.Seat = seat
}

// SetOwner gives a centre to a seat, or with "" to nobody.
func (t *Turn) SetOwner(p board.Province, seat string) {
	switch old := t.Owners[p]; {
	case old == seat:
	case seat == "":
		delete(t.Owners, p)
		t.tell("owner", old, p, "%s loses %s, which is now neutral.", old, t.ID(p))
	default:
		t.Owners[p] = seat
		t.tell("owner", seat, p, "%s now belongs to %s.", t.ID(p), seat)
	}
}

// SetHome makes a centre one of a seat's homes, or not.
func (t *Turn) SetHome(p board.Province, seat string, home bool) {
	s := t.Seat(seat)
	switch was := slices.Contains(s.Homes, p); {
	case home && !was:
		s.Homes = append(s.Homes, p)
		t.tell("home", seat, p, "%s is now a home of %s.", t.ID(p), seat)
	case was && !home:
		s.Homes = slices.DeleteFunc(s.Homes, func(q board.Province) bool { return q == p })
		t.tell("home", seat, p, "%s is no longer a home of %s.", t.ID(p), seat)
	}
}

// End finishes the game with a winner, or with "" as a draw among the survivors.
func (t *Turn) End(winner, why string) {
	t.Topic("Result")
	if t.Status, t.Winner = Won, winner; winner == "" {
		t.Status = Drawn
		t.Say("end", "The game is drawn %s. Survivors: %s.", why, cmp.Or(text.And(t.Survivors()), "none"))
		return
	}
	t.Emit(Event{Kind: "end", Seat: winner, Text: winner + " wins " + why + "."})
}
