package referee

import (
	"slices"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/record"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// Status is what a host must know to keep a game's clock and seats. It is made from
// the GM's view, so parts of it are secret.
type Status struct {
	Phase    string   `json:"phase"`
	Heading  string   `json:"heading"`
	Variants []string `json:"variants"`
	Over     bool     `json:"over,omitempty"`
	HasGM    bool     `json:"hasGM,omitempty"`
	Scripted bool     `json:"scripted,omitempty"`
	// A Short phase is one of retreats or builds, and a Locked one waits only for the GM.
	Short  bool `json:"short,omitempty"`
	Locked bool `json:"locked,omitempty"`
	// TakesOrders is false in a phase such as a vote, where silence is a fair answer.
	TakesOrders bool `json:"takesOrders,omitempty"`
	// Foggy is set while some seats may not know what others owe.
	Foggy bool `json:"foggy,omitempty"`
	// Secret marks a phase of retreats or builds in which it is hidden who has any to make.
	Secret bool `json:"secret,omitempty"`
	// Edits counts the GM's changes to the open phase.
	Edits int `json:"edits,omitempty"`
	// Scores holds, once the game is over, the draw-size score of each seat that shares it.
	Scores map[string]float64 `json:"scores,omitempty"`
	// Seats ends with the GM's.
	Seats []Seat `json:"seats"`
}

// Seat is where a seat stands in the open phase.
type Seat struct {
	ID   string      `json:"id"`
	Role engine.Role `json:"role,omitempty"`
	// Name is what its player has called it, if anything.
	Name string `json:"name,omitempty"`
	// Due is what it had to send at first, and Owed what it has still to send.
	Due  string `json:"due,omitempty"`
	Owed string `json:"owed,omitempty"`
	Sent bool   `json:"sent,omitempty"`
	// Apparent is what the public takes to be due, in a foggy game.
	Apparent string `json:"apparent,omitempty"`
	// Optional is true if it may fairly send none of what is due.
	Optional bool `json:"optional,omitempty"`
}

// InPlay reports whether the seat could ever have something to send.
func (s Seat) InPlay() bool { return s.Role != engine.Eliminated && s.Role != engine.Neutral }

func statusOf(g *record.Game) (*Status, error) {
	v, err := g.View(engine.GM, "")
	if err != nil {
		return nil, err
	}
	s := &Status{
		Phase: v.Name, Heading: v.Heading(), Variants: v.Variants, Over: v.Status != engine.Playing, HasGM: v.HasGM(), Scripted: g.Scripted(),
		Short: v.Paused || v.Phase.Kind == engine.Retreats || v.Phase.Kind == engine.Adjustments, Locked: v.Paused, Edits: len(g.Edits()),
	}
	_, s.TakesOrders = v.Takes()
	if s.Over {
		s.Scores = map[string]float64{}
		for seat, score := range v.Scores() {
			s.Scores[seat] = score.DrawSize
		}
	}
	names := v.ChosenNames()
	for _, id := range v.SeatIDs() {
		seat := Seat{ID: id, Due: v.Due[id], Owed: v.Owed[id], Sent: slices.ContainsFunc(v.Sent(id), func(filed engine.Filed) bool { return !filed.Carried })}
		if known := v.Seat(id); known != nil {
			seat.Role = known.Role
		}
		seat.Name = names[id]
		s.Seats = append(s.Seats, seat)
	}
	if v.TakesAdjustments() {
		s.markOptional(engine.Open(g.State(), nil))
	}
	if v.Foggy() {
		return s, s.addPublicView(g)
	}
	return s, nil
}

// addPublicView notes what the public may know of who has something to do.
func (s *Status) addPublicView(g *record.Game) error {
	v, err := g.View("", "")
	if err != nil {
		return err
	}
	s.Foggy = true
	s.Secret = v.HidesSpaces() && s.Short && !s.Locked
	for i, seat := range s.Seats {
		s.Seats[i].Apparent = v.Due[seat.ID]
	}
	return nil
}

// markOptional finds the seats that have only builds to make, in a turn for which nothing has been sent.
func (s *Status) markOptional(t *engine.Turn) {
	for i, seat := range s.Seats {
		required := slices.ContainsFunc(t.Debts(seat.ID), func(debt engine.Debt) bool { return !debt.Optional })
		s.Seats[i].Optional = seat.Due != "" && !required
	}
}

// WithNames writes the seats in a sentence by the names that their players chose.
func (s *Status) WithNames(sentence string) string {
	names := map[string]string{}
	for _, seat := range s.Seats {
		if seat.Name != "" {
			names[seat.ID] = seat.Name
		}
	}
	return text.WithNames(sentence, names)
}

// Seat returns where a seat stands, which for an unknown one is nowhere.
func (s *Status) Seat(id string) Seat {
	if i := slices.IndexFunc(s.Seats, func(seat Seat) bool { return seat.ID == id }); i >= 0 {
		return s.Seats[i]
	}
	return Seat{}
}
