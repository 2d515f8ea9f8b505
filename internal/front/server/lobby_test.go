package server_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/demiurge-judge/demiurge/internal/front/server"
	"github.com/demiurge-judge/demiurge/internal/hosting"
	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
)

// listedFor makes a listed game in which only some seats are free. Nobody plays the others.
func listedFor(s *st.Server, settings object, free ...string) *st.Game {
	s.T.Helper()
	seats := object{}
	for _, seat := range free {
		seats[seat] = "open"
	}
	body := object{"listed": true, "fill": "disorder", "seats": seats}
	for key, value := range settings {
		body[key] = value
	}
	return s.Create(body)
}

func lobby(s *st.Server, token, query string) []hosting.OpenGame {
	s.T.Helper()
	return st.Decode[struct{ Games []hosting.OpenGame }](s.T, s.Call(token, "GET /api/lobby"+query, nil)).Games
}

func TestTheLobbyListsGamesWhileASeatIsFree(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		clock := newClock(t, "2030-01-01 12:00")
		s := st.Start(t, server.Options{Database: db(t), Now: clock.now})
		ann, bob, cat := s.SignUp("Ann"), s.SignUp("Bob"), s.SignUp("Cat")
		is(t, s.Call("", "GET /api/lobby", nil), `{"games":[],"more":false}`+"\n")
		private := s.Create(object{"fill": "open"})
		whole := s.Create(object{"listed": true, "variant": "foe-nazu"})
		clock.pass(time.Minute)
		g := listedFor(s, object{"name": "Tuesdays", "deadline": "24h", "press": "none", "misses": 1}, "FRANCE", "ITALY")
		g.Seat(ann, "FRANCE")
		is(t, lobby(s, ann, "?limit=1"), []hosting.OpenGame{{
			Card: hosting.Card{ID: g.ID, Name: "Tuesdays", Variants: []string{"standard"}, Phase: "S1901M", Heading: g.Status("").Heading},
			Free: 1, FreeSeats: []string{"ITALY"}, Seats: 7, HasGM: true, Deadline: "24h", Press: "none", Mine: true,
		}})
		has(t, s.Call("", "GET /api/lobby?limit=1", nil), `"more":true`)
		rest := lobby(s, ann, "?offset=1")
		is(t, fmt.Sprint(len(rest), rest[0].ID == whole.ID, rest[0].Free == rest[0].Seats, rest[0].Mine), "1 true true false")
		has(t, s.Call("", g.Route("GET /thumbnail.png"), nil), "\x89PNG")

		refuses(s, "", g.Route("POST /join"), object{}, 401, "needs a link")
		refuses(s, ann, g.Route("POST /join"), nil, 409, "you have a seat in this game already: FRANCE")
		refuses(s, bob, private.Route("POST /join"), object{}, 403, "needs an invitation")
		refuses(s, bob, private.Route("POST /join"), object{"invitation": g.Invitation}, 403, "not the game's")
		s.Call(bob, private.Route("POST /join"), object{"invitation": private.Invitation, "name": "Ann", "prefer": []string{"Austria"}})
		is(t, private.Status("").Roster[0].Player, "Bob")

		g.Seat(bob, "ITALY")
		is(t, g.Status("").Deadline, at(t, "2030-01-02 12:01"))
		is(t, len(lobby(s, "", "")), 1)

		g.Submit("FRANCE", holds["FRANCE"])
		clock.pass(24 * time.Hour)
		g.Reaches("F1901M")
		s.Create(object{"listed": true}) // it is newer, but a replacement is more urgent
		wanting := lobby(s, "", "?limit=1")[0]
		is(t, fmt.Sprint(wanting.ID == g.ID, wanting.Begun, wanting.FreeSeats), "true true [ITALY]")
		is(t, me(s, bob).Games[0].Disorder, true)
		g.Seat(cat, "ITALY")
		refuses(s, bob, g.Route("GET /submissions"), nil, 403, "only for")
		is(t, len(me(s, bob).Games), 1)

		g.As("FRANCE", "POST /leave", nil)
		refuses(s, bob, g.Route("POST /join"), object{}, 409, "you have had ITALY in this game")
		has(t, s.Call(ann, g.Route("POST /join"), nil), `"seat":"FRANCE"`)
	})
}

