package server_test

import (
	"encoding/json"
	"io"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/http/httptest"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"github.com/demiurge-judge/demiurge/internal/server"
	st "github.com/demiurge-judge/demiurge/internal/servertest"
)

// inbox is a local webhook or mail server.
type inbox struct {
	url string
	// failing counts the deliveries that it has still to turn down, and attempts all.
	failing, attempts atomic.Int32
	mu                sync.Mutex
	got               []string
}

func (b *inbox) take(notice string) bool {
	if b.attempts.Add(1); b.failing.Add(-1) >= 0 {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.got = append(b.got, notice)
	return true
}

func (b *inbox) await(t *testing.T, n int) (got []string) {
	t.Helper()
	st.Eventually(t, "notices", func() bool {
		b.mu.Lock()
		defer b.mu.Unlock()
		got = slices.Clone(b.got)
		return len(got) >= n
	})
	is(t, len(got), n)
	return got
}

func newWebhook(t *testing.T) *inbox {
	b := &inbox{}
	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var message struct {
			Content  string
			Mentions struct{ Parse []string } `json:"allowed_mentions"`
		}
		if err := json.NewDecoder(r.Body).Decode(&message); err != nil || len([]rune(message.Content)) > 2000 || message.Mentions.Parse == nil {
			t.Errorf("Discord would refuse or act on this: %v %+v", err, message)
		}
		if !b.take(message.Content) {
			w.WriteHeader(http.StatusTooManyRequests)
		}
	}))
	t.Cleanup(hook.Close)
	b.url = hook.URL + "/secret-path"
	return b
}

type mailSession struct{ *inbox }

func (mailSession) Reset()                               {}
func (mailSession) Logout() error                        { return nil }
func (mailSession) Mail(string, *smtp.MailOptions) error { return nil }
func (mailSession) Rcpt(string, *smtp.RcptOptions) error { return nil }
func (s mailSession) Data(r io.Reader) error {
	m, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	body, err := io.ReadAll(quotedprintable.NewReader(m.Body))
	if !s.take("To " + m.Header.Get("To") + m.Header.Get("Bcc") + "\n" + m.Header.Get("Subject") + "\n" + m.Header.Get("List-Unsubscribe") + "\n" + string(body)) {
		return &smtp.SMTPError{Code: 451, Message: "not just now"}
	}
	return err
}

func newMailbox(t *testing.T) *inbox {
	b := &inbox{}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	st.Must(t, err)
	s := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return mailSession{b}, nil }))
	go func() { _ = s.Serve(listener) }()
	t.Cleanup(func() { _ = s.Close() })
	b.url = "smtp://" + listener.Addr().String()
	return b
}

func TestNoticesByMailAndWebhook(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		clock, box, hook, channel := newClock(t, "2030-01-01 12:00"), newMailbox(t), newWebhook(t), newWebhook(t)
		s := st.Start(t, server.Options{Database: db(t), Now: clock.now, SMTP: box.url, MailFrom: "judge@example.org", PrivateWebhooks: true})
		g := s.Create(object{"variant": "foe-nazu", "name": "Ours```\r\nBcc: x@example.org", "deadline": "24h", "zone": "America/New_York", "channel": channel.url})
		g.As("FRANCE", "PUT /notices", object{"email": "france@example.org", "results": true, "reminders": true, "receipts": true})
		g.As("FOE-NAZU", "PUT /notices", object{"webhook": hook.url, "results": true, "reminders": true})
		g.Refuses("ITALY", "PUT /notices", object{"email": "a@example.org\r\nBcc: b@example.org"}, 422, "not a mail address")

		g.Submit("FRANCE", "A Par-Bur")
		g.Submit("FRANCE", "A Mar H, F Bre H")
		clock.pass(time.Minute)
		has(t, box.await(t, 1)[0], "To <france@example.org>\n", "your receipt", "A PAR - BUR", "F BRE H")

		clock.set(at(t, "2030-01-02 06:00"))
		has(t, hook.await(t, 1)[0], "FOE-NAZU still owes predictions", "Wednesday 2 January 2030, 07:00 EST")

		box.failing.Store(1)
		hook.failing.Store(1)
		clock.set(at(t, "2030-01-02 12:00"))
		result := box.await(t, 2)[1] // France owed nothing, so it had no reminder
		has(t, result, "Spring 1901 moves", "A PAR - BUR", s.URL+"/games/"+g.ID)
		is(t, box.attempts.Load(), 3)
		has(t, hook.await(t, 2)[1], "Hits:", "Ours'''")
		lacks(t, result+channel.await(t, 1)[0], "Hits:")
		lacks(t, s.Log.String(), "secret-path")

		g.As("FRANCE", "PUT /notices", object{})
		g.As("GM", "PUT /seats/foe-nazu", object{"holder": "player"})
		g.Process()
		has(t, channel.await(t, 2)[1], "Autumn 1901 moves")
		s.Stop()
		box.await(t, 2)
		hook.await(t, 2)
	})
}

func TestOnAnOpenServerAnAddressIsConfirmedAndCanStopItsMail(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		box := newMailbox(t)
		s := st.Start(t, server.Options{Database: db(t), Open: true, SMTP: box.url, MailFrom: "judge@example.org"})
		g := s.Create(object{"name": "Buy pills"})
		ask := func(address string, mails int) (route string) {
			g.As("FRANCE", "PUT /notices", object{"email": address, "results": true, "unconfirmed": false})
			has(t, g.As("FRANCE", "GET /notices", nil), `"unconfirmed":true`)
			mail := box.await(t, mails)[mails-1]
			path := regexp.MustCompile(`<` + s.URL + `(/mail/.*)>`).FindStringSubmatch(mail)[1]
			has(t, mail, "To <"+address+">", s.URL+path+"#confirm")
			lacks(t, mail, "pills")
			lacks(t, g.As("FRANCE", "GET /notices", nil)+g.As("GM", "GET ", nil), path[strings.LastIndexByte(path, '/')+1:])
			return "POST " + path
		}
		lapsed := func(route string) {
			t.Helper()
			_, answer := s.Try("", route+"?confirm=true", nil)
			has(t, answer, "has lapsed")
		}

		first := ask("first@example.org", 1)
		s.Call("", first+"?confirm=true", nil)
		second := ask("second@example.org", 2)
		lapsed(first) // or one's own address would confirm a stranger's
		g.Process()
		s.Call("", second+"?confirm=true", nil)
		g.As("FRANCE", "PUT /notices", object{"email": "second@example.org", "results": true, "receipts": true})
		g.Process()
		has(t, box.await(t, 3)[2], "Autumn 1901 moves", "To stop these mails: "+s.URL+strings.TrimPrefix(second, "POST "))

		s.Call("", second, []byte("List-Unsubscribe=One-Click"))
		lacks(t, g.As("FRANCE", "GET /notices", nil), "example.org")
		lapsed(second)
		g.Process()
		s.Stop()
		box.await(t, 3)
	})
}

func TestAPrivateWebhookIsRefused(t *testing.T) {
	g := st.Start(t, server.Options{Database: st.SQLite(t)}).Create(object{})
	hook := newWebhook(t)
	g.Refuses("FRANCE", "PUT /notices", object{"webhook": hook.url}, 422, "private or link-local")
	g.Refuses("GM", "PATCH /settings", object{"channel": strings.Replace(hook.url, "127.0.0.1", "LOCALHOST.", 1)}, 422, "private or link-local")
	g.Refuses("FRANCE", "PUT /notices", object{"email": "france@example.org"}, 422, "sends no mail")
}
