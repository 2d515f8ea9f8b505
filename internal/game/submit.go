package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/notation"
)

// Receipt tells a seat how its submission was read.
type Receipt struct {
	Accepted []string `json:"accepted"`
	Errors   []Remark `json:"errors"`
	Warnings []Remark `json:"warnings"`
	// Standing is all that the seat now has on file.
	Standing []string `json:"standing"`
}

// Remark is an error or a warning about one statement.
type Remark struct {
	// Line counts from 1. It is 0 for an earlier submission, or a document as a whole.
	Line    int    `json:"line"`
	Text    string `json:"text"`
	Message string `json:"message"`
}

// submission is one seat's text, while it is being read.
type submission struct {
	*Turn
	record  record
	seat    string
	receipt Receipt
	line    int
	// lines holds the line of each statement accepted so far, by its text.
	lines map[string]int
	// listed is set once this submission's builds or removals have replaced the earlier list.
	listed bool
	reader *notation.Reader
}

// Submit reads a seat's statements, and keeps the good ones even if others are refused.
func (g *Game) Submit(seat, statements string) (*Receipt, error) {
	return g.submit(seat, statements, false)
}

// Revise is [Game.Submit] for a text that lists all that the seat wants on file, so
// that whatever it leaves out is withdrawn. Only a document, such as a square, stays.
func (g *Game) Revise(seat, statements string) (*Receipt, error) {
	return g.submit(seat, statements, true)
}

func (g *Game) submit(seat, statements string, whole bool) (*Receipt, error) {
	if err := checkSize(statements); err != nil {
		return nil, err
	}
	lines := text.Lines(statements)
	err := checkCount(lines)
	if err != nil {
		return nil, err
	}
	s := &submission{Turn: g.turn(g.open()), record: *g.open(), lines: map[string]int{}}
	if s.seat, err = s.FindSeat(seat); err != nil {
		return nil, err
	}
	s.conceal(s.seat)
	s.receipt = Receipt{Accepted: []string{}, Errors: []Remark{}, Warnings: []Remark{}, Standing: []string{}}
	if s.closed() == nil {
		s.sift(lines)
	}
	if !s.readDocument(strings.Join(lines, "\n")) {
		if whole && s.closed() == nil {
			s.withdraw(lines)
		}
		for i, line := range lines {
			if s.line = i + 1; len(s.receipt.Errors) >= mostRemarks && line != "" {
				s.refuse(line, fmt.Errorf("after %d refusals, this line and the rest were not read", mostRemarks))
				break
			}
			s.readLine(line)
		}
	}
	s.warnOfMisfits()
	if s.err != nil {
		return nil, s.err
	}
	for _, remarks := range [][]Remark{s.receipt.Errors, s.receipt.Warnings} {
		// Those about no one line come last.
		slices.SortStableFunc(remarks, func(a, b Remark) int { return cmp.Compare(uint(a.Line-1), uint(b.Line-1)) })
	}
	for _, statement := range s.standing[s.seat] {
		s.receipt.Standing = append(s.receipt.Standing, statement.Text)
	}
	s.commit()
	return &s.receipt, nil
}

// withdraw empties the seat's file for a revision. A statement that is repeated word for
// word stays and its line is blanked, since it may hold more than its words, such as a
// proposal's script, or date from a phase in which it could be made. Orders are read anew.
func (s *submission) withdraw(lines []string) {
	s.standing[s.seat] = slices.DeleteFunc(s.standing[s.seat], func(old Statement) bool {
		i := slices.Index(lines, old.Text)
		if i < 0 || old.Kind == orderKind || old.Kind == adjustKind {
			return !strings.Contains(old.Text, "\n")
		}
		lines[i] = ""
		return false
	})
}

func (s *submission) commit() {
	g, r := s.game, s.record
	if len(s.standing[s.seat]) == 0 {
		delete(s.standing, s.seat)
	}
	if r.Standing = s.standing; len(r.Edits) > len(g.open().Edits) {
		r.Edited, r.Events = s.State, slices.Concat(r.Events, s.events)
		r.EditEvents = len(r.Events)
	}
	if s.ownMap {
		// All of a phase's edits share one version of the map.
		s.MapVersion = r.Opening.MapVersion + 1
		g.maps = append(g.maps[:s.MapVersion], keep("map", s.m))
	}
	g.replaceOpen(&r)
}

// excerpt keeps a receipt short, whatever was sent.
func excerpt(typed string) string { return text.Shorten(text.Abridge(typed), 300) }

func (s *submission) refuse(typed string, err error) {
	s.receipt.Errors = append(s.receipt.Errors, Remark{s.line, excerpt(typed), text.Shorten(err.Error(), 2000)})
}

func (s *submission) warn(typed, message string) {
	s.receipt.Warnings = append(s.receipt.Warnings, Remark{s.line, excerpt(typed), message})
}

