package servertest

import (
	"regexp"
	"slices"
	"unicode/utf16"
)

// The limits here are those of Discord's reference pages on messages, components and application commands.

// DiscordMessage is a message or a box, as the application sent it.
type DiscordMessage struct {
	Content     string
	Flags       int
	Nonce       string
	Components  []DiscordComponent
	Attachments []struct{ Filename string }
	Allowed     *struct{ Parse, Users, Roles []string } `json:"allowed_mentions"`
	// Title and CustomID are a box's.
	Title    string
	CustomID string `json:"custom_id"`

	Files map[string][]byte `json:"-"`
	// Pinged holds the users whom Discord would notify.
	Pinged []string `json:"-"`
}

// Text returns all that a reader is given to read.
func (m DiscordMessage) Text() string { return m.Content + string(m.Files["answer.txt"]) }

// DiscordComponent is a row, or a button, menu or field in one.
type DiscordComponent struct {
	Type                      int
	CustomID                  string `json:"custom_id"`
	Label, Placeholder, Value string
	MaxLength                 int `json:"max_length"`
	Options                   []struct{ Label, Value, Description string }
	Components                []DiscordComponent
}

type discordCommand struct {
	Name, Description string
	Type              int
	Required          bool
	Options           []discordCommand
}

func (d *Discord) require(holds bool, otherwise string, args ...any) {
	d.t.Helper()
	if !holds {
		d.t.Errorf("Discord would not have this: "+otherwise, args...)
	}
}

func (d *Discord) checkLength(what, text string, least, most int) {
	d.t.Helper()
	length := len(utf16.Encode([]rune(text)))
	d.require(least <= length && length <= most, "%s has %d characters: %.200q", what, length, text)
}

var userMention = regexp.MustCompile(`<@!?(\d+)>`)

func (d *Discord) checkMessage(m *DiscordMessage) {
	d.t.Helper()
	d.checkLength("the content", m.Content, 1, 2000)
	d.checkLength("the nonce", m.Nonce, 0, 25)
	d.require(len(m.Files) <= 10 && len(m.Files) == len(m.Attachments), "%d files come with %d attachments", len(m.Files), len(m.Attachments))
	for name, data := range m.Files {
		d.require(len(data) <= 10<<20, "%s is too large", name)
	}
	d.checkRows(m.Components)
	if m.Allowed == nil || m.Allowed.Parse == nil || len(m.Allowed.Parse)+len(m.Allowed.Roles) > 0 || len(m.Allowed.Users) > 100 {
		d.require(false, "any mention in this would ping: %+v", m)
		return
	}
	for _, mention := range userMention.FindAllStringSubmatch(m.Content, -1) {
		if slices.Contains(m.Allowed.Users, mention[1]) {
			m.Pinged = append(m.Pinged, mention[1])
		}
	}
}

func (d *Discord) checkBox(box DiscordMessage) {
	d.t.Helper()
	d.checkLength("a box's title", box.Title, 1, 45)
	d.checkLength("a box's id", box.CustomID, 1, 100)
	d.require(len(box.Components) > 0, "a box is empty")
	d.checkRows(box.Components)
}

func (d *Discord) checkRows(rows []DiscordComponent) {
	const button, menu, field = 2, 3, 4
	d.t.Helper()
	d.require(len(rows) <= 5, "there are %d rows", len(rows))
	for _, row := range rows {
		for _, c := range row.Components {
			d.checkLength("a component's id", c.CustomID, 1, 100)
			d.checkLength("a placeholder", c.Placeholder, 0, 100)
			switch c.Type {
			case button:
				d.checkLength("a button's label", c.Label, 1, 80)
			case menu:
				d.checkMenu(c)
			case field:
				d.checkLength("a field's label", c.Label, 1, 45)
				d.checkLength("a field's text", c.Value, 0, min(4000, c.MaxLength))
				d.require(c.MaxLength <= 4000, "a field takes %d characters", c.MaxLength)
			}
		}
	}
}

func (d *Discord) checkMenu(menu DiscordComponent) {
	d.t.Helper()
	d.require(len(menu.Options) > 0 && len(menu.Options) <= 25, "a menu has %d choices", len(menu.Options))
	for _, option := range menu.Options {
		d.checkLength("a choice's label", option.Label, 1, 100)
		d.checkLength("a choice's value", option.Value, 1, 100)
		d.checkLength("a choice's description", option.Description, 0, 100)
	}
}

var commandName = regexp.MustCompile(`^[-_a-z0-9]{1,32}$`)

func (d *Discord) checkCommand(c discordCommand) {
	d.require(commandName.MatchString(c.Name) && len(c.Options) <= 25, "the command or option %q is ill-formed", c.Name)
	d.checkLength("a description", c.Description, 1, 100)
	for i, option := range c.Options {
		d.require(i == 0 || !option.Required || c.Options[i-1].Required, "in /%s, a required option follows an optional one", c.Name)
		d.checkCommand(option)
	}
}
