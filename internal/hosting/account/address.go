package account

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/notice"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// mailing is a kind of ticket that goes by mail. Its purpose is also its name in the link.
type mailing struct {
	purpose string
	life    time.Duration
	subject string
}

var (
	confirming = mailing{"confirm", 24 * time.Hour, "Confirm your address for Demiurge"}
	resetting  = mailing{"reset", time.Hour, "Choose a new password for Demiurge"}
)

// mostMailed bounds the tickets of one kind that an account can have waiting, and so the mail that it can cause.
const mostMailed = 3

var (
	errNoMail      = refuse(hosting.Invalid, "this server sends no mail")
	errLapsed      = refuse(hosting.Invalid, "this link has been used, or has lapsed")
	errMailedOften = refuse(hosting.Conflict, "several mails have been sent already: use one of those, or try again tomorrow")
)

// mailTicket sends some words, and then a link that holds a new ticket.
func (o *Office) mailTicket(ctx context.Context, kind mailing, account, address, words string) error {
	now := o.host.Now()
	waiting, err := o.store.TicketsOf(ctx, account, kind.purpose, now)
	if err != nil {
		return err
	} else if len(waiting) >= mostMailed {
		return errMailedOften
	}
	secret := rand.Text()
	body := words + "\n\n" + o.host.URL + "/account#" + kind.purpose + "=" + secret + "\n\nIf it was not you, ignore this mail.\n"
	ticket := store.Ticket{Hash: hosting.Hash(secret), Purpose: kind.purpose, Account: account, Detail: address, Expires: now.Add(kind.life)}
	return o.store.AddTicket(ctx, ticket, now, hosting.AccountMail{To: address, Notice: notice.Notice{Subject: kind.subject, Body: body, Page: o.host.URL}})
}

// spend uses a ticket up, and returns it with its account.
func (o *Office) spend(ctx context.Context, kind mailing, secret string) (*store.Ticket, *store.Account, error) {
	ticket, err := o.store.Ticket(ctx, hosting.Hash(secret), kind.purpose, o.host.Now())
	spent := false
	if ticket != nil {
		spent, err = o.store.SpendTicket(ctx, ticket.Hash)
	}
	if err != nil {
		return nil, nil, err
	} else if !spent {
		return nil, nil, errLapsed
	}
	a, err := o.store.Account(ctx, ticket.Account)
	return ticket, a, err
}

// NewAddress asks to change an account's address.
type NewAddress struct {
	Proof
	Email string `json:"email" maxLength:"254" doc:"Empty to have none."`
}

// ChangeAddress mails a link to a new address, which takes the old one's place once that is followed.
func (o *Office) ChangeAddress(ctx context.Context, c Caller, in NewAddress) error {
	me, err := o.identifySurely(ctx, c, in.Proof)
	if err != nil {
		return err
	}
	address := text.Clean(in.Email)
	if address == "" {
		return o.setAddress(ctx, me.Account, "")
	}
	if err := o.checkAddress(address); err != nil {
		return err
	}
	return o.askToConfirm(ctx, me.ID, address)
}

func (o *Office) checkAddress(address string) error {
	if o.host.Mailer == nil {
		return errNoMail
	}
	if err := notice.CheckAddress(address); err != nil {
		return refuse(hosting.Invalid, "%v", err)
	}
	return nil
}

// askToConfirm sends no word that a user chose, since anyone can have it go to a stranger.
func (o *Office) askToConfirm(ctx context.Context, account, address string) error {
	return o.mailTicket(ctx, confirming, account, address, "Someone has given this address for an account. To confirm it, follow this link within a day:")
}

func (o *Office) setAddress(ctx context.Context, a *store.Account, address string) error {
	old := a.Email
	a.Email = address
	if err := o.store.SetEmail(ctx, a.ID, address); err != nil {
		return err
	}
	return o.host.SpreadAddress(context.WithoutCancel(ctx), a, old)
}

// Confirm gives an account the address to which a ticket was mailed.
func (o *Office) Confirm(ctx context.Context, secret string) error {
	ticket, a, err := o.spend(ctx, confirming, secret)
	if err != nil {
		return err
	}
	return o.setAddress(ctx, a, ticket.Detail)
}

// AskReset mails a link for a new password, given an account's name or its address. It does not tell whether there is one.
func (o *Office) AskReset(ctx context.Context, who string) error {
	if o.host.Mailer == nil {
		return errNoMail
	}
	accounts, err := o.find(ctx, text.Clean(who))
	if err != nil {
		return err
	}
	for _, a := range accounts {
		if a.Email == "" || a.State != store.AccountOpen {
			continue
		}
		words := "Someone has asked to choose a new password for " + a.Name + ". To do so, follow this link within an hour:"
		if err := o.mailTicket(ctx, resetting, a.ID, a.Email, words); err != nil && !errors.Is(err, errMailedOften) {
			return err
		}
	}
	return nil
}

func (o *Office) find(ctx context.Context, nameOrAddress string) ([]store.Account, error) {
	const mostAtOneAddress = 5
	if strings.Contains(nameOrAddress, "@") {
		return o.store.AccountsAt(ctx, nameOrAddress, mostAtOneAddress)
	}
	a, err := o.named(ctx, nameOrAddress)
	if errors.Is(err, errNobody) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return []store.Account{*a}, nil
}

// Reset sets a new password for whoever has a mailed ticket. It ends every session, and opens a new one.
func (o *Office) Reset(ctx context.Context, c Caller, secret, password string) (SignedIn, error) {
	if ticket, err := o.store.Ticket(ctx, hosting.Hash(secret), resetting.purpose, o.host.Now()); err != nil {
		return SignedIn{}, err
	} else if ticket == nil {
		return SignedIn{}, errLapsed
	}
	hash, err := o.hasher.hashNew(ctx, password) // a password that is refused does not use the ticket up
	if err != nil {
		return SignedIn{}, err
	}
	_, a, err := o.spend(ctx, resetting, secret)
	if err != nil {
		return SignedIn{}, err
	}
	a.Password = hash
	if err := o.store.SetPassword(ctx, a.ID, hash, ""); err != nil {
		return SignedIn{}, err
	}
	return o.openSession(ctx, c, a)
}
