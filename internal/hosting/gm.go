package hosting

import (
	"context"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
)

// Turned says where a game stands after it was processed or undone.
type Turned struct {
	Phase   string   `json:"phase" doc:"The phase that is open now."`
	Dropped []string `json:"dropped,omitempty" doc:"The GM's edits that an undo took back."`
}

// Process closes a phase at the GM's word.
func (h *Host) Process(ctx context.Context, a Access, phase string, once Once) (out Turned, err error) {
	// The GM may overrule a mailbox that cannot be read, but is not to overlook what waits in it.
	if h.Mailbox != nil {
		if v, err := h.loadForCaller(ctx, a, gameMaster, false); err == nil && v.usesMailbox() {
			h.readMailbox(ctx)
		}
	}
	repeated := false
	err = h.update(ctx, a, gameMaster, true, func(v *visit) error {
		repeated = v.isRepeat(once)
		if repeated {
			out.Phase = v.Status.Phase
			return nil
		}
		if err := v.checkPhase(phase); err != nil {
			return err
		} else if v.Status.Over {
			return refuse(Conflict, "the game is over")
		}
		v.noteActivity()
		if err := v.hurryBots(); err != nil {
			return err
		}
		v.change.Attendance = v.takeAttendance(nil)
		err := v.process()
		out.Phase = v.Status.Phase
		return err
	})
	if err == nil && !repeated {
		h.noteProcessed(a.Game, out.Phase, "gm")
	}
	return out, err
}

func (h *Host) noteProcessed(id, next, cause string) {
	h.metrics.phases.WithLabelValues(cause).Inc()
	h.Log.Info("processed", "game", id, "next", next, "cause", cause)
}

func (v *visit) process() error {
	if _, err := runTask(v, referee.Process, v.standIns()); err != nil {
		return err
	} else if v.Status.Locked && v.sandbox() { // its GM has seen every order already
		return v.process()
	}
	v.Reopened = false
	v.updateEntrants() // whoever takes a seat after this inherits it
	v.Unplayed = false
	v.timeNextPhase()
	v.clearReady()
	v.signal(phaseEvent)
	v.fillSeats()
	if v.Status.Locked {
		v.Clock.GMCalled = true
		v.remind(engine.GM)
		return nil
	}
	v.sendReport("")
	err := v.reviewOffers()
	if cause := v.interruption(err); cause != nil {
		return cause
	}
	if err != nil { // no reason to hold the game up
		v.host.Log.Warn("the offers could not be reviewed", "game", v.change.From.ID, "error", err)
	}
	return nil
}

// timeNextPhase sets the clock for the phase that processing has opened.
func (v *visit) timeNextPhase() {
	if v.Clock.Held == gathering {
		v.Clock.Held = ""
	}
	atDeadline := v.reached(v.Clock.Deadline)
	if atDeadline {
		v.Clock.open(v.Settings.timing(v.Status.Short).deadlineAfter(v.Clock.Planned, v.now), v.now)
	} else {
		v.restartClock()
	}
	v.pauseIfDeserted(atDeadline)
}

// restartClock gives the open phase its whole length from now.
func (v *visit) restartClock() {
	v.Clock.open(v.Settings.timing(v.Status.Short).deadlineFrom(v.now), v.now)
}

// Configure changes a game's settings.
func (h *Host) Configure(ctx context.Context, a Access, changes Settings) error {
	return h.update(ctx, a, gameMaster, true, func(v *visit) error {
		if v.sandbox() {
			return refuse(Conflict, "a sandbox has no settings")
		}
		old := v.Settings
		var err error
		v.Settings, err = h.applySettings(old, changes, true)
		if err != nil {
			return err
		}
		if isOn(v.Settings.Anonymous) != isOn(old.Anonymous) {
			return refuse(Invalid, "anonymous: this is chosen when the game is made, since its players rely on it")
		} else if v.listed() && v.Unlisted {
			return refuse(Forbidden, "listed: the operator has taken this game out of the lobby")
		}
		if changes.Channel != nil {
			v.ChannelTrouble = Trouble{}
		}
		v.announce(clockEvent, "The GM has changed the settings.")
		v.retime(old)
		v.fillSeats()
		return nil
	})
}

// retime sets the open phase's clock again, if the settings now time it differently.
func (v *visit) retime(old Settings) {
	was, is := old.timing(v.Status.Short), v.Settings.timing(v.Status.Short)
	if was == is || v.Status.Over {
		return
	}
	before := v.Clock
	v.restartClock()
	if was.length == is.length {
		v.Clock.keepExtension(before)
	}
	if v.Clock.Held != gathering {
		v.notifyOfClock("the deadline has changed", "The GM has changed how "+v.Status.Phase+" is timed.")
	}
}
