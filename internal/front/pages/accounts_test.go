package pages_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/demiurge-judge/demiurge/internal/front/server"
	"github.com/demiurge-judge/demiurge/internal/hosting/account"
	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
)

// signedInAs waits until the account's page has sent the reader on.
func (p page) signedInAs(name string) {
	p.t.Helper()
	await[bool](p, "another page", `location.pathname !== '/account' && document.readyState === 'complete'`)
	p.texts("#account", name)
}

// signUp starts from the page for signing in.
func (p page) signUp(name string) {
	p.t.Helper()
	p.press("Make an account")
	p.write("Name", name)
	p.write("Password", st.Password)
	p.press("Sign up")
	p.signedInAs(name)
}

func (p page) signIn(name string) {
	p.t.Helper()
	p.write("Name", name)
	p.write("Password", st.Password)
	p.in("#main").press("Sign in")
	p.signedInAs(name)
}

// stored returns all that the browser keeps for the site.
func (p page) stored() string {
	p.t.Helper()
	return await[string](p, "the storage", `JSON.stringify([{...localStorage}, {...sessionStorage}])`)
}

func TestASeatIsClaimedAndLeavesNoTraceOnSigningOut(t *testing.T) {
	s := serve(t)
	soon := s.Create(object{"name": "Soon", "deadline": "1h"})
	late := s.Create(object{"name": "Late", "deadline": "3d"})
	lent := s.Create(object{"name": "Lent", "deadline": "24h"})
	p := visit(t, s.URL+"/account")
	p.inspect("sign-in")
	p.press("Make an account")
	p.sees("an account takes a link or an invitation")
	for _, g := range []*st.Game{soon, lent, late} {
		p.do(chromedp.Navigate(g.URL + "/games/" + g.ID + "#" + g.Tokens["FRANCE"]))
		p.at("S1901M")
	}
	p.resize(390, 844)
	p.press("Menu")
	p.shoot("menu-390")
	p.press("Sign in")
	p.resize(1280, 800)
	p.signUp("Ada")
	p.press("Players", "Add this seat to my account")
	p.at("S1901M")
	st.Eventually(t, "the claim", func() bool { return late.Status("").Roster[2].Player == "Ada" })
	await[bool](p, "the account to play", `history.state.key === 'account' && !!document.querySelector('#tab-Press')`)
	p.press("Press")
	p.write("Your message", "A secret draft")

	p.press("My games", "Add to my account: Soon")
	p.texts(".games .link", "Add to my account")
	is(t, await[[]string](p, "the games", `[...document.querySelectorAll('.games a')].map(a => a.textContent)`), []string{"Soon", "Lent", "Late"})
	p.inspect("my-games")

	// On another device there is no link, until one is made. The account's token never stands in for it.
	other := visit(t, s.URL+"/account?next=/games/"+soon.ID)
	other.signIn("Ada")
	other.press("Players")
	other.sees("Your account holds this seat")
	is(t, await[bool](other, "no token on show", `![location.href, JSON.stringify(history.state), localStorage.games ?? '', document.body.innerHTML].join().includes('account_')`), true)
	other.press("Make a new link", "Make it")
	link := await[string](other, "the link", `document.querySelector('input[aria-label^=Yours]')?.value`)
	_, soon.Tokens["FRANCE"], _ = strings.Cut(link, "#")
	is(t, soon.Status("FRANCE").Seat, "FRANCE")
	other.press("Sandbox")
	other.sees("Sandbox: Soon")

	p.press("Ada", "Sign out")
	p.sees("You are signed out")
	for _, trace := range []string{soon.ID, late.ID, "account_", "secret draft", "Ada"} {
		if kept := p.stored(); strings.Contains(kept, trace) {
			t.Errorf("%s is left in %s", trace, kept)
		}
	}
	await[bool](p, "Back", `history.go(-2) ?? true`)
	p.texts(".who", "Spectator")
	p.press("My games")
	p.texts(".games a", "Lent")
}

