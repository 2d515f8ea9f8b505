package server_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/demiurge-judge/demiurge/internal/front/server"
	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/account"
	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
)

// A stranger has a made-up token and a spectator none. The rival is GERMANY, which asks about FRANCE where a route lets it.
var callers = append(strings.Fields(everyone), slices.Sorted(maps.Keys(actsAs))...)

// actsAs says what each account is in the game. It may do what that may, and no more.
var actsAs = map[string]string{
	"player-account": "player", "rival-account": "rival", "gm-account": "gm", "standby-account": "standby",
	"foreigner-account": "spectator", "replaced-account": "spectator", "ended-session": "stranger", "closed-account": "stranger",
}

const (
	everyone = "stranger spectator invited standby player rival foreigner replaced gm operator"
	viewers  = "spectator invited standby player rival gm operator"
	seated   = "player rival gm"
	france   = "player gm"
	placed   = "player-account rival-account gm-account standby-account"
	accounts = placed + " foreigner-account replaced-account"
)

var open = object{"phase": "F1901M"}

var routes = []struct {
	pattern, query, allowed string
	body                    any
}{
	{"GET /healthz", "", everyone, nil},
	{"GET /openapi.json", "", everyone, nil},
	{"GET /metrics", "", "operator", nil},
	{"GET /api/server", "", everyone, nil},
	{"GET /api/variants", "", everyone, nil},
	{"GET /api/variants/{name}/picture.png", "", everyone, nil},
	{"GET /api/rules", "", everyone, nil},
	{"GET /api/squares", "", everyone, nil},
	{"POST /api/squares/check", "", everyone, object{"text": "nation: Nowhere"}},
	{"GET /api/maps", "", everyone, nil},
	{"GET /api/maps/{name}/picture.png", "", everyone, nil},
	{"POST /api/maps/convert", "", "operator", []byte(strait)},
	{"GET /api/games", "", "operator", nil},
	{"POST /api/games", "", "operator", object{}},
	{"POST /api/setups", "", "operator", object{}},
	{"POST /api/imports", "", "operator", "the file"},
	{"POST /api/mail", "", "operator", []byte("Subject: Hello\r\n\r\nA Par H")},
	{"POST /api/discord", "", "", object{"type": 1}}, // no token stands in for the signature

	{"POST /api/accounts", "", "invited standby player rival foreigner gm operator links-only", "a newcomer"},
	{"POST /api/sessions", "", everyone, object{"name": "bystander", "password": st.Password}},
	{"GET /api/sessions", "", accounts, nil},
	{"DELETE /api/sessions/{session}", "", accounts, nil},
	{"POST /api/provider/depart", "", everyone, nil},
	{"POST /api/provider/arrive", "", everyone, "a code"},
	{"POST /api/resets", "", everyone, object{"name": "nobody"}},
	{"POST /api/resets/finish", "", "", object{"ticket": "made-up", "password": st.Password}}, // no token stands in for the ticket
	{"POST /api/confirmations", "", "", object{"ticket": "made-up"}},
	{"GET /api/me", "", accounts, nil},
	{"GET /api/me/data", "", accounts, nil},
	{"PUT /api/me/password", "", accounts, object{"password": st.Password, "new": st.Password}},
	{"PUT /api/me/email", "", accounts, object{"password": st.Password, "email": ""}},
	{"PUT /api/me/notices", "", accounts, object{}},
	{"PUT /api/me/mutes/{name}", "", accounts, object{"muted": false}},
	{"POST /api/me/delete", "", accounts, object{"password": st.Password}},
	{"GET /api/lobby", "", everyone, nil},
	{"GET /api/finished", "", everyone, nil},
	{"GET /api/ratings", "", everyone, nil},
	{"GET /api/players/{name}", "", everyone, nil},
	{"PUT /api/players/{name}/closed", "", "operator", object{"closed": false}},
	{"GET /api/stalled", "", "operator", nil},

	{"GET /api/games/{id}/thumbnail.png", "", everyone, nil},
	{"GET /api/games/{id}", "", viewers, nil},
	{"GET /api/games/{id}", "?as=FRANCE", france, nil},
	{"GET /api/games/{id}", "?as=GM", "gm", nil},
	{"GET /api/games/{id}/status", "", viewers, nil},
	{"GET /api/games/{id}/status", "?as=FRANCE", france, nil},
	{"GET /api/games/{id}/report", "?phase=F1901M", viewers, nil},
	{"GET /api/games/{id}/report", "?as=FRANCE", france, nil},
	{"GET /api/games/{id}/map.svg", "", viewers, nil},
	{"GET /api/games/{id}/map.svg", "?as=FRANCE", france, nil},
	{"GET /api/games/{id}/map.png", "?width=100", viewers, nil},
	{"GET /api/games/{id}/map.png", "?width=100&as=FRANCE", france, nil},
	{"GET /api/games/{id}/options", "?space=Mun", viewers, nil},
	{"GET /api/games/{id}/options", "?as=FRANCE", france, nil},
	{"GET /api/games/{id}/choices", "", viewers, nil},
	{"GET /api/games/{id}/choices", "?as=FRANCE", france, nil},
	{"GET /api/games/{id}/board", "", viewers, nil},
	{"POST /api/games/{id}/sentences", "", viewers, object{"text": "No fleet"}},
	{"GET /api/games/{id}/years", "", viewers, nil},
	{"GET /api/games/{id}/export", "", viewers, nil},
	{"GET /api/games/{id}/export", "?as=FRANCE", france, nil},
	{"GET /api/games/{id}/events", "", viewers, nil},
	{"GET /api/games/{id}/press", "?as=FRANCE", viewers, nil},
	{"POST /api/games/{id}/sandboxes", "", "invited standby player rival gm operator", nil},
	{"POST /api/games/{id}/sandboxes", "?as=FRANCE", france, nil},

	{"GET /api/games/{id}/submissions", "", seated, nil},
	{"GET /api/games/{id}/submissions", "?as=FRANCE", france, nil},
	{"POST /api/games/{id}/submissions", "", seated, object{"text": "pass"}},
	{"POST /api/games/{id}/submissions", "?as=FRANCE", france, object{"text": "clear"}},
	{"POST /api/games/{id}/changes", "", seated, object{"id": "1", "phase": "F1901M", "text": "pass"}},
	{"POST /api/games/{id}/changes", "?as=FRANCE", france, object{"id": "2", "phase": "F1901M", "text": "clear"}},
	{"PUT /api/games/{id}/ready", "", seated, object{"ready": true}},
	{"PUT /api/games/{id}/ready", "?as=FRANCE", france, object{"ready": true}},
	{"POST /api/games/{id}/bot", "?bot=random", seated, nil},
	{"POST /api/games/{id}/bot", "?bot=random&as=FRANCE", france, nil},
	{"POST /api/games/{id}/press", "", seated, object{"text": "Hello"}},
	{"GET /api/games/{id}/offers", "?as=FRANCE", seated, nil},
	{"GET /api/games/{id}/offers/choices", "?to=ITALY&as=FRANCE", "player rival", nil},
	{"PUT /api/games/{id}/offers/{offer}", "", "player", object{"state": "withdrawn"}},
	{"PUT /api/games/{id}/press/read", "", seated, object{"thread": "public", "number": 1}},
	{"GET /api/games/{id}/notices", "?as=FRANCE", seated + " standby", nil},
	{"PUT /api/games/{id}/notices", "", seated + " standby", object{}},
	{"POST /mail/{id}/{key}", "", "", nil}, // no token stands in for the key

	{"POST /api/games/{id}/process", "", "gm", open},
	{"POST /api/games/{id}/undo", "", "gm", open},
	{"GET /api/games/{id}/preview", "", "gm", nil},
	{"GET /api/games/{id}/preview", "?as=GERMANY", "gm", nil},
	{"POST /api/games/{id}/verify", "", "gm", nil},
	{"GET /api/games/{id}/file", "", "gm", nil},
	{"POST /api/games/{id}/rules/check", "", "gm", object{"name": "raze"}},
	{"PATCH /api/games/{id}/settings", "", "gm", object{"name": "Ours"}},
	{"POST /api/games/{id}/pause", "", "gm operator", nil},
	{"POST /api/games/{id}/resume", "", "gm operator", nil},
	{"POST /api/games/{id}/extend", "", "gm operator", object{"by": "1h"}},
	{"PUT /api/games/{id}/seats/{seat}", "", "gm operator", object{"holder": "player"}},
	{"PUT /api/games/{id}/seats/{seat}/vote", "", "", object{"open": true}}, // this game has a GM
	{"POST /api/games/{id}/links/check", "", viewers, object{"tokens": []string{"made-up"}}},
	{"POST /api/games/{id}/invitation", "", "gm operator", nil},
	{"POST /api/games/{id}/join", "", "invited", object{"standby": true}},
	{"POST /api/games/{id}/claim", "", "foreigner-account", "a link"},
	{"POST /api/games/{id}/link", "", placed, nil},
	{"POST /api/games/{id}/leave", "", "player rival standby", nil},
	{"PUT /api/games/{id}/seats/{seat}/mute", "", "rival gm", object{"muted": true}},
	{"POST /api/games/{id}/unlist", "", "operator", nil},
	{"DELETE /api/games/{id}", "", "gm operator", nil},
}

