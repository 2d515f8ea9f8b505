package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
)

// request is a command as a user gave it. It is kept while they are asked which game it is for.
type request struct {
	ID      string            `json:"id"`
	User    string            `json:"user"`
	Command string            `json:"command"`
	Options map[string]string `json:"options"`
	// Channel is empty in a direct message.
	Channel string `json:"channel,omitempty"`
}

// call is a request that is being carried out.
type call struct {
	request
	host *hosting.Host
	// place says which seat it is for, if the user has been shown one. Then seat has the phase that was shown.
	place string
	seat  hosting.TiedSeat
	// followsUp is set if it comes from the command's own box or button.
	followsUp bool
}

// whichGame begins the id of the menu that asks that. The id of a box or button begins with its command.
const whichGame = "which"

func (e *Endpoint) act(ctx context.Context, in interaction) reply {
	c := &call{host: e.Host, request: request{ID: in.ID, User: in.user(), Command: in.Data.Name, Options: in.options()}}
	if in.Guild != "" {
		c.Channel = in.Channel
	}
	r, err := e.dispatch(ctx, c, in)
	if err == nil {
		return r
	}
	words := c.explain(err)
	if typed := c.Options["text"]; typed != "" {
		words += "\n\nYou wrote:\n" + typed
	}
	return say(words)
}

func (e *Endpoint) dispatch(ctx context.Context, c *call, in interaction) (reply, error) {
	if in.Type != discordgo.InteractionApplicationCommand {
		if err := c.resumeFrom(ctx, in.Data.component); err != nil {
			return reply{}, err
		}
	}
	if e.Admit(c.User, c.Command) > 0 {
		return reply{}, refuse("you are sending too many commands; wait a moment")
	}
	known := commands()
	i := slices.IndexFunc(known, func(known command) bool { return known.name == c.Command })
	if i < 0 {
		return reply{}, refuse("this server knows no such command")
	}
	if known[i].fits == nil {
		return known[i].run(ctx, c)
	}
	seats, err := c.candidates(ctx, known[i].fits)
	if err != nil {
		return reply{}, err
	}
	if len(seats) > 1 {
		return c.askWhichGame(ctx, seats)
	}
	c.seat = seats[0]
	return known[i].run(ctx, c)
}

// resumeFrom finds the command that a menu, box or button belongs to.
func (c *call) resumeFrom(ctx context.Context, used component) error {
	kind, rest, _ := strings.Cut(used.CustomID, "/")
	if kind != whichGame {
		c.Command = kind
		c.place = rest
		c.followsUp = true
		return nil
	}
	kept, err := c.host.Store.Draft(ctx, c.User+"/"+rest, c.host.Now())
	if err != nil {
		return err
	}
	if kept == nil || len(used.Values) != 1 {
		return refuse("that question has lapsed; give the command again")
	}
	c.place = used.Values[0]
	return json.Unmarshal(kept, &c.request)
}

// placeOf names a seat and its open phase. It is no secret: a user is given only seats that are tied to them.
func placeOf(s hosting.TiedSeat) string { return s.Access.Game + "/" + s.Phase + "/" + s.Seat }

// followUpID is for a box or button that goes on with this call.
func (c *call) followUpID() string { return c.Command + "/" + placeOf(c.seat) }

func hasSeat(s hosting.TiedSeat) bool     { return s.Seat != "" }
func isGM(s hosting.TiedSeat) bool        { return s.Seat == engine.GM }
func runsChannel(s hosting.TiedSeat) bool { return isGM(s) || hasSeat(s) && !s.HasGM }

