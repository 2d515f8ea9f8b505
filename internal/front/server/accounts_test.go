package server_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/demiurge-judge/demiurge/internal/front/server"
	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/account"
	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
)

func refuses(s *st.Server, token, route string, body any, status int, words string) {
	s.T.Helper()
	if got, answer := s.Try(token, route, body); got != status || !strings.Contains(answer, words) {
		s.T.Fatalf("%s %v: got %d %s, want %d and %q", route, body, got, answer, status, words)
	}
}

func credentials(name, password string) object { return object{"name": name, "password": password} }

func me(s *st.Server, session string) account.Me {
	s.T.Helper()
	return st.Decode[account.Me](s.T, s.Call(session, "GET /api/me", nil))
}

func TestNamesAndPasswordsAsPeopleTypeThem(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		s := st.Start(t, server.Options{Database: db(t), Open: true})
		has(t, s.Call("", "POST /api/accounts", credentials("  Zoë   O'Neill ", "pässword")), `"name":"Zoë O'Neill"`)
		has(t, s.Call("", "POST /api/sessions", credentials("zoe\u0308 o’neill", "pa\u0308ssword")), `"name":"Zoë O'Neill"`)
		has(t, s.Call("", "GET /api/players/Zo%C3%AB%20O'Neill", nil), `"rating":1500`, `"results":[]`)
		s.Call("", "POST /api/accounts", credentials("Горчаков", st.Password))
		s.Call("", "POST /api/accounts", credentials("李鴻章", st.Password))
		refuses(s, "", "POST /api/accounts", credentials("ZOE_ONEILL", st.Password), 409, "is taken")
		for name, why := range map[string]string{
			"": "needs a letter", "..": "needs a letter", "<b>Ann</b>": "only letters", "ann@example.org": "only letters",
			"Аnn": "may not mix", strings.Repeat("a", 41): "at most 40",
		} {
			refuses(s, "", "POST /api/accounts", credentials(name, st.Password), 422, why)
		}
		for _, password := range []string{"", "seven77", strings.Repeat("x", 201)} {
			refuses(s, "", "POST /api/accounts", credentials("Ann", password), 422, "from 8 to 200")
		}
		for _, wrong := range []object{credentials("Горчаков", "not the one"), credentials("Nobody", st.Password), credentials("", ""), credentials("\x00", "\x00")} {
			refuses(s, "", "POST /api/sessions", wrong, 401, "the name or the password is wrong")
		}
	})
}

func TestOneOfManyWhoAskForANameGetsIt(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		s := st.Start(t, server.Options{Database: db(t), Open: true})
		is(t, atOnce(6, func(int) int {
			status, _ := s.Try("", "POST /api/accounts", credentials("Ann", st.Password))
			return status
		}), map[int]int{201: 1, 409: 5})
	})
}

// atOnce counts the statuses of some calls that are made together.
func atOnce(calls int, call func(i int) (status int)) map[int]int {
	var all sync.WaitGroup
	statuses := make([]int, calls)
	for i := range statuses {
		all.Go(func() { statuses[i] = call(i) })
	}
	all.Wait()
	counts := map[int]int{}
	for _, status := range statuses {
		counts[status]++
	}
	return counts
}

func TestAClosedServerAsksForALink(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		s := st.Start(t, server.Options{Database: db(t)})
		g := s.Create(object{})
		refuses(s, "", "POST /api/accounts", credentials("Ann", st.Password), 401, "takes a link or an invitation")
		s.Call("", "POST /api/accounts", object{"name": "Ann", "password": st.Password, "link": g.Invitation})
		box := s.Adopt(g.As("ITALY", "POST /sandboxes", nil))
		g.As("GM", "POST /invitation", nil)
		for _, dead := range []string{g.Invitation, box.Tokens["GM"], hosting.Hash(g.Tokens["ITALY"])} {
			refuses(s, "", "POST /api/accounts", object{"name": "Bob", "password": st.Password, "link": dead}, 401, "takes a link")
		}
	})
}

