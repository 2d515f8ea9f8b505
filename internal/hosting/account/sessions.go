package account

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// SignedIn is a new session.
type SignedIn struct {
	Token string `json:"token" doc:"A bearer token for every route. It cannot be read again."`
	Name  string `json:"name"`
}

func (o *Office) openSession(ctx context.Context, c Caller, a *store.Account) (SignedIn, error) {
	if a.State != store.AccountOpen {
		return SignedIn{}, refuse(hosting.Forbidden, "the operator has closed this account")
	}
	token := hosting.SessionPrefix + rand.Text()
	session := store.Session{Hash: hosting.Hash(token), Account: a.ID, Created: o.host.Now(), Device: text.Shorten(text.Clean(c.Device), 200)}
	err := o.store.AddSession(ctx, session, a.Password)
	if errors.Is(err, store.ErrStale) { // the password was changed while the old one was being checked
		return SignedIn{}, errWrongSignIn
	}
	return SignedIn{token, a.Name}, err
}

// Session is one device's being signed in.
type Session struct {
	ID      string    `json:"id"`
	Created time.Time `json:"created"`
	Used    time.Time `json:"used" doc:"When it was last used, to within an hour."`
	Device  string    `json:"device" doc:"The User-Agent that it signed in with."`
	Current bool      `json:"current,omitempty" doc:"It is the caller's."`
}

func sessionID(s store.Session) string { return s.Hash[:16] }

// Sessions lists the caller's sessions, the newest first.
func (o *Office) Sessions(ctx context.Context, c Caller) ([]Session, error) {
	me, err := o.identify(ctx, c)
	if err != nil {
		return nil, err
	}
	stored, err := o.store.Sessions(ctx, me.ID, o.host.Now())
	all := make([]Session, len(stored))
	for i, s := range stored {
		all[i] = Session{sessionID(s), s.Created, s.Used, s.Device, s.Hash == me.session.Hash}
	}
	return all, err
}

// EndSession ends one of the caller's sessions by its id, or the "current" one, or all "others".
func (o *Office) EndSession(ctx context.Context, c Caller, which string) error {
	me, err := o.identify(ctx, c)
	if err != nil {
		return err
	}
	stored, err := o.store.Sessions(ctx, me.ID, o.host.Now())
	if err != nil {
		return err
	}
	var ended []string
	for _, s := range stored {
		current := s.Hash == me.session.Hash
		if which == sessionID(s) || which == "current" && current || which == "others" && !current {
			ended = append(ended, s.Hash)
		}
	}
	if len(ended) == 0 && which != "others" {
		return refuse(hosting.Missing, "you have no such session")
	}
	return o.store.EndSessions(ctx, ended)
}
