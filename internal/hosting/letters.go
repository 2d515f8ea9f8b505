package hosting

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/refusal"
	"github.com/demiurge-judge/demiurge/internal/statement"
	"github.com/demiurge-judge/demiurge/internal/talk"
)

// mostLetterPress bounds the messages in one letter, since each may be mailed on.
const mostLetterPress = 30

// Note is a text that a seat has typed in a chat. It can hold all that a mail can.
type Note struct {
	Text string
	// Phase is the one that was open when the seat began to type.
	Phase string
	Once
}

// TakeNote carries out a note, and returns the answer in words.
func (h *Host) TakeNote(ctx context.Context, a Access, note Note) (answer string, err error) {
	err = h.update(ctx, a, seated, true, func(v *visit) error {
		if v.isRepeat(note.Once) {
			answer = "That has been done already.\n"
			return nil
		}
		outcome, err := v.takeLetter(statement.Letter{Text: note.Text, Answers: note.Phase}, v.now)
		if err != nil {
			return err
		}
		answer, err = v.wordOutcome(outcome)
		return err
	})
	return answer, err
}

// letterOutcome is what came of a mail or a note.
type letterOutcome struct {
	Receipt
	asked statement.Asides
	// done tells of all that was done besides filing.
	done []string
}

func (o *letterOutcome) didAnything() bool { return len(o.Accepted)+len(o.done) > 0 }

// takeLetter carries out all that the caller's letter asks. It was written at some time, and undoes nothing later.
func (v *visit) takeLetter(letter statement.Letter, written time.Time) (*letterOutcome, error) {
	letter.Hosted = true
	letter.Text, letter.Attached = v.withoutMailSecrets(letter.Text), v.withoutMailSecrets(letter.Attached)
	letter.Settled = v.changeLog().changedAfter(written)
	edits := v.Status.Edits
	read, err := runTask(v, referee.ReadLetter, referee.SeatsLetter{Seat: v.seat, Letter: letter})
	if err != nil {
		return nil, err
	}
	out := &letterOutcome{Receipt: Receipt{*read.Receipt, v.Status.Phase}, asked: read.Asides}
	if len(out.Accepted) > 0 {
		if err := v.afterFiling(&out.Receipt, written, edits); err != nil {
			return nil, err
		}
	}
	for i, press := range out.asked.Press {
		if err := out.note(press.Line, press.Heading, func() (string, error) { return v.takePress(press, i) }); err != nil {
			return nil, err
		}
	}
	for _, answer := range out.asked.Answers {
		if err := out.note(answer.Line, "offer "+answer.ID, func() (string, error) { return v.takeAnswer(answer) }); err != nil {
			return nil, err
		}
	}
	v.takeReadiness(out)
	return out, nil
}

// note does a part of a letter, and adds what came of it. A refusal leaves the other parts standing.
func (o *letterOutcome) note(line int, typed string, do func() (string, error)) error {
	done, err := do()
	switch {
	case err == nil:
		o.done = append(o.done, done)
	case IsRefusal(err):
		o.Errors = append(o.Errors, statement.Remark{Line: line, Text: typed, Message: err.Error()})
	default:
		return err
	}
	return nil
}

// IsRefusal reports whether an error lies in what was asked, and is worded for whoever asked it.
func IsRefusal(err error) bool {
	if refused, ok := errors.AsType[*Error](err); ok {
		return refused.Kind != Busy
	}
	return refusal.Is(err)
}

func (v *visit) takeReadiness(out *letterOutcome) {
	ready := out.asked.Ready
	if ready == nil {
		return
	}
	if *ready && len(out.Errors) > 0 {
		out.Errors = append(out.Errors, statement.Remark{Text: "ready", Message: "this is not taken, so that you can mend what was refused"})
		return
	}
	v.markPresent()
	v.setReady(*ready)
	if *ready {
		out.done = append(out.done, "You are ready.")
	} else {
		out.done = append(out.done, "You are not ready.")
	}
}

// takePress sends a message that comes after so many others in a letter.
func (v *visit) takePress(press statement.Press, after int) (string, error) {
	if after >= mostLetterPress {
		return "", refuse(Invalid, "at most %d messages can be sent at once", mostLetterPress)
	}
	m, err := v.post(Letter{To: press.To, Text: press.Text, Anonymous: press.Anonymous})
	if err != nil {
		return "", err
	}
	if m.Anonymous {
		return "Your press has gone to " + m.readers() + ", unsigned.", nil
	}
	return "Your press has gone to " + m.readers() + ".", nil
}

func (v *visit) takeAnswer(answer statement.OfferAnswer) (string, error) {
	reply := Reply{State: talk.Declined}
	if answer.Accept {
		reply.State = talk.Accepted
	}
	o, _, err := v.answerOffer(answer.ID, reply)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("You have %s %s's offer: %s", reply.State, o.From, o.Words), nil
}

// wordOutcome writes the answer to a letter. Refusals come first, since they need the reader to act.
func (v *visit) wordOutcome(out *letterOutcome) (string, error) {
	paragraphs := []string{describeAll("Refused", out.Errors)}
	if len(out.Accepted) > 0 {
		paragraphs = append(paragraphs, out.Lists())
	}
	paragraphs = append(paragraphs, strings.Join(out.done, "\n"))
	if !out.didAnything() && !out.asked.Status && !out.asked.Help {
		paragraphs = append(paragraphs, `Nothing was filed, and nothing was sent to anyone. The word "help" tells you what can be said.`)
	}
	paragraphs = append(paragraphs, describeAll("Note", out.Warnings))
	briefing, err := v.brief(out.asked.Status, out.asked.Help)
	return joinParagraphs(append(paragraphs, briefing)...), err
}

func describeAll(kind string, remarks []statement.Remark) string {
	lines := make([]string, len(remarks))
	for i, remark := range remarks {
		lines[i] = remark.Describe(kind)
	}
	return strings.Join(lines, "\n")
}

// joinParagraphs puts one blank line between those that are not empty.
func joinParagraphs(paragraphs ...string) string {
	for i := range paragraphs {
		paragraphs[i] = strings.Trim(paragraphs[i], "\n")
	}
	return strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n") + "\n"
}
