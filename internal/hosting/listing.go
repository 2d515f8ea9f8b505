package hosting

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/demiurge-judge/demiurge/internal/hosting/store"
)

const (
	// longWait is how long a phase with no running deadline may last before the game counts as stalled.
	longWait = 7 * day
	// overdue is how long after its deadline a phase may stay open.
	overdue = time.Hour
)

// veiled reports whether it is a secret who plays.
func (h *hosting) veiled() bool { return isOn(h.Settings.Anonymous) && !h.Status.Over }

func (h *hosting) listed() bool { return isOn(h.Settings.Listed) }

// updateListing has the game's listing written, if that has changed. A submission seldom changes it.
func (v *visit) updateListing() error {
	listing := v.listing()
	data, err := json.Marshal(listing)
	if current := digest(string(data)); current != v.Listing {
		v.Listing = current
		v.change.Listing = listing
	}
	return err
}

func (h *hosting) listing() *store.Listing {
	if h.sandbox() {
		return &store.Listing{}
	}
	l := &store.Listing{Invitation: h.Invitation, Listed: h.listed(), Free: len(h.freeSeats()), Veiled: h.veiled(), Ended: h.Ended}
	l.Begun = h.Clock.Held != gathering
	l.Stalls, _ = h.stalling()
	for _, id := range slices.Sorted(maps.Keys(h.Seats)) {
		s := h.Seats[id]
		if s.Link != "" {
			l.Seats = append(l.Seats, store.Seat{Link: s.Link, Seat: id, Account: s.Account, Held: true})
		}
		if s.Former != nil {
			l.Seats = append(l.Seats, store.Seat{Link: s.Former.Link, Seat: id, Account: s.Former.Account})
		}
	}
	for _, p := range h.Standbys {
		l.Seats = append(l.Seats, store.Seat{Link: p.Link, Account: p.Account, Held: true})
	}
	return l
}

// stalling returns when the game will count as stalled if nothing happens, and why.
func (h *hosting) stalling() (time.Time, string) {
	since := h.Clock.Started
	if since.IsZero() {
		since = h.Clock.Settled
	}
	switch {
	case h.Status.Over:
		return time.Time{}, ""
	case h.Clock.Fault != "":
		return since, "The phase cannot be processed: " + h.Clock.Fault
	case h.Clock.Deserted:
		return since, "It paused by itself, since nobody was playing."
	case h.Clock.Held == gathering:
		return later(since, h.Settings.start()).Add(longWait), "It has waited over a week for players."
	case h.Clock.Held == paused:
		return since.Add(longWait), "It is paused, in a phase that opened over a week ago."
	case h.Clock.Deadline.IsZero():
		return since.Add(longWait), "It has no deadline, and its phase opened over a week ago."
	}
	return h.Clock.Deadline.Add(length(*h.Settings.Grace) + overdue), "Its deadline passed over an hour ago."
}

// listOldGames writes the listings of games that were made before there were any.
func (h *Host) listOldGames(ctx context.Context) {
	games, err := h.Store.WithoutListing(ctx)
	for _, id := range games {
		load := func() (*visit, error) { return h.load(ctx, id, false) }
		failed := h.retry(ctx, id, load, func(v *visit) error {
			v.unchanged = v.sandbox() // to save one would lengthen its life
			v.Listing = ""
			return nil
		})
		if ctx.Err() != nil {
			return
		} else if !errors.Is(failed, store.ErrMissing) {
			err = errors.Join(err, failed)
		}
	}
	if err != nil && ctx.Err() == nil {
		h.Log.Error("some games could not be indexed", "error", err)
	}
}

// Unlist takes a game out of the lobby for good.
func (h *Host) Unlist(ctx context.Context, a Access) error {
	return h.update(ctx, a, operator, false, func(v *visit) error {
		if v.listed() {
			v.announce(clockEvent, "The operator has taken the game out of the lobby.")
		}
		v.Settings.Listed = new(false)
		v.Unlisted = true
		return nil
	})
}
