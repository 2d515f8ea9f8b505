package hosting

import "github.com/demiurge-judge/demiurge/internal/engine"

// topic is what a notice is about, by which a person chooses whether to have it.
type topic int

const (
	// ofSeat is for what a person cannot do without, such as that their seat is lost.
	ofSeat topic = iota
	ofResults
	// ofSecrets is for results that the public is not told.
	ofSecrets
	// ofClock is for a change to the deadline.
	ofClock
	ofReminders
	ofReceipts
	ofOffers
	ofPress
	ofPublicPress
)

// wants reports whether a topic goes to the contact's address and webhook.
func (c Contact) wants(t topic) bool {
	switch t {
	case ofResults, ofSecrets:
		return c.Results
	case ofClock:
		return c.Results || c.Reminders
	case ofReminders:
		return c.Reminders
	case ofReceipts:
		return c.Receipts
	case ofOffers:
		return c.Offers
	case ofPress, ofPublicPress:
		return c.Press
	}
	return true
}

// goesToDiscord reports whether a topic goes to a person's Discord. A player is sent there only what the game's channel does not show.
func (v *visit) goesToDiscord(p *person, t topic) bool {
	if !p.Discord.works() {
		return false
	}
	if p.Link == "" { // it is the channel
		return true
	}
	noChannel := !v.Discord.works()
	switch t {
	case ofReminders:
		return !v.pingsInChannel() || v.Seats[engine.GM] != nil && p.Link == v.Seats[engine.GM].Link
	case ofResults, ofClock, ofPublicPress:
		return noChannel
	case ofReceipts, ofOffers:
		return false
	}
	return true
}

// hears reports whether a topic would reach a person in any way.
func (v *visit) hears(p *person, t topic) bool {
	return p.Contact.wants(t) && (p.Contact.mailed() || p.Contact.posted()) || v.goesToDiscord(p, t)
}
