package statement

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// Table is the open phase, as far as a submission needs it.
type Table struct {
	State  *engine.State
	Docket engine.Docket
	// Paused is set while only the GM may submit.
	Paused bool
	// Edits holds the GM's edits to the phase, in their plain form.
	Edits []string
	// extendLists makes builds and removals join those on file. Only a [Change] sets it.
	extendLists bool
	// letter is set while the text is a [Letter]'s.
	letter *Letter
}

// Outcome is what came of a submission.
type Outcome struct {
	Receipt *Receipt
	// Table is the phase afterwards, and Events tell of any edits.
	Table
	Events []engine.Event
	Asides Asides
}

// submission is one seat's text, while it is being read.
type submission struct {
	*Reader
	language *Language
	desk     *engine.Desk
	table    Table
	events   []engine.Event
	receipt  Receipt
	asides   Asides
	// before is what the seat had on file at first.
	before []engine.Filed
	// emptied is set once the seat has asked for what it had on file to go.
	emptied bool
	// line is the number of the line being read.
	line int
	// acceptedOn holds the line of each statement accepted so far, by its plain form.
	acceptedOn map[string]int
}

func (l *Language) begin(table Table, seat string) *submission {
	s := &submission{
		language:   l,
		table:      table,
		receipt:    Receipt{Accepted: []string{}, Errors: []Remark{}, Warnings: []Remark{}},
		acceptedOn: map[string]int{},
	}
	s.sitAt(engine.OpenDesk(table.State, table.Docket, seat))
	s.before = s.Sent(seat)
	if table.extendLists {
		s.desk.ExtendLists()
	}
	return s
}

func (s *submission) sitAt(desk *engine.Desk) {
	s.desk = desk
	s.Reader = &Reader{Turn: desk.Turn, Sender: desk.Sender, seen: desk.Seen(), remarks: &remarks{}}
}

func (s *submission) finish() (Outcome, error) {
	s.warnOfMisfits()
	if err := s.desk.Err(); err != nil {
		return Outcome{}, err
	}
	s.completeReceipt()
	s.table.Docket = s.desk.Docket()
	return Outcome{Receipt: &s.receipt, Table: s.table, Events: s.events, Asides: s.asides}, nil
}

// Submit reads a seat's text, and keeps the good statements even if others are refused.
// A whole text lists all that the seat wants on file, so what it leaves out is withdrawn.
func (l *Language) Submit(table Table, seat, typed string, whole bool) (Outcome, error) {
	lines, err := splitLines(typed)
	if err != nil {
		return Outcome{}, err
	}
	s := l.begin(table, seat)
	open := s.whyClosed() == nil
	if open || table.letter != nil { // its press still goes
		s.siftMail(lines)
	}
	if open {
		if s.readDocument(strings.Join(lines, "\n")) {
			return s.finish()
		}
		if whole {
			s.withdrawUnlisted(lines)
		}
	}
	for i, line := range lines {
		s.line = i + 1
		if len(s.receipt.Errors) >= mostRemarks && line != "" {
			s.refuse(line, fmt.Errorf("after %d refusals, this line and the rest were not read", mostRemarks))
			break
		}
		s.readLine(line)
	}
	return s.finish()
}

// SubmitTyped files the statements that a program chooses from a seat's view, with the
// receipt that their text would get.
func (l *Language) SubmitTyped(table Table, seat string, choose func(*engine.View) []engine.Statement) (Outcome, error) {
	s := l.begin(table, seat)
	for i, statement := range choose(s.desk.View(table.Paused)) {
		s.line = i + 1
		if err := s.whyClosed(); err != nil {
			s.refuse(Text(statement), err)
		} else {
			s.file(Text(statement), statement)
		}
	}
	return s.finish()
}

// whyClosed says why the seat can send nothing now, or returns nil.
func (s *submission) whyClosed() error {
	if s.Status != engine.Playing {
		return engine.ErrOver
	}
	if s.table.Paused && s.Sender != engine.GM {
		return fmt.Errorf("the orders for %s are locked", Date(s.Phase))
	}
	return nil
}

// withdrawUnlisted empties the seat's file, but for a document such as a square. A statement
// that is repeated word for word stays and its line is blanked, since it may hold more than
// its words, or date from a phase in which it could be made. Orders and repeats are read anew.
func (s *submission) withdrawUnlisted(lines []string) {
	s.emptied = true
	s.desk.Withdraw(func(old engine.Filed) bool {
		plain := Write(old).Text
		kind := old.Statement.Subject().Kind
		repeats := old.Statement.Subject() != old.Statement.Subject().Stem()
		i := slices.Index(lines, plain)
		if i < 0 || kind == engine.OrderKind || kind == engine.AdjustKind || repeats {
			return !strings.Contains(plain, "\n")
		}
		lines[i] = ""
		return false
	})
}

func (s *submission) readDocument(whole string) bool {
	for _, vocabulary := range s.language.vocabularies {
		if vocabulary.Document == nil {
			continue
		}
		document, claimed := vocabulary.Document(s.Reader, whole)
		if !claimed {
			continue
		}
		s.receipt.Errors = append(s.receipt.Errors, document.Errors...)
		s.receipt.Warnings = append(s.receipt.Warnings, document.Warnings...)
		if len(document.Errors) == 0 {
			s.file("", document.Statement)
		}
		return true
	}
	return false
}

// use reads a statement that begins with a verb.
func (s *submission) use(verb *Verb, typed, words string) {
	if verb.Extent != ToParagraphEnd {
		words = strings.TrimRight(words, ".! ")
	}
	reader := s.Reader // an edit replaces it
	reader.strict = verb.ForGM
	defer func() { reader.strict = false }()
	refusals := len(s.receipt.Errors)
	var err error
	switch {
	case verb.act != nil:
		err = verb.act(s, words)
	case verb.Edit != nil:
		err = s.edit(verb, words)
	default:
		var statements []engine.Statement
		statements, err = verb.Read(reader, words)
		for _, statement := range statements {
			s.file(typed, statement)
		}
	}
	if errors.Is(err, ErrUsage) {
		err = fmt.Errorf("write, for example, %q", verb.Usage)
	}
	if err != nil {
		s.refuse(typed, err)
	}
	for _, warning := range reader.warnings {
		s.warn(typed, warning)
	}
	if len(s.receipt.Errors) == refusals {
		s.receipt.Understood = append(s.receipt.Understood, reader.readings...)
	}
	*reader.remarks = remarks{}
}

func (s *submission) edit(verb *Verb, words string) error {
	if len(s.table.Edits) >= engine.MostStatements {
		return fmt.Errorf("a phase may have at most %d edits", engine.MostStatements)
	}
	edit, plain, err := verb.Edit(s.Reader, words)
	if err != nil {
		return err
	}
	result, err := engine.ApplyEdit(s.table.State, s.desk.Docket(), edit)
	if err != nil {
		return err
	}
	plain = verb.Word + " " + plain
	s.table.State = result.State
	s.table.Edits = append(slices.Clip(s.table.Edits), plain)
	s.events = append(s.events, result.Events...)
	s.accept(text.Abridge(plain))
	s.sitAt(engine.OpenDesk(result.State, result.Docket, s.Sender))
	return nil
}
