package game

import (
	"cmp"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/judge"
	"github.com/demiurge-judge/demiurge/notation"
)

// The kinds of statement that every game has.
const (
	orderKind   = "order"
	retreatKind = "retreat" // sent ahead
	adjustKind  = "adjust"  // sent ahead
	drawKind    = "draw"
	passKind    = "pass"
)

// Orders returns a seat's orders on file. One that names a space since gone is left out.
func (t *Turn) Orders(seat string) []judge.Order {
	var orders []judge.Order
	for _, s := range t.Standing(seat, orderKind) {
		if o, err := notation.Parse(t.Graph(), s.plain()); err == nil {
			o.Power = t.Power(seat)
			orders = append(orders, o)
		}
	}
	return orders
}

// declare lets a seat's orders say what its undeclared units are.
func (t *Turn) declare(seat string) {
	for _, o := range t.Orders(seat) {
		if u := t.Occupant(t.Graph().Province(o.At)); u != nil && u.Undeclared && u.Seat == seat && t.moves(o.Kind).Stands(o.At) {
			u.Kind = o.Kind
			t.put(u, o.At)
		}
	}
}

// adjudicate has the judge resolve the orders on file, and reports each.
func (t *Turn) adjudicate() (Resolution, *judge.Result) {
	g, p, j := t.Graph(), t.Position(), t.Judge()
	var orders []judge.Order
	var sources []Statement
	for _, seat := range t.SeatIDs() {
		for _, s := range t.Standing(seat, orderKind) {
			if _, err := notation.Parse(g, s.plain()); err != nil {
				t.Emit(Event{Kind: OrderEvent, Seat: seat, Order: s.Text, Verdict: judge.NoUnit.String(), Text: err.Error()})
			} else {
				sources = append(sources, s)
			}
		}
		orders = append(orders, t.Orders(seat)...)
	}
	ordered := map[board.Province]bool{}
	for i, o := range orders {
		if checked, outcome := j.Check(p, o); outcome.Verdict == judge.Succeeded {
			orders[i], ordered[g.Province(checked.At)] = checked, true
		}
	}
	for _, u := range p.Units() {
		if p.Phase() == judge.Movement && !ordered[g.Province(u.At)] {
			orders = append(orders, judge.Order{Power: u.Power, Kind: u.Kind, At: u.At})
		}
	}
	result, reader, seats := j.Resolve(p, orders), t.readerFor(p), t.SeatIDs()
	for i, o := range orders {
		outcome := result.Outcomes[i]
		e := Event{Kind: OrderEvent, Seat: seats[o.Power], Order: t.Write(o, ""), Verdict: outcome.Verdict.String(), Text: reader.Explain(o, outcome)}
		if e.Automatic = i >= len(sources); !e.Automatic && sources[i].Data != "" {
			if e.Order = sources[i].Text; sources[i].Said != nil && sources[i].Said.Space != board.Nowhere {
				e.Spaces = []board.Province{sources[i].Said.Space}
			}
		}
		if plain := notation.Format(g, o); plain != e.Order {
			e.Plain = plain
		}
		if u, ok := p.Ordered(g.Province(o.At)); ok && o.Action != judge.Waive {
			e.Unit = int(u.ID)
		}
		t.Emit(e)
	}
	for _, u := range result.Removed {
		o := judge.Order{Action: judge.Disband, Kind: u.Kind, At: u.At}
		t.Emit(Event{Kind: OrderEvent, Seat: seats[u.Power], Unit: int(u.ID), Order: notation.Format(g, o), Verdict: judge.Succeeded.String(), Automatic: true})
	}
	return Resolution{p, orders, result.Outcomes}, result
}

func (t *Turn) announce(r Resolution) {
	for _, rule := range t.rules() {
		if rule.Resolved != nil {
			rule.Resolved(t, r)
		}
	}
}

// adopt takes the units' new places from the judge.
func (t *Turn) adopt(next *judge.Position) {
	before, seats := make(map[int]Unit, len(t.Units)), t.SeatIDs()
	for _, u := range t.Units {
		before[u.ID] = u
	}
	t.Units = t.Units[:0]
	for _, moved := range next.Units() {
		u, known := before[int(moved.ID)]
		if u.Dislodged = nil; known {
			t.Units = append(t.Units, u)
		} else {
			t.addUnit(Unit{Seat: seats[moved.Power], Kind: moved.Kind})
		}
		t.put(&t.Units[len(t.Units)-1], moved.At)
	}
	for _, d := range next.Dislodged() {
		u := before[int(d.ID)]
		u.Dislodged = &Retreat{By: d.By, BySea: d.BySea}
		for _, to := range d.Retreats {
			u.Dislodged.To = append(u.Dislodged.To, t.Graph().ID(to))
		}
		slices.Sort(u.Dislodged.To)
		t.bar(&u)
		t.Units = append(t.Units, u)
	}
}

