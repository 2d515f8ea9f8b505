package hosting

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/talk"
	"github.com/demiurge-judge/demiurge/internal/text"
)

const (
	mostPosts      = 10_000 // for each seat
	mostThreads    = 300
	pressPage      = 500
	longestMessage = 10_000
)

// Letter is a message to send.
type Letter struct {
	To        []string    `json:"to,omitempty" maxItems:"200" doc:"Seats, or GM. With none, it is public."`
	Text      string      `json:"text" maxLength:"10000" required:"false" doc:"It may be left out of a message with an offer."`
	Anonymous bool        `json:"anonymous,omitempty"`
	Offer     *talk.Offer `json:"offer,omitempty" doc:"Terms for the one seat that the message is to."`
	Phase     string      `json:"phase,omitempty" maxLength:"20" doc:"The phase that it is meant for. If another is open, it is refused with 409."`
	Once
}

// Message is a message as one reader may know it.
type Message struct {
	Number int    `json:"number" doc:"Counts the messages that the reader can see, from 1."`
	Thread string `json:"thread" doc:"public, anonymous, or the other seats in the conversation with commas between."`
	Mine   bool   `json:"mine,omitempty"`
	Unread bool   `json:"unread,omitempty"`
	Muted  bool   `json:"muted,omitempty" doc:"The reader has muted its sender, so its words are left out."`
	Offer  *Deal  `json:"offer,omitempty" doc:"The offer that it made, as that now stands."`
	Posted
}

// Posted is a message as it is stored.
type Posted struct {
	From      string    `json:"from,omitempty" doc:"Left out of an anonymous message, except for its sender."`
	To        []string  `json:"to,omitempty"`
	Anonymous bool      `json:"anonymous,omitempty"`
	Text      string    `json:"text"`
	Phase     string    `json:"phase"`
	Sent      time.Time `json:"sent"`
	Closes    string    `json:"closes,omitempty" doc:"The id of the offer that it accepts, declines or withdraws."`
}

// Post sends press. The GM cannot send it for another seat, nor read what is not addressed to the GM.
func (h *Host) Post(ctx context.Context, a Access, letter Letter) error {
	a.As = ""
	return h.update(ctx, a, seated, letter.Offer != nil, func(v *visit) error {
		if v.isRepeat(letter.Once) {
			return nil
		}
		if err := v.checkPhase(letter.Phase); err != nil {
			return err
		}
		_, err := v.post(letter)
		return err
	})
}

func (v *visit) post(letter Letter) (Posted, error) {
	m, err := v.readLetter(letter)
	if err != nil {
		return m, err
	}
	v.noteActivity()
	v.Seats[v.seat].Posts++
	if letter.Offer != nil {
		return m, v.postOffer(m, *letter.Offer)
	}
	if err := v.sendPress(m, nil); err != nil {
		return m, err
	}
	return m, v.excuseBots(m)
}

// readLetter makes a message of the caller's letter, if the game's rules of press allow it.
func (v *visit) readLetter(letter Letter) (Posted, error) {
	m := v.newMessage(v.seat, letter.Text)
	for _, name := range letter.To {
		id, err := v.findSeat(name)
		if err != nil {
			return m, err
		}
		m.To = append(m.To, id)
	}
	slices.Sort(m.To)
	m.To = slices.Compact(m.To)
	rule := *v.Settings.Press
	if v.role == gameMaster || slices.Equal(m.To, []string{engine.GM}) || v.Status.Over && rule == "none" {
		rule = "signed"
	}
	m.Anonymous = letter.Anonymous || rule == "anonymous"
	switch {
	case rule == "none":
		return m, refuse(Forbidden, "this game has no press, except to the GM")
	case rule == "signed" && m.Anonymous:
		return m, refuse(Invalid, "this message cannot be anonymous")
	case m.Text == "" && letter.Offer == nil:
		return m, refuse(Invalid, "the message is empty")
	case utf8.RuneCountInString(m.Text) > longestMessage:
		return m, refuse(Invalid, "a message may have at most %d characters", longestMessage)
	case slices.Contains(m.To, v.seat):
		return m, refuse(Invalid, "a message cannot be addressed to its sender")
	case v.Seats[v.seat].Posts >= mostPosts:
		return m, refuse(Invalid, "a seat may send at most %d messages in a game", mostPosts)
	}
	return m, nil
}

