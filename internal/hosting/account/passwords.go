package account

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
)

const (
	freeGuesses  = 5
	longestPause = 15 * time.Minute
	// freshFor is how long a new session stands in for the password of an account that has none.
	freshFor = 15 * time.Minute
)

// The errors of a wrong guess. The second is for someone who is signed in, and stays so.
var (
	errWrongSignIn   = refuse(hosting.Unknown, "the name or the password is wrong")
	errWrongPassword = refuse(hosting.Forbidden, "the password is wrong")
)

// IsWrongGuess reports whether an error means that a password was tried, and was wrong.
func IsWrongGuess(err error) bool {
	return errors.Is(err, errWrongSignIn) || errors.Is(err, errWrongPassword)
}

// pauseAfter doubles the wait with each wrong password, after the first few.
func pauseAfter(failures int) time.Duration {
	if failures < freeGuesses {
		return 0
	}
	return min(5*time.Second<<min(failures-freeGuesses, 10), longestPause)
}

// tryPassword reports whether a password is an account's, unless it is too soon to try.
func (o *Office) tryPassword(ctx context.Context, a *store.Account, password string) (bool, error) {
	wait, err := o.store.CountGuess(ctx, a.ID, o.host.Now(), pauseAfter)
	if err != nil {
		return false, err
	}
	if wait > 0 {
		message := fmt.Sprintf("too many wrong passwords; try again in %s", wait.Truncate(time.Second)+time.Second)
		return false, &hosting.Error{Kind: hosting.TooSoon, Message: message, Wait: wait}
	}
	if right, err := o.hasher.matches(ctx, password, a.Password); !right || err != nil {
		return false, err
	}
	return true, o.store.ForgiveGuesses(ctx, a.ID)
}

// Credentials are what someone signs in with.
type Credentials struct {
	Name     string `json:"name" maxLength:"200"`
	Password string `json:"password" maxLength:"1000"`
}

// SignIn opens a session for whoever knows a password.
func (o *Office) SignIn(ctx context.Context, c Caller, in Credentials) (SignedIn, error) {
	a, err := o.named(ctx, in.Name)
	if errors.Is(err, errNobody) {
		return SignedIn{}, errWrongSignIn
	} else if err != nil {
		return SignedIn{}, err
	}
	if right, err := o.tryPassword(ctx, a, in.Password); err != nil {
		return SignedIn{}, err
	} else if !right {
		return SignedIn{}, errWrongSignIn
	}
	return o.openSession(ctx, c, a)
}

// Proof shows that a request comes from an account's owner, and not from whoever has found their device.
type Proof struct {
	Password string `json:"password,omitempty" maxLength:"1000" doc:"The account's present password. One that has none must have signed in within 15 minutes."`
}

func (o *Office) identifySurely(ctx context.Context, c Caller, proof Proof) (signedIn, error) {
	me, err := o.identify(ctx, c)
	if err != nil {
		return me, err
	}
	if me.Password == "" {
		return me, o.checkFresh(me)
	}
	right, err := o.tryPassword(ctx, me.Account, proof.Password)
	if err == nil && !right {
		err = errWrongPassword
	}
	return me, err
}

func (o *Office) checkFresh(me signedIn) error {
	if o.host.Now().Sub(me.session.Created) > freshFor {
		return refuse(hosting.Forbidden, "sign out and in again first, to show that it is you")
	}
	return nil
}

// NewPassword asks to change a password.
type NewPassword struct {
	Proof
	New string `json:"new" maxLength:"1000"`
}

// ChangePassword replaces the caller's password, and ends all other sessions.
func (o *Office) ChangePassword(ctx context.Context, c Caller, in NewPassword) error {
	me, err := o.identifySurely(ctx, c, in.Proof)
	if err != nil {
		return err
	}
	hash, err := o.hasher.hashNew(ctx, in.New)
	if err != nil {
		return err
	}
	return o.store.SetPassword(ctx, me.ID, hash, me.session.Hash)
}