// troupe is a game in which France has secrets, and the token of each caller.
type troupe struct {
	*st.Game
	server *st.Server
	other  *st.Game
	tokens map[string]string
	named  int
	// offer is the id of France's, and seen is the GM's view while nothing has changed.
	offer, seen string
}

func newTroupe(s *st.Server) *troupe {
	c := &troupe{server: s, other: s.Create(object{}), tokens: map[string]string{"stranger": "made-up", "operator": st.Operator}}
	s.SignUp("standard") // the blank {name} is a variant's, a map's and an account's
	s.SignUp("bystander")
	for who := range actsAs {
		c.tokens[who] = s.SignUp(who)
	}
	s.Call(c.tokens["ended-session"], "DELETE /api/sessions/current", nil)
	s.Call(st.Operator, "PUT /api/players/closed-account/closed", object{"closed": true})
	c.tokens["foreigner"] = c.other.Tokens["FRANCE"]
	c.other.Claim(c.tokens["foreigner-account"], c.tokens["foreigner"])
	c.newGame()
	return c
}

func (c *troupe) newName() string {
	c.named++
	return fmt.Sprint("newcomer ", c.named)
}

func (c *troupe) newGame() {
	if c.Game != nil {
		c.Try(st.Operator, c.Route("DELETE "), nil) // it may be gone already
	}
	g := c.server.Create(object{"deadline": "24h", "seed": "secret-seed", "channel": "https://hooks.example/secret-channel"})
	c.Game = g
	c.tokens["replaced"] = g.Tokens["FRANCE"]
	g.Claim(c.tokens["replaced-account"], g.Tokens["FRANCE"])
	g.Tokens["FRANCE"] = st.Decode[hosting.Seated](g.T, g.As("GM", "PUT /seats/france", object{"holder": "player"})).Token
	g.Process()
	g.Submit("FRANCE", "A Par-Pic")
	g.As("FRANCE", "POST /press", object{"to": []string{"ITALY"}, "text": "secret-plan", "offer": peace})
	g.As("FRANCE", "PUT /notices", object{"webhook": "https://hooks.example/secret-hook"})
	standby := st.Decode[hosting.Seated](g.T, g.Call(g.Invitation, g.Route("POST /join"), object{"standby": true})).Token
	c.tokens["invited"] = g.Invitation
	for who, link := range map[string]string{"player": g.Tokens["FRANCE"], "rival": g.Tokens["GERMANY"], "gm": g.Tokens["GM"], "standby": standby} {
		c.tokens[who] = link
		g.Claim(c.tokens[who+"-account"], link)
	}
	c.offer = dealsOf(g, "FRANCE")[0].ID
	c.seen = g.As("GM", "GET ", nil)
}

