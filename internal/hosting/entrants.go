package hosting

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
)

// entrant is an account that has had a seat. It stays on record when the seat is lost.
type entrant struct {
	Account string `json:"account"`
	Seat    string `json:"seat"`
	// Inherited is set if play had begun when it took the seat.
	Inherited bool `json:"inherited,omitempty"`
	// Unrated is set if it claimed its link after play had begun, when it could see how the game was going.
	Unrated bool `json:"unrated,omitempty"`
	// Quit says, once it has lost the seat, that this was its own doing.
	Quit bool `json:"quit,omitempty"`
}

func (h *hosting) entrant(account string) *entrant {
	if i := slices.IndexFunc(h.Entrants, func(e entrant) bool { return e.Account == account }); i >= 0 {
		return &h.Entrants[i]
	}
	return nil
}

// seatHad returns the seat that an account has or had, if any.
func (h *hosting) seatHad(account string) string {
	if e := h.entrant(account); e != nil {
		return e.Seat
	}
	return ""
}

func (h *hosting) stillHolds(e entrant) bool { return h.Seats[e.Seat].Account == e.Account }

func (h *hosting) enterClaim(account, seat string) {
	if seat != "" && h.entrant(account) == nil {
		h.Entrants = append(h.Entrants, entrant{Account: account, Seat: seat, Unrated: !h.Unplayed || h.Status.Over})
	}
}

func (h *hosting) markQuit(account string) {
	if e := h.entrant(account); e != nil {
		e.Quit = true
	}
}

// updateEntrants brings the entrants into step with the seats.
func (h *hosting) updateEntrants() {
	h.Entrants = slices.DeleteFunc(h.Entrants, func(e entrant) bool {
		seat, p := h.placeOf(e.Account)
		// A GM has seen secrets even before the start, and so has any seat under fog.
		leftKnowingNothing := p == nil && h.Clock.Held == gathering && e.Seat != engine.GM && !h.Status.Foggy
		movedByAnUndo := p != nil && seat != e.Seat
		return leftKnowingNothing || movedByAnUndo
	})
	if h.Clock.Held == gathering {
		for i := range h.Entrants {
			h.Entrants[i].Quit = false
		}
	}
	for _, id := range h.seatIDs() {
		account := h.Seats[id].Account
		if e := h.entrant(account); e != nil {
			e.Quit = false
		} else if account != "" {
			h.Entrants = append(h.Entrants, entrant{Account: account, Seat: id, Inherited: !h.Unplayed})
		}
	}
}

// noteEnding has the game rated if it has just ended, or its rating taken back if its ending was undone.
func (v *visit) noteEnding() {
	ending := ""
	if v.Status.Over {
		ending = digest(fmt.Sprint(v.Status.Scores))
	}
	if ending == v.Ending {
		return
	}
	v.Ending = ending
	v.Ended = time.Time{}
	v.change.NewEnding = len(v.Entrants) > 0
	if v.Status.Over {
		v.Ended = v.now
		v.change.Results = v.results()
	}
}

// results returns how each account has fared. Someone whom the GM replaced for no fault has no result.
func (v *visit) results() (all []store.Result) {
	rated := 0
	for _, e := range v.Entrants {
		holds := v.stillHolds(e)
		if e.Seat == engine.GM || !holds && !e.Quit {
			continue
		}
		// A seat in disorder keeps its player only so that they can come back.
		playing := holds && v.Seats[e.Seat].Holder != heldInDisorder
		r := store.Result{
			Account: e.Account, Ended: v.now, Variants: strings.Join(v.Status.Variants, ","), Seat: e.Seat,
			Inherited: e.Inherited, Quit: !playing, Rated: !e.Unrated,
		}
		if playing {
			r.Score = v.Status.Scores[e.Seat]
		}
		if r.Rated {
			rated++
		}
		all = append(all, r)
	}
	for i := range all {
		all[i].Rated = all[i].Rated && rated > 1
	}
	return all
}

// takeAttendance notes who has kept the open phase's deadline, as the phase is about to close.
// Only a game with deadlines and two people counts, so that nobody can grow reliable alone.
func (v *visit) takeAttendance(absentees []string) []store.Attendance {
	kept, people := map[string]bool{}, 0
	for _, id := range v.seatIDs() {
		s, status := v.Seats[id], v.Status.Seat(id)
		if id == engine.GM || s.Link == "" {
			continue
		}
		people++
		missed := slices.Contains(absentees, id)
		if s.Account != "" && (missed || status.Due != "" && (status.Sent || s.Ready)) {
			kept[s.Account] = !missed
		}
	}
	counts := !v.Clock.Planned.IsZero() && v.Status.TakesOrders && !v.Status.Secret && !v.Status.Locked
	if !counts || people < 2 || len(kept) == 0 {
		return nil
	}
	return []store.Attendance{{Phase: v.Status.Phase, Kept: kept}}
}