func TestAGameWithNoMapYetHasItsVariantsPicture(t *testing.T) {
	t.Parallel()
	s := st.Start(t, server.Options{Database: st.SQLite(t)})
	g := s.Create(object{"listed": true, "variant": "demiurgic,roll-yer-own"})
	is(t, g.As("", "GET /thumbnail.png", nil) == s.Call("", "GET /api/variants/"+g.Status("").Variants[0]+"/picture.png", nil), true)
}

func TestAnAccountGetsOneSeatHoweverOftenItAsks(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		options := server.Options{Database: db(t)}
		servers := []*st.Server{st.Start(t, options), st.Start(t, options)}
		s := servers[0]
		ann, g := s.SignUp("Ann"), s.Create(object{"listed": true})
		is(t, atOnce(8, func(i int) int {
			status, _ := servers[i%2].Try(ann, g.Route("POST /join"), object{})
			return status
		}), map[int]int{200: 1, 409: 7})
		link := st.Decode[hosting.Seated](t, s.Call(g.Invitation, g.Route("POST /join"), object{})).Token
		for _, other := range []string{link, g.Tokens["GM"]} {
			refuses(s, ann, g.Route("POST /claim"), object{"token": other}, 409, "you have a seat")
		}
		s.Call(ann, g.Route("POST /leave"), nil) // before the start, that leaves no mark
		g.Claim(ann, link)
		g.Claim(ann, link)
		refuses(s, s.SignUp("Bob"), g.Route("POST /claim"), object{"token": link}, 409, "another account")
		refuses(s, ann, g.Route("POST /claim"), object{"token": g.Invitation}, 422, "holds no place")

		renewed := st.Decode[hosting.Seated](t, s.Call(ann, g.Route("POST /link"), nil))
		refuses(s, link, g.Route("GET /submissions"), nil, 401, "has been replaced")
		has(t, s.Call(renewed.Token, g.Route("GET /status"), nil), `"seat":"`+me(s, ann).Games[0].Seat+`","canFork"`)
	})
}

func TestUnderFogNobodyTriesEachSeatBeforeTheStart(t *testing.T) {
	s := st.Start(t, server.Options{Database: st.SQLite(t)})
	g := listedFor(s, object{"variant": "colonization", "scripts": []object{{"name": "fog"}}}, "FRANCE", "ITALY")
	spy := s.SignUp("Spy")
	g.Seat(spy, "FRANCE")
	g.As("FRANCE", "POST /leave", nil)
	g.Seat(s.SignUp("Ann"), "FRANCE")
	refuses(s, spy, g.Route("POST /join"), object{"prefer": []string{"ITALY"}}, 409, "you have had FRANCE")
	g.Seat(s.SignUp("Bob"), "ITALY")
	g.Submit("GM", "end win France")
	is(t, ratings(s), "Ann 1544 1, Bob 1456 1")
}

