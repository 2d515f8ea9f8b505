package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/demiurge-judge/demiurge/internal/front/server"
	"github.com/demiurge-judge/demiurge/internal/record"
	"github.com/demiurge-judge/demiurge/internal/testkit/gametest"
	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
	"github.com/demiurge-judge/demiurge/internal/variant"
)

// world is a game as one seat and the public watch it.
type world struct {
	*st.Game
	seat           string
	own, spectator <-chan string
	hook           *st.Inbox
	// fronts is set if the seat plays by mail and in Discord too.
	fronts *otherFronts
}

// look returns all that the seat and the public can learn, once some notices have come.
func (w *world) look(t *testing.T, notices int) []string {
	// A public message marks how far the streams have got.
	if w.fronts != nil {
		w.fronts.settle()
	}
	w.As("GM", "POST /press", object{"text": "Now"})
	if w.fronts != nil {
		w.fronts.looks++
		notices += w.fronts.looks // it has asked for press
	}
	seen := []string{
		fmt.Sprint(until(t, w.own, "press")), fmt.Sprint(until(t, w.spectator, "press")),
		strings.Join(slices.Sorted(slices.Values(w.hook.Await(t, notices))), "\n"), w.As(w.seat, "GET /submissions", nil),
	}
	for _, who := range []string{w.seat, ""} {
		for _, path := range []string{"", "/status", "/report", "/report?phase=" + w.Status("").Phase, "/map.svg", "/options", "/choices", "/board", "/export", "/years", "/press"} {
			status, answer := w.Try(w.Tokens[who], w.Route("GET "+path), nil)
			seen = append(seen, fmt.Sprint(path, " as ", who, ": ", status, answer))
		}
	}
	if w.fronts != nil {
		seen = append(seen, w.fronts.look(w.ID)...)
	}
	for i := range seen {
		seen[i] = strings.ReplaceAll(seen[i], w.ID, "ID")
	}
	return seen
}

func sameLooks(t *testing.T, quiet, busy *world, notices int) {
	t.Helper()
	a, b := quiet.look(t, notices), busy.look(t, notices)
	for i := range a {
		if a[i] != b[i] {
			t.Fatalf("a secret shows in %s:\n%.2000s\n\n%.2000s", quiet.Status("").Phase, a[i], b[i])
		}
	}
}

// In one game the others keep silent until the last moment. In its twin they first send
// all kinds of other things, and then leave some on file that are never published.
func TestASeatLearnsNothingOfWhatOthersHaveSent(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		for _, name := range []string{"standard", "colonization", "utter-chaos", "roll-yer-own", "foe-nazu", "demiurgic", "standard with fog"} {
			t.Run(name, func(t *testing.T) {
				clock := newClock(t, "2030-01-01 12:00")
				s := st.Start(t, server.Options{Database: db(t), Now: clock.now, PrivateWebhooks: true})
				playTwins(t, s, clock, name, 5, func(*world) {})
			})
		}
	})
}

// playTwins plays some phases. Each game's watcher is given to equip first.
func playTwins(t *testing.T, s *st.Server, clock *fakeClock, name string, phases int, equip func(*world)) {
	name, rule, scripted := strings.Cut(name, " with ")
	setup := object{"variant": name, "seed": "twins", "deadline": "24h"}
	if scripted {
		setup["scripts"] = []object{{"name": rule}}
	}
	var worlds []*world
	for range 2 {
		w := &world{Game: s.Create(setup), hook: st.Webhook(t)}
		w.seat = w.Status("").Roster[0].Seat
		w.As(w.seat, "PUT /notices", object{"webhook": w.hook.URL, "results": true, "reminders": true, "receipts": true})
		equip(w)
		w.own, w.spectator, worlds = w.Follow(w.seat), w.Follow(""), append(worlds, w)
	}
	quiet, busy, notices := worlds[0], worlds[1], 0
	for range phases {
		plan := func(seat, seed string) string {
			g, err := record.Decode([]byte(quiet.As("GM", "GET /file", nil)), variant.Catalog)
			st.Must(t, err)
			return gametest.At(t, g).BotsText("random", seat, seed)
		}
		var others []string
		for _, p := range quiet.Status("").Roster[1:] {
			others = append(others, p.Seat)
		}
		for _, seat := range others {
			busy.As(seat, "POST /submissions", object{"text": plan(seat, "secret")})
			secrets := "draw yes\npropose A secret.\nname Secret " + seat + "\napprove " + others[0]
			busy.As(seat, "POST /submissions", object{"text": secrets})
			busy.As(seat, "POST /submissions", object{"text": "stock panama"})
			busy.As(seat, "PUT /press/read", object{"thread": "public", "number": 1})
		}
		busy.As(others[0], "POST /press", object{"to": others[1:], "text": "A secret."})
		if clock.pass(19 * time.Hour); quiet.Status(quiet.seat).Roster[0].Owed != "" {
			notices++
		}
		sameLooks(t, quiet, busy, notices)

		own := object{"text": plan(quiet.seat, "shared")}
		is(t, busy.As(busy.seat, "POST /submissions", own), quiet.As(quiet.seat, "POST /submissions", own))
		clock.pass(time.Minute)
		notices++
		sameLooks(t, quiet, busy, notices)

		for _, seat := range others {
			text := plan(seat, "shared")
			for _, w := range worlds {
				w.As(seat, "POST /submissions", object{"text": "clear"})
				w.As(seat, "POST /submissions", object{"text": text})
			}
		}
		busy.As(others[0], "POST /submissions", object{"text": "draw yes"})
		for _, w := range worlds {
			w.As("GM", "POST /submissions", object{"text": "approve " + w.seat})
			w.Process()
		}
		if !quiet.Status("").Locked {
			notices++
		}
		sameLooks(t, quiet, busy, notices)
	}
}
