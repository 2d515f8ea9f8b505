package notice

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"
)

// DiscordAPI is where Discord is, unless the operator names a stand-in.
const DiscordAPI = "https://discord.com/api/v10"

// Discord calls Discord's HTTP API as an application's bot.
type Discord struct {
	api, token, userAgent string
	client                *http.Client
	limits                rateLimits
	// privateChannels holds the channel for each user, since Discord frowns on opening them often.
	privateChannels *lru.Cache[string, string]
}

// NewDiscord returns the bot of the server at some URL. Without a token it can only answer commands.
func NewDiscord(api, token, serverURL, version string) *Discord {
	channels, _ := lru.New[string, string](10_000)
	return &Discord{
		api: strings.TrimRight(cmp.Or(api, DiscordAPI), "/"), token: token, userAgent: userAgent(serverURL, version),
		client: &http.Client{Timeout: 30 * time.Second}, privateChannels: channels,
	}
}

// CanPost reports whether it can send a message that nobody has asked for.
func (d *Discord) CanPost() bool { return d != nil && d.token != "" }

// DiscordMessage is what a message is made or changed with.
type DiscordMessage struct {
	Content    string                       `json:"content"`
	Components []discordgo.MessageComponent `json:"components"`
	// Mentions are the users to ping. Whatever else the content seems to mention stays text.
	Mentions []string `json:"-"`
	Files    []File   `json:"-"`
	// Nonce keeps Discord from posting it again, if its answer was lost.
	Nonce string `json:"nonce,omitempty"`
}

type discordAttachment struct {
	ID       int    `json:"id"`
	Filename string `json:"filename"`
}

// NoMentionsBut returns the setting that lets a message ping only some users.
func NoMentionsBut(users []string) *discordgo.MessageAllowedMentions {
	return &discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}, Users: users}
}

func (m DiscordMessage) encode() (contentType string, body []byte, err error) {
	if m.Components == nil {
		m.Components = []discordgo.MessageComponent{}
	}
	payload := struct {
		DiscordMessage
		Allowed      *discordgo.MessageAllowedMentions `json:"allowed_mentions"`
		Attachments  []discordAttachment               `json:"attachments,omitempty"`
		EnforceNonce bool                              `json:"enforce_nonce,omitempty"`
	}{DiscordMessage: m, Allowed: NoMentionsBut(m.Mentions), EnforceNonce: m.Nonce != ""}
	var files []*discordgo.File
	for i, file := range m.Files {
		payload.Attachments = append(payload.Attachments, discordAttachment{i, file.Name})
		files = append(files, &discordgo.File{Name: file.Name, ContentType: file.Type, Reader: bytes.NewReader(file.Data)})
	}
	if files != nil {
		return discordgo.MultipartBodyWithJSON(payload, files)
	}
	body, err = json.Marshal(payload)
	return "application/json", body, err
}

// Post sends a notice to a channel, as [Webhooks.Send] does. The id tells it from all other notices.
func (d *Discord) Post(ctx context.Context, channel, id string, n Notice, posted int) (int, error) {
	for parts := messagesOf(n); posted < len(parts); posted++ {
		part := parts[posted]
		part.Nonce = fmt.Sprint(id, "-", posted)
		if err := d.send(ctx, http.MethodPost, "/channels/"+channel+"/messages", part); err != nil {
			return posted, err
		}
	}
	return posted, nil
}

// messagesOf puts a notice's pings in its first message, and its files in its last.
func messagesOf(n Notice) []DiscordMessage {
	const mostPings = 40 // they take under half of a message
	var messages []DiscordMessage
	for _, content := range split(n) {
		messages = append(messages, DiscordMessage{Content: content})
	}
	messages[len(messages)-1].Files = n.Files
	for users := n.Mentions; len(users) > 0; {
		some := users[:min(len(users), mostPings)]
		users = users[len(some):]
		pings := "<@" + strings.Join(some, "> <@") + ">"
		if first := &messages[0]; first.Mentions == nil && Width(pings+first.Content) < longestPost {
			first.Content = pings + "\n" + first.Content
			first.Mentions = some
		} else {
			messages = append(messages, DiscordMessage{Content: pings, Mentions: some})
		}
	}
	return messages
}

