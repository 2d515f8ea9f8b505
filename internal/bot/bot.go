// Package bot holds players that see only a seat's view, and work on any board.
package bot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/game"
	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/judge"
)

// Names lists the bots, the weakest first.
var Names = []string{"random", "greedy", "search"}

// Check says why a name is no bot's, or returns nil.
func Check(name string) error {
	if !slices.Contains(Names, name) {
		return fmt.Errorf("there is no bot %q: use %s", name, text.Or(Names))
	}
	return nil
}

// player is a bot at work on one view.
type player struct {
	name string
	v    *game.View
	dice game.Dice
	// lines holds what it has decided to send.
	lines []string
}

// Play returns all that a bot would submit for a view's seat. The same seed and view
// give the same statements.
func Play(name string, v *game.View, seed string) string {
	p := &player{name: name, v: v, dice: game.NewDice(fmt.Sprint(seed, " ", v.Name, " ", v.Viewer))}
	if v.Status != game.Playing || v.Paused && v.Viewer != game.GM {
		return ""
	}
	if phase, ok := v.Takes(); ok && (phase == judge.Adjustments || len(v.UnitsOf(v.Viewer)) > 0) {
		p.order(phase)
	}
	p.speak()
	return strings.Join(p.lines, "\n")
}

func (p *player) say(format string, args ...any) {
	p.lines = append(p.lines, fmt.Sprintf(format, args...))
}

func (p *player) order(phase judge.Phase) {
	position, j := p.v.Position()
	if phase == judge.Adjustments && position.Due(p.v.Power(p.v.Viewer)) == 0 {
		return
	}
	for _, o := range p.orders(position, j, p.v.Power(p.v.Viewer), p.name) {
		if p.v.Allows(o) {
			p.say("%s", p.v.Write(o))
		} else if phase == judge.Movement {
			p.say("%s", p.v.Write(judge.Order{Kind: o.Kind, At: o.At}))
		}
	}
	// No bot understands a rule's own orders, but each tries them now and then.
	if p.dice.Roll(4) == 0 {
		if specials := p.v.Specials(); len(specials) > 0 {
			p.say("%s", game.Pick(p.dice, specials).Text)
		}
	}
}

func (p *player) orders(position *judge.Position, j *judge.Judge, power judge.Power, style string) []judge.Order {
	position = p.declare(position, power)
	if style == "random" {
		return atRandom(position, j, power, p.dice)
	}
	s := newSurvey(p.v, position, power)
	switch {
	case position.Phase() == judge.Retreats:
		return s.retreat()
	case position.Phase() == judge.Adjustments:
		return s.adjust(j, p.dice)
	case style == "search":
		return search(p.v, s, j, p.dice)
	}
	return s.plan(p.dice)
}

// declare decides what a power's undeclared units are: about half of those in ports are fleets.
func (p *player) declare(position *judge.Position, power judge.Power) *judge.Position {
	if !slices.ContainsFunc(p.v.Units, func(u game.Unit) bool { return u.Undeclared }) {
		return position
	}
	setup := position.Setup()
	for i, u := range setup.Units {
		coasts := p.v.Graph.Coasts(p.v.Graph.Province(u.At))
		if u.Power == power && p.v.Unit(int(u.ID)).Undeclared && len(coasts) > 0 && p.dice.Roll(2) == 0 {
			setup.Units[i].Kind, setup.Units[i].At = judge.Fleet, game.Pick(p.dice, coasts)
		}
	}
	if declared, err := setup.Position(); err == nil {
		return declared
	}
	return position
}

// atRandom picks a kind of order for each unit, and then one of that kind.
func atRandom(position *judge.Position, j *judge.Judge, power judge.Power, dice game.Dice) (orders []judge.Order) {
	g := position.Graph()
	if position.Phase() == judge.Movement {
		for _, u := range position.Units() {
			for u.Power == power {
				action := game.Pick(dice, []judge.Action{judge.Hold, judge.Move, judge.Move, judge.Move, judge.SupportHold, judge.SupportMove, judge.Convoy})
				if legal := j.LegalAt(position, g.Province(u.At), action); len(legal) > 0 {
					orders = append(orders, game.Pick(dice, legal))
					break
				}
			}
		}
		return orders
	}
	legal, room := slices.Clone(j.Legal(position)), len(position.Dislodged())
	if due := position.Due(power); position.Phase() == judge.Adjustments {
		room = max(due, -due)
	}
	game.Shuffle(dice, legal)
	for _, o := range legal {
		taken := slices.ContainsFunc(orders, func(other judge.Order) bool { return g.Province(other.At) == g.Province(o.At) })
		if o.Power == power && o.Action != judge.Waive && !taken && len(orders) < room {
			orders = append(orders, o)
		}
	}
	return orders
}

// PlayOut has bots play every seat, and the GM, until the game ends or some years of
// moves are over. Seats take the bots in the sequence of [Seats], and any beyond take the last.
func PlayOut(g *game.Game, bots []string, seed string, years int) error {
	v, err := g.View("", "")
	if err != nil {
		return err
	}
	seated, end := Seats(v), 0
	for v.Status == game.Playing && (end == 0 || v.Phase.Year < end) {
		if end == 0 && v.Phase.Kind == game.Movement {
			end = v.Phase.Year + years
		}
		for _, seat := range v.SeatIDs() {
			name := bots[len(bots)-1]
			if i := slices.Index(seated, seat); i >= 0 && i < len(bots) {
				name = bots[i]
			}
			if s := v.Seat(seat); s != nil && (s.Role == game.Eliminated || s.Role == game.Neutral || v.Paused) || s == nil && !v.HasGM {
				continue
			}
			if _, err := Submit(g, seat, name, seed); err != nil {
				return err
			}
		}
		if err = g.Process(); err == nil {
			v, err = g.View("", "")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Submit has a bot play one seat's part of the open phase.
func Submit(g *game.Game, seat, name, seed string) (*game.Receipt, error) {
	v, err := g.View(seat, "")
	if err != nil {
		return nil, err
	}
	statements := Play(name, v, seed)
	switch {
	case v.Fault() != nil:
		return nil, v.Fault()
	case statements == "" && v.Status == game.Playing:
		return &game.Receipt{Accepted: []string{}, Errors: []game.Remark{}, Warnings: []game.Remark{}, Standing: []string{}}, nil
	}
	return g.Submit(seat, statements)
}

// Seats returns the seats' ids in alphabetical sequence, with P2 before P10.
func Seats(v *game.View) []string {
	ids := v.SeatIDs()[:len(v.Seats)]
	key := func(id string) string {
		stem := strings.TrimRight(id, "0123456789")
		return fmt.Sprintf("%s%9s", stem, id[len(stem):])
	}
	slices.SortFunc(ids, func(a, b string) int { return strings.Compare(key(a), key(b)) })
	return ids
}
