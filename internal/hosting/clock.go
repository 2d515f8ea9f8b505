package hosting

import (
	"time"

	"github.com/demiurge-judge/demiurge/internal/hosting/store"
)

// clock times the open phase.
type clock struct {
	// Planned is when the phase was to end. The next deadline is counted from it, so that
	// no pause, extension, grace or outage makes later ones drift.
	Planned time.Time `json:"planned,omitzero"`
	// Deadline is zero while the clock is Held, and then Left is the time that remains.
	Deadline time.Time     `json:"deadline,omitzero"`
	Held     string        `json:"held,omitempty"`
	Left     time.Duration `json:"left,omitempty"`
	// Deserted says that the game paused by itself, because nobody was playing.
	Deserted bool `json:"deserted,omitempty"`
	Extended bool `json:"extended,omitempty"`
	// Started is when the phase's clock was set.
	Started time.Time `json:"started,omitzero"`
	// Settled is the time up to which outages have been made good.
	Settled  time.Time `json:"settled"`
	Reminded bool      `json:"reminded,omitempty"`
	// GMCalled says that the GM has been told that the phase waits for nobody else.
	GMCalled bool `json:"gmCalled,omitempty"`

	// Fault says why the phase could not be processed, and Retry when to try again.
	Fault    string    `json:"fault,omitempty"`
	Retry    time.Time `json:"retry,omitzero"`
	Failures int       `json:"failures,omitempty"`
}

// Why a clock is held.
const (
	paused    = "paused"
	gathering = "gathering"
)

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// sooner returns the earlier of two times, of which zero means never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// open times a new phase. A held clock stays so, with the whole phase left.
func (c *clock) open(planned, now time.Time) {
	*c = clock{Planned: planned, Deadline: planned, Held: c.Held, Deserted: c.Deserted, Started: now, Settled: now}
	if c.Held != "" {
		c.hold(c.Held, now)
	}
}

func (c *clock) hold(why string, now time.Time) {
	c.Held = why
	if !c.Deadline.IsZero() {
		c.Left, c.Deadline = max(0, c.Deadline.Sub(now)), time.Time{}
	}
}

func (c *clock) resume(now time.Time) {
	c.Held = ""
	c.Deserted = false
	c.Settled = now
	if !c.Planned.IsZero() {
		c.Deadline, c.Left = now.Add(c.Left), 0
	}
}

func (c *clock) extend(by time.Duration, now time.Time) {
	c.Reminded = false
	c.Extended = true
	if c.Held != "" {
		c.Left += by
	} else {
		c.Deadline = later(c.Deadline, now).Add(by)
	}
}

// keepExtension leaves a clock that was set again with no less time than an extension had given.
func (c *clock) keepExtension(before clock) {
	if before.Extended {
		c.Extended = true
		c.Deadline = later(c.Deadline, before.Deadline)
		c.Left = max(c.Left, before.Left)
	}
}

// allowForOutage gives back the time that an outage took from the phase.
func (c *clock) allowForOutage(o store.Outage, grace time.Duration) {
	if began := later(o.Began, c.Settled); !c.Deadline.IsZero() && c.Deadline.Add(grace).After(began) {
		c.Deadline = c.Deadline.Add(o.Ended.Sub(began))
	}
	c.Settled = o.Ended
}
