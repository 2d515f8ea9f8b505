package account

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"time"

	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// Details is what only an account's owner may know of it.
type Details struct {
	Name        string          `json:"name"`
	Email       string          `json:"email,omitempty" doc:"The confirmed address."`
	Unconfirmed string          `json:"unconfirmed,omitempty" doc:"An address to which a link has been mailed, and not yet followed."`
	HasPassword bool            `json:"hasPassword"`
	Identities  []string        `json:"identities,omitempty" doc:"The issuer and subject of each way to sign in through a provider."`
	Notices     hosting.Notices `json:"notices"`
	Muted       []string        `json:"muted,omitempty" doc:"The names of the accounts that it has muted."`
}

func (o *Office) details(ctx context.Context, a *store.Account) (Details, error) {
	notices, noticesErr := hosting.NoticesOf(a)
	identities, identitiesErr := o.store.Identities(ctx, a.ID)
	muted, mutedErr := o.store.MutedNames(ctx, a.ID)
	waiting, waitingErr := o.store.TicketsOf(ctx, a.ID, confirming.purpose, o.host.Now())
	d := Details{Name: a.Name, Email: a.Email, HasPassword: a.Password != "", Identities: identities, Notices: notices, Muted: muted}
	if len(waiting) > 0 {
		d.Unconfirmed = waiting[0].Detail
	}
	return d, cmp.Or(noticesErr, identitiesErr, mutedErr, waitingErr)
}

// Me is an account and its games.
type Me struct {
	Details
	Games []hosting.MyGame `json:"games" doc:"The soonest deadline first, and those that are over last. At most 200."`
}

// Me describes the caller's account.
func (o *Office) Me(ctx context.Context, c Caller) (Me, error) {
	me, err := o.identify(ctx, c)
	if err != nil {
		return Me{}, err
	}
	details, err := o.details(ctx, me.Account)
	if err != nil {
		return Me{}, err
	}
	games, err := o.host.GamesOf(ctx, me.ID)
	return Me{details, games}, err
}

// SetNotices chooses the notices of all the caller's games, now and to come.
func (o *Office) SetNotices(ctx context.Context, c Caller, n hosting.Notices) error {
	me, err := o.identify(ctx, c)
	if err != nil {
		return err
	}
	n.Webhook = text.Clean(n.Webhook)
	if err := o.host.Webhooks.Check(n.Webhook); err != nil && n.Webhook != "" {
		return refuse(hosting.Invalid, "%v", err)
	}
	if n.Mail && o.host.Mailer == nil {
		return errNoMail
	}
	data, err := json.Marshal(n)
	if err != nil {
		return err
	}
	if err := o.store.SetNotices(ctx, me.ID, data); err != nil {
		return err
	}
	return o.host.SpreadNotices(context.WithoutCancel(ctx), me.ID)
}

// Mute keeps someone's press from the caller in every game where names are known, or lets it through again.
func (o *Office) Mute(ctx context.Context, c Caller, name string, muted bool) error {
	const mostMuted = 500
	me, err := o.identify(ctx, c)
	if err != nil {
		return err
	}
	other, err := o.named(ctx, name)
	if err != nil {
		return err
	}
	already, err := o.store.MutedIDs(ctx, me.ID)
	switch {
	case err != nil:
		return err
	case other.ID == me.ID:
		return refuse(hosting.Invalid, "you cannot mute yourself")
	case muted && len(already) >= mostMuted:
		return refuse(hosting.Invalid, "you can mute at most %d people", mostMuted)
	}
	return o.store.SetMuted(ctx, me.ID, other.ID, muted)
}

// PersonalData is all that the server keeps about an account, except for secrets.
type PersonalData struct {
	Account  Details                `json:"account"`
	Profile  Profile                `json:"profile"`
	Sessions []Session              `json:"sessions"`
	Games    []hosting.PersonalGame `json:"games" doc:"Each game's orders and results are at its own export route."`
	Made     time.Time              `json:"made"`
}

// Data gathers all that is kept about the caller's account.
func (o *Office) Data(ctx context.Context, c Caller) (PersonalData, error) {
	me, err := o.identify(ctx, c)
	if err != nil {
		return PersonalData{}, err
	}
	details, detailsErr := o.details(ctx, me.Account)
	profile, profileErr := o.profile(ctx, me.Account, store.Page{Limit: math.MaxInt32}, true)
	sessions, sessionsErr := o.Sessions(ctx, c)
	games, gamesErr := o.host.PersonalGames(ctx, me.ID)
	return PersonalData{details, profile, sessions, games, o.host.Now().UTC()}, cmp.Or(detailsErr, profileErr, sessionsErr, gamesErr)
}
