package hosting

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
)

// SessionPrefix begins the token of an account's session. No link's token has it.
const SessionPrefix = "account_"

// IsSession reports whether a token has the form of an account's.
func IsSession(token string) bool { return strings.HasPrefix(token, SessionPrefix) }

// Session returns the session that a token belongs to.
func (h *Host) Session(ctx context.Context, token string) (*store.Session, error) {
	if !IsSession(token) {
		return nil, refuse(Unknown, "this needs an account: sign in")
	}
	session, err := h.Store.UseSession(ctx, Hash(token), h.Now())
	if session == nil && err == nil {
		return nil, refuse(Unknown, "this session has ended: sign in again")
	}
	return session, err
}

// Notices is an account's choice of notices, for all its games.
type Notices struct {
	Mail      bool   `json:"mail,omitempty" doc:"Send them to the account's confirmed address."`
	Webhook   string `json:"webhook,omitempty" maxLength:"500" doc:"A Discord-compatible webhook. It gets the seats' secrets, so its channel should be private."`
	Results   bool   `json:"results,omitempty"`
	Reminders bool   `json:"reminders,omitempty"`
	Receipts  bool   `json:"receipts,omitempty"`
	Offers    bool   `json:"offers,omitempty"`
	Press     bool   `json:"press,omitempty"`
}

// NoticesOf reads an account's choice of notices.
func NoticesOf(a *store.Account) (n Notices, err error) {
	err = json.Unmarshal(a.Notices, &n)
	return n, err
}

// takeNotices has a person's notices go as their account says.
func (p *person) takeNotices(a *store.Account) error {
	n, err := NoticesOf(a)
	c := Contact{Webhook: n.Webhook, Results: n.Results, Reminders: n.Reminders, Receipts: n.Receipts, Offers: n.Offers, Press: n.Press}
	if n.Mail {
		c.Email = a.Email
	}
	if c.Email != p.Contact.Email {
		p.MailKey = rand.Text()
	}
	p.Contact = c
	p.ContactByAccount = true
	return err
}

// placeOf returns the person that an account is in a game, and the seat unless it is a standby.
func (h *hosting) placeOf(account string) (string, *person) {
	return h.findPerson(func(p *person) bool { return p.Account == account })
}

// hasHadOther refuses an account that holds a place, or has held another seat than some. It would know two seats' secrets.
func (h *hosting) hasHadOther(account string, seats ...string) error {
	if seat, p := h.placeOf(account); p != nil && seat == "" {
		return refuse(Conflict, "you are a standby in this game already")
	} else if p != nil {
		return refuse(Conflict, "you have a seat in this game already: %s", seat)
	}
	if had := h.seatHad(account); had != "" && !slices.Contains(seats, had) {
		return refuse(Conflict, "you have had %s in this game, so you cannot have another seat", had)
	}
	return nil
}

// attach makes a person an account's. Notices that were chosen for this game alone stay as they are.
func (v *visit) attach(p *person, a *store.Account) error {
	for _, s := range v.Seats {
		if s.Former != nil && s.Former.Account == a.ID { // or an undo could seat the account twice
			s.Former = nil
		}
	}
	p.Account = a.ID
	p.Name = a.Name
	if p.Contact != (Contact{}) {
		return nil
	}
	return p.takeNotices(a)
}

// Claim gives the caller's account the place that a link holds. The link goes on working.
func (h *Host) Claim(ctx context.Context, a Access, token string) (out Seated, err error) {
	if _, err := h.Session(ctx, a.Token); err != nil {
		return out, err
	}
	err = h.update(ctx, a, anyone, false, func(v *visit) error {
		seat, p := v.holderOf(Hash(token))
		out.Seat = seat
		switch {
		case p == nil:
			return refuse(Invalid, "that link holds no place in this game")
		case p.Account == v.account:
			v.unchanged = true
			return nil
		case p.Account != "":
			return refuse(Conflict, "that link belongs to another account")
		}
		if err := v.hasHadOther(v.account, seat); err != nil {
			return err
		}
		account, err := h.Store.Account(ctx, v.account)
		if err != nil {
			return err
		}
		v.enterClaim(account.ID, seat)
		if !v.veiled() {
			v.signal(seatsEvent)
		}
		return v.attach(p, account)
	})
	return out, err
}

// attachCreator gives the GM's seat of a new game to whoever made it, if that was an account.
func (v *visit) attachCreator(token string) error {
	gm := v.Seats[engine.GM]
	if gm == nil || !IsSession(token) {
		return nil
	}
	session, err := v.host.Session(v.ctx, token)
	if err != nil {
		return err
	}
	account, err := v.host.Store.Account(v.ctx, session.Account)
	if err != nil {
		return err
	}
	return v.attach(&gm.person, account)
}

// RenewLink makes a new link for the place that the caller's account holds, and revokes the old one.
// Any Discord user or notices that came by the old link go too, since someone else may have had it.
func (h *Host) RenewLink(ctx context.Context, a Access) (out Seated, err error) {
	err = h.update(ctx, a, seated|standby, false, func(v *visit) error {
		if v.account == "" {
			return refuse(Forbidden, "this is only for the account that holds the seat")
		}
		out = Seated{Seat: v.seat, Token: issueToken(&v.person.Link)}
		v.person.Discord = discordTie{}
		v.signal(seatsEvent, v.seat)
		if v.person.ContactByAccount {
			return nil
		}
		account, err := h.Store.Account(ctx, v.account)
		if err != nil {
			return err
		}
		return v.person.takeNotices(account)
	})
	return out, err
}

// inEachGame changes every game in which an account has or had a place.
func (h *Host) inEachGame(ctx context.Context, account string, withLines bool, change func(*visit) error) error {
	games, err := h.Store.GameIDsOf(ctx, account)
	for _, id := range games {
		load := func() (*visit, error) { return h.load(ctx, id, withLines) }
		if failed := h.retry(ctx, id, load, change); !errors.Is(failed, store.ErrMissing) {
			err = errors.Join(err, failed)
		}
	}
	return err
}

// SpreadNotices has each of an account's unfinished games take up its choice of notices.
func (h *Host) SpreadNotices(ctx context.Context, account string) error {
	return h.inEachGame(ctx, account, false, func(v *visit) error {
		_, p := v.placeOf(account)
		v.unchanged = p == nil || v.Status.Over
		if v.unchanged {
			return nil
		}
		a, err := h.Store.Account(ctx, account)
		if err != nil {
			return err
		}
		return p.takeNotices(a)
	})
}

// SpreadAddress moves the notices that an account's games send to its old address, or would if it had one.
func (h *Host) SpreadAddress(ctx context.Context, a *store.Account, old string) error {
	notices, err := NoticesOf(a)
	if err != nil {
		return err
	}
	return h.inEachGame(ctx, a.ID, false, func(v *visit) error {
		_, p := v.placeOf(a.ID)
		v.unchanged = p == nil || p.Contact.Email != old || old == "" && (!notices.Mail || !p.ContactByAccount)
		if !v.unchanged {
			p.Contact.Email, p.Contact.EmailTrouble, p.Contact.Unconfirmed = a.Email, Trouble{}, false
			p.MailKey = rand.Text()
			p.ContactByAccount = true
		}
		return nil
	})
}