func TestAGameStartsAtItsTimeWithBots(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		clock := newClock(t, "2030-01-01 12:00")
		s := st.Start(t, server.Options{Database: db(t), Now: clock.now})
		refuses(s, st.Operator, "POST /api/games", object{"start": "tomorrow"}, 422, "start: write a time")
		refuses(s, st.Operator, "POST /api/games", object{"start": "2030-01-01T12:30:00+01:00"}, 422, "has passed")
		settings := object{"start": "2030-01-01T19:00:00+01:00", "deadline": "1h", "then": "greedy"}
		g, empty := listedFor(s, settings, "FRANCE", "ITALY", "TURKEY"), listedFor(s, settings, "FRANCE", "ITALY")
		g.Seat(s.SignUp("Ann"), "FRANCE")
		is(t, lobby(s, "", "")[0].Start, at(t, "2030-01-01 18:00"))
		clock.set(at(t, "2030-01-01 18:00"))
		st.Eventually(t, "the start", func() bool { return g.Status("").Held == "" })
		is(t, fmt.Sprint(holderOf(g, "ITALY"), holderOf(g, "TURKEY"), g.Status("").Deadline), fmt.Sprint("greedy", "greedy", at(t, "2030-01-01 19:00")))
		g.As("FRANCE", "POST /submissions", object{"text": holds["FRANCE"], "ready": true})
		g.Reaches("F1901M")

		is(t, empty.Status("").Held, "gathering") // bots do not start a game by themselves
		empty.As("GM", "PATCH /settings", object{"name": "Still waiting"})
		empty.Seat(s.SignIn("Ann"), "ITALY")
		st.Eventually(t, "the late start", func() bool { return holderOf(empty, "FRANCE") == "greedy" })
	})
}

func TestMyGamesSayWhatIsOwedSoonestFirst(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		s := st.Start(t, server.Options{Database: db(t), Open: true})
		ann := s.SignUp("Ann")
		games := map[string]*st.Game{}
		for name, deadline := range map[string]string{"over": "1h", "untimed": "", "slow": "3d", "quick": "2h", "done": "1d"} {
			games[name] = s.Create(object{"name": name, "deadline": deadline})
			games[name].Claim(ann, games[name].Tokens["FRANCE"])
		}
		s.Call(ann, "POST /api/games", object{"name": "hers", "listed": true})
		games["over"].Submit("GM", "end draw")
		games["slow"].Submit("FRANCE", holds["FRANCE"])
		games["done"].As("FRANCE", "PUT /ready", object{"ready": true})
		var lines []string
		for _, g := range me(s, s.SignIn("Ann")).Games {
			lines = append(lines, fmt.Sprint(g.Name, " ", g.Seat, " ", g.Owed != "", g.Awaited, g.Over))
		}
		is(t, lines, []string{
			"quick FRANCE true true false", "done FRANCE false false false", "slow FRANCE false true false",
			"untimed FRANCE true true false", "hers GM false false false", "over FRANCE false false true",
		})
	})
}

func TestNoticesAreSetOnceForAllGames(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		box := st.Mailbox(t)
		s := st.Start(t, server.Options{Database: db(t), Open: true, SMTP: box.URL, MailFrom: "judge@example.org"})
		ann := s.SignUp("Ann")
		before, after := listedFor(s, object{"name": "Before"}, "FRANCE"), listedFor(s, object{"name": "After"}, "ITALY", "TURKEY")
		before.Seat(ann, "FRANCE")
		s.Call(ann, "PUT /api/me/notices", object{"mail": true, "press": true})
		s.Call(ann, "PUT /api/me/email", object{"password": st.Password, "email": "ann@example.org"})
		s.Call("", "POST /api/confirmations", object{"ticket": ticketIn(t, box, 1, "ann@example.org")})
		after.Seat(ann, "ITALY")
		before.As("GM", "POST /press", object{"text": "Welcome"})
		has(t, box.Await(t, 2)[1], "To <ann@example.org>", "Before: press from GM", "To stop these mails")
		after.As("GM", "POST /press", object{"text": "Welcome"})
		has(t, box.Await(t, 3)[2], "After: press from GM")

		s.Call(ann, "PUT /api/me/email", object{"password": st.Password, "email": ""})
		is(t, before.As("FRANCE", "GET /notices", nil), `{"press":true}`+"\n")
		s.Call(ann, "PUT /api/me/notices", object{})
		is(t, after.As("ITALY", "GET /notices", nil), "{}\n")
	})
}

