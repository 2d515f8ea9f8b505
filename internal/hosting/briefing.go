package hosting

import (
	"context"
	"fmt"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// Briefing returns in words where the caller's seat stands, and what it has on file.
func (h *Host) Briefing(ctx context.Context, a Access) (string, error) {
	return readGame(ctx, h, a, seated, func(v *visit) (string, error) { return v.brief(true, false) })
}

// Waiting returns in words what the game waits for, and until when.
func (h *Host) Waiting(ctx context.Context, a Access) (string, error) {
	v, err := h.loadForCaller(ctx, a, seated, false)
	if err != nil {
		return "", err
	}
	return v.brief(false, false)
}

// brief says where the caller's seat stands, for someone who has no page to look at.
func (v *visit) brief(withPosition, withHelp bool) (_ string, err error) {
	var position, help string
	if withPosition {
		position, err = runTask(v, referee.Position, referee.Look{Seat: v.seat})
	}
	if withHelp && err == nil {
		help, err = v.help()
	}
	return joinParagraphs(v.standing(), v.clockLine(), position, help), err
}

// standing says what the game waits for. It is made from the overview, which keeps the secrets.
func (v *visit) standing() string {
	o := v.overview()
	if o.Over {
		return "You are " + v.seat + ". The game is over: " + o.Heading + "."
	}
	lines := []string{"You are " + v.seat + ". The game is at " + o.Heading + "."}
	if o.Held == gathering {
		lines = append(lines, "It will begin when its seats are filled.")
	}
	if owed := v.Status.Seat(v.seat).Owed; owed != "" {
		lines = append(lines, "You still owe "+owed+".")
	}
	if len(o.WaitingFor) > 0 {
		lines = append(lines, "Not yet ready: "+text.And(o.WaitingFor)+".")
	}
	if o.Locked && v.seat != engine.GM {
		lines = append(lines, "The orders are locked, and the game waits for the GM.")
	}
	if o.Fault != "" {
		lines = append(lines, "The phase cannot be processed: "+o.Fault+".")
	}
	return strings.Join(append(lines, o.Undelivered...), "\n")
}

// requestsHelp takes a seat of the game for its example.
func (v *visit) requestsHelp() string {
	other := "all"
	for _, id := range v.seatIDs() {
		if id != v.seat && id != engine.GM {
			other = id
		}
	}
	return fmt.Sprintf(`At any time:
  ready              you want no more time in this phase; "not ready" takes that back
  status             the position, and what you have on file
  help               this list
  press to %-9s begins a message, which the line "endpress" ends; it may be to several, to GM or to all`, other)
}

func (v *visit) help() (string, error) {
	shown, err := runTask(v, referee.Show, referee.Look{Seat: v.seat})
	if err != nil || len(shown.Examples) == 0 {
		return v.requestsHelp(), err
	}
	return "Write one thing to a line. In this phase, for example:\n  " + strings.Join(shown.Examples, "\n  ") + "\n\n" + v.requestsHelp(), nil
}