// file keeps a statement, in place of any of the same kind and key.
func (s *submission) file(typed string, statement Statement) {
	if statement.Warning != "" {
		s.warn(typed, statement.Warning)
	}
	standing := s.standing[s.seat]
	i := slices.IndexFunc(standing, func(old Statement) bool { return old.Kind == statement.Kind && old.Key == statement.Key })
	if i < 0 && len(standing) >= mostStatements {
		s.refuse(typed, fmt.Errorf("a seat may have at most %d statements on file", mostStatements))
		return
	} else if i < 0 {
		s.standing[s.seat] = append(standing, statement)
	} else {
		if line := s.lines[standing[i].Text]; line > 0 && standing[i].Text != statement.Text {
			s.warn(typed, fmt.Sprintf("this replaces %s from line %d", standing[i].Text, line))
		}
		standing[i] = statement
	}
	s.receipt.Accepted, s.lines[statement.Text] = append(s.receipt.Accepted, statement.Text), s.line
}

// closed says why the seat can send nothing now, or returns nil.
func (s *submission) closed() error {
	if s.Status != Playing {
		return ErrOver
	}
	if s.record.Stage != nil && s.seat != GM {
		return fmt.Errorf("the orders for %s are locked", s.Phase.SeasonName())
	}
	return nil
}

func (s *submission) readDocument(whole string) bool {
	for _, r := range s.rules() {
		if r.Document == nil || s.closed() != nil {
			continue
		}
		if d, claimed := r.Document(s.Turn, s.seat, whole); claimed {
			s.receipt.Errors, s.receipt.Warnings = append(s.receipt.Errors, d.Errors...), append(s.receipt.Warnings, d.Warnings...)
			if len(d.Errors) == 0 {
				s.file("", d.Statement)
			}
			return true
		}
	}
	return false
}

func (s *submission) readLine(line string) {
	rest := text.Unbullet(line)
	if rest == "" || rest[0] == '#' {
		return
	}
	if err := s.closed(); err != nil {
		s.refuse(line, err)
		return
	}
	// Orders in a row are read together, since one can lend its verb to the next.
	var orders []string
	flush := func() {
		if len(orders) > 0 {
			s.readOrders(strings.Join(orders, "; "))
		}
		orders = nil
	}
	for rest != "" {
		piece, after := text.CutOrder(rest)
		verb, err := s.verb(piece, rest)
		ahead := verb == nil && err == nil && sentAhead(piece)
		if sp, before, words := s.findSpecial(piece); sp != nil && verb == nil && err == nil && !ahead {
			verb = &Verb{Read: func(t *Turn, seat, _ string) ([]Statement, error) {
				statement, err := t.readSpecial(*sp, seat, before, words)
				if err != nil {
					return nil, err
				}
				return []Statement{statement}, nil
			}}
		}
		switch {
		case verb != nil && verb.Extent == ToLineEnd:
			piece, after = rest, ""
		case verb != nil && verb.Extent == ToComma:
			end := strings.IndexAny(rest+",", ",;")
			piece, after = rest[:end], rest[min(end+1, len(rest)):]
		case verb != nil && verb.Extent == ToSemicolon || ahead:
			piece, after, _ = strings.Cut(rest, ";")
		}
		rest = strings.TrimSpace(after)
		if verb == nil && err == nil && !ahead {
			orders = append(orders, piece)
			continue
		}
		switch flush(); {
		case err != nil:
			s.refuse(piece, err)
		case ahead:
			s.readAhead(strings.TrimSpace(piece))
		default:
			word, words := cutVerb(piece)
			if word == "if" {
				words = piece
			}
			s.use(verb, strings.TrimSpace(piece), strings.TrimSpace(words))
		}
	}
	flush()
}

// edit tries a GM's edit on a copy, so that a refused one leaves no trace.
func (s *submission) edit(v *Verb, typed, words string) {
	if len(s.record.Edits) >= mostStatements {
		s.refuse(typed, fmt.Errorf("a phase may have at most %d edits", mostStatements))
		return
	}
	trial := *s.Turn
	trial.State, trial.ownMap, trial.graph = s.clone(), false, s.Graph()
	trial.Rebind()
	trial.Topic("From the game master")
	plain, err := v.Edit(&trial, words)
	if err == nil {
		for _, r := range s.rules() {
			if r.AfterEdit != nil {
				r.AfterEdit(&trial)
			}
		}
		trial.Settle()
		trial.Position()
	}
	if errors.Is(err, ErrUsage) {
		err = fmt.Errorf("write, for example, %q", v.Usage)
	}
	if err = cmp.Or(err, trial.err); err != nil {
		s.refuse(typed, err)
		return
	}
	trial.ownMap = trial.ownMap || s.ownMap
	*s.Turn, s.reader = trial, nil
	plain = v.Word + " " + plain
	s.record.Edits, s.receipt.Accepted = append(slices.Clip(s.record.Edits), plain), append(s.receipt.Accepted, text.Abridge(plain))
}
