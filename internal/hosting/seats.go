package hosting

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/demiurge-judge/demiurge/internal/bot"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/text"
)

const mostStandbys = 20

// addNewSeats finds a holder for each seat that the game has gained. One that an undo took away keeps its own.
func (v *visit) addNewSeats() {
	for _, s := range v.Status.Seats {
		if v.Seats[s.ID] == nil && s.Role != engine.Neutral && (s.ID != engine.GM || v.Status.HasGM) {
			v.Seats[s.ID] = &seat{Holder: v.Fill}
		}
	}
}

// assignSeat gives a seat to a new holder, which revokes the old link. A player's token is returned.
func (v *visit) assignSeat(id, holder string) (token string, err error) {
	s := &seat{Holder: holder, Posts: v.Seats[id].Posts}
	s.Talk.Asked = v.Seats[id].Talk.Asked // a bot answers the offers that it finds open
	switch {
	case holder == heldByPlayer:
		token = issueToken(&s.Link)
		s.HeardAt = v.now
	case id == engine.GM:
		return "", refuse(Invalid, "only a person can be the GM")
	case s.bot() && bot.Check(holder) != nil:
		return "", refuse(Invalid, "a seat is held by player, open, disorder, %s, not by %q", text.Or(bot.Names), holder)
	}
	v.Seats[id] = s
	return token, nil
}

// seatNewcomer gives a free seat to someone who has a link already.
func (v *visit) seatNewcomer(id string, newcomer person) {
	if v.Seats[id].Link != "" {
		v.unseat(id, heldOpen, id+" was in civil disorder, and another player has taken it.")
	}
	s := v.Seats[id]
	s.Holder = heldByPlayer
	s.person = newcomer
	s.HeardAt = v.now
}

// freeSeats returns the seats that the invitation can deal.
func (h *hosting) freeSeats() []string {
	return slices.DeleteFunc(h.seatIDs(), func(id string) bool {
		s := h.Seats[id]
		abandoned := s.Holder == heldInDisorder && s.Link != "" && *h.Settings.Then == "standby"
		return s.Holder != heldOpen && !abandoned || !h.Status.Seat(id).InPlay() || h.Status.Over
	})
}

// seatsToDeal returns the free seats that are open, or else those that are abandoned. Dealing one of these ends a link.
func (h *hosting) seatsToDeal() []string {
	open := slices.DeleteFunc(h.freeSeats(), func(id string) bool { return h.Seats[id].Holder != heldOpen })
	if len(open) > 0 {
		return open
	}
	return h.freeSeats()
}

// fillSeats gives free seats to the standbys, and starts a game that has gathered its players.
func (v *visit) fillSeats() {
	for len(v.Standbys) > 0 && len(v.freeSeats()) > 0 {
		id := v.seatsToDeal()[0]
		v.seatNewcomer(id, *v.Standbys[0])
		v.Standbys = v.Standbys[1:]
		v.announce(seatsEvent, "A standby has taken %s.", id)
		v.notify(&v.Seats[id].person, "you now play "+id, "A seat has come free, and it is yours. Your link now plays "+id+".\n"+v.clockLine())
	}
	if v.Clock.Held == gathering && len(v.freeSeats()) == 0 {
		v.startGame()
	}
}

// startGame ends the gathering.
func (v *visit) startGame() {
	v.Clock.Held = ""
	v.restartClock()
	v.announce(clockEvent, "The game has begun.")
	v.sendReport("the game has begun")
}

// Seated is the answer to a change of player.
type Seated struct {
	Seat     string `json:"seat,omitempty" doc:"Empty for a standby."`
	Token    string `json:"token,omitempty" doc:"The new player's token. It cannot be read again."`
	Restored bool   `json:"restored,omitempty" doc:"The seat's player is back from civil disorder with the link that they had, so there is no new token."`
}

// Replacement says who is to hold a seat.
type Replacement struct {
	Holder  string `json:"holder" enum:"player,open,disorder,random,greedy,search,apprentice,journeyman,master" doc:"For player, an absent player is restored. If there is none, a new token is returned."`
	NewLink bool   `json:"newLink,omitempty" doc:"For player: make a new token even if the seat has an absent player."`
	Mail    string `json:"mail,omitempty" maxLength:"254" doc:"For player: the address of a new player, who is mailed the position and can play by replying."`
}

// Replace gives a seat to a new holder. Where there is no GM, any player may put a bot in an open seat.
func (h *Host) Replace(ctx context.Context, a Access, name string, in Replacement) (out Seated, err error) {
	err = h.update(ctx, a, seated|operator, true, func(v *visit) error {
		id, err := v.findSeat(name)
		if err != nil {
			return err
		}
		if v.role == player && (v.Status.HasGM || v.Seats[id].Holder != heldOpen || bot.Check(in.Holder) != nil) {
			return refuse(Forbidden, "this is only for the GM or the operator")
		} else if v.sandbox() {
			return refuse(Conflict, "a sandbox has no players")
		}
		out = Seated{Seat: id, Restored: in.Holder == heldByPlayer && !in.NewLink && in.Mail == "" && v.Seats[id].hasAbsentPlayer()}
		if out.Restored {
			v.restorePlayer(id)
		} else if out.Token, err = v.replaceHolder(id, in.Holder); err != nil {
			return err
		}
		if err := v.enrol(id, in.Mail); err != nil {
			return err
		}
		v.fillSeats()
		return v.sendWelcomes()
	})
	return out, err
}

// replaceHolder gives a seat away at the caller's word, and tells everyone.
func (v *visit) replaceHolder(id, holder string) (token string, err error) {
	old := v.Seats[id]
	token, err = v.assignSeat(id, holder)
	if err != nil {
		return "", err
	}
	if old.Misses > 0 {
		v.markQuit(old.Account)
	}
	deed := map[string]string{heldByPlayer: "made a new link for %s", heldOpen: "opened %s to a new player", heldInDisorder: "put %s in civil disorder"}[holder]
	news := v.actor() + " " + fmt.Sprintf(cmp.Or(deed, "gave %s to a bot"), id) + "."
	v.announce(seatsEvent, "%s", news)
	switch s := v.Seats[id]; {
	case old.Link != "" && holder != heldByPlayer:
		// No undo is to overrule this, so the player's misses are not kept.
		s.Former = &formerPlayer{person: old.person, Why: news, SetAside: holder == heldInDisorder}
		v.notifyFormer(id)
	case old.hasAbsentPlayer() && holder == heldInDisorder:
		s.Former = old.Former
	}
	return token, nil
}

// Invite makes a new invitation, and revokes the old one. Where there is no GM, a player may do so to fill a seat that has come free.
func (h *Host) Invite(ctx context.Context, a Access) (token string, err error) {
	err = h.update(ctx, a, seated|operator, false, func(v *visit) error {
		if v.role == player && (v.Status.HasGM || v.Clock.Held == gathering || len(v.freeSeats()) == 0) {
			return refuse(Forbidden, "this is only for the GM or the operator")
		}
		token = issueToken(&v.Invitation)
		v.signal(seatsEvent)
		return nil
	})
	return token, err
}
