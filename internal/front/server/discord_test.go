package server_test

import (
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/demiurge-judge/demiurge/internal/front/server"
	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
)

const gameChannel = "500"

// startDiscord starts a server whose commands are registered as an operator would do it.
func startDiscord(t *testing.T, o server.Options) (*st.Server, *st.Discord) {
	d := st.StartDiscord(t)
	o = d.Options(o)
	self, err := os.Executable()
	st.Must(t, err)
	register := exec.Command(self, "discord", "register")
	register.Env = append(os.Environ(), "BE_DEMIURGE=1", "DEMIURGE_DISCORD_API="+o.DiscordAPI, "DEMIURGE_DISCORD_TOKEN="+o.DiscordToken)
	said, _ := register.CombinedOutput()
	has(t, string(said), "Registered")
	s := st.Start(t, o)
	d.Endpoint = s.URL
	return s, d
}

func linkOf(g *st.Game, token string) string { return g.URL + "/games/" + g.ID + "#" + token }

func joinAs(d *st.Discord, g *st.Game, seat, user string) st.DiscordUser {
	u := st.DiscordUser{Discord: d, ID: user, Channel: gameChannel}
	has(g.T.(*testing.T), u.Command("join", "link", linkOf(g, g.Tokens[seat])).Content, seat+" in ", "You can now play")
	return u
}

// awaitPost returns the first post in a channel that has some words, once there is one.
func awaitPost(t *testing.T, d *st.Discord, channel, words string) (found st.DiscordMessage) {
	t.Helper()
	st.Eventually(t, words, func() bool {
		posts := d.Posts(channel)
		i := slices.IndexFunc(posts, func(m st.DiscordMessage) bool { return strings.Contains(m.Content, words) })
		if i >= 0 {
			found = posts[i]
		}
		return i >= 0
	})
	return found
}

func TestAYearInDiscord(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		clock := newClock(t, "2030-01-01 12:00")
		s, d := startDiscord(t, server.Options{Database: db(t), Now: clock.now})
		g := s.Create(object{"variant": "demiurgic", "seed": "chat", "deadline": "24h", "name": "@everyone ```" + strings.Repeat("🦀", 60)})
		gm := joinAs(d, g, "GM", "100")
		users := map[string]st.DiscordUser{}
		for i, seat := range powers {
			users[seat] = joinAs(d, g, seat, "10"+string(rune('1'+i)))
		}
		france, italy := users["FRANCE"], users["ITALY"]
		has(t, france.Command("channel").Content, "only for the GM")
		has(t, gm.Command("channel").Content, "follows the game")
		has(t, gm.Command("extend", "by", "1h").Content, "13:00")
		has(t, gm.Command("pause").Content, "paused")
		has(t, gm.Command("resume").Content, "The deadline is")

		has(t, france.Command("orders", "text", "propose Switzerland is passable.").Content, "Accepted:")
		has(t, france.Command("press", "to", "Italy", "text", "Peace, <@101>?").Content, "gone to Italy")
		has(t, france.Fill(france.Command("press", "to", "all"), "all", "Hear me, @everyone and <@101>!\n"+strings.Repeat("🦀", 1900)).Content, "gone to all")
		has(t, awaitPost(t, d, st.PrivateChannel(italy.ID), "press from FRANCE").Content, "Peace")
		has(t, italy.Command("press").Text(), "Peace", "Hear me")
		is(t, len(awaitPost(t, d, gameChannel, "Hear me").Pinged), 0)

		for now := g.Status("GM"); !strings.Contains(now.Phase, "1902"); now = g.Status("GM") {
			for _, seat := range powers {
				if seat == "ITALY" && now.Phase == "S1901M" {
					continue
				}
				if plan := planOf(t, g, seat); plan != "" {
					lacks(t, users[seat].Fill(users[seat].Command("orders"), plan).Text(), "Refused")
				}
			}
			if now.Phase == "S1901M" {
				for _, seat := range powers[:len(powers)-1] {
					users[seat].Command("ready")
				}
				italy.Command("ready", "undo", true)
				clock.pass(20 * time.Hour)
				is(t, awaitPost(t, d, gameChannel, "not yet ready").Pinged, []string{italy.ID, users["TURKEY"].ID})
				awaitPost(t, d, st.PrivateChannel(gm.ID), "a review of the proposals")
				has(t, gm.Command("orders", "text", "approve France").Content, "Accepted:")
			}
			has(t, france.Command("ready").Content, "You are ready")
			question := gm.Command("process")
			has(t, gm.Use(question, "Process "+now.Phase).Content, "Done.")
			has(t, gm.Use(question, "Process "+now.Phase).Content, "is not the open phase")
		}

		has(t, france.Command("status").Text(), "Spring 1902")
		has(t, france.Command("report", "phase", "S1901M").Text(), "A PAR")
		is(t, bytes.HasPrefix(france.Command("map").Files["map.png"], []byte("\x89PNG")), true)
		st.Eventually(t, "a map with each report", func() bool {
			var maps []string
			for _, post := range d.Posts(gameChannel) {
				for name := range post.Files {
					maps = append(maps, name)
				}
			}
			return slices.Contains(maps, "F1901M.png") && slices.Contains(maps, "S1902M.png")
		})
		awaitPost(t, d, gameChannel, "Switzerland is passable")
		for _, post := range d.Posts(gameChannel) {
			lacks(t, post.Content, "Peace")
		}
		is(t, d.Limited(), 0)
		g.As("GM", "POST /verify", nil)
	})
}

