package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
)

// Provider is an OpenID Connect provider. It is not contacted until someone signs in through it.
type Provider struct {
	issuer *url.URL
	config oauth2.Config
	client *http.Client
	found  atomic.Pointer[oidc.Provider]
}

// NewProvider checks what the operator has said of a provider. Players reach us at publicURL.
func NewProvider(issuer, clientID, secret, publicURL string) (*Provider, error) {
	u, err := url.Parse(issuer)
	if err != nil || u.Host == "" || u.Scheme != "https" && (u.Scheme != "http" || !isThisMachine(u.Hostname())) {
		return nil, errors.New("an OpenID Connect issuer is a URL such as https://id.example.org")
	}
	if clientID == "" {
		return nil, errors.New("an OpenID Connect provider needs the client id that it gave this server")
	}
	config := oauth2.Config{ClientID: clientID, ClientSecret: secret, RedirectURL: publicURL + "/account", Scopes: []string{oidc.ScopeOpenID, "profile"}}
	return &Provider{issuer: u, config: config, client: &http.Client{Timeout: 15 * time.Second}}, nil
}

func isThisMachine(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// ProviderName returns what to call the provider, or "" if there is none.
func (o *Office) ProviderName() string {
	if o.provider == nil {
		return ""
	}
	return o.provider.issuer.Hostname()
}

// discover reads the provider's description, once that has succeeded.
func (o *Office) discover(ctx context.Context) (*oidc.Provider, oauth2.Config, error) {
	p := o.provider
	if p == nil {
		return nil, oauth2.Config{}, refuse(hosting.Missing, "this server signs nobody in through a provider")
	}
	if p.found.Load() == nil {
		found, err := oidc.NewProvider(oidc.ClientContext(ctx, p.client), p.issuer.String())
		if err != nil {
			o.host.Log.Error("the OpenID Connect provider could not be read", "error", err)
			return nil, oauth2.Config{}, refuse(hosting.Busy, "%s does not answer; try again later", o.ProviderName())
		}
		p.found.Store(found)
	}
	config := p.config
	config.Endpoint = p.found.Load().Endpoint()
	return p.found.Load(), config, nil
}

// Departure sends someone to the provider. The server keeps nothing of it: the secret is the PKCE verifier, and gives the nonce.
type Departure struct {
	URL    string `json:"url" doc:"Where to send the browser. It comes back to /account with a code and a state."`
	State  string `json:"state" doc:"What that state must be."`
	Secret string `json:"secret" doc:"To keep until then."`
}

func nonceOf(secret string) string { return hosting.Hash("nonce " + secret) }

// Depart begins signing in through the provider.
func (o *Office) Depart(ctx context.Context) (Departure, error) {
	_, config, err := o.discover(ctx)
	if err != nil {
		return Departure{}, err
	}
	d := Departure{State: rand.Text(), Secret: oauth2.GenerateVerifier()}
	d.URL = config.AuthCodeURL(d.State, oidc.Nonce(nonceOf(d.Secret)), oauth2.S256ChallengeOption(d.Secret))
	return d, nil
}

// Return is what someone brings back from the provider.
type Return struct {
	Code   string `json:"code" maxLength:"4000"`
	Secret string `json:"secret" maxLength:"200"`
}

// Arrival says what came of signing in through the provider. It is empty for a caller who was signed in, and can now do so that way too.
type Arrival struct {
	Token  string `json:"token,omitempty" doc:"The session of someone who has an account."`
	Name   string `json:"name,omitempty" doc:"That account's name, or else one to suggest."`
	Ticket string `json:"ticket,omitempty" doc:"For someone who has none: it takes a password's place in signing up, for half an hour."`
}

const joining = "join"

// Arrive ends signing in through the provider.
func (o *Office) Arrive(ctx context.Context, c Caller, in Return) (Arrival, error) {
	identity, name, err := o.askProvider(ctx, in)
	if err != nil {
		return Arrival{}, err
	}
	known, err := o.store.AccountWithIdentity(ctx, identity)
	switch {
	case err != nil && !errors.Is(err, store.ErrNoAccount):
		return Arrival{}, err
	case hosting.IsSession(c.Token):
		return Arrival{}, o.connect(ctx, c, identity, known)
	case known != nil:
		session, err := o.openSession(ctx, c, known)
		return Arrival{Token: session.Token, Name: session.Name}, err
	}
	now, secret := o.host.Now(), rand.Text()
	name, _ = readName(name)
	ticket := store.Ticket{Hash: hosting.Hash(secret), Purpose: joining, Detail: identity, Expires: now.Add(30 * time.Minute)}
	return Arrival{Name: name, Ticket: secret}, o.store.AddTicket(ctx, ticket, now)
}

// askProvider returns who a code stands for, and what they like to be called.
func (o *Office) askProvider(ctx context.Context, in Return) (identity, name string, err error) {
	provider, config, err := o.discover(ctx)
	if err != nil {
		return "", "", err
	}
	ctx = oidc.ClientContext(ctx, o.provider.client)
	var id *oidc.IDToken
	token, err := config.Exchange(ctx, in.Code, oauth2.VerifierOption(in.Secret))
	if err == nil {
		signed, _ := token.Extra("id_token").(string)
		id, err = provider.Verifier(&oidc.Config{ClientID: config.ClientID}).Verify(ctx, signed)
	}
	if err == nil && (id.Nonce != nonceOf(in.Secret) || id.Subject == "") {
		err = errors.New("the ID token has the wrong nonce, or no subject")
	}
	if err != nil {
		o.host.Log.Warn("signing in through the provider failed", "error", err)
		return "", "", refuse(hosting.Invalid, "%s did not vouch for you; try again", o.ProviderName())
	}
	var claims struct {
		Username string `json:"preferred_username"`
		Nickname string `json:"nickname"`
	}
	_ = id.Claims(&claims) // they are only a suggestion
	return id.Issuer + " " + id.Subject, cmp.Or(claims.Username, claims.Nickname), nil
}

// connect lets the caller's account sign in by an identity too.
func (o *Office) connect(ctx context.Context, c Caller, identity string, owner *store.Account) error {
	me, err := o.identify(ctx, c)
	if err != nil {
		return err
	}
	if owner != nil && owner.ID != me.ID {
		return refuse(hosting.Conflict, "another account here signs in that way")
	}
	if err := o.checkFresh(me); err != nil {
		return err
	}
	return o.store.AddIdentity(ctx, me.ID, identity)
}

// unusedIdentity returns whom a ticket for signing up stands for. Once they have an account, it is good for no other.
func (o *Office) unusedIdentity(ctx context.Context, secret string) (string, error) {
	ticket, err := o.store.Ticket(ctx, hosting.Hash(secret), joining, o.host.Now())
	if err != nil {
		return "", err
	}
	if ticket != nil {
		if _, err = o.store.AccountWithIdentity(ctx, ticket.Detail); errors.Is(err, store.ErrNoAccount) {
			return ticket.Detail, nil
		}
	}
	return "", cmp.Or(err, refuse(hosting.Invalid, "ticket: it has been used, or has lapsed; sign in through the provider again"))
}