func TestAnAnonymousGameTiesNoSeatToAnAccount(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		clock, hook := newClock(t, "2030-01-01 12:00"), st.Webhook(t)
		s := st.Start(t, server.Options{Database: db(t), Now: clock.now, PrivateWebhooks: true})
		ann, bob := s.SignUp("Annabel"), s.SignUp("Bobadil")
		aboutAnn := func() string {
			return s.Call(bob, "GET /api/players/Annabel", nil) + s.Call(st.Operator, "GET /api/players/Annabel", nil) + s.Call(bob, "GET /api/ratings", nil)
		}
		unknown := aboutAnn()
		g := listedFor(s, object{"anonymous": true, "deadline": "1h", "channel": hook.URL}, "FRANCE", "GERMANY", "ITALY")
		g.Seat(ann, "FRANCE")
		g.Seat(bob, "GERMANY")
		seen := s.Call(bob, "GET /api/lobby", nil)
		s.Call(g.Invitation, g.Route("POST /join"), object{"name": "Cuthbert"})
		s.Call(bob, "PUT /api/me/mutes/Annabel", object{"muted": true})
		g.As("FRANCE", "POST /press", object{"text": "Good luck"})
		g.Submit("FRANCE", holds["FRANCE"])
		clock.pass(time.Hour)
		g.Reaches("F1901M")
		g.Refuses("GM", "PATCH /settings", object{"anonymous": false}, 422, "chosen when the game is made")

		g.Tokens["operator"] = st.Operator
		for _, who := range []string{"", "GERMANY", "GM", "operator"} {
			for _, route := range strings.Fields("/ /status /press /report /export /map.svg") {
				seen += g.As(who, "GET "+strings.TrimSuffix(route, "/"), nil)
			}
		}
		seen += g.As("GM", "GET /status?as=FRANCE", nil) + g.As("GM", "GET /file", nil) + s.Call(st.Operator, "GET /api/games", nil)
		seen += s.Adopt(g.As("GM", "POST /sandboxes", nil)).As("GM", "GET ", nil) + s.Call(bob, "GET /api/me/data", nil)
		seen += strings.Join(hook.Await(t, 2), "")
		lacks(t, strings.ReplaceAll(seen, `"muted":["Annabel"]`, ""), "Annabel", "Cuthbert")
		has(t, g.As("GERMANY", "GET /press", nil), "Good luck") // to hide it would give her seat away
		is(t, aboutAnn(), unknown)
		is(t, g.Status("FRANCE").Roster[2].Player, "Annabel")
		is(t, strings.Count(g.As("GERMANY", "GET /status", nil), `"account":true`), 1)

		g.Submit("GM", "end win France")
		has(t, g.As("", "GET /status", nil), `"player":"Annabel","account":true`, `"player":"Cuthbert","ready"`)
		has(t, aboutAnn(), g.ID, `"deadlines":1,"kept":1`)
	})
}

func TestALinkTellsNothingPrivateOfItsAccount(t *testing.T) {
	s := st.Start(t, server.Options{Database: st.SQLite(t)})
	ann := s.SignUp("Annabel")
	s.Call(ann, "PUT /api/me/notices", object{"webhook": "https://hooks.example/annabels", "results": true})
	g := s.Create(object{"anonymous": true}) // its GM has seen every link
	g.Claim(ann, g.Tokens["FRANCE"])
	g.Tokens["Annabel"] = ann
	lacks(t, g.As("FRANCE", "GET /status", nil)+g.As("FRANCE", "GET ", nil), "Annabel", `"account"`)
	is(t, g.As("FRANCE", "GET /notices", nil), `{"results":true,"withheld":true}`+"\n")
	has(t, g.As("Annabel", "GET /status", nil)+g.As("Annabel", "GET /notices", nil), `"player":"Annabel"`, "annabels")

	g.As("FRANCE", "PUT /notices", object{"webhook": "https://hooks.example/onlookers", "press": true})
	has(t, g.As("FRANCE", "GET /notices", nil), "onlookers")
	g.As("Annabel", "POST /link", nil)
	is(t, g.As("Annabel", "GET /notices", nil), `{"webhook":"https://hooks.example/annabels","results":true}`+"\n")

	g.As("Annabel", "PUT /notices", object{"webhook": "https://hooks.example/this-game"})
	g.Tokens["FRANCE"] = st.Decode[hosting.Seated](t, g.As("Annabel", "POST /link", nil)).Token
	has(t, g.As("Annabel", "GET /notices", nil), "this-game")
	is(t, g.As("FRANCE", "GET /notices", nil), `{"withheld":true}`+"\n")
}