func (v *visit) newMessage(from, words string, to ...string) Posted {
	return Posted{From: from, To: to, Text: strings.TrimSpace(strings.Join(text.Lines(words), "\n")), Phase: v.Status.Phase, Sent: v.now}
}

// sendPress stores a message with the rest of the visit's change, and tells its readers. It may come with an offer.
func (v *visit) sendPress(m Posted, offer *storedOffer) error {
	v.Messages++
	data, err := json.Marshal(m)
	p := store.Press{Number: v.Messages, Message: data}
	if m.To != nil {
		p.Audience = append([]string{m.From}, m.To...)
	}
	v.change.Press = append(v.change.Press, p)
	v.signal(pressEvent, p.Audience...)
	v.notifyOfPress(m, offer)
	return err
}

// Page is some of the messages that one reader can see.
type Page struct {
	Messages []Message `json:"messages"`
	More     bool      `json:"more" doc:"There are further messages after these."`
	Reader   string    `json:"reader,omitempty" doc:"The seat whose messages these are. If it changes, as when a standby is seated, so do their numbers."`
}

// Press returns a page of the messages that the caller may read, after the first few.
func (h *Host) Press(ctx context.Context, a Access, after int) (Page, error) {
	a.As = ""
	v, err := h.loadForCaller(ctx, a, anyone, false)
	if err != nil {
		return Page{}, err
	}
	rows, err := h.Store.Press(ctx, a.Game, v.seat, after, pressPage+1)
	if err != nil {
		return Page{}, err
	}
	muted, err := v.mutedBy(v.person)
	if err != nil {
		return Page{}, err
	}
	messages := make([]Message, min(len(rows), pressPage))
	for i := range messages {
		m := &messages[i]
		if err := json.Unmarshal(rows[i].Message, &m.Posted); err != nil {
			return Page{}, err
		}
		if rows[i].Offer != nil {
			var o storedOffer
			if err := json.Unmarshal(rows[i].Offer, &o); err != nil {
				return Page{}, err
			}
			m.Offer = new(o.shownTo(v.seat))
		}
		m.Number = after + i + 1
		m.Mine = m.From == v.seat
		if m.Anonymous && !m.Mine {
			m.From = ""
		}
		m.Thread = m.thread(v.seat)
		// The sender of an anonymous message is gone by now, so that muting cannot find them out.
		if m.Muted = slices.Contains(muted, m.From); m.Muted {
			m.Text, m.Offer = "", nil
		}
		m.Unread = v.seat != "" && !m.Mine && !m.Muted && m.Number > v.person.Read[m.Thread]
	}
	return Page{Messages: messages, More: len(rows) > pressPage, Reader: v.seat}, nil
}

func (m Posted) thread(reader string) string {
	switch {
	case m.To == nil:
		return "public"
	case m.From == "":
		return "anonymous"
	}
	others := slices.DeleteFunc(append(slices.Clone(m.To), m.From), func(id string) bool { return id == reader })
	slices.Sort(others)
	return strings.Join(others, ",")
}

// MarkRead notes that the caller has read a thread up to a message.
func (h *Host) MarkRead(ctx context.Context, a Access, thread string, number int) error {
	a.As = ""
	return h.update(ctx, a, seated, false, func(v *visit) error {
		if v.person.Read == nil {
			v.person.Read = map[string]int{}
		}
		last, known := v.person.Read[thread]
		v.unchanged = number <= last || !known && len(v.person.Read) >= mostThreads
		if !v.unchanged {
			v.person.Read[thread] = number
		}
		return nil
	})
}
