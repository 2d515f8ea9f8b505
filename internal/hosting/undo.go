package hosting

import (
	"context"
	"slices"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/refusal"
	"github.com/demiurge-judge/demiurge/internal/report"
)

// Undo reopens the last phase with a fresh deadline, or only takes back the GM's edits.
func (h *Host) Undo(ctx context.Context, a Access, phase string, editsOnly bool, once Once) (out Turned, err error) {
	err = h.update(ctx, a, gameMaster, true, func(v *visit) error {
		if v.isRepeat(once) {
			out.Phase = v.Status.Phase
			return nil
		}
		if err := v.checkPhase(phase); err != nil {
			return err
		}
		if !editsOnly {
			if err := v.withdrawStandIns(); err != nil {
				return err
			}
		}
		dropped, err := runTask(v, referee.Undo, editsOnly)
		if err != nil {
			return err
		}
		out = Turned{v.Status.Phase, report.Abridged(dropped)}
		v.noteActivity()
		if editsOnly {
			v.afterEdit()
		} else {
			v.reopen()
		}
		return v.rewindOffers()
	})
	return out, err
}

// withdrawStandIns withdraws what was sent for each seat that the undo will give back to its player.
// The game would otherwise submit it again when this phase next opens.
func (v *visit) withdrawStandIns() error {
	for _, id := range v.seatIDs() {
		former := v.Seats[id].Former
		if former == nil || former.Lost.Opened != v.Status.Phase || v.Status.Locked || !v.Status.Seat(id).Sent {
			continue
		}
		_, err := runTask(v, referee.Submit, referee.Submission{Seat: id, Whole: true})
		if err != nil && !refusal.Is(err) {
			return err
		}
	}
	return nil
}

// reopen follows up on an undo.
func (v *visit) reopen() {
	v.Reopened = true
	v.change.Attendance = []store.Attendance{{Phase: v.Status.Phase}}
	v.restartClock()
	v.announce(phaseEvent, "The GM has reopened %s.", v.Status.Phase)
	for _, id := range v.seatIDs() {
		v.takeBackMiss(id, v.Status.Phase)
	}
	for id, s := range v.Seats {
		s.Ready = s.bot() && v.Status.Seat(id).Sent // a bot's orders stand too
		s.Talk.Opened = v.Status.Phase              // and so does what it said
	}
	v.fillSeats()
	news := "The GM has taken back the last result. What was sent for " + v.Status.Phase + " is still on file.\n"
	v.tellAll(ofResults, v.Status.Phase+" is open again", news+v.clockLine())
}

// readyAgain reports whether a reopened phase may close early. All that closed it before is still on file,
// so it takes a new word from each person who has a part in it. If none has, it waits for the GM or the deadline.
func (v *visit) readyAgain() bool {
	return len(v.waitingFor()) == 0 && slices.ContainsFunc(v.seatIDs(), func(id string) bool {
		s := v.Seats[id]
		return s.Holder == heldByPlayer && s.Ready && (id == engine.GM || v.hasPart(id))
	})
}
