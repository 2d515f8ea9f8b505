// Package account keeps people's accounts: signing up and in, sessions, addresses and profiles.
// What an account may do in a game is for package hosting to say.
package account

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// Office keeps the accounts of one host.
type Office struct {
	host  *hosting.Host
	store *store.Store
	// provider is nil if the operator has named none.
	provider *Provider
	hasher   hasher
}

// NewOffice returns the office of a host. The provider may be nil.
func NewOffice(host *hosting.Host, provider *Provider) *Office {
	return &Office{host: host, store: host.Store, provider: provider, hasher: newHasher()}
}

// Caller is who has made a request.
type Caller struct {
	Token string
	// Device is what the caller's program calls itself.
	Device   string
	Operator bool
}

func refuse(kind hosting.Kind, format string, args ...any) error {
	return &hosting.Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// signedIn is a caller who has an account.
type signedIn struct {
	*store.Account
	session *store.Session
}

func (o *Office) identify(ctx context.Context, c Caller) (signedIn, error) {
	session, err := o.host.Session(ctx, c.Token)
	if err != nil {
		return signedIn{}, err
	}
	a, err := o.store.Account(ctx, session.Account)
	return signedIn{a, session}, err
}

// Registration asks for an account.
type Registration struct {
	Name     string `json:"name" maxLength:"200" doc:"Up to 40 letters, digits, spaces and _-.' It is public, and cannot be changed."`
	Password string `json:"password,omitempty" maxLength:"1000" doc:"From 8 to 200 characters."`
	Email    string `json:"email,omitempty" maxLength:"254" doc:"An address for resetting the password. It is mailed a link to confirm it."`
	Ticket   string `json:"ticket,omitempty" maxLength:"100" doc:"Instead of a password: the ticket from signing in through the provider."`
	Link     string `json:"link,omitempty" maxLength:"100" doc:"The token of a link or an invitation, unless the server is open. It can be the bearer token instead."`
}

// SignUp makes an account, and signs it in.
func (o *Office) SignUp(ctx context.Context, c Caller, in Registration) (SignedIn, error) {
	if err := o.checkWelcome(ctx, c, in.Link); err != nil {
		return SignedIn{}, err
	}
	name, err := readName(in.Name)
	if err != nil {
		return SignedIn{}, err
	}
	address := text.Clean(in.Email)
	if err := o.checkAddress(address); err != nil && address != "" {
		return SignedIn{}, err
	}
	a := store.Account{ID: strings.ToLower(rand.Text()[:16]), Name: name, State: store.AccountOpen, Created: o.host.Now()}
	var identity string
	if in.Ticket != "" {
		identity, err = o.unusedIdentity(ctx, in.Ticket)
	} else {
		a.Password, err = o.hasher.hashNew(ctx, in.Password)
	}
	if err != nil {
		return SignedIn{}, err
	}
	err = o.store.AddAccount(ctx, a, nameKey(name), identity)
	if errors.Is(err, store.ErrNameTaken) {
		return SignedIn{}, refuse(hosting.Conflict, "the name %s, or one much like it, is taken", name)
	} else if err != nil {
		return SignedIn{}, err
	}
	if address != "" {
		if err := o.askToConfirm(ctx, a.ID, address); err != nil {
			return SignedIn{}, err
		}
	}
	return o.openSession(ctx, c, &a)
}

// checkWelcome refuses a stranger to a server that is not open.
func (o *Office) checkWelcome(ctx context.Context, c Caller, link string) error {
	if o.host.Open || c.Operator {
		return nil
	}
	for _, token := range []string{link, c.Token} {
		if token == "" {
			continue
		}
		if known, err := o.store.KnowsLink(ctx, hosting.Hash(token)); known || err != nil {
			return err
		}
	}
	return refuse(hosting.Unknown, "on this server, signing up takes a link or an invitation to a game")
}

// Delete erases the caller's account. Its games stay whole.
func (o *Office) Delete(ctx context.Context, c Caller, proof Proof) error {
	me, err := o.identifySurely(ctx, c, proof)
	if err != nil {
		return err
	}
	// The games come first, so that if this is cut short its owner can still sign in to finish it.
	if err := o.host.Forget(ctx, me.ID); err != nil {
		return err
	}
	if err := o.store.DeleteAccount(ctx, me.ID); err != nil {
		return err
	}
	return o.host.Forget(context.WithoutCancel(ctx), me.ID) // another device may have joined a game meanwhile
}

// Close shuts someone out and opens their seats, or lets them in again. It is for the operator.
func (o *Office) Close(ctx context.Context, name string, closed bool) error {
	a, err := o.named(ctx, name)
	if err != nil || !closed && a.State == store.AccountOpen {
		return err
	}
	if err := o.store.SetClosed(ctx, a.ID, closed); err != nil || !closed {
		return err
	}
	return o.host.Expel(ctx, a.ID)
}

func (o *Office) named(ctx context.Context, name string) (*store.Account, error) {
	a, err := o.store.AccountNamed(ctx, nameKey(name))
	if errors.Is(err, store.ErrNoAccount) {
		return nil, errNobody
	}
	return a, err
}

var errNobody = refuse(hosting.Missing, "nobody here has that name")
