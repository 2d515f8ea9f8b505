package hosting

import (
	"cmp"
	"context"
	"slices"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// Access says who is asking about which game.
type Access struct {
	Game string
	// Token is a link's or an account's. It is empty for the public, and ignored for the Operator.
	Token    string
	Operator bool
	// Link stands in for the token when a caller is known in another way. It is the token's hash, so it must never come from the caller.
	Link string
	// As is a seat that the GM looks or speaks for.
	As string
}

// role is a set of the kinds of caller.
type role uint8

const (
	public role = 1 << iota
	invited
	standby
	player
	gameMaster
	operator

	seated = player | gameMaster
	anyone = public | invited | standby | seated | operator
)

// loadForCaller reads a game for a caller who must have one of some roles.
func (h *Host) loadForCaller(ctx context.Context, a Access, allowed role, withLines bool) (*visit, error) {
	v, err := h.load(ctx, a.Game, withLines)
	if err != nil {
		return nil, err
	}
	if err := v.identifyCaller(a); err != nil {
		return nil, err
	}
	switch {
	case v.sandbox() && v.role != gameMaster && (v.role != operator || allowed&public != 0):
		return nil, store.ErrMissing
	case v.role == 0:
		return nil, refuse(Unknown, "this link is not one of the game's, or has been replaced")
	case v.role&allowed == 0 && v.role == public && v.account == "":
		return nil, refuse(Unknown, "this needs a link to the game")
	case v.role&allowed == 0:
		return nil, refuse(Forbidden, "this is only for %s", allowed)
	case a.As == "":
		return v, nil
	}
	as, err := v.findSeat(a.As)
	if err == nil && as != v.seat && v.role != gameMaster {
		err = refuse(Forbidden, "only the GM may look or speak for another seat")
	}
	v.seat = as
	return v, err
}

func (r role) String() string {
	var names []string
	for i, name := range []string{"the public", "the invitation", "a standby", "a player", "the GM", "the operator"} {
		if r&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return text.Or(names)
}

// identifyCaller lets an account act by the link of its place. With no place, it is one of the public.
func (v *visit) identifyCaller(a Access) error {
	if a.Operator || !IsSession(a.Token) {
		v.identify(a)
		return nil
	}
	session, err := v.host.Session(v.ctx, a.Token)
	if err != nil {
		return err
	}
	v.account = session.Account
	v.role = public
	if _, p := v.placeOf(v.account); p != nil {
		v.identify(Access{Link: p.Link})
	}
	return nil
}

func (v *visit) identify(a Access) {
	link := cmp.Or(a.Link, Hash(a.Token))
	switch {
	case a.Operator:
		v.role = operator
	case a.Token == "" && a.Link == "":
		v.role = public
	case link == v.Invitation:
		v.role = invited
	default:
		v.seat, v.person = v.holderOf(link)
		switch {
		case v.seat == engine.GM:
			v.role = gameMaster
		case v.seat != "":
			v.role = player
		case v.person != nil:
			v.role = standby
		}
	}
}

// holderOf returns who has the link with some hash, and the seat unless it is a standby.
func (h *hosting) holderOf(link string) (string, *person) {
	return h.findPerson(func(p *person) bool { return p.Link == link })
}

func (h *hosting) findPerson(wanted func(*person) bool) (string, *person) {
	for id, s := range h.Seats {
		if wanted(&s.person) {
			return id, &s.person
		}
	}
	if i := slices.IndexFunc(h.Standbys, wanted); i >= 0 {
		return "", h.Standbys[i]
	}
	return "", nil
}

func (h *hosting) seatIDs() (ids []string) {
	for _, s := range h.Status.Seats {
		if h.Seats[s.ID] != nil {
			ids = append(ids, s.ID)
		}
	}
	return ids
}

func (h *hosting) findSeat(name string) (string, error) {
	ids := h.seatIDs()
	if i := slices.IndexFunc(ids, func(id string) bool { return text.Key(id) == text.Key(name) }); i >= 0 {
		return ids[i], nil
	}
	// A country that its player has named is known by that name too.
	if i := slices.IndexFunc(ids, func(id string) bool {
		return text.Key(name) != "" && text.Key(h.Status.Seat(id).Name) == text.Key(name)
	}); i >= 0 {
		return ids[i], nil
	}
	return "", refuse(Invalid, "there is no seat %q: use %s", name, text.Or(ids))
}
