package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/demiurge-judge/demiurge/internal/front/server"
	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
)

func TestALongResultArrivesWholeAndOnceThroughARateLimit(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		var (
			mu       sync.Mutex
			requests int
			posts    []string
		)
		hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			requests++
			var message struct{ Content string }
			if json.NewDecoder(r.Body).Decode(&message) != nil || requests == 2 {
				w.Header().Set("Retry-After", "0.1")
				w.WriteHeader(http.StatusTooManyRequests)
				return
			}
			posts = append(posts, message.Content)
		}))
		defer hook.Close()
		s := st.Start(t, server.Options{Database: db(t), PrivateWebhooks: true})
		g := s.Create(object{"deadline": "24h"})
		for i := range 30 {
			g.Submit("GM", fmt.Sprint("note Number ", i, " ", strings.Repeat("words ", 20)))
		}
		g.As("GM", "PATCH /settings", object{"channel": hook.URL}) // only now, since each note is a notice too
		g.Process()
		var got []string
		st.Eventually(t, "the deadline", func() bool {
			mu.Lock()
			defer mu.Unlock()
			got = slices.Clone(posts)
			return strings.Contains(strings.Join(got, ""), "The deadline is")
		})
		is(t, len(got) > 2, true)
		for i, post := range got {
			has(t, post, fmt.Sprintf("(%d/%d)", i+1, len(got)))
		}
		lacks(t, s.Log.String(), "not delivered") // a wait is no failed attempt
	})
}

func TestAChatGetsItsNoticesInSequence(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		hook := st.Webhook(t)

		s := st.Start(t, server.Options{Database: db(t), PrivateWebhooks: true})
		g := s.Create(object{})
		g.As("FRANCE", "PUT /notices", object{"webhook": hook.URL, "press": true})
		const messages = 8
		for i := range messages {
			g.As("GM", "POST /press", object{"text": fmt.Sprint("Number ", i)})
		}
		for i, notice := range hook.Await(t, messages) {
			has(t, notice, fmt.Sprint("Number ", i))
		}
		lacks(t, s.Log.String(), "could not be read")
	})
}

func TestADeadWebhookIsLeftAloneAndShownToItsOwner(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	gone := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.WriteHeader(http.StatusNotFound)
	}))
	defer gone.Close()
	witness := st.Webhook(t)
	s := st.Start(t, server.Options{Database: st.SQLite(t), PrivateWebhooks: true})
	g := s.Create(object{"channel": gone.URL})
	g.As("FRANCE", "PUT /notices", object{"webhook": gone.URL, "results": true})
	g.As("ITALY", "PUT /notices", object{"webhook": witness.URL, "results": true})
	events := g.Follow("FRANCE")
	g.Process()
	until(t, events, "notices")
	st.Eventually(t, "the GM to be shown", func() bool { return len(g.Status("GM").Undelivered) > 0 })
	is(t, g.Status("FRANCE").Undelivered, []string{"Notices to your webhook have stopped: the webhook answered 404, so it no longer exists."})
	has(t, g.Status("GM").Undelivered[0], "the game's channel")
	is(t, len(g.Status("ITALY").Undelivered), 0)
	has(t, g.As("FRANCE", "GET /notices", nil), `"stopped":true`)

	g.Process()
	witness.Await(t, 2)
	mended := st.Webhook(t)
	g.As("FRANCE", "PUT /notices", object{"webhook": mended.URL, "results": true})
	g.As("GM", "PATCH /settings", object{"channel": mended.URL})
	is(t, len(g.Status("FRANCE").Undelivered)+len(g.Status("GM").Undelivered), 0)
	g.Process()
	mended.Await(t, 2)
	s.Stop()
	is(t, requests.Load(), 2)
}

func TestADeadAddressIsShownToItsOwner(t *testing.T) {
	t.Parallel()
	box := st.Mailbox(t)
	g := st.Start(t, server.Options{Database: st.SQLite(t), SMTP: box.URL, MailFrom: "judge@example.org"}).Create(object{})
	g.As("FRANCE", "PUT /notices", object{"email": st.NoMailbox, "results": true})
	g.Process()
	st.Eventually(t, "the refusal", func() bool { return len(g.Status("FRANCE").Undelivered) > 0 })
	has(t, g.Status("FRANCE").Undelivered[0], "your mail address have stopped", "550")
}

func TestMailWithoutAPublicURLIsWarnedOf(t *testing.T) {
	t.Parallel()
	log := &st.Log{}
	spawn(t, st.SQLite(t), log, "--smtp", st.Mailbox(t).URL, "--mail-from", "judge@example.org")
	st.Eventually(t, "the warning", func() bool { return strings.Contains(log.String(), "--smtp is given without --url") })
}
