// Package game runs the calendar of a game whose map, seats and rules can change.
//
// It never names a variant: a variant is a list of [Rule] values. Everything comes
// in through [Game.Submit] and goes out through [Game.View].
package game

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
)

// GM is the game master's seat. It is not among a state's Seats.
const GM = "GM"

// Status says whether a game is over.
type Status string

// The statuses.
const (
	Playing Status = "playing"
	Won     Status = "won"
	Drawn   Status = "drawn"
)

// Role is what a seat does in the game.
type Role string

// The roles that every game has. A rule may add its own.
const (
	Player     Role = "player"
	Eliminated Role = "eliminated"
	// Neutral is the role of a seat that only holds units which belong to no player.
	Neutral Role = "neutral"
)

// Seat is one player's place in the game.
type Seat struct {
	ID      string           `json:"id"`
	Name    string           `json:"name"`
	Aliases []string         `json:"aliases,omitempty"`
	Role    Role             `json:"role"`
	Homes   []board.Province `json:"homes,omitempty"`
}

// Unit is an army or a fleet. It keeps its ID for life.
type Unit struct {
	ID   int        `json:"id"`
	Seat string     `json:"seat"`
	Kind judge.Kind `json:"kind,omitempty"`
	// Type is the letter of a rule's own type of unit.
	Type  string         `json:"type,omitempty"`
	Space board.Province `json:"space"`
	// Coast is set on a split coast, as "NC".
	Coast string `json:"coast,omitempty"`
	// Shore stands in for Coast while the map is changing and coasts have no settled names.
	Shore []board.BorderID `json:"shore,omitempty"`
	// An Undeclared unit counts as an army until its first order says what it is.
	Undeclared bool     `json:"undeclared,omitempty"`
	Dislodged  *Retreat `json:"dislodged,omitempty"`
}

// Retreat is what a dislodged unit may do. It is replaced, never changed in place.
type Retreat struct {
	By    board.Province `json:"by"`
	BySea bool           `json:"bySea,omitempty"`
	To    []string       `json:"to"`
	// Barred holds the standoffs and the attacker's origin, which no edit reopens.
	Barred []board.Province `json:"barred,omitempty"`
}

// Location returns where the unit is on a graph.
func (u Unit) Location(g *board.Graph) board.Location {
	if u.Coast != "" {
		if l, ok := g.Find(g.Space(u.Space).ID + "/" + u.Coast); ok {
			return l
		}
	}
	return u.Space.Location()
}

// Text writes the unit as "A PAR".
func (u Unit) Text(g *board.Graph) string { return u.letter() + " " + g.ID(u.Location(g)) }

func (u Unit) letter() string { return cmp.Or(u.Type, u.Kind.String()) }

// State is everything that is true of a game at one moment.
type State struct {
	Phase  Phase  `json:"phase"`
	Status Status `json:"status"`
	Winner string `json:"winner,omitempty"`
	// MapVersion indexes the game's maps.
	MapVersion int                       `json:"map"`
	Seats      []Seat                    `json:"seats"`
	Units      []Unit                    `json:"units"`
	Owners     map[board.Province]string `json:"owners"`
	// Goal is the number of centres that wins. Zero means a majority.
	Goal     int `json:"goal,omitempty"`
	LastUnit int `json:"lastUnit"`
	// Succeeded and Dislodged recall this season's moves, for conditions to test.
	Succeeded []string         `json:"succeeded,omitempty"`
	Dislodged []board.Province `json:"dislodged,omitempty"`
	// Changes says in a word what has become of each space that has changed since the last moves.
	Changes map[board.Province]string `json:"changes,omitempty"`
	// Memory holds each rule's own state, by the rule's name.
	Memory map[string]json.RawMessage `json:"memory,omitempty"`
}

// clone copies all that effects change in place.
func (s *State) clone() *State {
	c := *s
	c.Seats, c.Units = slices.Clone(s.Seats), slices.Clone(s.Units)
	c.Owners, c.Changes, c.Memory = maps.Clone(s.Owners), maps.Clone(s.Changes), maps.Clone(s.Memory)
	for i := range c.Seats {
		c.Seats[i].Homes = slices.Clone(c.Seats[i].Homes)
	}
	return &c
}

// Seat returns the seat with this id, or nil.
func (s *State) Seat(id string) *Seat {
	if i := slices.IndexFunc(s.Seats, func(seat Seat) bool { return seat.ID == id }); i >= 0 {
		return &s.Seats[i]
	}
	return nil
}

// Survivors returns the ids of the seats that are playing with units or centres.
func (s *State) Survivors() []string {
	var ids []string
	for _, seat := range s.Seats {
		if seat.Role == Player {
			ids = append(ids, seat.ID)
		}
	}
	return ids
}

// Unit returns the unit with this id, or nil.
func (s *State) Unit(id int) *Unit { return s.findUnit(func(u Unit) bool { return u.ID == id }) }

// Occupant returns the unit in a space that is not dislodged, or nil.
func (s *State) Occupant(p board.Province) *Unit {
	return s.findUnit(func(u Unit) bool { return u.Space == p && u.Dislodged == nil })
}

func (s *State) findUnit(is func(Unit) bool) *Unit {
	if i := slices.IndexFunc(s.Units, is); i >= 0 {
		return &s.Units[i]
	}
	return nil
}

// UnitsOf returns copies of a seat's units.
func (s *State) UnitsOf(seat string) []Unit {
	return slices.DeleteFunc(slices.Clone(s.Units), func(u Unit) bool { return u.Seat != seat })
}

// Centers returns the centres that a seat owns, in the map's sequence.
func (s *State) Centers(seat string) []board.Province {
	var owned []board.Province
	for p, owner := range s.Owners {
		if owner == seat {
			owned = append(owned, p)
		}
	}
	slices.Sort(owned)
	return owned
}

// IDs returns the ids of some spaces, sorted.
func IDs(g *board.Graph, spaces []board.Province) []string {
	ids := make([]string, len(spaces))
	for i, p := range spaces {
		ids[i] = g.Space(p).ID
	}
	slices.Sort(ids)
	return ids
}
