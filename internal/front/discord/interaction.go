package discord

import (
	"fmt"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// interaction is what Discord sends. The library's own type fails on any component that is newer than the library.
type interaction struct {
	ID      string                    `json:"id"`
	Type    discordgo.InteractionType `json:"type"`
	App     string                    `json:"application_id"`
	Token   string                    `json:"token"`
	Guild   string                    `json:"guild_id"`
	Channel string                    `json:"channel_id"`
	// Member is set in a guild, and User in a direct message.
	Member struct{ User user } `json:"member"`
	User   user                `json:"user"`
	Data   struct {
		Name    string
		Options []struct {
			Name  string
			Value any
		}
		component
	} `json:"data"`
}

type user struct{ ID string }

// component is a button, a menu or a box that has been used, or a part of one.
type component struct {
	CustomID   string `json:"custom_id"`
	Value      string
	Values     []string
	Component  *component
	Components []component
}

func (in interaction) user() string {
	if in.Guild != "" || in.User.ID == "" {
		return in.Member.User.ID
	}
	return in.User.ID
}

// options returns a command's options, or what was typed in a box, by name.
func (in interaction) options() map[string]string {
	options := map[string]string{}
	for _, option := range in.Data.Options {
		options[option.Name] = strings.TrimSpace(fmt.Sprint(option.Value))
	}
	in.Data.addTyped(options)
	return options
}

func (c component) addTyped(options map[string]string) {
	if c.Value != "" {
		options[c.CustomID] = strings.TrimSpace(c.Value)
	}
	if c.Component != nil {
		c.Component.addTyped(options)
	}
	for _, part := range c.Components {
		part.addTyped(options)
	}
}
