package game

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/judge"
	"github.com/demiurge-judge/demiurge/notation"
)

func (s *submission) readOrders(line string) {
	for _, v := range s.verbs() {
		if !v.Bare || !s.offers(v, s.seat) {
			continue
		}
		for rest := line; rest != ""; {
			var piece string
			piece, rest = text.CutOrder(rest)
			s.use(&v, piece, piece)
		}
		return
	}
	if _, ok := s.orders(); !ok {
		s.refuse(line, fmt.Errorf("%s takes no orders; you may write, for example: %s", s.Phase, strings.Join(s.usages(s.seat), "; ")))
		return
	}
	for i, reading := range s.reading().Read(s.Power(s.seat), line) {
		illegal, _ := errors.AsType[*notation.IllegalError](reading.Err)
		switch {
		case illegal != nil && s.comesLater(illegal):
			s.fileAhead(line, i, illegal.Order.Action)
		case reading.Err != nil:
			s.refuse(reading.Text, s.elaborate(reading.Err))
		default:
			s.fileOrder(reading)
		}
	}
}

// reading returns the submission's reader, which lasts until the board is edited.
func (s *submission) reading() *notation.Reader {
	if s.reader == nil {
		s.reader = s.Reader()
	}
	return s.reader
}

// usages returns an example of each statement that a seat can make now.
func (t *Turn) usages(seat string) []string {
	var all []string
	for _, v := range t.verbs() {
		if t.offers(v, seat) && !slices.Contains(all, v.Usage) {
			all = append(all, v.Usage)
		}
	}
	return all
}

// elaborate adds what the game knows to the reason why an order is impossible.
func (s *submission) elaborate(err error) error {
	illegal, ok := errors.AsType[*notation.IllegalError](err)
	if !ok {
		return err
	}
	if sites := s.sites(s.seat); illegal.Verdict == judge.NotASite && len(sites) > 0 && len(sites) < 13 {
		return fmt.Errorf("%w; it builds in %s", err, text.Or(IDs(s.Graph(), sites)))
	}
	if i := slices.IndexFunc(s.standing[s.seat], func(old Statement) bool {
		return old.Kind == orderKind && old.Key == s.ID(s.Graph().Province(illegal.Order.At))
	}); i >= 0 && s.kind() != Adjustments {
		return fmt.Errorf("%w; the earlier order %s stands", err, s.standing[s.seat][i].Text)
	}
	return err
}

func (t *Turn) sites(seat string) []board.Province {
	if h := t.holdings(seat); h.Sites != nil {
		return h.Sites
	}
	return t.holdings(seat).Homes
}

func (t *Turn) orderStatement(seat string, o judge.Order, built string) Statement {
	key := t.ID(t.Graph().Province(o.At))
	if o.Action == judge.Waive {
		key = strconv.Itoa(len(t.standing[seat]))
	}
	s := Statement{Kind: orderKind, Key: key, Text: t.Write(o, built)}
	if plain := notation.Format(t.Graph(), o); plain != s.Text {
		s.Data = plain
	}
	return s
}

// startList drops the builds or removals of earlier submissions.
func (s *submission) startList(kind string) {
	if !s.listed {
		s.standing[s.seat] = slices.DeleteFunc(s.standing[s.seat], func(old Statement) bool { return old.Kind == kind })
	}
	s.listed = true
}

func (s *submission) fileOrder(reading notation.Reading) {
	if s.kind() == Adjustments {
		s.startList(orderKind)
	}
	statement := s.orderStatement(s.seat, reading.Order, reading.Type)
	if err := s.vet(s.seat, reading.Order); err != nil {
		s.refuse(reading.Text, err)
		return
	}
	if s.kind() == Adjustments {
		due, listed := s.Position().Due(s.Power(s.seat)), s.Standing(s.seat, orderKind)
		if len(listed) >= max(due, -due) && !slices.ContainsFunc(listed, func(old Statement) bool { return old.Key == statement.Key }) {
			noun := "build"
			if due < 0 {
				noun = "removal"
			}
			s.refuse(reading.Text, fmt.Errorf("%s has %s to make, and %s is one too many", s.seat, text.Count(max(due, -due), noun), statement.Text))
			return
		}
	}
	for _, warning := range reading.Warnings {
		s.warn(reading.Text, warning)
	}
	s.file(reading.Text, statement)
}

func (t *Turn) vet(seat string, o judge.Order) error {
	listed := sync.OnceValue(func() []judge.Order { return t.Orders(seat) })
	for _, r := range t.rules() {
		if r.Vet == nil {
			continue
		}
		if err := r.Vet(t, seat, listed(), o); err != nil {
			return err
		}
	}
	return nil
}

// warnOfMisfits warns of a seat's own orders that do not fit together.
func (s *submission) warnOfMisfits() {
	if len(s.lines) == 0 || s.Phase.Kind != Movement && s.Phase.Kind != Retreats {
		return
	}
	t := *s.Turn
	t.State = s.clone()
	t.declare(s.seat)
	p, own := t.Position(), t.legalOrders(s.seat)
	// Other powers are imagined to help wherever they could.
	orders := slices.Clone(own)
	for _, u := range p.Units() {
		if u.Power != t.Power(s.seat) && u.Kind == judge.Fleet {
			orders = append(orders, judge.Order{Action: judge.Convoy, Power: u.Power, At: u.At})
		}
	}
	for i, o := range own {
		for k := len(own); k < len(orders); k++ {
			orders[k].Target, orders[k].To = o.At, o.To
		}
		var outcome judge.Outcome
		if o.Via || o.Action >= judge.SupportHold && o.Action <= judge.Convoy {
			outcome = t.Judge().Resolve(p, orders).Outcomes[i]
		}
		if message := t.misfit(o, outcome, own); message != "" {
			plain := t.Write(o, "")
			s.receipt.Warnings = append(s.receipt.Warnings, Remark{s.lines[plain], plain, message})
		}
	}
}

func (t *Turn) misfit(o judge.Order, outcome judge.Outcome, own []judge.Order) string {
	g := t.Graph()
	ours := func(l board.Location) *Unit {
		if u := t.Occupant(g.Province(l)); u != nil && t.Power(u.Seat) == o.Power {
			return u
		}
		return nil
	}
	switch {
	case outcome.Verdict == judge.Unmatched && ours(o.Target) != nil:
		return "your order for " + ours(o.Target).Text(g) + " does not match this"
	case outcome.Verdict == judge.NoConvoy && o.Action == judge.Move:
		return "your fleets are not ordered to convoy this army, and no others could"
	case o.Action != judge.Move && o.Action != judge.Retreat:
		return ""
	}
	var rivals []string
	blocked := ours(o.To)
	for _, other := range own {
		if other.Action != o.Action || other.At == o.At {
			continue
		}
		if g.Province(other.To) == g.Province(o.To) {
			rivals = append(rivals, notation.FormatUnit(g, other.Kind, other.At))
		}
		if g.Province(other.At) == g.Province(o.To) && (g.Province(other.To) != g.Province(o.At) || t.mightSail(o, own) || t.mightSail(other, own)) {
			blocked = nil
		}
	}
	if len(rivals) > 0 {
		return "your " + strings.Join(rivals, " and ") + " is going there too"
	} else if blocked != nil {
		return "your own " + blocked.Text(g) + " is in the way"
	}
	return ""
}

func (t *Turn) mightSail(move judge.Order, own []judge.Order) bool {
	return move.Via || slices.ContainsFunc(own, func(o judge.Order) bool { return o.Action == judge.Convoy && o.Target == move.At })
}
