package game

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/judge"
	"github.com/demiurge-judge/demiurge/notation"
)

// Special is an order or a statement that a rule declares, and that the game then
// reads, offers, reports and draws. An order is written "A PAR PIN BUR", and a
// statement "lend ITALY".
type Special struct {
	Word string
	// Takes is what follows the word: "", "space", "unit", "seat" or "number".
	Takes string
	// An Order takes its unit's turn. The unit holds, unless it Moves to the order's space.
	Order, Moves bool
	// Phase is the kind of phase that takes it.
	Phase byte
	// Check says why it cannot be given, or returns nil.
	Check func(*Turn, Utterance) error
}

// Utterance is a special order or statement as given.
type Utterance struct {
	Word string `json:"word"`
	Seat string `json:"seat"`
	// Unit is the unit ordered. Of the rest, one is set, as the special Takes.
	Unit   int            `json:"unit,omitempty"`
	Space  board.Province `json:"space"`
	Target int            `json:"target,omitempty"`
	Other  string         `json:"other,omitempty"`
	Number int            `json:"number,omitempty"`
}

const specialKind = "special"

func (t *Turn) specials() (all []Special) {
	// The newest rule's meaning of a word comes first.
	for _, r := range slices.Backward(t.rules()) {
		all = append(all, r.Specials...)
	}
	return all
}

// Said returns what is on file with a special's word, by seat.
func (t *Turn) Said(word string) (all []Utterance) {
	for _, seat := range t.SeatIDs() {
		for _, s := range t.standing[seat] {
			if s.Said != nil && s.Said.Word == word {
				all = append(all, *s.Said)
			}
		}
	}
	return all
}

// Countermand replaces a unit's order with a hold. Why ends the sentence.
func (t *Turn) Countermand(id int, why string) {
	u := *t.Unit(id)
	hold := t.orderStatement(u.Seat, judge.Order{Kind: u.Kind, At: u.Location(t.Graph())}, "")
	for i, s := range t.standing[u.Seat] {
		if s.Kind == orderKind && s.Key == hold.Key && s.Text != hold.Text {
			t.standing[u.Seat][i] = hold
			t.tellOf("countermand", u, "%s's order %s becomes a hold %s.", u.Seat, s.Text, why)
		}
	}
}

func (t *Turn) specialStatement(sp Special, said Utterance) Statement {
	g := t.Graph()
	words := []string{sp.Word}
	switch sp.Takes {
	case "space":
		words = append(words, t.ID(said.Space))
	case "unit":
		words = append(words, t.Unit(said.Target).Text(g))
	case "seat":
		words = append(words, said.Other)
	case "number":
		words = append(words, strconv.Itoa(said.Number))
	}
	if !sp.Order {
		return Statement{Kind: specialKind, Key: sp.Word, Text: strings.Join(words, " "), Said: &said}
	}
	u := t.Unit(said.Unit)
	o := judge.Order{Kind: u.Kind, At: u.Location(g)}
	if sp.Moves {
		o.Action, o.To = judge.Move, footings(g, u.Kind, said.Space)[0]
	}
	return Statement{Kind: orderKind, Key: t.ID(u.Space), Text: u.Text(g) + " " + strings.ToUpper(strings.Join(words, " ")), Data: notation.Format(g, o), Said: &said}
}

func (t *Turn) allowed(sp Special, said Utterance) error {
	switch s := t.Seat(said.Seat); {
	case t.Phase.Kind != sp.Phase || s == nil || s.Role != Player:
		return fmt.Errorf("%q cannot be used in this phase", sp.Word)
	case sp.Moves && (said.Space == t.Unit(said.Unit).Space || !t.MovesOf(*t.Unit(said.Unit)).Stands(footings(t.Graph(), t.Unit(said.Unit).Kind, said.Space)[0])):
		return fmt.Errorf("%s cannot go to %s", t.Unit(said.Unit).Text(t.Graph()), t.ID(said.Space))
	case sp.Check == nil:
		return nil
	}
	return sp.Check(t, said)
}

// utterances returns every way to complete a special.
func (t *Turn) utterances(sp Special, said Utterance) (all []Utterance) {
	add := func(change func(*Utterance)) {
		u := said
		change(&u)
		all = append(all, u)
	}
	switch sp.Takes {
	case "space":
		for _, p := range t.Spaces(func(board.Province) bool { return true }) {
			add(func(u *Utterance) { u.Space = p })
		}
	case "unit":
		for _, target := range t.Units {
			add(func(u *Utterance) { u.Target, u.Space = target.ID, target.Space })
		}
	case "seat":
		for _, s := range t.Seats {
			add(func(u *Utterance) { u.Other = s.ID })
		}
	case "number":
		for n := range 10 {
			add(func(u *Utterance) { u.Number = n })
		}
	default:
		all = append(all, said)
	}
	return all
}

// Specials returns the special orders and statements that the viewer can give now.
func (v *View) Specials() []Statement { return v.specials(func(Unit) bool { return true }) }

