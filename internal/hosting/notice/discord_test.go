package notice

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestALongNoticeIsSplitAndLosesNothing(t *testing.T) {
	const page, deadline = "https://play.example.org/games/x", "\nThe deadline is noon."
	frame := regexp.MustCompile("(?s)^```\n(?:\\(\\d+/\\d+\\)\n)?(.*)\n```(?:\n<.*>)?$")
	for name, c := range map[string]struct {
		body  string
		whole bool
	}{
		"short":         {"A PAR - BUR", true},
		"many lines":    {strings.Repeat("A PAR - BUR 🙂\n", 500), true},
		"one long line": {strings.Repeat("🙂", 3000), true},
		"a flood":       {strings.Repeat("A PAR - BUR\n", 50_000), false},
	} {
		posts := split(Notice{Subject: "Results", Body: c.body + deadline, Page: page})
		var joined string
		for _, post := range posts {
			if Width(post) > longestPost {
				t.Errorf("%s: a post is %d long", name, Width(post))
			}
			joined += frame.FindStringSubmatch(post)[1]
		}
		if len(posts) > mostPosts || !strings.HasSuffix(posts[len(posts)-1], deadline+"\n```\n<"+page+">") {
			t.Errorf("%s: %d posts end with %q", name, len(posts), posts[len(posts)-1])
		}
		if whole := strings.ReplaceAll(joined, "\n", "") == strings.ReplaceAll("Results"+c.body+deadline, "\n", ""); whole != c.whole {
			t.Errorf("%s: whole is %v", name, whole)
		}
	}
}

func TestEachWayOfAskingForAWaitIsRead(t *testing.T) {
	now := time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		status              int
		headers, body       string
		own, otherOnItsHost time.Duration
	}{
		{429, "Retry-After=65", `{"retry_after": 64570}`, 65 * time.Second, 0},
		{429, "", `{"retry_after": 1.5, "global": true}`, 1500 * time.Millisecond, 1500 * time.Millisecond},
		{429, "Retry-After=2;X-RateLimit-Global=true", "", 2 * time.Second, 2 * time.Second},
		{503, "Retry-After=Tue, 01 Jan 2030 12:02:00 GMT", "", 2 * time.Minute, 0},
		{200, "X-RateLimit-Remaining=0;X-RateLimit-Reset-After=0.25", "", 250 * time.Millisecond, 0},
		{200, "X-RateLimit-Remaining=4;X-RateLimit-Reset-After=2", "", 0, 0},
		{429, "Retry-After=NaN", "nonsense", 0, 0},
		{429, "Retry-After=1e300", "", 7 * 24 * time.Hour, 0},
	} {
		response := &http.Response{StatusCode: c.status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(c.body))}
		for header := range strings.SplitSeq(c.headers, ";") {
			name, value, _ := strings.Cut(header, "=")
			response.Header.Set(name, value)
		}
		var limits rateLimits
		limits.learn("https://hooks.example/1", response, now)
		own, other := limits.wait("https://hooks.example/1", now), limits.wait("https://hooks.example/2", now)
		if max(0, own) != c.own || max(0, other) != c.otherOnItsHost {
			t.Errorf("%+v: got %v and %v", c, own, other)
		}
	}
}

func TestAPostNamesItsSenderAndNoneFollowsWhileAWaitLasts(t *testing.T) {
	var requests atomic.Int32
	own := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if got := fmt.Sprint(r.UserAgent(), " ", r.URL); got != "DiscordBot (https://play.example.org, v1.2.3) Demiurge /hook?thread_id=7&wait=true" {
			t.Error(got)
		}
		if requests.Add(1) > 1 {
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusTooManyRequests)
		}
	}))
	defer own.Close()
	webhooks := NewWebhooks("https://play.example.org", "v1.2.3", true)
	for before := range 2 {
		posted, err := webhooks.Send(t.Context(), own.URL+"/hook?thread_id=7", Notice{Body: strings.Repeat("A PAR - BUR\n", 500)}, before)
		if _, waits := errors.AsType[TooSoon](err); !waits || posted != 1 || requests.Load() != 2 {
			t.Errorf("got %v, with %d parts posted in %d requests", err, posted, requests.Load())
		}
	}
}
