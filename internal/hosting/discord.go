package hosting

import (
	"context"
	"errors"
	"slices"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
)

// discordTie is a Discord user who plays a seat, or a channel that follows a game.
type discordTie struct {
	ID      string  `json:"id"`
	Trouble Trouble `json:"trouble,omitzero"`
}

func (t discordTie) works() bool { return t.ID != "" && !t.Trouble.Stopped }

// TieUser lets a Discord user play the caller's seat for as long as its link lasts. With "", nobody does.
func (h *Host) TieUser(ctx context.Context, a Access, user string) error {
	return h.update(ctx, a, seated|standby, false, func(v *visit) error {
		if v.sandbox() {
			return refuse(Conflict, "a sandbox is played only on its page")
		}
		v.person.Discord = discordTie{ID: user}
		v.change.DiscordUser = user
		return nil
	})
}

// TieChannel has a Discord channel get the game's public notices. With "", none does.
func (h *Host) TieChannel(ctx context.Context, a Access, channel string) error {
	return h.update(ctx, a, seated, true, func(v *visit) error {
		if v.role != gameMaster && v.Status.HasGM {
			return refuse(Forbidden, "this is only for the GM")
		}
		v.unchanged = v.Discord == discordTie{ID: channel}
		if v.unchanged {
			return nil
		}
		v.Discord = discordTie{ID: channel}
		if channel == "" {
			v.announce(clockEvent, "%s has untied the game from its Discord channel.", v.actor())
			return nil
		}
		v.announce(clockEvent, "%s has tied the game to a Discord channel.", v.actor())
		d := v.newDelivery(v.channel(), "this channel follows the game", v.latestReport("")+v.clockLine())
		d.Discord = true
		d.WithMap = true
		v.change.Jobs = append(v.change.Jobs, d)
		return nil
	})
}

// TiedSeat is a place in a game that a Discord user holds.
type TiedSeat struct {
	Access Access
	// Seat is empty for a standby.
	Seat, Title    string
	Phase, Heading string
	Over, HasGM    bool
	// Channel is the one that follows the game, if any.
	Channel string
}

// SeatsOf returns a Discord user's seats, the newest game first.
func (h *Host) SeatsOf(ctx context.Context, user string) ([]TiedSeat, error) {
	games, err := h.Store.GamesOfDiscordUser(ctx, user)
	if err != nil {
		return nil, err
	}
	var seats []TiedSeat
	for _, id := range games {
		v, err := h.load(ctx, id, false)
		if errors.Is(err, store.ErrMissing) {
			continue
		} else if err != nil {
			return nil, err
		}
		seats = append(seats, v.seatsOf(user)...)
	}
	return seats, nil
}

func (v *visit) seatsOf(user string) []TiedSeat {
	var seats []TiedSeat
	add := func(id string, p *person) {
		if p.Link != "" && p.Discord.ID == user {
			seats = append(seats, TiedSeat{
				Access: Access{Game: v.change.From.ID, Link: p.Link}, Seat: id, Title: v.Settings.Title(),
				Phase: v.Status.Phase, Heading: v.Status.Heading, Over: v.Status.Over, HasGM: v.Status.HasGM, Channel: v.Discord.ID,
			})
		}
	}
	for _, id := range v.seatIDs() {
		add(id, &v.Seats[id].person)
	}
	for _, p := range v.Standbys {
		add("", p)
	}
	return seats
}

// pingsInChannel reports whether the late are called in the game's channel. If not, each is reminded alone.
// Under fog it can be a secret who is ready, and in an anonymous game a ping would show who plays.
func (h *hosting) pingsInChannel() bool { return h.Discord.works() && !h.Status.Foggy && !h.veiled() }

// lateUsers returns the players whom the game's channel would be told to ping now. It goes by who is not ready,
// since who has sent anything is a secret.
func (v *visit) lateUsers() []string {
	if !v.pingsInChannel() {
		return nil
	}
	var users []string
	for _, id := range v.waitingFor() {
		if s := v.Seats[id]; s.Discord.ID != "" && id != engine.GM {
			users = append(users, s.Discord.ID)
		}
	}
	slices.Sort(users) // not by seat, which would show who plays which
	return slices.Compact(users)
}

// ping calls some users in the game's channel.
func (v *visit) ping(users []string) {
	if len(users) == 0 {
		return
	}
	d := v.newDelivery(v.channel(), "a reminder for "+v.Status.Phase, "You are not yet ready for "+v.Status.Heading+". /status shows what you owe, and /ready says that you are done.\n"+v.clockLine())
	d.Discord = true
	d.Mentions = users
	v.change.Jobs = append(v.change.Jobs, d)
}