// fillIn makes the bodies that cannot be written beforehand.
func (c *troupe) fillIn(body any, provider *st.Provider) any {
	switch body {
	case "the file":
		return []byte(c.other.As("GM", "GET /file", nil))
	case "a newcomer":
		return object{"name": c.newName(), "password": st.Password}
	case "a link":
		return object{"token": c.Tokens["TURKEY"]}
	case "a code":
		return provider.Vouch(c.Client, c.newName())
	}
	return body
}

func mayCall(who, allowed string) bool {
	names := strings.Fields(allowed)
	return slices.Contains(names, who) || slices.Contains(names, actsAs[who]) && !slices.Contains(names, "links-only")
}

// otherRefusals holds the refusals that are not for want of a right, by route and then by caller.
var otherRefusals = map[string]map[string]int{
	"POST /api/resets/finish":               {"*": 422},
	"POST /api/confirmations":               {"*": 422},
	"POST /api/games/{id}/claim":            {"player-account": 409, "rival-account": 409, "gm-account": 409, "standby-account": 409, "replaced-account": 409},
	"PUT /api/games/{id}/seats/{seat}/mute": {"player": 422, "player-account": 422},
}

func TestEveryRouteAsEveryCaller(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		provider := st.StartProvider(t)
		s := st.Start(t, provider.Options(server.Options{
			Database: db(t), Maps: mapFolder(t, "standard.map", strait), DiscordKey: strings.Repeat("ab", 32), SMTP: st.Mailbox(t).URL, MailFrom: "judge@example.org",
		}))
		offeredMaps(s)
		c := newTroupe(s)
		for _, r := range routes {
			for _, who := range callers {
				blanks := strings.NewReplacer("{id}", c.ID, "{seat}", "FRANCE", "{name}", "standard", "{key}", "made-up", "{session}", "others", "{offer}", c.offer)
				path := blanks.Replace(r.pattern) + r.query
				status, answer := s.Try(c.tokens[who], path, c.fillIn(r.body, provider))
				if kind := cmp.Or(actsAs[who], who); kind != "player" && kind != "gm" {
					lacks(t, answer, "PAR - PIC", "secret-seed", "secret-channel", "secret-plan", "secret-hook")
				}
				allowed := mayCall(who, r.allowed)
				refused := status == 401 || status == 403
				if other := cmp.Or(otherRefusals[r.pattern][who], otherRefusals[r.pattern]["*"]); other != 0 {
					refused = status == other
				}
				if r.pattern == "POST /api/provider/arrive" && actsAs[who] == "stranger" { // a session that has ended cannot gain a way to sign in
					allowed = false
				}
				switch {
				case allowed && status/100 != 2, !allowed && !refused:
					t.Errorf("%s%s as the %s: %d %.200s", r.pattern, r.query, who, status, answer)
				case !allowed:
					has(t, answer, `"status":4`, `"detail":`)
					is(t, c.As("GM", "GET ", nil), c.seen)
				case r.pattern == "POST /api/me/delete":
					c.tokens[who] = s.SignUp(who)
					c.newGame()
				case !strings.HasPrefix(path, "GET") && (strings.Contains(path, c.ID) || r.pattern == "PUT /api/me/notices"):
					c.newGame()
				}
			}
		}
	})
}