func TestGuessingIsSlowedByAccountOnEveryServer(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		clock := newClock(t, "2030-01-01 12:00")
		options := server.Options{Database: db(t), Now: clock.now}
		s, second := st.Start(t, options), st.Start(t, options)
		session := s.SignUp("Ann")
		s.SignUp("Bob")
		is(t, atOnce(12, func(i int) int {
			status, _ := []*st.Server{s, second}[i%2].Try("", "POST /api/sessions", credentials("Ann", fmt.Sprint("guess number ", i)))
			return status
		}), map[int]int{401: 5, 429: 7})
		refuses(s, "", "POST /api/sessions", credentials("Ann", st.Password), 429, "try again in 6s")
		refuses(s, session, "POST /api/me/delete", object{"password": st.Password}, 429, "too many wrong")
		is(t, me(s, session).Name, "Ann")
		s.SignIn("Bob")
		clock.pass(5 * time.Second)
		refuses(s, session, "PUT /api/me/password", object{"password": "another guess", "new": st.Password}, 403, "the password is wrong")
		refuses(s, "", "POST /api/sessions", credentials("Ann", st.Password), 429, "try again in 11s")
		clock.pass(10 * time.Second)
		s.SignIn("Ann")
		refuses(s, "", "POST /api/sessions", credentials("Ann", "a slip of the hand"), 401, "wrong")
		s.SignIn("Ann")
	})
}

func TestGuessingIsSlowedByAddress(t *testing.T) {
	t.Parallel()
	s := st.Start(t, server.Options{Database: st.SQLite(t)})
	s.SignUp("Ann")
	for i := range 59 {
		refuses(s, "", "POST /api/sessions", credentials(fmt.Sprint("Name ", i), st.Password), 401, "wrong")
	}
	for range 3 { // a right password does not count
		s.SignIn("Ann")
	}
	refuses(s, "", "POST /api/sessions", credentials("Last", st.Password), 401, "wrong")
	refuses(s, "", "POST /api/sessions", credentials("Ann", st.Password), 429, "from your address")
}

func TestSessionsAreListedAndEnded(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		clock := newClock(t, "2030-01-01 12:00")
		s := st.Start(t, server.Options{Database: db(t), Now: clock.now})
		list := func(token string) []account.Session {
			return st.Decode[struct{ Sessions []account.Session }](t, s.Call(token, "GET /api/sessions", nil)).Sessions
		}
		ended := func(token string) { t.Helper(); refuses(s, token, "GET /api/me", nil, 401, "sign in again") }
		desk, bob := s.SignUp("Ann"), s.SignUp("Bob")
		clock.pass(time.Minute)
		phone := s.SignIn("Ann")
		sessions := list(desk)
		is(t, fmt.Sprint(len(sessions), sessions[0].Current, sessions[1].Current, " ", sessions[0].Device), "2 false true Go-http-client/1.1")
		refuses(s, bob, "DELETE /api/sessions/"+sessions[0].ID, nil, 404, "no such session")
		g := listedFor(s, nil, "FRANCE")
		g.Seat(phone, "FRANCE")
		events := g.Follow("FRANCE")
		s.Call(desk, "DELETE /api/sessions/"+sessions[0].ID, nil)
		ended(phone)
		g.As("GM", "POST /press", object{"to": []string{"FRANCE"}, "text": "Are you there?"})
		is(t, slices.Contains(until(t, events, "press"), "closed"), true)

		phone = s.SignIn("Ann")
		s.Call(desk, "PUT /api/me/password", object{"password": st.Password, "new": "a better one"})
		ended(phone)
		refuses(s, "", "POST /api/sessions", credentials("Ann", st.Password), 401, "wrong")
		s.Call("", "POST /api/sessions", credentials("Ann", "a better one"))
		s.Call(desk, "DELETE /api/sessions/others", nil)

		for range 2 { // use keeps a session alive
			clock.pass(80 * 24 * time.Hour)
			is(t, len(list(desk)), 1)
		}
		ended(bob)
	})
}

