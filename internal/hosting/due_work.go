package hosting

import (
	"context"
	"errors"
	"time"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/record/archive"
	"github.com/demiurge-judge/demiurge/internal/refusal"
)

// runDueWork does one thing that is due in a game. If more is, saving that queues the next job.
func (h *Host) runDueWork(ctx context.Context, id string) error {
	plan, err := h.planBots(ctx, id)
	mail := h.readMailIfClosing(ctx, id)
	var done func()
	load := func() (*visit, error) { return h.load(ctx, id, true) }
	work := func(v *visit) (err error) {
		done = nil
		v.sendReceipts()
		switch {
		case v.reached(v.Expires):
			v.change.Delete = true
		case v.reached(v.startingTime()):
			err = v.startWithBots()
		case !plan.isNone():
			err = v.carryOut(plan)
		case !v.nextBotTurn().isNone(): // it has come up since, and the phase must not close before it
		case v.reached(v.closingTime()):
			done, err = v.closeWithMail(mail)
		case v.reached(v.reminderTime()):
			v.Clock.Reminded = true
			for _, id := range v.seatIDs() {
				v.remind(id)
			}
			v.ping(v.lateUsers())
		case v.mustCallGM():
			v.Clock.GMCalled = true
			v.remind(engine.GM)
		}
		return err
	}
	if err == nil {
		err = h.retry(ctx, id, load, work)
	}
	if errors.Is(err, store.ErrMissing) {
		return nil
	}
	if err != nil {
		h.Log.Error("the work that was due failed", "game", id, "error", err)
	} else if done != nil {
		done()
	}
	return err
}

// interruption returns what kept a task from running, if that says nothing about the game:
// the server is stopping, or a line could not be fetched. The work then stays due.
func (v *visit) interruption(err error) error {
	if _, unfetched := errors.AsType[*archive.FetchError](err); unfetched {
		return err
	}
	return v.ctx.Err()
}

// closePhase processes the phase or notes why it cannot be. It returns what to do once that is stored.
func (v *visit) closePhase() (done func(), err error) {
	due := v.deadlineWithGrace()
	phase := v.Status.Phase
	cause, absentees := "deadline", v.absentees()
	if !v.reached(due) {
		cause, absentees = "ready", nil
	}
	attendance := v.takeAttendance(absentees)
	err = v.process()
	if cause := v.interruption(err); cause != nil {
		return nil, cause
	}
	if err != nil {
		v.recordFailure(err)
		return nil, nil
	}
	v.change.Attendance = attendance
	for _, id := range absentees {
		v.recordMiss(id, phase)
	}
	v.countVotesToOpen()
	v.fillSeats()
	return func() {
		v.host.noteProcessed(v.change.From.ID, v.Status.Phase, cause)
		if cause == "deadline" {
			v.host.metrics.lateness.Observe(v.now.Sub(due).Seconds())
		}
	}, nil
}

func (v *visit) recordFailure(err error) {
	fault := err.Error()
	if !refusal.Is(err) {
		v.host.Log.Error("processing failed", "game", v.change.From.ID, "error", err)
		fault = "the server has a fault, which is in its log"
	}
	for id, s := range v.Seats {
		if v.Clock.Failures == 0 && (id == engine.GM || !v.Status.HasGM) {
			v.notify(&s.person, v.Status.Phase+" cannot be processed", fault+"\n")
		}
	}
	v.Clock.Fault = fault
	v.Clock.Retry = v.now.Add(5 * time.Minute << min(v.Clock.Failures, 8))
	v.Clock.Failures++
	v.signal(clockEvent)
}
