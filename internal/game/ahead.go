package game

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
	"github.com/demiurge-judge/demiurge/notation"
)

var (
	retreatList = regexp.MustCompile(`(?i)^retreat +([^:]+):(.*)$`)
	orSeparator = regexp.MustCompile(`(?i),| or | then `)
	ifWord      = regexp.MustCompile(`(?i)(^| )if `)
)

// sentAhead reports whether a statement is a list of retreats or has a condition.
func sentAhead(statement string) bool {
	return retreatList.MatchString(statement) || ifWord.MatchString(statement)
}

// comesLater reports whether an order that is impossible now is meant for a later phase.
func (s *submission) comesLater(e *notation.IllegalError) bool {
	switch e.Order.Action {
	case judge.Retreat:
		return s.Phase.Kind == Movement
	case judge.Build, judge.Waive, judge.Disband:
		return s.Phase.Season == Autumn && (e.Verdict == judge.WrongPhase || e.Verdict == judge.NoUnit)
	}
	return false
}

// fileAhead reads the nth order of a line again, as one for a later phase.
func (s *submission) fileAhead(line string, n int, action judge.Action) {
	readings := s.laterReader(s.seat, action).Read(s.Power(s.seat), line)
	reading := readings[min(n, len(readings)-1)]
	switch {
	case reading.Err != nil:
		s.refuse(reading.Text, s.elaborate(reading.Err))
	case action == judge.Retreat:
		s.fileLater(reading.Text, retreatKind, s.writeRetreats([]judge.Order{reading.Order}))
	default:
		s.fileLater(reading.Text, adjustKind, s.writeAdjustment(reading))
	}
}

func (s *submission) fileLater(typed, kind, plain string) {
	statement := Statement{Kind: kind, Text: plain, Lasts: ThisSeason}
	if statement.Key, _, _ = strings.Cut(plain, ":"); kind == adjustKind {
		s.startList(kind)
		statement.Key, statement.Lasts = strconv.Itoa(len(s.standing[s.seat])), ThisYear
	}
	s.file(typed, statement)
}

// laterReader reads an order against the most hopeful position that could come about.
func (t *Turn) laterReader(seat string, action judge.Action) *notation.Reader {
	switch action {
	case judge.Disband:
		return t.crowdedReader(seat, judge.Adjustments)
	case judge.Build, judge.Waive:
		hopeful := *t
		hopeful.State = t.clone()
		for _, p := range t.Spaces(func(p board.Province) bool { return t.m.Spaces[p].Center }) {
			hopeful.Owners[p] = seat
		}
		return t.SiteReader(seat, hopeful.sites(seat))
	}
	declared := *t
	declared.State = t.clone()
	declared.declare(seat)
	s := judge.Setup{Graph: t.Graph(), Phase: judge.Retreats}
	for _, u := range declared.UnitsOf(seat) {
		if t.Phase.Kind == Retreats && u.Dislodged == nil {
			continue
		}
		d := judge.Dislodged{Unit: judge.Unit{At: u.Location(s.Graph), Power: t.Power(seat), Kind: u.Kind}, By: board.Nowhere}
		for _, step := range t.MovesOf(u).From(d.At) {
			d.Retreats = append(d.Retreats, step.Location)
		}
		d.Traits = t.addTraits(&s, u)
		s.Dislodged = append(s.Dislodged, d)
	}
	return t.readerFor(t.checked(s))
}

func (t *Turn) writeRetreats(orders []judge.Order) string {
	choices := make([]string, len(orders))
	for i, o := range orders {
		if choices[i] = "disband"; o.Action == judge.Retreat {
			choices[i] = t.Graph().ID(o.To)
		}
	}
	return "retreat " + notation.FormatUnit(t.Graph(), orders[0].Kind, orders[0].At) + ": " + strings.Join(choices, ", ")
}

func (t *Turn) writeAdjustment(reading notation.Reading) string {
	switch o := reading.Order; o.Action {
	case judge.Build:
		return "build " + strings.TrimSuffix(t.Write(o, reading.Type), " B")
	case judge.Disband:
		return "remove " + t.ID(t.Graph().Province(o.At))
	}
	return "waive"
}

// readAhead reads a list of retreats, or retreats or adjustments with a condition.
func (s *submission) readAhead(typed string) {
	c, err := s.ReadConditional(s.seat, typed)
	var kind, elseKind string
	if err == nil {
		kind, c.Then, err = s.readBranch(c.Then)
	}
	if err == nil && c.Else != "" {
		if elseKind, c.Else, err = s.readBranch(c.Else); err == nil && elseKind != kind {
			err = errors.New("both branches must be retreats, or both builds and removals")
		}
	}
	switch now := kind == retreatKind && s.Phase.Kind == Retreats || kind == adjustKind && s.Phase.Kind == Adjustments; {
	case err != nil:
		s.refuse(typed, err)
	case now:
		s.followNow(typed, kind, c)
	case kind == retreatKind && s.Phase.Kind != Movement:
		s.refuse(typed, errors.New("retreats can be sent ahead only with the moves"))
	case kind == adjustKind && s.Phase.Season != Autumn:
		s.refuse(typed, errors.New("builds and removals can be sent ahead only in Autumn"))
	default:
		s.fileLater(typed, kind, c.String())
	}
}

