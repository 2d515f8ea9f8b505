package hosting

import (
	"slices"
	"time"
)

// formerPlayer is someone who has lost a seat. Their link does not work, but it can be told why, and may be restored.
type formerPlayer struct {
	person
	attendance
	Why string `json:"why"`
	// SetAside is true if the GM put the seat in civil disorder, from which the GM can bring the player back.
	SetAside bool `json:"setAside,omitempty"`
}

// hasAbsentPlayer reports whether the seat is in disorder, but has a player to go back to.
func (s *seat) hasAbsentPlayer() bool {
	return s.Holder == heldInDisorder && (s.Link != "" || s.Former != nil && s.Former.SetAside)
}

// formerWith returns the former player whose link has some hash, and the seat that they lost.
func (h *hosting) formerWith(link string) (string, *formerPlayer) {
	for id, s := range h.Seats {
		if s.Former != nil && s.Former.Link == link {
			return id, s.Former
		}
	}
	return "", nil
}

// unseat takes a seat from its player, and tells them why.
func (v *visit) unseat(id, holder, why string) {
	old := v.Seats[id]
	v.markQuit(old.Account)
	v.Seats[id] = &seat{Holder: holder, Posts: old.Posts, Former: &formerPlayer{person: old.person, attendance: old.attendance, Why: why}}
	v.Seats[id].Talk.Asked = old.Talk.Asked // a bot answers the offers that it finds open
	v.notifyFormer(id)
}

func (v *visit) notifyFormer(id string) {
	former := v.Seats[id].Former
	d := v.newDelivery(&former.person, "you no longer play "+id, former.Why+" Your link no longer plays it.\n")
	d.Farewell = true
	v.queueNotice(&former.person, ofSeat, d)
}

// reseatFormer gives a seat back to its former player. Anyone who has played it since is the next standby.
func (v *visit) reseatFormer(id string) {
	s := v.Seats[id]
	if s.Link != "" {
		standby := s.person
		standby.Read = nil // these numbers and this receipt were the seat's
		standby.Receipt, standby.ReceiptAt = "", time.Time{}
		v.Standbys = slices.Insert(v.Standbys, 0, &standby)
		v.notify(&standby, "you are a standby again", "The GM has reopened the phase that cost "+id+"'s player the seat. You get the next seat that comes free.\n")
	}
	*s = seat{Holder: heldByPlayer, person: s.Former.person, attendance: s.Former.attendance, Posts: s.Posts}
}

// restorePlayer ends a seat's disorder at the caller's word, and forgives its misses.
func (v *visit) restorePlayer(id string) {
	s := v.Seats[id]
	if s.Link == "" {
		v.reseatFormer(id)
	}
	s.Holder = heldByPlayer
	s.attendance = attendance{HeardAt: v.now}
	v.announce(seatsEvent, "%s gave %s back to its player.", v.actor(), id)
	v.notify(&s.person, "you play "+id+" again", id+" is no longer in civil disorder. Your link plays it as before.\n"+v.clockLine())
}
