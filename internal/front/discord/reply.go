package discord

import (
	"github.com/bwmarrin/discordgo"

	"github.com/demiurge-judge/demiurge/internal/hosting/notice"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// reply is the answer to a command: a message that only its user sees, or a box to type in.
type reply struct {
	notice.DiscordMessage
	box *discordgo.InteractionResponseData
}

func say(words string) reply { return reply{DiscordMessage: notice.PlainMessage(words)} }

// with adds a button or a menu.
func (r reply) with(control discordgo.MessageComponent) reply {
	r.Components = []discordgo.MessageComponent{row(control)}
	return r
}

func row(c discordgo.MessageComponent) discordgo.MessageComponent {
	return discordgo.ActionsRow{Components: []discordgo.MessageComponent{c}}
}

// openBox asks for some fields, which come back with an id.
func openBox(id, title string, fields ...discordgo.TextInput) reply {
	const longestTitle = 45
	box := &discordgo.InteractionResponseData{CustomID: id, Title: fit(title, longestTitle)}
	for _, field := range fields {
		box.Components = append(box.Components, row(field))
	}
	return reply{box: box}
}

// fit shortens a label to one of Discord's limits, which may count an emoji twice.
func fit(label string, most int) string {
	for room := most; notice.Width(label) > most; room-- {
		label = text.Shorten(label, room)
	}
	return label
}

func (r reply) response(in interaction) *discordgo.InteractionResponse {
	if r.box != nil {
		return &discordgo.InteractionResponse{Type: discordgo.InteractionResponseModal, Data: r.box}
	}
	data := &discordgo.InteractionResponseData{
		Content: r.Content, AllowedMentions: notice.NoMentionsBut(nil), Flags: discordgo.MessageFlagsEphemeral,
		Components: append([]discordgo.MessageComponent{}, r.Components...), // an empty list takes a used menu away
	}
	if in.Type == discordgo.InteractionMessageComponent {
		return &discordgo.InteractionResponse{Type: discordgo.InteractionResponseUpdateMessage, Data: data}
	}
	return &discordgo.InteractionResponse{Type: discordgo.InteractionResponseChannelMessageWithSource, Data: data}
}

// deferral says that the answer will follow. It decides who will see that, so it is private too.
func deferral(in interaction) *discordgo.InteractionResponse {
	if in.Type == discordgo.InteractionMessageComponent {
		return &discordgo.InteractionResponse{Type: discordgo.InteractionResponseDeferredMessageUpdate}
	}
	return &discordgo.InteractionResponse{
		Type: discordgo.InteractionResponseDeferredChannelMessageWithSource,
		Data: &discordgo.InteractionResponseData{Flags: discordgo.MessageFlagsEphemeral},
	}
}
