package servertest

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/demiurge-judge/demiurge/internal/front/server"
)

// Discord stands in for Discord on loopback. It fails the test at anything that Discord's documents forbid.
type Discord struct {
	// Endpoint is the URL of the server that it sends interactions to.
	Endpoint string

	t   *testing.T
	api string
	key ed25519.PrivateKey

	mu     sync.Mutex
	lastID int64
	// commands holds those that are registered, by name.
	commands map[string]discordCommand
	// deferred holds a way to complete each interaction that was deferred, by its token.
	deferred map[string]chan DiscordMessage
	channels map[string]*discordChannel
	// limited counts the posts that were turned down for coming too fast.
	limited int
}

const (
	discordApp   = "1000000000000000001"
	discordToken = "the-bots-test-token"
)

// StartDiscord starts one, which stops after the test.
func StartDiscord(t *testing.T) *Discord {
	d := &Discord{
		t: t, key: ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), lastID: 1_200_000_000_000_000_000,
		deferred: map[string]chan DiscordMessage{}, channels: map[string]*discordChannel{},
	}
	api := httptest.NewServer(d.routes())
	t.Cleanup(api.Close)
	d.api = api.URL + "/api/v10"
	return d
}

// Options returns a server's options, with those for this application.
func (d *Discord) Options(o server.Options) server.Options {
	o.DiscordKey = hex.EncodeToString(d.key.Public().(ed25519.PublicKey))
	o.DiscordApp = discordApp
	o.DiscordToken = discordToken
	o.DiscordAPI = d.api
	return o
}

// Send signs a request as of some time, and returns the answer.
func (d *Discord) Send(body []byte, signed time.Time, tamper func(*http.Request)) (status int, answer []byte) {
	d.t.Helper()
	request, err := http.NewRequestWithContext(d.t.Context(), http.MethodPost, d.Endpoint+"/api/discord", bytes.NewReader(body))
	Must(d.t, err)
	timestamp := strconv.FormatInt(signed.Unix(), 10)
	request.Header.Set("X-Signature-Timestamp", timestamp)
	request.Header.Set("X-Signature-Ed25519", hex.EncodeToString(ed25519.Sign(d.key, append([]byte(timestamp), body...))))
	if tamper != nil {
		tamper(request)
	}
	response, err := web.Do(request)
	Must(d.t, err)
	defer func() { _ = response.Body.Close() }()
	answer, err = io.ReadAll(response.Body)
	Must(d.t, err)
	return response.StatusCode, answer
}

// DiscordUser is someone who types in a guild's channel, or with none in a direct message.
type DiscordUser struct {
	*Discord
	ID, Channel string
}

// The kinds of interaction, and of response.
const (
	commandUsed   = 2
	componentUsed = 3
	boxSent       = 5

	withMessage   = 4
	deferMessage  = 5
	deferUpdate   = 6
	updateMessage = 7
	withBox       = 9

	ephemeral = 1 << 6
)

// Command gives one that is registered, with the names and values of its options in turn.
func (u DiscordUser) Command(name string, options ...any) DiscordMessage {
	u.t.Helper()
	var given []Object
	for i := 0; i < len(options); i += 2 {
		given = append(given, Object{"name": options[i], "type": u.optionType(name, options[i].(string)), "value": options[i+1]})
	}
	u.optionType(name, "")
	return u.interact(commandUsed, Object{"id": "1", "type": 1, "name": name, "options": given})
}

// Use presses a message's button, or picks the choice with some label from its menu.
func (u DiscordUser) Use(m DiscordMessage, label string) DiscordMessage {
	u.t.Helper()
	for _, row := range m.Components {
		control := row.Components[0]
		if control.Label == label {
			return u.interact(componentUsed, Object{"custom_id": control.CustomID, "component_type": control.Type})
		}
		for _, option := range control.Options {
			if option.Label == label {
				return u.interact(componentUsed, Object{"custom_id": control.CustomID, "component_type": control.Type, "values": []string{option.Value}})
			}
		}
	}
	u.t.Fatalf("%q is not offered in %+v", label, m)
	return m
}

// Fill sends a box, with some text in each of its fields.
func (u DiscordUser) Fill(box DiscordMessage, typed ...string) DiscordMessage {
	u.t.Helper()
	if box.Title == "" || len(box.Components) != len(typed) {
		u.t.Fatalf("this is not a box with %d fields: %+v", len(typed), box)
	}
	var rows []Object
	for i, row := range box.Components {
		rows = append(rows, Object{"type": 1, "components": []Object{{"type": 4, "custom_id": row.Components[0].CustomID, "value": typed[i]}}})
	}
	return u.interact(boxSent, Object{"custom_id": box.CustomID, "components": rows})
}

// interact returns what the user sees in the end, which nobody else may.
func (u DiscordUser) interact(kind int, data Object) DiscordMessage {
	u.t.Helper()
	id := u.newID()
	interaction := Object{"id": id, "application_id": discordApp, "type": kind, "token": "token-" + id, "version": 1, "data": data}
	if u.Channel == "" {
		interaction["user"], interaction["channel_id"] = Object{"id": u.ID}, PrivateChannel(u.ID)
	} else {
		interaction["member"], interaction["channel_id"], interaction["guild_id"] = Object{"user": Object{"id": u.ID}}, u.Channel, "77"
	}
	body, err := json.Marshal(interaction)
	Must(u.t, err)
	began := time.Now()
	status, answer := u.Send(body, began, nil)
	if status != http.StatusOK || time.Since(began) > 3*time.Second {
		u.t.Fatalf("after %v, the answer was %d %s", time.Since(began), status, answer)
	}
	response := Decode[struct {
		Type int
		Data DiscordMessage
	}](u.t, string(answer))
	isPrivate := response.Data.Flags == ephemeral
	switch response.Type {
	case withBox:
		u.require(kind != boxSent, "a box cannot answer a box")
		u.checkBox(response.Data)
		return response.Data
	case withMessage, deferMessage:
		u.require(isPrivate, "the whole channel would see this: %s", answer)
	case updateMessage, deferUpdate:
		u.require(kind == componentUsed, "there is no message to update")
	default:
		u.t.Fatalf("no response has the type %d", response.Type)
	}
	if response.Type == deferMessage || response.Type == deferUpdate {
		return u.awaitCompletion("token-" + id)
	}
	u.checkMessage(&response.Data)
	return response.Data
}

func (d *Discord) awaitCompletion(token string) DiscordMessage {
	d.t.Helper()
	completed := make(chan DiscordMessage, 1)
	d.mu.Lock()
	d.deferred[token] = completed
	d.mu.Unlock()
	select {
	case m := <-completed:
		return m
	case <-time.After(time.Minute):
		d.t.Fatal("a deferred answer never came")
		return DiscordMessage{}
	}
}

func (d *Discord) newID() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.lastID++
	return fmt.Sprint(d.lastID)
}
