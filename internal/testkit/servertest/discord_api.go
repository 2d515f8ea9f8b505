package servertest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"
)

// A channel takes so many posts in a window. Discord does not publish its numbers: a client must read the headers.
const (
	postsInWindow = 5
	postWindow    = 300 * time.Millisecond
)

type discordChannel struct {
	messages []DiscordMessage
	// resets is when the window ends, and used how many posts it has had.
	resets time.Time
	used   int
}

// Closed is a channel that the bot may not post in.
const Closed = "403"

// PrivateChannel returns the channel of a user's direct messages.
func PrivateChannel(user string) string { return "9" + user }

// Posts returns all that the bot has posted in a channel.
func (d *Discord) Posts(channel string) []DiscordMessage {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.channels[channel] == nil {
		return nil
	}
	return slices.Clone(d.channels[channel].messages)
}

// Limited counts the posts that came before the time which an earlier answer had named.
func (d *Discord) Limited() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.limited
}

func (d *Discord) routes() http.Handler {
	mux := http.NewServeMux()
	asBot := func(pattern string, handle http.HandlerFunc) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != "Bot "+discordToken {
				writeJSON(w, http.StatusUnauthorized, Object{"message": "401: Unauthorized", "code": 0})
				return
			}
			handle(w, r)
		})
	}
	asBot("GET /api/v10/applications/@me", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, Object{"id": discordApp}) })
	asBot("PUT /api/v10/applications/"+discordApp+"/commands", d.register)
	asBot("POST /api/v10/users/@me/channels", d.openPrivateChannel)
	asBot("POST /api/v10/channels/{channel}/messages", d.post)
	mux.HandleFunc("PATCH /api/v10/webhooks/"+discordApp+"/{token}/messages/@original", d.complete)
	mux.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		d.require(false, "there is no route %s %s", r.Method, r.URL)
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		d.require(strings.HasPrefix(r.UserAgent(), "DiscordBot ("), "the user agent is %q", r.UserAgent())
		mux.ServeHTTP(w, r)
	})
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func (d *Discord) register(w http.ResponseWriter, r *http.Request) {
	var commands []discordCommand
	d.require(json.NewDecoder(r.Body).Decode(&commands) == nil && len(commands) <= 100, "these are not up to 100 commands")
	d.mu.Lock()
	defer d.mu.Unlock()
	d.commands = map[string]discordCommand{}
	for _, command := range commands {
		d.checkCommand(command)
		d.commands[command.Name] = command
	}
	writeJSON(w, http.StatusOK, commands)
}

// optionType ends the test unless a command is registered with an option, or with "" at all.
func (d *Discord) optionType(name, option string) int {
	d.t.Helper()
	d.mu.Lock()
	defer d.mu.Unlock()
	command, known := d.commands[name]
	for _, o := range command.Options {
		if o.Name == option {
			return o.Type
		}
	}
	if !known || option != "" {
		d.t.Fatalf("nobody could type /%s %s", name, option)
	}
	return 0
}

func (d *Discord) openPrivateChannel(w http.ResponseWriter, r *http.Request) {
	var to struct {
		User string `json:"recipient_id"`
	}
	d.require(json.NewDecoder(r.Body).Decode(&to) == nil && to.User != "", "a private channel needs its user")
	writeJSON(w, http.StatusOK, Object{"id": PrivateChannel(to.User), "type": 1})
}

func (d *Discord) post(w http.ResponseWriter, r *http.Request) {
	id, m := r.PathValue("channel"), d.readMessage(r)
	if id == Closed {
		writeJSON(w, http.StatusForbidden, Object{"message": "Missing Access", "code": 50001})
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.channels[id] == nil {
		d.channels[id] = &discordChannel{}
	}
	channel := d.channels[id]
	if time.Now().After(channel.resets) {
		channel.resets = time.Now().Add(postWindow)
		channel.used = 0
	}
	channel.used++
	wait := time.Until(channel.resets).Seconds() + 0.001
	w.Header().Set("X-RateLimit-Remaining", fmt.Sprint(max(0, postsInWindow-channel.used)))
	w.Header().Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", wait))
	if channel.used > postsInWindow {
		d.limited++
		writeJSON(w, http.StatusTooManyRequests, Object{"message": "You are being rate limited.", "retry_after": wait, "global": false})
		return
	}
	channel.messages = append(channel.messages, m)
	writeJSON(w, http.StatusOK, Object{"id": fmt.Sprint(len(channel.messages))})
}

func (d *Discord) complete(w http.ResponseWriter, r *http.Request) {
	m := d.readMessage(r)
	d.mu.Lock()
	defer d.mu.Unlock()
	completed := d.deferred[r.PathValue("token")]
	if completed == nil {
		writeJSON(w, http.StatusNotFound, Object{"message": "Unknown Webhook", "code": 10015})
		return
	}
	delete(d.deferred, r.PathValue("token"))
	completed <- m
	writeJSON(w, http.StatusOK, Object{"id": "1"})
}

// readMessage reads JSON, or a form with files.
func (d *Discord) readMessage(r *http.Request) (m DiscordMessage) {
	form, err := r.MultipartReader()
	if err != nil {
		d.require(r.Header.Get("Content-Type") == "application/json" && json.NewDecoder(r.Body).Decode(&m) == nil, "this is not JSON")
		d.checkMessage(&m)
		return m
	}
	m.Files = map[string][]byte{}
	for part, err := form.NextPart(); err == nil; part, err = form.NextPart() {
		data, _ := io.ReadAll(part)
		if part.FormName() == "payload_json" {
			d.require(json.Unmarshal(data, &m) == nil, "payload_json is not JSON")
			continue
		}
		d.require(part.FormName() == fmt.Sprintf("files[%d]", len(m.Files)), "a file is named %s", part.FormName())
		m.Files[part.FileName()] = data
	}
	d.checkMessage(&m)
	return m
}
