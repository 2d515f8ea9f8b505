package discord

import (
	"context"
	"regexp"
	"slices"

	"github.com/demiurge-judge/demiurge/internal/hosting"
)

// gameLink lets a link be pasted with brackets or words around it.
var gameLink = regexp.MustCompile(`/games/([a-z0-9]+)[^#\s]*#([A-Za-z0-9]+)`)

const firstSteps = "/orders sends orders, /ready says that you are done, /status and /map show the position, and /press writes to others. Only you see the answers."

func join(ctx context.Context, c *call) (reply, error) {
	parts := gameLink.FindStringSubmatch(c.Options["link"])
	if parts == nil {
		return reply{}, refuse("that is not a link to a seat; paste all of it, with the part after the #")
	}
	a := hosting.Access{Game: parts[1], Token: parts[2]}
	game, err := c.host.Overview(ctx, a)
	if err != nil {
		return reply{}, err
	}
	c.seat = hosting.TiedSeat{Seat: game.Seat, Title: game.Settings.Title()}
	if game.Role == "invited" {
		return c.takeFreeSeat(ctx, a)
	}
	return c.answer("You can now play this from Discord.\n\n"+firstSteps, c.host.TieUser(ctx, a, c.User))
}

func (c *call) takeFreeSeat(ctx context.Context, invitation hosting.Access) (reply, error) {
	seats, err := c.host.SeatsOf(ctx, c.User)
	if err != nil {
		return reply{}, err
	}
	if i := slices.IndexFunc(seats, func(s hosting.TiedSeat) bool { return s.Access.Game == invitation.Game }); i >= 0 {
		return reply{}, refuse("you are in this game already: " + nameOf(seats[i]))
	}
	seated, err := c.host.Join(ctx, invitation, hosting.Application{Standby: true, DiscordUser: c.User})
	c.seat.Seat = seated.Seat
	link := c.host.URL + "/games/" + invitation.Game + "#" + seated.Token
	return c.answer("You have joined. This link is your own, for the game's page. Keep it, as it is shown only now:\n"+link+"\n\n"+firstSteps, err)
}

func leave(ctx context.Context, c *call) (reply, error) {
	return c.answer("This is no longer played from Discord. Its link works as before.", c.host.TieUser(ctx, c.seat.Access, ""))
}