func TestOnlyDiscordsOwnRequestsAreTaken(t *testing.T) {
	t.Parallel()
	_, d := startDiscord(t, server.Options{Database: st.SQLite(t)})
	ping := []byte(`{"type":1}`)
	status, answer := d.Send(ping, time.Now(), nil)
	is(t, status, 200)
	is(t, strings.TrimSpace(string(answer)), `{"type":1}`)
	for _, tamper := range []func(*http.Request){
		func(r *http.Request) { r.Header.Del("X-Signature-Ed25519") },
		func(r *http.Request) { r.Header.Set("X-Signature-Ed25519", strings.Repeat("00", 64)) },
		func(r *http.Request) {
			r.Header.Set("X-Signature-Timestamp", r.Header.Get("X-Signature-Timestamp")+"0")
		},
	} {
		status, _ = d.Send(ping, time.Now(), tamper)
		is(t, status, 401)
	}
	status, _ = d.Send(ping, time.Now().Add(-time.Hour), nil)
	is(t, status, 401)
	status, _ = d.Send([]byte(`{"type":2}`), time.Now(), nil)
	is(t, status, 400)
}

func TestSomeoneInSeveralGamesIsAskedWhich(t *testing.T) {
	t.Parallel()
	s, d := startDiscord(t, server.Options{Database: st.SQLite(t)})
	first, second := s.Create(object{"name": "First"}), s.Create(object{"name": "Second"})
	joinAs(d, first, "FRANCE", "1")
	u := joinAs(d, second, "FRANCE", "1")
	question := u.Command("orders", "text", "A Par-Bur")
	lacks(t, first.As("FRANCE", "GET /submissions", nil)+second.As("FRANCE", "GET /submissions", nil), "BUR")
	has(t, joinAs(d, second, "ITALY", "2").Use(question, "FRANCE in Second").Content, "lapsed")
	has(t, u.Use(question, "FRANCE in Second").Content, "A PAR - BUR")
	has(t, second.As("FRANCE", "GET /submissions", nil), "BUR")
	lacks(t, first.As("FRANCE", "GET /submissions", nil), "BUR")

	box := u.Use(u.Command("orders"), "FRANCE in First")
	has(t, st.DiscordUser{Discord: d, ID: "2"}.Fill(box, "A Par-Pic").Content, "no longer yours")
	first.Process()
	has(t, u.Fill(box, "A Par-Gas").Content, "A Par-Gas", "written for S1901M")
	lacks(t, first.As("FRANCE", "GET /submissions", nil), "PIC", "GAS")

	joinAs(d, first, "GM", "3").Command("channel")
	has(t, u.Command("status").Text(), "FRANCE in First")
	u.Channel = ""
	has(t, u.Use(u.Command("leave"), "FRANCE in First").Content, "no longer played")
	second.As("GM", "PUT /seats/FRANCE", object{"holder": "player"})
	has(t, u.Command("orders", "text", "A Par H").Content, "no seat here", "A Par H")
}

func TestAnInvitationDealsADiscordUserOneSeat(t *testing.T) {
	t.Parallel()
	s, d := startDiscord(t, server.Options{Database: st.SQLite(t)})
	g := s.Create(object{"fill": "open", "press": "either"})
	u := st.DiscordUser{Discord: d, ID: "1"}
	has(t, u.Command("join", "link", linkOf(g, "")).Content, "not a link to a seat")
	has(t, u.Command("join", "link", linkOf(g, "MADEUP")).Content, "not one of the game's")
	has(t, u.Command("join", "link", "<"+linkOf(g, g.Invitation)+">").Content, "You have joined", g.ID+"#")
	has(t, u.Command("join", "link", linkOf(g, g.Invitation)).Content, "in this game already")
	is(t, len(g.Status("").Free), 6)
	u.Fill(u.Command("press", "to", "all", "anonymous", true), "all", "Guess who.")
	has(t, g.As("", "GET /press", nil), `"anonymous":true`)
}

func TestTheGMLearnsOfAChannelThatIsClosedToTheBot(t *testing.T) {
	t.Parallel()
	s, d := startDiscord(t, server.Options{Database: st.SQLite(t)})
	gm := joinAs(d, s.Create(object{}), "GM", "1")
	gm.Channel = st.Closed
	gm.Command("channel")
	st.Eventually(t, "the trouble", func() bool { return strings.Contains(gm.Command("status").Text(), "Missing Access") })
}

func TestDiscordOffersNoBoxOrButtonThatCannotWork(t *testing.T) {
	t.Parallel()
	s, d := startDiscord(t, server.Options{Database: st.SQLite(t)})
	gm := joinAs(d, s.Create(object{}), "GM", "1")
	has(t, gm.Fill(gm.Command("press", "to", "Italy"), " ", "Keep this.").Content, "needs both", "Keep this.")
	has(t, gm.Command("orders", "text", "end win France").Content, "The game is over: Won by FRANCE.")
	has(t, gm.Command("process").Content, "Nothing was done: the game is over")
}
