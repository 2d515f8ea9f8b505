package discord

import (
	"context"

	"github.com/bwmarrin/discordgo"
)

func tieChannel(ctx context.Context, c *call) (reply, error) {
	switch {
	case c.says("off"):
		return c.answer("No channel follows the game now.", c.host.TieChannel(ctx, c.seat.Access, ""))
	case c.Channel == "":
		return reply{}, refuse("give this command in the channel that is to follow the game")
	case !c.host.Discord.CanPost():
		return reply{}, refuse("this server's operator has not given it a bot's token, so it cannot post")
	}
	const done = "This channel follows the game. If nothing is posted here in a moment, let the bot view it, send messages and attach files, and give the command again."
	return c.answer(done, c.host.TieChannel(ctx, c.seat.Access, c.Channel))
}

// process asks first. The button names the phase, so a command that is given twice closes only one.
func process(ctx context.Context, c *call) (reply, error) {
	if c.seat.Over {
		return reply{}, refuse("the game is over")
	}
	if c.followsUp {
		turned, err := c.host.Process(ctx, c.seat.Access, c.seat.Phase, c.once())
		return c.answer("Done. The game is at "+turned.Phase+".", err)
	}
	standing, err := c.host.Waiting(ctx, c.seat.Access)
	question, err := c.answer(standing, err)
	return question.with(discordgo.Button{CustomID: c.followUpID(), Label: "Process " + c.seat.Phase, Style: discordgo.DangerButton}), err
}

func extend(ctx context.Context, c *call) (reply, error) {
	return c.showClock(ctx, c.host.Extend(ctx, c.seat.Access, c.seat.Phase, c.Options["by"], c.once()))
}

func pause(ctx context.Context, c *call) (reply, error) {
	return c.showClock(ctx, c.host.Pause(ctx, c.seat.Access))
}

func resume(ctx context.Context, c *call) (reply, error) {
	return c.showClock(ctx, c.host.Resume(ctx, c.seat.Access))
}

// showClock answers a change to the clock, unless that failed.
func (c *call) showClock(ctx context.Context, failure error) (reply, error) {
	if failure != nil {
		return reply{}, failure
	}
	standing, _ := c.host.Waiting(ctx, c.seat.Access) // the change is made, whether or not this can be read
	return c.answer("Done. "+standing, nil)
}