func TestOrdersOutlastASessionThatIsEndedElsewhere(t *testing.T) {
	s := serveOpen(t)
	g := s.Create(object{"listed": true, "fill": "player", "seats": object{"FRANCE": "open"}})
	elsewhere := s.SignUp("Ada")
	g.Seat(elsewhere, "FRANCE")
	d := openDevice(t, g, "nobody")
	d.in(".top").press("Sign in")
	d.signIn("Ada")
	d.at("S1901M")
	d.goes(slow)
	d.order("PAR BUR")
	s.Call(elsewhere, "DELETE /api/sessions/others", nil)
	d.goes(working)
	d.sees("You are no longer signed in as Ada", "Spectator")
	d.inspect("session-ended")
	standing(t, g, "FRANCE")
	d.press("Sign in again")
	d.signIn("Ada")
	standing(t, g, "FRANCE", "A PAR - BUR")
}

func TestAJoinWhoseReplyIsLostSeatsTheAccountOnce(t *testing.T) {
	s := serveOpen(t)
	g := s.Create(object{"seats": object{"FRANCE": "open", "ITALY": "open"}})
	g.Tokens["invited"] = g.Invitation
	d := openDevice(t, g, "invited")
	d.in(".side").press("sign in")
	d.signUp("Ada")
	d.sees("You are invited", "You will play as Ada")
	d.choose("First choice", "ITALY")
	d.goes(lossy)
	d.press("Take a seat")
	d.texts(".who", "Italy")
	is(t, g.Status("").Free, []string{"FRANCE"})
}

func TestAPlayerIsMutedInOneGameOrInAll(t *testing.T) {
	s := serveOpen(t)
	g := s.Create(object{"listed": true, "fill": "player", "seats": object{"FRANCE": "open", "ITALY": "open"}})
	g.Seat(s.SignUp("Ada"), "FRANCE")
	g.Seat(s.SignUp("Troll"), "ITALY")
	g.As("ITALY", "POST /press", object{"to": []string{"FRANCE"}, "text": "Rude words"})
	p := visit(t, s.URL+"/account?next=/games/"+g.ID)
	p.signIn("Ada")
	openThread := func() {
		p.press("Press")
		p.in(".threads").press("Italy")
	}
	openThread()
	p.texts(".talk article p", "Rude words")
	p.press("Mute Italy", "Mute")
	p.texts(".talk article p", "You have muted this seat.")
	p.inspect("muted")
	p.press("Unmute Italy")
	p.texts(".talk article p", "Rude words")

	p.press("Players", "Troll", "Mute")
	p.sees("Unmute")
	p.do(chromedp.Navigate(s.URL + "/games/" + g.ID))
	openThread()
	p.press("your account", "Unmute Troll")
	p.sees("Nobody. You can mute")
}