func TestAPlayerMutesAnother(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		hook := st.Webhook(t)
		s := st.Start(t, server.Options{Database: db(t), PrivateWebhooks: true})
		ann := s.SignUp("Ann")
		g := s.Create(object{"press": "either"})
		g.Claim(ann, g.Tokens["FRANCE"])
		g.Claim(s.SignUp("Bob"), g.Tokens["GERMANY"])
		g.As("FRANCE", "PUT /notices", object{"webhook": hook.URL, "press": true, "offers": true})
		s.Call(ann, "PUT /api/me/mutes/bob", object{"muted": true})
		g.As("FRANCE", "PUT /seats/italy/mute", object{"muted": true})
		g.Refuses("FRANCE", "PUT /seats/GM/mute", object{"muted": true}, 422, "only another player")
		refuses(s, ann, "PUT /api/me/mutes/Nobody", object{"muted": true}, 404, "nobody here")

		g.As("GERMANY", "POST /press", object{"text": "rude"})
		g.As("ITALY", "POST /press", object{"to": []string{"FRANCE"}, "text": "ruder", "offer": peace})
		g.As("ITALY", "POST /press", object{"text": "unsigned", "anonymous": true})
		has(t, hook.Await(t, 1)[0], "unsigned")
		heard := func(seat string) (all []string) {
			for _, m := range st.Decode[hosting.Page](t, g.As(seat, "GET /press", nil)).Messages {
				all = append(all, fmt.Sprint(m.Number, m.Text, m.Muted, m.Unread))
			}
			return all
		}
		is(t, heard("FRANCE"), []string{"1true false", "2true false", "3unsignedfalse true"})
		is(t, heard("TURKEY"), []string{"1rudefalse true", "2unsignedfalse true"})
		is(t, g.Status("FRANCE").Roster[4].Muted, true)
		lacks(t, g.As("ITALY", "GET /status", nil)+g.As("GM", "GET /status?as=FRANCE", nil), "muted")

		s.Call(ann, "PUT /api/me/mutes/bob", object{"muted": false})
		g.As("FRANCE", "PUT /seats/italy/mute", object{"muted": false})
		has(t, g.As("FRANCE", "GET /press", nil), `"rude"`, `"ruder"`)
	})
}

func TestAnAccountIsDownloadedAndDeleted(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		name := db(t)
		s := st.Start(t, server.Options{Database: name})
		ann, bob := s.SignUp("Annabel"), s.SignUp("Bob")
		s.Call(ann, "PUT /api/me/notices", object{"webhook": "https://hooks.example/annabels-hook"})
		s.Call(bob, "PUT /api/me/mutes/Annabel", object{"muted": true})
		finished := duel(s, ann, bob)
		finished.Submit("GM", "end win Germany")
		running, gathering, lost := s.Create(object{}), s.Create(object{"listed": true}), s.Create(object{})
		running.Claim(ann, running.Tokens["ITALY"])
		running.Submit("ITALY", "A Ven-Tyr")
		running.As("ITALY", "POST /press", object{"to": []string{"TURKEY"}, "text": "Lepanto?"})
		running.As("TURKEY", "POST /press", object{"to": []string{"RUSSIA"}, "text": "not for Italy"})
		gathering.Seat(ann, "RUSSIA")
		lost.Claim(ann, lost.Tokens["AUSTRIA"])
		lost.As("GM", "PUT /seats/AUSTRIA", object{"holder": "disorder"})

		data := s.Call(ann, "GET /api/me/data", nil)
		has(t, data, "Annabel", "annabels-hook", "Lepanto?", finished.ID, gathering.ID, "put AUSTRIA in civil disorder", `"change":-44`, "Go-http-client")
		lacks(t, data, "argon2", "not for Italy")

		refuses(s, ann, "POST /api/me/delete", object{"password": "not hers"}, 403, "the password is wrong")
		s.Call(ann, "POST /api/me/delete", object{"password": st.Password})
		refuses(s, ann, "GET /api/me", nil, 401, "sign in again")
		refuses(s, "", "GET /api/players/Annabel", nil, 404, "nobody here")
		is(t, ratings(s), "Bob 1544 1")
		is(t, len(gathering.Status("").Free), 7)
		has(t, running.As("ITALY", "GET /submissions", nil), "A VEN - TYR")
		has(t, running.As("TURKEY", "GET /press", nil), "Lepanto?")
		finished.As("GM", "POST /verify", nil)
		lacks(t, strings.ToLower(everythingIn(t, name)), "annabel")

		finished.As("GM", "POST /undo", object{"phase": "S1901M"})
		is(t, ratings(s), "")
		is(t, len(me(s, s.SignUp("Annabel")).Games), 0)
	})
}

