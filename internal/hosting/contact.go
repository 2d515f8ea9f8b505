package hosting

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"slices"

	"github.com/demiurge-judge/demiurge/internal/text"
)

// Contact says where a player wants notices, and which.
type Contact struct {
	Email     string `json:"email,omitempty" maxLength:"254"`
	Webhook   string `json:"webhook,omitempty" maxLength:"500" doc:"A Discord-compatible webhook. It gets the seat's secrets, so its channel should be private."`
	Results   bool   `json:"results,omitempty"`
	Reminders bool   `json:"reminders,omitempty" doc:"Sent before a deadline, only while the seat owes something."`
	Receipts  bool   `json:"receipts,omitempty" doc:"What is on file, at most once a minute."`
	Offers    bool   `json:"offers,omitempty" doc:"Each offer to the seat, each answer to its own, and each deal of its that is broken."`
	Press     bool   `json:"press,omitempty" doc:"Each message that the seat can read."`

	Unconfirmed bool `json:"unconfirmed,omitempty" readOnly:"true" doc:"No notice goes by mail until the address's owner follows the link that was sent there."`
	Withheld    bool `json:"withheld,omitempty" readOnly:"true" doc:"The address and the webhook are left out, since an account gave them and the caller has only its link."`

	EmailTrouble   Trouble `json:"emailTrouble,omitzero" readOnly:"true" required:"false"`
	WebhookTrouble Trouble `json:"webhookTrouble,omitzero" readOnly:"true" required:"false"`
}

// Trouble says why the last notice to an address or a webhook did not arrive.
type Trouble struct {
	Reason  string `json:"reason"`
	Stopped bool   `json:"stopped,omitempty" doc:"No more are sent there until it is saved again."`
}

func (c Contact) mailed() bool { return c.Email != "" && !c.Unconfirmed && !c.EmailTrouble.Stopped }
func (c Contact) posted() bool { return c.Webhook != "" && !c.WebhookTrouble.Stopped }

// Contact returns the caller's own contact.
func (h *Host) Contact(ctx context.Context, a Access) (Contact, error) {
	v, err := h.loadForCaller(ctx, a, seated|standby, false)
	if err != nil {
		return Contact{}, err
	}
	return v.knownContact(), nil
}

// knownContact returns as much of the caller's contact as the caller may know.
func (v *visit) knownContact() Contact {
	c := v.person.Contact
	if !v.person.ContactByAccount || v.account != "" {
		return c
	}
	return Contact{
		Results: c.Results, Reminders: c.Reminders, Receipts: c.Receipts, Offers: c.Offers, Press: c.Press,
		Withheld: c.Email != "" || c.Webhook != "",
	}
}

// SetContact replaces the caller's contact. An empty one turns all notices off, even those that are waiting.
func (h *Host) SetContact(ctx context.Context, a Access, c Contact) error {
	c.Email, c.Webhook = text.Clean(c.Email), text.Clean(c.Webhook)
	return h.update(ctx, a, seated|standby, h.TakesMail, func(v *visit) error {
		if err := h.checkAddress(c.Email); err != nil && c.Email != "" {
			return err
		} else if err := h.Webhooks.Check(c.Webhook); err != nil && c.Webhook != "" {
			return refuse(Invalid, "%v", err)
		}
		p := v.person
		old := v.knownContact()
		c.Unconfirmed = old.Unconfirmed
		c.Withheld = false
		if c.Email != old.Email {
			// Where anyone can make a game, anyone could otherwise mail any words to a stranger.
			p.MailKey, c.Unconfirmed = rand.Text(), h.Open && c.Email != ""
			p.Unwelcomed = h.TakesMail && c.Email != "" // or they would have no mail to reply to
		}
		c.EmailTrouble, c.WebhookTrouble = Trouble{}, Trouble{}
		p.Contact = c
		p.ContactByAccount = v.account != ""
		if c.Unconfirmed {
			v.askToConfirm(p)
		}
		if !h.TakesMail {
			return nil
		}
		return v.sendWelcomes()
	})
}

// AnswerMail confirms or forgets an address, for whoever has the key that was mailed there.
func (h *Host) AnswerMail(ctx context.Context, id, key string, confirm bool) error {
	return h.update(ctx, Access{Game: id}, public, true, func(v *visit) error {
		people := v.people()
		for _, s := range v.Seats {
			if s.Former != nil {
				people = append(people, &s.Former.person)
			}
		}
		i := slices.IndexFunc(people, func(p *person) bool {
			return p.MailKey != "" && subtle.ConstantTimeCompare([]byte(p.MailKey), []byte(key)) == 1
		})
		if i < 0 || confirm && people[i].Contact.Email == "" {
			return refuse(Unknown, "this link has lapsed, and the game sends no mail through it")
		}
		c := &people[i].Contact
		c.Unconfirmed = false
		if !confirm {
			c.Email = ""
			c.EmailTrouble = Trouble{}
		}
		return v.sendWelcomes()
	})
}