var mailedTicket = regexp.MustCompile(`/account#(confirm|reset)=(\w+)`)

// ticketIn waits for the nth mail, which must be to an address, and returns its ticket.
func ticketIn(t *testing.T, box *st.Inbox, n int, address string) string {
	t.Helper()
	mail := box.Await(t, n)[n-1]
	has(t, mail, "To <"+address+">")
	lacks(t, mail, "To stop these mails")
	return mailedTicket.FindStringSubmatch(mail)[2]
}

func TestAPasswordIsResetOnlyThroughAConfirmedAddress(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		clock, box := newClock(t, "2030-01-01 12:00"), st.Mailbox(t)
		s := st.Start(t, server.Options{Database: db(t), Now: clock.now, SMTP: box.URL, MailFrom: "judge@example.org"})
		old := s.SignUp("Ann")
		refuses(s, old, "PUT /api/me/email", object{"email": "thief@example.org"}, 403, "the password is wrong")
		refuses(s, old, "PUT /api/me/email", object{"password": st.Password, "email": "ann@example.org\r\nBcc: x@example.org"}, 422, "not a mail address")
		s.Call(old, "PUT /api/me/email", object{"password": st.Password, "email": "Ann@example.org"})
		confirm := ticketIn(t, box, 1, "Ann@example.org")
		is(t, me(s, old).Details, account.Details{Name: "Ann", Unconfirmed: "Ann@example.org", HasPassword: true})
		s.Call("", "POST /api/resets", object{"name": "Ann"}) // it sends nothing yet, and does not say so
		refuses(s, "", "POST /api/resets/finish", object{"ticket": confirm, "password": "a better one"}, 422, "lapsed")
		s.Call("", "POST /api/confirmations", object{"ticket": confirm})
		refuses(s, "", "POST /api/confirmations", object{"ticket": confirm}, 422, "has been used")
		is(t, me(s, old).Email, "Ann@example.org")

		s.Call("", "POST /api/resets", object{"name": "ann"})
		stale := ticketIn(t, box, 2, "Ann@example.org")
		clock.pass(61 * time.Minute)
		refuses(s, "", "POST /api/resets/finish", object{"ticket": stale, "password": "a better one"}, 422, "lapsed")
		var tickets []string
		for n := 3; n <= 5; n++ {
			s.Call("", "POST /api/resets", object{"name": "ann@EXAMPLE.org"})
			tickets = append(tickets, ticketIn(t, box, n, "Ann@example.org"))
		}
		s.Call("", "POST /api/resets", object{"name": "Ann"}) // one too many
		refuses(s, "", "POST /api/resets/finish", object{"ticket": tickets[0], "password": "short"}, 422, "from 8")
		fresh := st.Decode[account.SignedIn](t, s.Call("", "POST /api/resets/finish", object{"ticket": tickets[0], "password": "a better one"})).Token
		is(t, me(s, fresh).Name, "Ann")
		refuses(s, old, "GET /api/me", nil, 401, "sign in again")
		for _, ticket := range tickets {
			refuses(s, "", "POST /api/resets/finish", object{"ticket": ticket, "password": "a third one"}, 422, "has been used")
		}
		s.Call("", "POST /api/sessions", credentials("Ann", "a better one"))
		s.Stop()
		box.Await(t, 5)
	})
}