// followNow handles a conditional or a list whose phase is already open.
func (s *submission) followNow(typed, kind string, c Conditional) {
	orders := branchOrders(kind, c.Branch())
	if kind == retreatKind && len(orders) > 0 {
		orders = s.firstLegal(s.seat, orders)
	}
	if len(orders) == 0 {
		s.warn(typed, "the condition does not hold, so nothing is ordered")
		return
	}
	s.readOrders(strings.Join(orders, "; "))
}

// readBranch returns the kind and the plain form of what follows "then" or "else".
func (s *submission) readBranch(typed string) (kind, plain string, err error) {
	power := s.Power(s.seat)
	if retreatList.MatchString(typed) {
		reader := s.laterReader(s.seat, judge.Retreat)
		var orders []judge.Order
		for _, choice := range branchOrders(retreatKind, typed) {
			for _, reading := range reader.Read(power, choice) {
				if reading.Err != nil {
					return "", "", reading.Err
				}
				orders = append(orders, reading.Order)
			}
		}
		if len(orders) == 0 {
			return "", "", errors.New(`list the choices, as in "retreat A Mun: Ruh, Boh, disband"`)
		}
		return retreatKind, s.writeRetreats(orders), nil
	}
	var parts []string
	for i, reading := range s.readerFor(s.checked(judge.Setup{Graph: s.Graph()})).Read(power, typed) {
		illegal, ok := errors.AsType[*notation.IllegalError](reading.Err)
		if !ok {
			return "", "", reading.Err
		} else if illegal.Order.Action < judge.Retreat {
			return "", "", errors.New("only retreats, builds and removals may depend on a condition; moves may not")
		}
		readings := s.laterReader(s.seat, illegal.Order.Action).Read(power, typed)
		if reading = readings[min(i, len(readings)-1)]; reading.Err != nil {
			return "", "", s.elaborate(reading.Err)
		}
		if reading.Order.Action == judge.Retreat && len(readings) == 1 {
			return retreatKind, s.writeRetreats([]judge.Order{reading.Order}), nil
		} else if reading.Order.Action == judge.Retreat {
			return "", "", errors.New("give each unit's retreats a statement of their own")
		}
		parts = append(parts, s.writeAdjustment(reading))
	}
	if len(parts) == 0 {
		return "", "", fmt.Errorf("%q orders nothing", typed)
	}
	return adjustKind, strings.Join(parts, ", "), nil
}

// branchOrders turns a branch into orders for a reader.
func branchOrders(kind, branch string) []string {
	list := retreatList.FindStringSubmatch(branch)
	if branch == "" {
		return nil
	} else if kind == adjustKind || list == nil {
		return strings.Split(branch, ", ")
	}
	var orders []string
	for _, choice := range orSeparator.Split(list[2], -1) {
		if choice = strings.TrimSpace(choice); choice != "" {
			orders = append(orders, list[1]+" retreats "+choice)
		}
	}
	return orders
}

// firstLegal returns the first of a unit's retreats that is open, or else its disbanding.
func (t *Turn) firstLegal(seat string, choices []string) []string {
	reader := t.Reader()
	unit, _, _ := strings.Cut(choices[0], " retreats ")
	for _, choice := range append(choices, unit+" disbands") {
		if readings := reader.Read(t.Power(seat), choice); len(readings) == 1 && readings[0].Err == nil {
			return []string{choice}
		}
	}
	return choices[:1]
}

// activate turns what a seat sent ahead for the phase now opening into orders.
// Whatever does not apply is passed over.
func (t *Turn) activate(seat string) {
	kind := map[byte]string{Retreats: retreatKind, Adjustments: adjustKind}[t.Phase.Kind]
	sent := t.Standing(seat, kind)
	if len(sent) == 0 {
		return
	}
	t.standing[seat] = slices.DeleteFunc(t.standing[seat], func(s Statement) bool { return s.Kind == kind })
	if kind == retreatKind { // a list with a condition is the exception, so it goes first
		slices.SortStableFunc(sent, func(a, b Statement) int { return strings.Compare(a.Text[:1], b.Text[:1]) })
	}
	reader, room := t.Reader(), len(t.Units)
	if kind == adjustKind {
		due := t.Position().Due(t.Power(seat))
		room = max(due, -due)
	}
	for _, s := range sent {
		c, err := t.ReadConditional(seat, s.Text)
		if err != nil {
			continue // it names a space that is gone
		}
		orders := branchOrders(kind, c.Branch())
		if kind == retreatKind && len(orders) > 0 {
			orders = t.firstLegal(seat, orders)
		}
		for _, order := range orders {
			readings := reader.Read(t.Power(seat), order)
			if len(readings) != 1 || readings[0].Err != nil || room == 0 || t.vet(seat, readings[0].Order) != nil {
				continue
			}
			statement := t.orderStatement(seat, readings[0].Order, readings[0].Type)
			if !slices.ContainsFunc(t.Standing(seat, orderKind), func(old Statement) bool { return old.Key == statement.Key }) {
				t.standing[seat], room = append(t.standing[seat], statement), room-1
			}
		}
	}
}