func TestAnAddressIsConfirmedAPasswordResetAndTheAccountDeleted(t *testing.T) {
	box := st.Mailbox(t)
	s := st.Start(t, server.Options{Database: st.SQLite(t), SMTP: box.URL, MailFrom: "judge@example.org"})
	mailedLink := func(n int) string {
		t.Helper()
		st.Eventually(t, "a mail", func() bool { return len(box.MailsTo("ada@example.org")) >= n })
		return regexp.MustCompile(`http\S+/account#\S+`).FindString(box.MailsTo("ada@example.org")[n-1].Text)
	}
	first := s.SignUp("Ada")
	p := visit(t, s.URL+"/account?next="+url.QueryEscape("//elsewhere.invalid/lobby"))
	is(t, await[string](p, "the way back", `import('/static/account/screen.js').then(m => m.returnAddress())`), "/")
	p.signIn("Ada")
	p.press("Ada")
	p.write("Address", "ada@example.org")
	p.write("Your password", st.Password)
	p.press("Save the address")
	p.sees("Follow the link that was mailed to ada@example.org")
	p.do(chromedp.Navigate(s.URL+"/ratings"), chromedp.Navigate(mailedLink(1)))
	p.press("Confirm the address", "By mail, to ada@example.org", "Save notices")
	p.sees("Your notices are set")
	is(t, strings.Contains(s.Call(first, "GET /api/me", nil), `"mail":true`), true)
	p.inspect("account")
	p.press("End the session of Go-http-client")
	p.texts(".entries strong", "Chrome on Linux")
	status, _ := s.Try(first, "GET /api/me", nil)
	is(t, status, http.StatusUnauthorized)

	other := visit(t, s.URL+"/account")
	other.press("Forgotten your password?")
	other.write("Your name or mail address", "ada@example.org")
	other.press("Mail me a link")
	other.sees("a link is on its way")
	other.do(chromedp.Navigate(s.URL+"/ratings"), chromedp.Navigate(mailedLink(2)))
	other.sees("Choose a new password")
	other.do(chromedp.Reload())
	other.write("New password", "another secret")
	other.inspect("reset")
	other.press("Save it and sign in")
	other.signedInAs("Ada")

	p.offline.Store(true) // its session is refused
	p.press("Download my data")
	p.sees("Your session has ended")
	p.press("Clear them", "Clear it")
	p.texts(".notice.warning")
	is(t, strings.Contains(p.stored(), "Ada"), false)

	other.press("Ada", "Delete the account")
	other.write("Password, to delete", "another secret")
	other.press("Delete my account", "Delete it")
	other.sees("Your account is deleted", "New here?")
	status, _ = s.Try("", "GET /api/players/Ada", nil)
	is(t, status, http.StatusNotFound)
}

func TestDataIsDownloadedAndThePasswordChanged(t *testing.T) {
	s := serveOpen(t)
	elsewhere := s.SignUp("Ada")
	g := s.Create(object{"listed": true})
	g.Seat(elsewhere, "FRANCE")
	g.As("GM", "POST /press", object{"to": []string{"FRANCE"}, "text": "Bienvenue"})
	p := visit(t, s.URL+"/account")
	p.signIn("Ada")
	p.press("Ada")
	p.sees("Your data")
	await[bool](p, "a watch on downloads", `(URL.createObjectURL = (make => blob => make(window.saved = blob))(URL.createObjectURL), true)`)
	p.press("Download my data")
	data := st.Decode[account.PersonalData](t, await[string](p, "the file", `window.saved?.text()`))
	is(t, []string{data.Account.Name, data.Games[0].Press[0].Text}, []string{"Ada", "Bienvenue"})

	p.offline.Store(true) // a wrong password is refused
	p.write("Present password", "not the one")
	p.write("New password", "a better secret")
	p.press("Change the password")
	p.sees("The password is wrong")
	p.write("Present password", st.Password)
	await[bool](p, "a double click", `(save => (save.click(), save.click(), true))([...document.querySelectorAll('button')].find(b => b.textContent === 'Change the password'))`)
	p.sees("your other devices are signed out")
	p.texts(".entries strong", "Chrome on Linux")
	status, _ := s.Try(elsewhere, "GET /api/me", nil)
	is(t, status, http.StatusUnauthorized)
	s.Call("", "POST /api/sessions", object{"name": "Ada", "password": "a better secret"})
}

func TestSigningOutAsksBeforeItLosesOrders(t *testing.T) {
	s := serveOpen(t)
	g := s.Create(object{"listed": true, "fill": "player", "seats": object{"FRANCE": "open"}})
	g.Seat(s.SignUp("Ada"), "FRANCE")
	d := openDevice(t, g, "nobody")
	d.in(".top").press("Sign in")
	d.signIn("Ada")
	d.at("S1901M")
	d.order("MAR SPA")
	d.shows("A MAR - SPA")
	d.goes(offline)
	d.order("PAR BUR")
	await[bool](d.page, "the account's page", `location.assign('/account') ?? true`)
	d.press("Sign out")
	d.sees("Some orders have not reached the server")
	d.press("Cancel")
	is(t, strings.Contains(d.stored(), "A PAR - BUR"), true)

	d.press("Sign out", "Sign out anyway")
	d.sees("the server was not told")
	is(t, strings.Contains(d.stored(), g.ID), false)
	d.goes(working)
	d.press("Try again")
	d.sees("New here?")
	standing(t, g, "FRANCE", "A MAR - SPA")
}

