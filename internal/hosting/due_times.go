package hosting

import (
	"cmp"
	"slices"
	"time"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
)

// nextDueTime returns when the game next has something due, or zero for never.
func (v *visit) nextDueTime() time.Time {
	if !v.nextBotTurn().isNone() || v.mustCallGM() {
		return v.now
	}
	next := sooner(v.Expires, sooner(v.closingTime(), v.reminderTime()))
	next = sooner(next, v.startingTime())
	for _, s := range v.Seats {
		next = sooner(next, s.ReceiptAt)
	}
	return next
}

// waitingFor returns the seats that must say that they are ready before the phase can close early.
// It depends on nothing that anyone has sent in secret.
func (h *hosting) waitingFor() []string {
	return slices.DeleteFunc(h.seatIDs(), func(id string) bool {
		s := h.Seats[id]
		return h.Status.Over || !h.hasPart(id) || s.Ready || s.Holder == heldInDisorder
	})
}

// hasPart reports whether a seat has something to do in the open phase. If none has, every player has a part.
func (h *hosting) hasPart(id string) bool {
	status := h.Status.Seat(id)
	if status.Due != "" {
		return true
	}
	return status.Role == engine.Player && !slices.ContainsFunc(h.Status.Seats, func(s referee.Seat) bool { return s.Due != "" })
}

// allReady reports whether the phase should close early. It never does for bots alone,
// which would otherwise race through the whole game.
func (v *visit) allReady() bool { return v.allReadyBut(nil) }

// allReadyBut reports whether the phase would close early if some seats were ready too.
func (v *visit) allReadyBut(others []string) bool {
	if !*v.Settings.Early || v.Clock.Held != "" || v.Status.Over || v.owes(engine.GM) {
		return false
	}
	if v.Reopened {
		return v.readyAgain()
	}
	for _, id := range v.waitingFor() {
		if slices.Contains(others, id) {
			continue
		}
		// Retreats and builds that were all sent ahead need no word more. That is secret, so the seat is not shown as ready.
		if s := v.Status.Seat(id); !v.Status.Short || v.Status.Locked || s.Owed != "" || s.Sent {
			return false
		}
	}
	return slices.ContainsFunc(v.seatIDs(), func(id string) bool {
		s := v.Seats[id]
		return s.Holder == heldByPlayer && (s.Ready || v.Status.Short && id != engine.GM && v.Status.Seat(id).InPlay())
	})
}

// owes reports whether a person has still to send something.
func (h *hosting) owes(id string) bool {
	s := h.Seats[id]
	return s != nil && s.Holder == heldByPlayer && !s.Ready && h.Status.Seat(id).Owed != ""
}

// closingTime returns when the phase is to be processed, or zero for never.
func (v *visit) closingTime() time.Time {
	at := v.deadlineWithGrace()
	if v.allReady() {
		at = v.now
	} else if at.IsZero() {
		return at
	}
	return later(at, v.Clock.Retry)
}

// deadlineWithGrace returns the deadline, with the grace period while anyone owes something.
func (v *visit) deadlineWithGrace() time.Time {
	at := v.Clock.Deadline
	if at.IsZero() || v.Status.Over {
		return time.Time{}
	}
	if slices.ContainsFunc(v.seatIDs(), v.owes) {
		at = at.Add(length(*v.Settings.Grace))
	}
	return at
}

// reminderTime returns when reminders go out, or zero for never.
func (v *visit) reminderTime() time.Time {
	wanted := slices.ContainsFunc(v.seatIDs(), func(id string) bool { return v.owes(id) && v.hears(&v.Seats[id].person, ofReminders) })
	if !wanted && v.lateUsers() == nil || v.Clock.Reminded || v.Clock.Deadline.IsZero() {
		return time.Time{}
	}
	return v.Clock.Deadline.Add(-cmp.Or(length(*v.Settings.Reminder), v.Settings.timing(v.Status.Short).length/4))
}

// mustCallGM reports whether the phase now waits for the GM alone, who wants to hear of that and has not.
func (v *visit) mustCallGM() bool {
	if v.Clock.GMCalled || v.Status.Over || !v.owes(engine.GM) || v.Clock.Fault != "" {
		return false
	}
	return v.awaited() == awaitsGM && (*v.Settings.Early || v.Status.Locked) && v.hears(&v.Seats[engine.GM].person, ofReminders)
}

func (v *visit) reached(t time.Time) bool { return !t.IsZero() && !t.After(v.now) }
