package discord

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"github.com/demiurge-judge/demiurge/internal/hosting"
)

// command is one that a user can type.
type command struct {
	name, description string
	options           []*discordgo.ApplicationCommandOption
	// fits reports whether a seat can give it. It is nil for one that needs no seat.
	fits func(hosting.TiedSeat) bool
	run  func(context.Context, *call) (reply, error)
}

// longestText is the most that a box holds.
const longestText = 4000

func commands() []command {
	type options = []*discordgo.ApplicationCommandOption
	phase := words("phase", "An earlier phase, such as S1901M")
	return []command{
		{"join", "Play a seat from Discord", options{required(words("link", "Your link to the game, or its invitation"))}, nil, join},
		{"orders", "Send orders, votes and proposals", options{words("text", "As in: A Par-Bur; F Bre-MAO. Leave it out to get a box for several lines")}, hasSeat, orders},
		{"ready", "Say that you need no more time in this phase", options{yesOrNo("undo", "Take that back")}, hasSeat, ready},
		{"status", "See the position, the deadline and what you have on file", nil, hasSeat, status},
		{"map", "See the map, with your own orders", options{phase}, hasSeat, drawMap},
		{"report", "Read the latest results", options{phase}, hasSeat, report},
		{"press", "Write to other seats; with no options, read your latest press", options{
			words("to", "Seats with commas between, GM, or all"),
			words("text", "Leave it out to get a box for several lines"),
			yesOrNo("anonymous", "Send it unsigned, if the game allows that"),
		}, hasSeat, press},
		{"leave", "Stop playing a seat from Discord; its link still works", nil, func(hosting.TiedSeat) bool { return true }, leave},
		{"channel", "GM: post the game's reports in this channel", options{yesOrNo("off", "Post them nowhere")}, runsChannel, tieChannel},
		{"process", "GM: close the phase now", nil, isGM, process},
		{"extend", "GM: put this deadline back", options{required(words("by", "Such as 12h or 2d"))}, isGM, extend},
		{"pause", "GM: stop the clock", nil, isGM, pause},
		{"resume", "GM: restart the clock", nil, hasSeat, resume},
	}
}

// Commands returns the commands as Discord is to be told of them.
func Commands() []*discordgo.ApplicationCommand {
	var all []*discordgo.ApplicationCommand
	for _, c := range commands() {
		all = append(all, &discordgo.ApplicationCommand{
			Type: discordgo.ChatApplicationCommand, Name: c.name, Description: c.description,
			Options: append([]*discordgo.ApplicationCommandOption{}, c.options...),
		})
	}
	return all
}

func words(name, description string) *discordgo.ApplicationCommandOption {
	return &discordgo.ApplicationCommandOption{Type: discordgo.ApplicationCommandOptionString, Name: name, Description: description}
}

func yesOrNo(name, description string) *discordgo.ApplicationCommandOption {
	return &discordgo.ApplicationCommandOption{Type: discordgo.ApplicationCommandOptionBoolean, Name: name, Description: description}
}

func required(option *discordgo.ApplicationCommandOption) *discordgo.ApplicationCommandOption {
	option.Required = true
	return option
}
