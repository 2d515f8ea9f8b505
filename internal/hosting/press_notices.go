package hosting

import (
	"cmp"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/text"
)

// readers names those whom a message is to.
func (m Posted) readers() string {
	if m.To == nil {
		return "all"
	}
	return text.And(m.To)
}

// notifyOfPress sends a message on to those of its readers who do not read it on the page. It may have come with an offer.
func (v *visit) notifyOfPress(m Posted, offer *storedOffer) {
	sender := m.From
	if m.Anonymous {
		m.From = ""
	}
	for _, id := range v.seatIDs() {
		isReader := m.To == nil && id != sender || slices.Contains(m.To, id)
		if isReader && v.hears(&v.Seats[id].person, m.topic()) && !v.hasMuted(id, m.From) {
			body := joinParagraphs(m.quoted(), offerHint(offer), m.answerHint(id))
			v.tell(&v.Seats[id].person, m.topic(), m.subject(), body)
		}
	}
	if m.To == nil {
		v.tell(v.channel(), m.topic(), m.subject(), m.quoted())
	}
}

func (m Posted) topic() topic {
	if m.To == nil {
		return ofPublicPress
	}
	return ofPress
}

func (m Posted) subject() string {
	if m.From == "" {
		return "anonymous press"
	}
	return "press from " + m.From
}

// quoted sets a message's lines off, so that none can pass for the judge's own words.
func (m Posted) quoted() string {
	return "From " + cmp.Or(m.From, "someone unnamed") + " to " + m.readers() + ", in " + m.Phase + ":\n\n| " + strings.ReplaceAll(m.Text, "\n", "\n| ") + "\n"
}

func offerHint(o *storedOffer) string {
	if o == nil {
		return ""
	}
	return "It comes with an offer: " + o.Words + "\nTo answer that, send \"accept offer " + o.ID + "\" or \"decline offer " + o.ID + "\"."
}

func (m Posted) answerHint(reader string) string {
	to := strings.ReplaceAll(m.thread(reader), ",", ", ")
	if m.From == "" && m.To != nil {
		return ""
	} else if m.To == nil {
		to = "all"
	}
	return `To answer, put your words between the lines "press to ` + to + `" and "endpress". Anything else that you send goes only to the judge.`
}

// Describe writes a message for a reader who has no page.
func (m Message) Describe() string {
	if m.Muted {
		return "A message from " + m.From + ", whom you have muted, in " + m.Phase + ".\n"
	}
	words := m.quoted()
	if o := m.Offer; o != nil {
		words += "It came with offer " + o.ID + ", which is " + string(o.State) + ": " + o.Words + "\n"
	}
	return words
}