func TestAnAddressCanBeGivenAtSigningUp(t *testing.T) {
	t.Parallel()
	box := st.Mailbox(t)
	s := st.Start(t, server.Options{Database: st.SQLite(t), Open: true, SMTP: box.URL, MailFrom: "judge@example.org"})
	refuses(s, "", "POST /api/accounts", object{"name": "Ann", "password": st.Password, "email": "ann"}, 422, "not a mail address")
	s.Call("", "POST /api/accounts", object{"name": "Ann", "password": st.Password, "email": " ann@example.org "})
	s.Call("", "POST /api/confirmations", object{"ticket": ticketIn(t, box, 1, "ann@example.org")})
	is(t, me(s, s.SignIn("Ann")).Email, "ann@example.org")
	refuses(s, s.SignIn("Ann"), "GET /api/stalled", nil, 403, "not an account's")
}

func TestSigningInThroughAProvider(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		clock, provider := newClock(t, "2030-01-01 12:00"), st.StartProvider(t)
		s := st.Start(t, provider.Options(server.Options{Database: db(t), Now: clock.now}))
		arrive := func(token, visitor string) account.Arrival {
			return st.Decode[account.Arrival](t, s.Call(token, "POST /api/provider/arrive", provider.Vouch(s.Client, visitor)))
		}
		has(t, s.Call("", "GET /api/server", nil), `"provider":"127.0.0.1"`)
		bob := s.SignUp("Bob")
		first := arrive("", "Bob") // the same name there is not the same person
		is(t, first.Token+first.Name, "Bob")
		refuses(s, "", "POST /api/accounts", object{"name": "Robert", "ticket": first.Ticket}, 401, "takes a link")
		refuses(s, st.Operator, "POST /api/accounts", object{"name": "Bob", "ticket": first.Ticket}, 409, "is taken")
		s.Call(st.Operator, "POST /api/accounts", object{"name": "Robert", "ticket": first.Ticket})
		refuses(s, st.Operator, "POST /api/accounts", object{"name": "Bobby", "ticket": first.Ticket}, 422, "has been used")
		refuses(s, "", "POST /api/sessions", credentials("Robert", ""), 401, "wrong")
		robert := arrive("", "Bob").Token
		is(t, me(s, robert).Name, "Robert")

		refuses(s, bob, "POST /api/provider/arrive", provider.Vouch(s.Client, "Bob"), 409, "another account")
		is(t, arrive(bob, "Bob at work"), account.Arrival{})
		is(t, arrive("", "Bob at work").Name, "Bob")

		used, theirs := provider.Vouch(s.Client, "Bob"), provider.Vouch(s.Client, "Bob")
		s.Call("", "POST /api/provider/arrive", used)
		for _, wrong := range []account.Return{
			used, {Code: theirs.Code, Secret: used.Secret},
			provider.Forge(s.Client, "Bob", object{"nonce": "another"}), provider.Forge(s.Client, "Bob", object{"aud": "another client"}),
			provider.Forge(s.Client, "Bob", object{"iss": "https://another.example"}), provider.Forge(s.Client, "Bob", object{"exp": 1}),
		} {
			refuses(s, "", "POST /api/provider/arrive", wrong, 422, "did not vouch for you")
		}

		clock.pass(time.Hour)
		refuses(s, robert, "POST /api/me/delete", object{}, 403, "sign out and in again")
		refuses(s, bob, "POST /api/provider/arrive", provider.Vouch(s.Client, "A passer-by"), 403, "sign out and in again")
		s.Call(arrive("", "Bob").Token, "POST /api/me/delete", object{})
		is(t, arrive("", "Bob").Token, "")
	})
}

func TestAProviderIsCheckedAtTheStart(t *testing.T) {
	for why, o := range map[string]server.Options{
		"such as https://": {OIDCIssuer: "http://id.example.org", OIDCClient: "us"},
		"needs the client": {OIDCIssuer: "https://id.example.org"},
	} {
		o.URL, o.Database = "http://localhost", st.SQLite(t)
		_, err := server.Start(t.Context(), o)
		has(t, fmt.Sprint(err), why)
	}
	refuses(st.Start(t, server.Options{Database: st.SQLite(t)}), "", "POST /api/provider/depart", nil, 404, "nobody in through a provider")
}