// candidates returns the seats that the call could be for, of which there is at least one.
func (c *call) candidates(ctx context.Context, fits func(hosting.TiedSeat) bool) ([]hosting.TiedSeat, error) {
	seats, err := c.host.SeatsOf(ctx, c.User)
	if err != nil {
		return nil, err
	}
	if c.place != "" {
		return seatAt(seats, c.place)
	}
	if len(seats) == 0 {
		return nil, refuse("you have no seat here yet; use /join with your link to the game")
	}
	// What is typed in a game's own channel is meant for that game. There, /channel may be for another.
	if c.Channel != "" && (c.Command != "channel" || c.says("off")) {
		seats = prefer(seats, func(s hosting.TiedSeat) bool { return s.Channel == c.Channel })
	}
	isStandby := !slices.ContainsFunc(seats, hasSeat)
	seats = slices.DeleteFunc(seats, func(s hosting.TiedSeat) bool { return !fits(s) })
	switch {
	case len(seats) > 0:
		return prefer(seats, func(s hosting.TiedSeat) bool { return !s.Over }), nil
	case isStandby:
		return nil, refuse("you are a standby, and will be told when a seat is yours")
	}
	return nil, refuse("this is only for the GM")
}

// prefer returns the seats that pass a test, or all if none does.
func prefer(seats []hosting.TiedSeat, passes func(hosting.TiedSeat) bool) []hosting.TiedSeat {
	if !slices.ContainsFunc(seats, passes) {
		return seats
	}
	return slices.DeleteFunc(seats, func(s hosting.TiedSeat) bool { return !passes(s) })
}

func seatAt(seats []hosting.TiedSeat, place string) ([]hosting.TiedSeat, error) {
	game, rest, _ := strings.Cut(place, "/")
	phase, seat, _ := strings.Cut(rest, "/")
	for _, s := range seats {
		if s.Access.Game == game && s.Seat == seat {
			s.Phase = phase // what was written for one phase is not filed for the next
			return []hosting.TiedSeat{s}, nil
		}
	}
	return nil, refuse("that seat is no longer yours")
}

func (c *call) askWhichGame(ctx context.Context, seats []hosting.TiedSeat) (reply, error) {
	const mostChoices, longestLabel = 25, 100
	kept, err := json.Marshal(c.request)
	if err != nil {
		return reply{}, err
	}
	if err := c.host.Store.KeepDraft(ctx, c.User+"/"+c.ID, kept, c.host.Now()); err != nil {
		return reply{}, err
	}
	question := "Which game is /" + c.Command + " for? Nothing is done until you choose."
	if len(seats) > mostChoices {
		seats = seats[:mostChoices]
		question += fmt.Sprintf(" These are your newest %d. For another, use its own channel.", mostChoices)
	}
	menu := discordgo.SelectMenu{MenuType: discordgo.StringSelectMenu, CustomID: whichGame + "/" + c.ID, Placeholder: "Choose a game"}
	for _, s := range seats {
		menu.Options = append(menu.Options, discordgo.SelectMenuOption{
			Label: fit(nameOf(s), longestLabel), Description: fit(s.Heading+"; game "+s.Access.Game, longestLabel), Value: placeOf(s),
		})
	}
	return say(question).with(menu), nil
}

func nameOf(s hosting.TiedSeat) string {
	if s.Seat == "" {
		return "Standby in " + s.Title
	}
	return s.Seat + " in " + s.Title
}

// answer says which seat some words are about, since a user may have several.
func (c *call) answer(words string, err error) (reply, error) {
	return say(nameOf(c.seat) + "\n\n" + words), err
}

func (c *call) says(option string) bool { return c.Options[option] == "true" }
func (c *call) once() hosting.Once      { return hosting.Once{ID: "discord " + c.ID} }

func refuse(why string) error { return &hosting.Error{Kind: hosting.Invalid, Message: why} }

// explain words an error for the user. One that is the server's own fault goes only to the log.
func (c *call) explain(err error) string {
	_, worded := errors.AsType[*hosting.Error](err)
	if worded || hosting.IsRefusal(err) || errors.Is(err, store.ErrMissing) {
		return "Nothing was done: " + err.Error() + "."
	}
	c.host.Log.Error("a Discord command failed", "command", c.Command, "error", err)
	return "Nothing was done: the server has a fault, which is in its log."
}