func TestADeletedAccountLeavesNoDiscordUser(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		const user = "31415926535"
		name := db(t)
		s, d := startDiscord(t, server.Options{Database: name})
		ann, g := s.SignUp("Ann"), s.Create(object{})
		g.Claim(ann, g.Tokens["FRANCE"])
		joinAs(d, g, "FRANCE", user)
		has(t, everythingIn(t, name), user)
		s.Call(ann, "POST /api/me/delete", object{"password": st.Password})
		is(t, strings.Contains(everythingIn(t, name), user), false)
	})
}

func TestTheOperatorKeepsOrder(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		clock := newClock(t, "2030-01-01 12:00")
		s := st.Start(t, server.Options{Database: db(t), Now: clock.now})
		stalled := func() (lines []string) {
			for _, g := range st.Decode[struct{ Games []hosting.StalledGame }](t, s.Call(st.Operator, "GET /api/stalled", nil)).Games {
				lines = append(lines, g.Name+": "+g.Why)
			}
			return lines
		}
		spam := s.Create(object{"name": "Spam", "listed": true})
		clock.pass(time.Hour)
		s.Create(object{"name": "Forgotten"})
		s.Create(object{"name": "Slow", "deadline": "30d"})
		s.Create(object{"name": "Over"}).Submit("GM", "end draw")
		is(t, stalled(), nil)
		clock.pass(7 * 24 * time.Hour)
		is(t, stalled(), []string{"Forgotten: It has no deadline, and its phase opened over a week ago.", "Spam: It has waited over a week for players."})

		spam.Call(st.Operator, spam.Route("POST /unlist"), nil)
		is(t, len(lobby(s, "", "")), 0)
		spam.Refuses("GM", "PATCH /settings", object{"listed": true}, 403, "the operator has taken")

		ann, bob := s.SignUp("Ann"), s.SignUp("Bob")
		duel(s, ann, bob).Submit("GM", "end win Germany")
		g := listedFor(s, nil, "FRANCE")
		link := st.Decode[hosting.Seated](t, s.Call(bob, g.Route("POST /join"), nil)).Token
		s.Call(st.Operator, "PUT /api/players/bob/closed", object{"closed": true})
		refuses(s, link, g.Route("GET /submissions"), nil, 401, "has been replaced")
		refuses(s, "", "POST /api/sessions", credentials("Bob", st.Password), 403, "has closed this account")
		refuses(s, st.Operator, "POST /api/accounts", credentials("Bob", st.Password), 409, "is taken")
		refuses(s, ann, "GET /api/players/Bob", nil, 404, "nobody here")
		has(t, s.Call(st.Operator, "GET /api/players/Bob", nil), `"closed":true`)
		is(t, fmt.Sprint(lobby(s, "", "")[0].FreeSeats, ratings(s)), "[FRANCE]Ann 1456 1")
		s.Call(st.Operator, "PUT /api/players/bob/closed", object{"closed": false})
		is(t, len(me(s, s.SignIn("Bob")).Games), 1)
	})
}
