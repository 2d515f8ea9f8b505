package discord

import (
	"cmp"
	"context"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/notice"
	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/statement"
)

func orders(ctx context.Context, c *call) (reply, error) {
	if c.Options["text"] != "" || c.followsUp {
		return c.send(ctx, c.Options["text"])
	}
	return openBox(c.followUpID(), c.seat.Phase+": "+nameOf(c.seat), discordgo.TextInput{
		CustomID: "text", Label: "Orders, one to a line", Style: discordgo.TextInputParagraph, Required: true, MaxLength: longestText,
		Placeholder: `The line "help" shows what can be said.`,
	}), nil
}

func ready(ctx context.Context, c *call) (reply, error) {
	if c.says("undo") {
		return c.send(ctx, "not ready")
	}
	return c.send(ctx, "ready")
}

func (c *call) send(ctx context.Context, words string) (reply, error) {
	return c.answer(c.host.TakeNote(ctx, c.seat.Access, hosting.Note{Text: words, Phase: c.seat.Phase, Once: c.once()}))
}

func status(ctx context.Context, c *call) (reply, error) {
	return c.answer(c.host.Briefing(ctx, c.seat.Access))
}

func report(ctx context.Context, c *call) (reply, error) {
	return c.answer(hosting.Look(ctx, c.host, c.seat.Access, referee.Report, referee.Look{Phase: c.Options["phase"]}))
}

func drawMap(ctx context.Context, c *call) (reply, error) {
	look := referee.Look{Phase: c.Options["phase"], Format: "png", Width: hosting.MapWidth}
	picture, err := hosting.Look(ctx, c.host, c.seat.Access, referee.Map, look)
	r := say(nameOf(c.seat))
	r.Files = []notice.File{{Name: "map.png", Type: "image/png", Data: picture}}
	return r, err
}

func press(ctx context.Context, c *call) (reply, error) {
	to, words := cmp.Or(c.Options["to"], c.Options[unsignedTo]), c.Options["text"]
	anonymous := c.says("anonymous") || c.Options[unsignedTo] != ""
	switch {
	case to != "" && words != "":
		letter := hosting.Letter{To: statement.Readers(to), Text: words, Anonymous: anonymous, Once: c.once()}
		return c.answer("Your press has gone to "+to+".", c.host.Post(ctx, c.seat.Access, letter))
	case c.followsUp: // Discord does not let a box answer a box
		return reply{}, refuse("press needs both its readers and a message")
	case to == "" && words == "":
		return c.latestPress(ctx)
	}
	return c.pressBox(), nil
}

// pressBox asks for what the command left out.
func (c *call) pressBox() reply {
	fields := []discordgo.TextInput{
		{CustomID: "to", Label: "To: seats, GM, or all", Style: discordgo.TextInputShort, Required: true, MaxLength: longestText, Value: fit(c.Options["to"], longestText)},
		{CustomID: "text", Label: "Message", Style: discordgo.TextInputParagraph, Required: true, MaxLength: longestText, Value: fit(c.Options["text"], longestText)},
	}
	title := "Press from "
	if c.says("anonymous") {
		// Only a box's ids come back, so one of them has to carry this.
		fields[0].CustomID = unsignedTo
		title = "Unsigned press from "
	}
	return openBox(c.followUpID(), title+nameOf(c.seat), fields...)
}

const unsignedTo = "unsigned to"

// latestPress puts the newest message first, since a long answer is cut short at its end.
func (c *call) latestPress(ctx context.Context) (reply, error) {
	const shown = 20
	all, err := c.host.AllPress(ctx, c.seat.Access)
	if err != nil {
		return reply{}, err
	}
	if len(all) == 0 {
		return c.answer("You have no press yet.", nil)
	}
	latest := []string{"Your latest press, the newest first:\n"}
	for i := len(all) - 1; i >= max(0, len(all)-shown); i-- {
		latest = append(latest, all[i].Describe())
	}
	return c.answer(strings.Join(latest, "\n"), nil)
}