// bar notes what closes a dislodged unit's other retreats, for when the GM edits the board.
func (t *Turn) bar(u *Unit) {
	r := u.Dislodged
	if r == nil {
		return
	}
	for _, step := range t.MovesOf(*u).From(u.Location(t.Graph())) {
		standoff := t.Occupant(step.Province) == nil && !slices.Contains(r.To, t.Graph().ID(step.Location))
		if standoff || step.Province == r.By && !r.BySea {
			r.Barred = append(r.Barred, step.Province)
		}
	}
}

func (t *Turn) resolveMovement() {
	for _, seat := range t.SeatIDs() {
		t.declare(seat)
	}
	for i := range t.Units {
		t.Units[i].Undeclared = false
	}
	t.Topic("Orders")
	t.Changes = nil
	g, before := t.Graph(), t.clone()
	t.noteLeaps()
	r, result := t.adjudicate()
	t.leaps = nil
	t.Succeeded, t.Dislodged = nil, nil
	for i, o := range r.Orders {
		if r.Outcomes[i].Verdict == judge.Succeeded {
			t.Succeeded = append(t.Succeeded, notation.Format(g, o))
		}
	}
	t.adopt(result.Next)
	t.Topic("Dislodged")
	for _, d := range slices.Concat(result.Next.Dislodged(), result.Destroyed) {
		u, fate := before.Unit(int(d.ID)), "has no retreat, and is destroyed"
		if now := t.Unit(u.ID); now != nil {
			fate = "may retreat to " + text.Or(now.Dislodged.To) + ", or disband"
		}
		t.Dislodged = append(t.Dislodged, u.Space)
		t.tellOf(DislodgedEvent, *u, "%s, dislodged by %s, %s.", t.Describe(*u), before.Occupant(d.By).Text(g), fate)
	}
	t.announce(r)
}

func (t *Turn) resolveRetreats() {
	t.Topic("Retreats")
	r, result := t.adjudicate()
	t.adopt(result.Next)
	t.announce(r)
}

func (t *Turn) resolveAdjustments() {
	t.Topic("Adjustments")
	r, result := t.adjudicate()
	for power, seat := range t.SeatIDs() {
		unused := r.Before.Due(judge.Power(power))
		for i, o := range r.Orders {
			if int(o.Power) == power && result.Outcomes[i].Verdict == judge.Succeeded {
				unused--
			}
		}
		for range max(0, unused) {
			t.Emit(Event{Kind: OrderEvent, Seat: seat, Order: "WAIVE", Verdict: judge.Succeeded.String(), Automatic: true})
		}
	}
	t.adopt(result.Next)
	for i, e := range t.events {
		if o, err := notation.Parse(t.Graph(), cmp.Or(e.Plain, e.Order)); err == nil && o.Action == judge.Build && e.Verdict == judge.Succeeded.String() {
			u := t.Occupant(t.Graph().Province(o.At))
			if t.events[i].Unit = u.ID; e.Plain != "" {
				u.Type, _, _ = strings.Cut(e.Order, " ")
			}
		}
	}
	t.announce(r)
}

func (t *Turn) anyDislodged() bool {
	return slices.ContainsFunc(t.Units, func(u Unit) bool { return u.Dislodged != nil })
}

func (t *Turn) anyDue() bool {
	p := t.Position()
	return slices.ContainsFunc(t.Seats, func(s Seat) bool { return p.Due(t.Power(s.ID)) != 0 })
}

// legalOrders returns those of a seat's orders that are legal now.
func (t *Turn) legalOrders(seat string) []judge.Order {
	p, j := t.Position(), t.Judge()
	return slices.DeleteFunc(t.Orders(seat), func(o judge.Order) bool {
		_, outcome := j.Check(p, o)
		// What others' undeclared units can do is not known yet, and a special order's way opens later.
		u := t.Occupant(t.Graph().Province(o.At))
		special := u != nil && slices.ContainsFunc(t.standing[seat], func(s Statement) bool { return s.Said != nil && s.Said.Unit == u.ID })
		return outcome.Verdict != judge.Succeeded && (u == nil || !u.Undeclared && !special)
	})
}

func (t *Turn) owedOrders(seat string) string {
	if s := t.Seat(seat); s != nil && s.Role == Neutral || s == nil && t.Setting("gm") == 0 {
		return ""
	}
	orders := t.legalOrders(seat)
	for _, u := range t.UnitsOf(seat) {
		ordered := slices.ContainsFunc(orders, func(o judge.Order) bool { return t.Graph().Province(o.At) == u.Space })
		if !ordered && u.Dislodged != nil {
			return "retreats"
		} else if !ordered && t.Phase.Kind == Movement && seat != GM {
			return "orders"
		}
	}
	return ""
}

// OwedAdjustments says what builds or removals a seat has still to send.
func (t *Turn) OwedAdjustments(seat string) string {
	due, sent := t.Position().Due(t.Power(seat)), len(t.legalOrders(seat))
	switch {
	case due > sent:
		return text.Count(due, "build")
	case -due > sent && -due < len(t.UnitsOf(seat)): // losing them all leaves no choice
		return text.Count(-due, "removal")
	}
	return ""
}
