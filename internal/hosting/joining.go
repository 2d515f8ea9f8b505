package hosting

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/demiurge-judge/demiurge/internal/bot"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// Application asks for a seat.
type Application struct {
	Name       string   `json:"name,omitempty" maxLength:"40" doc:"A name for the other players to see. An account goes by its own."`
	Prefer     []string `json:"prefer,omitempty" maxItems:"200" doc:"Seats, the best liked first. If none is free, one is dealt by lot."`
	Standby    bool     `json:"standby,omitempty" doc:"If no seat is free, wait for one."`
	Invitation string   `json:"invitation,omitempty" maxLength:"100" doc:"For an account: the invitation's token, which a game that is not listed needs."`
	// DiscordUser is to play the seat, if the application comes from Discord.
	DiscordUser string `json:"-"`
}

// Join deals a free seat to someone who has the invitation, or to an account if the game is listed.
func (h *Host) Join(ctx context.Context, a Access, in Application) (out Seated, err error) {
	allowed := invited
	if IsSession(a.Token) {
		allowed = anyone
	}
	err = h.update(ctx, a, allowed, true, func(v *visit) error {
		newcomer := person{Name: text.Clean(in.Name), Discord: discordTie{ID: in.DiscordUser}}
		v.change.DiscordUser = in.DiscordUser
		out = Seated{Token: issueToken(&newcomer.Link)}
		if err := v.admitAccount(&newcomer, in.Invitation); err != nil {
			return err
		}
		var err error
		out.Seat, err = v.chooseSeat(in.Prefer)
		switch {
		case err != nil:
			return err
		case out.Seat != "":
			v.seatNewcomer(out.Seat, newcomer)
			v.noteActivity()
			v.announce(seatsEvent, "A player has taken %s.", out.Seat)
			v.fillSeats()
		case !in.Standby || len(v.Standbys) >= mostStandbys || v.Status.Over:
			return refuse(Conflict, "no seat is free")
		default:
			v.Standbys = append(v.Standbys, &newcomer)
			v.signal(seatsEvent)
		}
		return nil
	})
	return out, err
}

// admitAccount makes a newcomer the caller's account, if the caller is one and may join.
func (v *visit) admitAccount(newcomer *person, invitation string) error {
	if v.account == "" {
		return nil
	}
	switch {
	case invitation != "" && Hash(invitation) != v.Invitation:
		return refuse(Forbidden, "this invitation is not the game's, or has been replaced")
	case invitation == "" && !v.listed():
		return refuse(Forbidden, "this game is not listed, so it needs an invitation")
	}
	if err := v.hasHadOther(v.account, v.freeSeats()...); err != nil {
		return err
	}
	if invitation == "" {
		if err := v.checkReliability(); err != nil {
			return err
		}
	}
	account, err := v.host.Store.Account(v.ctx, v.account)
	if err != nil {
		return err
	}
	return v.attach(newcomer, account)
}

// checkReliability lets in someone who has had no deadline yet, or no newcomer could ever begin.
func (v *visit) checkReliability() error {
	least := v.Settings.reliability()
	if least == 0 {
		return nil
	}
	kept, all, err := v.host.Store.Deadlines(v.ctx, v.account)
	if err == nil && kept*100 < least*all {
		return refuse(Forbidden, "this game asks for %d%% of deadlines kept, and you have kept %d of %d", least, kept, all)
	}
	return err
}

// chooseSeat returns the seat for the caller, or "" if none is free.
func (v *visit) chooseSeat(prefer []string) (chosen string, err error) {
	free := v.freeSeats()
	for _, name := range slices.Backward(prefer) {
		if id, err := v.findSeat(name); err != nil {
			return "", err
		} else if slices.Contains(free, id) {
			chosen = id
		}
	}
	if had := v.seatHad(v.account); had != "" {
		return had, nil
	}
	if lots := v.seatsToDeal(); chosen == "" && len(lots) > 0 {
		return lots[rand.N(len(lots))], nil
	}
	return chosen, nil
}

// startingTime returns when the game is to start with bots in its free seats, or zero for never. It takes one person.
func (h *hosting) startingTime() time.Time {
	if h.Clock.Held != gathering || h.Status.Over {
		return time.Time{}
	}
	if !slices.ContainsFunc(h.seatIDs(), func(id string) bool { return id != engine.GM && h.Seats[id].Holder == heldByPlayer }) {
		return time.Time{}
	}
	return h.Settings.start()
}

// startWithBots uses the bot that the game has chosen for lost seats, or else the best.
func (v *visit) startWithBots() error {
	holder := *v.Settings.Then
	if bot.Check(holder) != nil {
		holder = "master"
	}
	free := v.freeSeats()
	for _, id := range free {
		if _, err := v.assignSeat(id, holder); err != nil {
			return err
		}
	}
	v.announce(seatsEvent, "It is time to start, so bots take %s.", text.And(free))
	v.fillSeats()
	return nil
}