func TestTheTableAndTheManualListEveryRoute(t *testing.T) {
	s := st.Start(t, server.Options{Database: st.SQLite(t)})
	manual, err := os.ReadFile("../../../docs/api.md")
	st.Must(t, err)
	tried := map[string]bool{}
	for _, r := range routes {
		tried[r.pattern] = true
	}
	for path, methods := range st.Decode[struct{ Paths map[string]object }](t, s.Call("", "GET /openapi.json", nil)).Paths {
		for method := range methods {
			pattern := strings.ToUpper(method) + " " + path
			if !tried[pattern] {
				t.Errorf("%s is not in the table", pattern)
			}
			has(t, string(manual), "`"+strings.Replace(pattern, "/api/games/{id}/", "…/", 1)+"`")
			delete(tried, pattern)
		}
	}
	is(t, slices.Sorted(maps.Keys(tried)), []string{"GET /metrics", "GET /openapi.json"})
}

func TestNobodyHasTheViewOfAnAbsentGM(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		s := st.Start(t, server.Options{Database: db(t), Open: true})
		g := s.Adopt(s.Call("", "POST /api/games", object{"set": object{"gm": false}}))
		is(t, g.Tokens, map[string]string{})
		g.Tokens["ITALY"] = st.Decode[hosting.Seated](t, s.Call(g.Invitation, g.Route("POST /join"), object{"prefer": []string{"Italy"}})).Token
		g.Tokens["creator"], g.Tokens["operator"] = g.Invitation, st.Operator
		g.Submit("ITALY", "A Ven-Tyr")
		for _, who := range []string{"creator", "operator"} {
			lacks(t, g.As(who, "GET ", nil), "VEN - TYR", `"seed"`)
			g.Refuses(who, "GET /file", nil, 403, "only for the GM")
			g.Refuses(who, "GET ?as=ITALY", nil, 403, "only the GM")
			lacks(t, s.Adopt(g.As(who, "POST /sandboxes", nil)).As("GM", "GET /file", nil), "VEN - TYR")
		}
		g.Refuses("operator", "PUT /seats/GM", object{"holder": "player"}, 422, "no seat")
		g.Refuses("ITALY", "PUT /seats/FRANCE", object{"holder": "player"}, 403, "only for the GM")
		g.As("ITALY", "PUT /seats/FRANCE", object{"holder": "greedy"})
		status, answer := s.Try("", "POST /api/games", object{"set": object{"gm": false}, "seed": "known"})
		is(t, status, 422)
		has(t, answer, "nobody may choose the seed")
	})
}