// SpecialStatements returns those of [View.Specials] that are no unit's order, by their word.
func (v *View) SpecialStatements() map[string][]string {
	all := map[string][]string{}
	for _, s := range v.specials(func(u Unit) bool { return u.ID == 0 }) {
		all[s.Key] = append(all[s.Key], s.Text)
	}
	return all
}

// specials lists what some units can be told. The zero unit stands for the seat itself.
func (v *View) specials(wanted func(Unit) bool) (all []Statement) {
	t := v.turn
	if v.Viewer == "" || v.Status != Playing || v.Paused {
		return nil
	}
	for _, sp := range t.specials() {
		actors := []Unit{{}}
		if sp.Order {
			actors = t.UnitsOf(v.Viewer)
		}
		actors = slices.DeleteFunc(actors, func(u Unit) bool { return !wanted(u) })
		for i := 0; i < len(actors) && sp.Phase == t.Phase.Kind; i++ {
			for _, said := range t.utterances(sp, Utterance{Word: sp.Word, Seat: v.Viewer, Unit: actors[i].ID, Space: board.Nowhere}) {
				if t.allowed(sp, said) == nil {
					all = append(all, t.specialStatement(sp, said))
				}
			}
		}
	}
	return all
}

var leadingLetter = regexp.MustCompile(`(?i)^(?:(?:to|at|in|on|the|\pL|army|fleet) )*([^/]*)`)

// findSpecial returns the special that a statement uses, and the words on either side of it.
func (t *Turn) findSpecial(statement string) (sp *Special, before, after string) {
	words := strings.Fields(strings.TrimRight(statement, ".! "))
	for _, sp := range t.specials() {
		i := slices.IndexFunc(words, func(word string) bool {
			return strings.EqualFold(word, sp.Word) || strings.EqualFold(word, sp.Word+"s")
		})
		if i == 0 && !sp.Order || i > 0 && sp.Order {
			return &sp, strings.Join(words[:i], " "), strings.Join(words[i+1:], " ")
		} else if i == 0 && sp.Takes == "" { // "convert A Bre"
			return &sp, strings.Join(words[1:], " "), ""
		}
	}
	return nil, "", ""
}

func (t *Turn) readSpecial(sp Special, seat, before, after string) (Statement, error) {
	said, names := Utterance{Word: sp.Word, Seat: seat, Space: board.Nowhere}, t.Reader()
	name := func(words string) string {
		for _, kind := range t.unitTypes() {
			words = strings.TrimPrefix(strings.ToLower(words), strings.ToLower(kind.Name)+" ")
		}
		return leadingLetter.FindStringSubmatch(words)[1]
	}
	if sp.Order {
		own := func(p board.Province) bool { return t.Occupant(p) != nil && t.Occupant(p).Seat == seat }
		p, err := names.Place(name(before), own)
		if err != nil {
			return Statement{}, err
		} else if !own(p) {
			return Statement{}, fmt.Errorf("%s has no unit in %s", seat, t.ID(p))
		}
		said.Unit = t.Occupant(p).ID
	}
	var err error
	switch sp.Takes {
	case "space", "unit":
		complete := func(p board.Province) Utterance {
			u := said
			if u.Space = p; sp.Takes == "unit" && t.Occupant(p) != nil {
				u.Target = t.Occupant(p).ID
			}
			return u
		}
		var p board.Province
		p, err = names.Place(name(after), func(p board.Province) bool {
			return (sp.Takes == "space" || t.Occupant(p) != nil) && t.allowed(sp, complete(p)) == nil
		})
		if err == nil && sp.Takes == "unit" && t.Occupant(p) == nil {
			err = errors.New("there is no unit in " + t.ID(p))
		} else if err == nil {
			said = complete(p)
		}
	case "seat":
		if said.Other, err = t.FindSeat(strings.TrimPrefix(after, "to ")); said.Other == GM {
			err = errors.New("name a player, not the GM")
		}
	case "number":
		if said.Number, err = strconv.Atoi(after); err != nil {
			err = fmt.Errorf("%q needs a whole number after it", sp.Word)
		}
	default:
		if text.Key(after) != "" {
			err = fmt.Errorf("nothing follows %q", sp.Word)
		}
	}
	if err == nil {
		err = t.allowed(sp, said)
	}
	if err != nil {
		return Statement{}, err
	}
	return t.specialStatement(sp, said), nil
}

// noteLeaps opens the way for each special order that moves its unit, just for the resolution.
func (t *Turn) noteLeaps() {
	t.leaps = map[int]board.Province{}
	for _, sp := range t.specials() {
		for _, said := range t.Said(sp.Word) {
			if sp.Moves {
				t.leaps[said.Unit] = said.Space
			}
		}
	}
}

// plain returns the order that the judge is to see.
func (s Statement) plain() string { return cmp.Or(s.Data, s.Text) }