func TestASignUpWhoseReplyIsLostCanBeSentAgain(t *testing.T) {
	s := serveOpen(t)
	s.SignUp("Taken")
	d := openDevice(t, s.Create(object{}), "nobody")
	d.in(".top").press("Sign in")
	d.press("Make an account")
	d.write("Name", "Taken")
	d.write("Password", st.Password)
	d.press("Sign up")
	d.sees("The name Taken, or one much like it, is taken")
	d.write("Name", "Ada")
	d.goes(lossy)
	d.press("Sign up")
	d.sees("502") // until the page has that answer, it ignores the button
	st.Eventually(t, "the account", func() bool { return len(d.network.delivered()) == 2 })
	d.goes(working)
	d.press("Sign up")
	d.signedInAs("Ada")
}

func TestSigningInThroughTheProvider(t *testing.T) {
	provider := st.StartProvider(t)
	s := st.Start(t, provider.Options(server.Options{Database: st.SQLite(t), Open: true}))
	p := visit(t, s.URL+"/account?code=planted&state=unknown")
	p.sees("was not begun in this tab")
	p.press("Ratings")
	p.sees("Nobody is rated yet")
	provider.Refuse("access_denied")
	p.press("Sign in", "Continue with 127.0.0.1")
	p.sees("The signing in was cancelled")
	provider.Refuse("temporarily_unavailable")
	p.press("Continue with 127.0.0.1")
	p.sees("The provider could not sign you in (temporarily_unavailable)")
	is(t, await[string](p, "the address", "location.search"), "?next="+url.QueryEscape(s.URL+"/ratings"))
	provider.Expect("ada.l", nil)
	p.press("Continue with 127.0.0.1")
	p.sees("Choose your name", "ada.l")
	is(t, await[bool](p, "a clean address", `!location.search.includes('code')`), true)
	p.write("Name", "Ada")
	p.inspect("naming")
	p.press("Sign up")
	p.signedInAs("Ada")
	p.sees("Nobody is rated yet")

	s.SignUp("Bismarck")
	provider.Expect("otto", nil)
	p.press("Ada", "Sign out")
	p.signIn("Bismarck")
	p.press("Bismarck", "Connect 127.0.0.1")
	p.sees("You can sign in with 127.0.0.1")
	p.press("Sign out", "Continue with")
	p.signedInAs("Bismarck")
}

func TestAnOperatorWithALongNameIsGMByAccountAndPlaysByLink(t *testing.T) {
	s := serve(t)
	name := strings.Repeat("W", 40)
	session := s.SignUp(name)
	p := visit(t, s.URL+"/#operator="+st.Operator)
	p.sees("Start a game")
	p.do(chromedp.Navigate(s.URL + "/account?next=/new?variant=standard"))
	p.signIn(name)
	p.choose("France", "me")
	p.press("Links", "Create the game")
	p.choose("Who holds GM", "new")
	p.press("Make it")
	p.sees("Your new link is under")
	is(t, strings.Contains(s.Call(session, "GET /api/me", nil), `"seat":"GM"`), true)
	p.fitsEveryScreen("desk-account")

	p.choose("Play as", await[string](p, "France's link", `[...document.querySelectorAll('.who option')].find(o => o.text === 'France')?.value`))
	p.texts(".who option", "GM", "France")
	p.choose("Play as", "account")
	p.sees("Seat links")

	for path, words := range map[string]string{"/account": "This device", "/players/" + name: "No finished game yet"} {
		p.do(chromedp.Navigate(s.URL + path))
		p.sees(words)
		p.fitsEveryScreen(path[1:8])
	}
}
