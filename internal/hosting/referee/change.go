package referee

import (
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/record"
	"github.com/demiurge-judge/demiurge/internal/record/saved"
	"github.com/demiurge-judge/demiurge/internal/statement"
	"github.com/demiurge-judge/demiurge/internal/variant"
	"github.com/demiurge-judge/demiurge/internal/view/choice"
)

// None stands for no arguments, or no result.
type None struct{}

// Begun is what a set-up has come to.
type Begun struct {
	Set     map[string]int `json:"set" doc:"The value of each setting. Some defaults depend on the map."`
	Omitted []string       `json:"omitted,omitempty" doc:"What the map's file asks for that is not in force."`
}

// Create puts a new game on an empty table.
var Create = define("create", func(s *session, setup record.Setup) (Begun, error) {
	setup, err := variant.Tidy(setup)
	if err != nil {
		return Begun{}, err
	}
	s.Game, err = record.New(setup, variant.Catalog)
	if err != nil {
		return Begun{}, err
	}
	s.changed = true
	begun := Begun{Set: map[string]int{}, Omitted: s.Omitted()}
	for _, option := range s.State().Options() {
		begun.Set[option.Key] = s.State().Setting(option.Key)
	}
	return begun, nil
})

// Upload is a game file, or a saved game and the edition to play it by.
type Upload struct {
	File    []byte
	Edition string
}

// Import puts an upload on an empty table.
var Import = define("import", func(s *session, in Upload) (_ None, err error) {
	s.Game, err = saved.Import(in.File, in.Edition)
	s.changed = true
	return None{}, err
})

// Submission is a seat's text. A Whole one lists all that the seat wants on file.
type Submission struct {
	Seat, Text string
	Whole      bool
}

// Submit files a seat's statements.
var Submit = define("submit", func(s *session, in Submission) (*choice.FiledReceipt, error) {
	s.changed = true
	submit := s.Submit
	if in.Whole {
		submit = s.Revise
	}
	receipt, err := submit(in.Seat, in.Text)
	if err != nil {
		return nil, err
	}
	v, err := s.View(in.Seat, "")
	if err != nil {
		return nil, err
	}
	return choice.WithFiled(receipt, v), nil
})

// Amendment is one change to what a seat has on file.
type Amendment struct {
	Seat   string
	Change statement.Change
}

// Amended is what came of an amendment.
type Amended struct {
	Receipt *choice.FiledReceipt
	// Spaces holds the space of the unit that each refused order was for, by its text.
	Spaces map[string]string
}

// Amend makes a change to what a seat has on file.
var Amend = define("amend", func(s *session, in Amendment) (Amended, error) {
	s.changed = true
	receipt, err := s.Amend(in.Seat, in.Change)
	if err != nil {
		return Amended{}, err
	}
	v, err := s.View(in.Seat, "")
	if err != nil {
		return Amended{}, err
	}
	return Amended{choice.WithFiled(receipt, v), s.RefusedSpaces(v.Viewer, receipt)}, nil
})

// SeatsLetter is a letter, and the seat that wrote it.
type SeatsLetter struct {
	Seat   string
	Letter statement.Letter
}

// LetterRead is what was filed from a letter, and what else it asks for.
type LetterRead struct {
	Receipt *choice.FiledReceipt
	Asides  statement.Asides
}

// ReadLetter files the statements in a letter.
var ReadLetter = define("letter", func(s *session, in SeatsLetter) (LetterRead, error) {
	receipt, asides, err := s.ReadLetter(in.Seat, in.Letter)
	if err != nil {
		return LetterRead{}, err
	}
	s.changed = len(receipt.Accepted) > 0
	v, err := s.View(in.Seat, "")
	if err != nil {
		return LetterRead{}, err
	}
	return LetterRead{choice.WithFiled(receipt, v), asides}, nil
})

// Process closes the open phase, in which some seats have stand-ins.
var Process = define("process", func(s *session, standIns map[string]engine.StandIn) (None, error) {
	s.changed = true
	s.SetStandIns(standIns)
	return None{}, s.Process()
})

// Undo reopens the last phase, or with true only takes back the GM's edits. It returns the edits dropped.
var Undo = define("undo", func(s *session, editsOnly bool) ([]string, error) {
	s.changed = true
	if editsOnly {
		return s.UndoEdits(), nil
	}
	return s.Undo()
})

// Fork replaces the table's game with one made from a view of it.
var Fork = define("fork", func(s *session, in Look) (_ None, err error) {
	s.Game, err = s.Fork(in.Seat, in.Phase)
	s.changed = true
	return None{}, err
})
