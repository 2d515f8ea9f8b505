package server

import (
	"cmp"
	"context"

	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/account"
)

// What one address may do in an hour. A club signs up from one room.
const (
	accountsAnHour     = 100
	wrongGuessesAnHour = 60
)

const accounts = "an account"

func configureProvider(o Options) (*account.Provider, error) {
	if o.OIDCIssuer == "" && o.OIDCClient == "" {
		return nil, nil
	}
	return account.NewProvider(o.OIDCIssuer, o.OIDCClient, o.OIDCSecret, o.URL)
}

func accountOf(ctx context.Context) account.Caller {
	c := callerOf(ctx)
	return account.Caller{Token: c.token, Device: c.device, Operator: c.operator}
}

// guessing runs something that checks a password. It counts against the caller's address unless the password was right.
func (a api) guessing(ctx context.Context, check func() error) error {
	forgive, wait := a.limits.hourlyOnTrust(callerOf(ctx), "guesses", wrongGuessesAnHour)
	if wait > 0 {
		return tooSoon("too many wrong passwords have come from your address; try again later", wait)
	}
	err := check()
	if !account.IsWrongGuess(err) {
		forgive()
	}
	return err
}

// limitAccountMail counts a request that may send mail to someone, whether or not the server is open.
func (a api) limitAccountMail(ctx context.Context, recipient string) error {
	if recipient == "" {
		return nil
	}
	return a.limitHourly(ctx, "requests for mail", mailRequestsAnHour)
}

func (a api) signInRoutes() {
	route(a, "POST /api/accounts", "sign-up", "anyone if the server is open; otherwise someone with a link or an invitation, or the operator", "Make an account, and sign in",
		func(ctx context.Context, in *struct{ Body account.Registration }) (*answer[account.SignedIn], error) {
			if err := cmp.Or(a.limitHourly(ctx, "accounts", accountsAnHour), a.limitAccountMail(ctx, in.Body.Email)); err != nil {
				return nil, err
			}
			return reply(a.office.SignUp(ctx, accountOf(ctx), in.Body))
		}, creating)
	route(a, "POST /api/sessions", "sign-in", "anyone", "Sign in", func(ctx context.Context, in *struct{ Body account.Credentials }) (*answer[account.SignedIn], error) {
		var session account.SignedIn
		err := a.guessing(ctx, func() (err error) {
			session, err = a.office.SignIn(ctx, accountOf(ctx), in.Body)
			return err
		})
		return reply(session, err)
	}, creating)
	type sessionList struct {
		Sessions []account.Session `json:"sessions"`
	}
	route(a, "GET /api/sessions", "sessions", accounts, "List the account's sessions", func(ctx context.Context, _ *nothing) (*answer[sessionList], error) {
		sessions, err := a.office.Sessions(ctx, accountOf(ctx))
		return reply(sessionList{sessions}, err)
	})
	route(a, "DELETE /api/sessions/{session}", "end-session", accounts, "End a session", func(ctx context.Context, in *struct {
		Session string `path:"session" maxLength:"60" doc:"Its id, or current, or others."`
	}) (*nothing, error) {
		return nil, a.office.EndSession(ctx, accountOf(ctx), in.Session)
	})

	route(a, "POST /api/provider/depart", "depart", "anyone", "Begin signing in through the OpenID Connect provider", func(ctx context.Context, _ *nothing) (*answer[account.Departure], error) {
		return reply(a.office.Depart(ctx))
	})
	route(a, "POST /api/provider/arrive", "arrive", "anyone; an account gains this as a way to sign in", "Finish signing in through the provider",
		func(ctx context.Context, in *struct{ Body account.Return }) (*answer[account.Arrival], error) {
			return reply(a.office.Arrive(ctx, accountOf(ctx), in.Body))
		})

	type forgotten struct {
		Name string `json:"name" maxLength:"254" doc:"The account's name, or its address."`
	}
	route(a, "POST /api/resets", "ask-reset", "anyone", "Mail a link for a new password to an account's confirmed address", func(ctx context.Context, in *struct{ Body forgotten }) (*nothing, error) {
		if err := a.limitAccountMail(ctx, in.Body.Name); err != nil {
			return nil, err
		}
		return nil, a.office.AskReset(ctx, in.Body.Name)
	})
	type reset struct {
		Ticket   string `json:"ticket" maxLength:"100"`
		Password string `json:"password" maxLength:"1000"`
	}
	const mailed = "whoever was mailed the ticket"
	route(a, "POST /api/resets/finish", "reset", mailed, "Choose a new password, and sign in", func(ctx context.Context, in *struct{ Body reset }) (*answer[account.SignedIn], error) {
		return reply(a.office.Reset(ctx, accountOf(ctx), in.Body.Ticket, in.Body.Password))
	})
	type confirmation struct {
		Ticket string `json:"ticket" maxLength:"100"`
	}
	route(a, "POST /api/confirmations", "confirm-address", mailed, "Confirm an account's address", func(ctx context.Context, in *struct{ Body confirmation }) (*nothing, error) {
		return nil, a.office.Confirm(ctx, in.Body.Ticket)
	})
}

// Muting says whether to mute someone.
type Muting struct {
	Muted bool `json:"muted"`
}

func (a api) ownAccountRoutes() {
	route(a, "GET /api/me", "me", accounts, "Describe the account, and list its games", func(ctx context.Context, _ *nothing) (*answer[account.Me], error) {
		return reply(a.office.Me(ctx, accountOf(ctx)))
	})
	route(a, "PUT /api/me/password", "change-password", accounts, "Change the password, and end all other sessions", func(ctx context.Context, in *struct{ Body account.NewPassword }) (*nothing, error) {
		return nil, a.guessing(ctx, func() error { return a.office.ChangePassword(ctx, accountOf(ctx), in.Body) })
	})
	route(a, "PUT /api/me/email", "change-address", accounts, "Have a new address confirmed, or remove the address", func(ctx context.Context, in *struct{ Body account.NewAddress }) (*nothing, error) {
		if err := a.limitAccountMail(ctx, in.Body.Email); err != nil {
			return nil, err
		}
		return nil, a.guessing(ctx, func() error { return a.office.ChangeAddress(ctx, accountOf(ctx), in.Body) })
	})
	route(a, "PUT /api/me/notices", "set-all-notices", accounts, "Choose the notices of all the account's games", func(ctx context.Context, in *struct{ Body hosting.Notices }) (*nothing, error) {
		return nil, a.office.SetNotices(ctx, accountOf(ctx), in.Body)
	})
	route(a, "PUT /api/me/mutes/{name}", "mute-account", accounts, "Mute someone in every game that is not anonymous", func(ctx context.Context, in *struct {
		Named
		Body Muting
	}) (*nothing, error) {
		return nil, a.office.Mute(ctx, accountOf(ctx), in.Name, in.Body.Muted)
	})
	route(a, "GET /api/me/data", "my-data", accounts, "Give all that is kept about the account", func(ctx context.Context, _ *nothing) (*answer[account.PersonalData], error) {
		return reply(a.office.Data(ctx, accountOf(ctx)))
	})
	route(a, "POST /api/me/delete", "delete-account", accounts, "Erase the account for good; its games stay whole", func(ctx context.Context, in *struct{ Body account.Proof }) (*nothing, error) {
		return nil, a.guessing(ctx, func() error { return a.office.Delete(ctx, accountOf(ctx), in.Body) })
	})
}