func TestASandboxIsPrivateAndHoldsOnlyItsMakersView(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		clock := newClock(t, "2030-01-01 12:00")
		s := st.Start(t, server.Options{Database: db(t), Now: clock.now})
		g := s.Create(object{"seed": "secret-seed"})
		g.Submit("FRANCE", "A Par-Bur")
		g.Submit("GERMANY", "A Mun-Ruh")
		box := s.Adopt(g.As("FRANCE", "POST /sandboxes", nil))
		lacks(t, box.As("GM", "GET /file", nil), "MUN - RUH", "secret-seed")
		box.Tokens["operator"], box.Tokens["FRANCE"] = st.Operator, g.Tokens["FRANCE"]
		for _, who := range []string{"", "operator", "FRANCE"} {
			box.Refuses(who, "GET ", nil, 404, "no such game")
			box.Refuses(who, "POST /sandboxes", nil, 404, "no such game")
		}
		box.As("GM", "POST /submissions?as=germany", object{"text": "A Mun-Bur"})
		box.Process()
		has(t, box.As("GM", "GET /report", nil), "A PAR - BUR (bounced")
		is(t, g.Status("").Phase, "S1901M")
		clock.set(at(t, "2030-01-08 12:01"))
		st.Eventually(t, "the sandbox to expire", func() bool {
			status, _ := s.Try(box.Tokens["GM"], box.Route("GET "), nil)
			return status == 404
		})
	})
}

func TestTokensAreNeitherStoredNorLogged(t *testing.T) {
	db := st.SQLite(t)
	s := st.Start(t, server.Options{Database: db, NewKey: true})
	g := s.Adopt(s.Call(s.NewKey, "POST /api/games", object{}))
	g.Submit("FRANCE", "A Par H")
	session := st.Decode[account.SignedIn](t, s.Call(s.NewKey, "POST /api/accounts", object{"name": "Ann", "password": st.Password})).Token
	s.Try("", "GET /api/games/"+g.Tokens["GM"]+"?token="+g.Tokens["GM"], nil)
	s.Stop()
	file, err := os.ReadFile(db)
	st.Must(t, err)
	has(t, string(file), hosting.Hash(g.Tokens["GM"]), hosting.Hash(s.NewKey), "$argon2id$v=19$m=19456,t=2,p=1$")
	has(t, s.Log.String(), "status=404")
	for _, token := range append(slices.Collect(maps.Values(g.Tokens)), g.Invitation, s.NewKey, session, st.Password) {
		if strings.Contains(string(file)+s.Log.String(), token) {
			t.Fatal("a token was written down")
		}
	}
}

// The other tests' servers fix the dice, so this one runs the real program.
func TestEachGameGetsItsOwnSeed(t *testing.T) {
	t.Parallel()
	p := spawn(t, st.SQLite(t), &st.Log{})
	if a, b := p.Create(object{}).Show("").SeedHash, p.Create(object{}).Show("").SeedHash; a == b {
		t.Fatalf("two games have the seed hash %q", a)
	}
}