// PrivateChannel returns the channel in which the bot writes to one user alone.
func (d *Discord) PrivateChannel(ctx context.Context, user string) (string, error) {
	if channel, known := d.privateChannels.Get(user); known {
		return channel, nil
	}
	var channel struct {
		ID string `json:"id"`
	}
	if err := d.callWithJSON(ctx, http.MethodPost, "/users/@me/channels", map[string]string{"recipient_id": user}, &channel); err != nil {
		return "", err
	}
	d.privateChannels.Add(user, channel.ID)
	return channel.ID, nil
}

// Complete puts a message in place of the answer that a command was given for the time being.
func (d *Discord) Complete(ctx context.Context, app, interactionToken string, m DiscordMessage) error {
	return d.send(ctx, http.MethodPatch, "/webhooks/"+url.PathEscape(app)+"/"+url.PathEscape(interactionToken)+"/messages/@original", m)
}

// Register replaces all of an application's commands. With "", the application is the bot's own.
func (d *Discord) Register(ctx context.Context, app string, commands any) error {
	if app == "" {
		var own struct {
			ID string `json:"id"`
		}
		if err := d.call(ctx, http.MethodGet, "/applications/@me", "application/json", nil, &own); err != nil {
			return err
		}
		app = own.ID
	}
	return d.callWithJSON(ctx, http.MethodPut, "/applications/"+url.PathEscape(app)+"/commands", commands, nil)
}

func (d *Discord) send(ctx context.Context, method, path string, m DiscordMessage) error {
	contentType, body, err := m.encode()
	if err != nil {
		return err
	}
	return d.call(ctx, method, path, contentType, body, nil)
}

func (d *Discord) callWithJSON(ctx context.Context, method, path string, in, out any) error {
	body, err := json.Marshal(in)
	if err != nil {
		return err
	}
	return d.call(ctx, method, path, "application/json", body, out)
}

// call makes a request, unless Discord has asked for a wait. Its error never holds the path, which may be a secret.
func (d *Discord) call(ctx context.Context, method, path, contentType string, body []byte, out any) error {
	address := d.api + path
	if wait := d.limits.wait(address, time.Now()); wait > 0 {
		return TooSoon{wait}
	}
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return undeliverable("Discord's address is not a URL", false)
	}
	request.Header.Set("Content-Type", contentType)
	request.Header.Set("User-Agent", d.userAgent)
	if d.token != "" {
		request.Header.Set("Authorization", "Bot "+d.token)
	}
	response, err := d.client.Do(request)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer func() { _ = response.Body.Close() }()
	wait := d.limits.learn(address, response, time.Now())
	answer := json.NewDecoder(io.LimitReader(response.Body, 1<<20))
	switch {
	case response.StatusCode >= 300:
		return discordFault(response.StatusCode, wait, answer)
	case out != nil:
		return answer.Decode(out)
	}
	return nil
}

func discordFault(status int, wait time.Duration, answer *json.Decoder) error {
	var fault struct {
		Message string `json:"message"`
	}
	_ = answer.Decode(&fault) // the status says enough
	reason := strings.TrimSpace(fmt.Sprint("Discord answered ", status, " ", fault.Message))
	switch {
	case wait > 0 && status == http.StatusTooManyRequests:
		return TooSoon{wait}
	case status >= 500 || status == http.StatusTooManyRequests:
		return errors.New(reason)
	case status == http.StatusUnauthorized:
		return undeliverable(reason+", so the bot's token is wrong", false)
	}
	// Discord bans an address that keeps asking for what is forbidden or gone.
	return undeliverable(reason, status == http.StatusForbidden || status == http.StatusNotFound)
}
