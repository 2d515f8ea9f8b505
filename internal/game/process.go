package game

import (
	"errors"
	"slices"

	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/notation"
)

// ErrOver is the error for playing on in a finished game.
var ErrOver = errors.New("the game is over")

// Process closes the open phase, and then each that nobody has to act in, unless a
// rule pauses it for the GM first. If it fails, the game is unchanged.
func (g *Game) Process() error {
	if g.open().state().Status != Playing {
		return ErrOver
	}
	if paused := g.pause(); paused {
		return nil
	}
	before, maps, records := g.open(), len(g.maps), len(g.records)
	err := g.close(false)
	for err == nil && g.closesItself() {
		err = g.close(true)
	}
	if err != nil {
		g.maps, g.records = g.maps[:maps], g.records[:records]
		g.replaceOpen(before)
		return err
	}
	g.unshelve(before.Shelf)
	return nil
}

func (g *Game) pause() bool {
	r := *g.open()
	for _, rule := range g.rules {
		if rule.Pause == nil || g.open().Stage != nil {
			continue
		}
		if r.Stage = rule.Pause(g.turn(&r)); r.Stage != nil {
			g.replaceOpen(&r)
			return true
		}
	}
	return false
}

func (g *Game) replaceOpen(r *record) {
	g.records[len(g.records)-1] = keep(r.Opening.Phase.String(), r)
}

func (g *Game) closesItself() bool {
	t := g.turn(g.open())
	step := t.step()
	if t.Status != Playing || !step.Minor {
		return false
	}
	t.position = t.Position()
	return step.Postal && t.Setting("seasons") == 2 || len(t.owed()) == 0
}

// owed returns what each seat has still to send.
func (t *Turn) owed() map[string]string {
	owed := map[string]string{}
	step := t.step()
	for _, seat := range t.SeatIDs() {
		if t.Status != Playing || len(t.Standing(seat, passKind)) > 0 {
			continue
		}
		var things []string
		for _, r := range append([]Rule{{Owes: step.Owes}}, t.rules()...) {
			if r.Owes != nil {
				things = append(things, r.Owes(t, seat))
			}
		}
		if things = slices.DeleteFunc(things, func(what string) bool { return what == "" }); len(things) > 0 {
			owed[seat] = text.And(things)
		}
	}
	return owed
}

// close resolves the open phase and opens the next.
func (g *Game) close(auto bool) error {
	r := *g.open()
	t := g.turn(&r)
	closing := t.Phase
	steps, i := t.locate()
	for _, rule := range t.rules() {
		if rule.Closing != nil {
			rule.Closing(t)
		}
	}
	t.step().Run(t)
	t.advance(steps, i)
	t.checkDraw()
	t.carry(closing)
	if t.Phase.Kind == Movement {
		t.Succeeded, t.Dislodged = nil, nil
	}
	t.shroud(g.turn(&r))
	if t.Position(); t.err != nil {
		return t.err
	}
	r.Events, r.Auto, r.Shelf = slices.Concat(r.Events, t.events), auto, nil
	g.replaceOpen(&r)
	g.openPhase(t, t.standing)
	return nil
}

// carry keeps the statements that outlast the closed phase, and turns those sent
// ahead for the new one into orders.
func (t *Turn) carry(closed Phase) {
	sameYear := t.Phase.Year == closed.Year
	for _, seat := range t.SeatIDs() {
		t.standing[seat] = slices.DeleteFunc(t.standing[seat], func(s Statement) bool {
			return s.Lasts == ThisPhase || !sameYear || s.Lasts == ThisSeason && t.Phase.Season != closed.Season || t.Status != Playing
		})
		if t.activate(seat); len(t.standing[seat]) == 0 {
			delete(t.standing, seat)
		}
		for i := range t.standing[seat] {
			t.standing[seat][i].Carried = true
		}
	}
}

// Play closes just the open phase with orders in the plain form, by seat, taken
// as they are: illegal ones go to the judge too. It is for replaying recorded games,
// which go on even where this judge would have declared a winner.
func (g *Game) Play(orders map[string][]string) error {
	r := *g.open()
	r.Edited, r.Standing = r.state().clone(), map[string][]Statement{}
	r.Edited.Status, r.Edited.Winner = Playing, ""
	graph := g.turn(&r).Graph()
	for _, name := range sortedKeys(orders) {
		seat, err := r.state().FindSeat(name)
		if err != nil {
			return err
		}
		for _, order := range orders[name] {
			if _, err := notation.Parse(graph, order); err != nil {
				return errors.New(name + "'s order " + order + ": " + err.Error())
			}
			r.Standing[seat] = append(r.Standing[seat], Statement{Kind: orderKind, Text: order})
		}
	}
	g.replaceOpen(&r)
	return g.close(false)
}
