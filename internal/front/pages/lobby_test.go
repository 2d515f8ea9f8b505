package pages_test

import (
	"fmt"
	"net/url"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/demiurge-judge/demiurge/internal/front/server"
	"github.com/demiurge-judge/demiurge/internal/hosting"
	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
)

func serveOpen(t *testing.T) *st.Server {
	return st.Start(t, server.Options{Database: st.SQLite(t), Open: true})
}

// voteForAllBut votes for a draw that leaves one power out, and says that the seat is ready.
func (p page) voteForAllBut(power string) {
	p.t.Helper()
	p.press("Vote to end the game")
	p.in(".sharers").press(power)
	p.press("Vote for this draw")
	p.ready("draw AUSTRIA ENGLAND")
}

func TestSevenStrangersMeetInTheLobbyAndAreRated(t *testing.T) {
	s := serveOpen(t)
	names := []string{"Ada", "Bismarck", "Cavour", "Disraeli", "Eugénie", "Franz Josef", "Gorchakov"}
	var players []page
	for _, name := range names {
		p := visit(t, s.URL+"/lobby")
		p.in(".top").press("Sign in")
		p.signUp(name)
		p.sees("The lobby")
		players = append(players, p)
		if name == "Ada" {
			p.sees("No game is looking for players")
			p.inspect("lobby-empty")
			p.press("List a game")
			p.do(chromedp.Click(chromedp.CSS("input[value=standard]")))
			p.write("Name of the game", "Strangers")
			p.choose("France", "me")
			p.press("Create the game")
			p.sees("Waiting for 6 more players")
			continue
		}
		p.sees(fmt.Sprint(8-len(players), " of 7 seats free"), "1 day a move", "Signed press")
		if name == "Bismarck" {
			p.choose("Preferred seat in Strangers", "TURKEY")
		}
		p.press("Join Strangers")
		p.at("S1901M")
	}

	// Ada gives an order at her desk, and goes on with a phone.
	players[0].order("PAR BUR")
	players[0].sees("A PAR - BUR", "Saved")
	phone := visit(t, s.URL)
	phone.in(".top").press("Sign in")
	phone.signIn("Ada")
	phone.sees("France · Spring 1901", "You owe")
	phone.press("Strangers")
	phone.sees("A PAR - BUR")
	phone.order("MAR SPA")
	players[0].sees("A MAR - SPA")
	players[0] = phone

	for _, p := range players {
		p.ready()
	}
	for _, p := range players {
		p.at("F1901M")
		p.voteForAllBut("Turkey")
	}
	phone.sees("share a draw")

	phone.press("Ratings")
	phone.sees(names...)
	ratings := await[[]int](phone, "the ratings", `[...document.querySelectorAll('.listing strong')].map(e => Number(e.textContent))`)
	is(t, len(ratings), 7)
	is(t, ratings[5] > 1500 && ratings[6] < 1500, true)
	phone.texts(".listing tbody tr:last-child a", "Bismarck")
	phone.inspect("ratings")
	phone.in("#main").press("Ada")
	phone.sees("Draw of 6", "from 1 rated game", fmt.Sprint("+", ratings[0]-1500))
	phone.inspect("profile")

	// A spectator finds the game, and steps through it.
	spectator := visit(t, s.URL+"/lobby")
	spectator.sees("Drawn by", "France (Ada)")
	spectator.press("Look back at Strangers")
	spectator.sees("share a draw")
	length := await[string](spectator, "the history", "String(history.length)")
	spectator.press("Play the game back")
	await[bool](spectator, "the playback to leave the end", `history.length > `+length)
	spectator.texts("[data-key=playback]", "Play the game back")
	spectator.texts(".stepper option:checked", "The end")
	spectator.choose("Phase", "S1901M")
	spectator.at("S1901M")
	spectator.press("Report")
	spectator.sees("A MAR - SPA")
	spectator.press("The phase after")
	spectator.at("F1901M")
	spectator.press("The phase after")
	spectator.texts(".stepper option:checked", "The end")
}

func TestTheLobbyShowsTermsReplacementsAndMore(t *testing.T) {
	const markup = `<img src=x onerror=f=1>`
	s := serveOpen(t)
	for range 22 {
		s.Create(object{"listed": true, "variant": "roll-yer-own"})
	}
	over := s.Create(object{"listed": true, "name": "Won " + markup, "fill": "disorder", "seats": object{"ITALY": "open"}})
	over.Seat(s.SignUp("O'Hara .."), "ITALY")
	over.Submit("GM", "end win ITALY")
	begun := s.Create(object{"listed": true, "name": "Under way", "fill": "player", "deadline": "2d"})
	begun.Process()
	begun.As("ITALY", "POST /leave", nil)
	start := time.Now().Add(48 * time.Hour).Format(time.RFC3339)
	s.Create(object{"listed": true, "variant": "utter-chaos", "set": object{"players": 5}, "press": "none", "deadline": "15m", "short": "5m", "start": start})
	masked := s.Create(object{"listed": true, "name": markup, "anonymous": true, "reliability": 90, "scripts": []object{{"name": "fog"}}})
	masked.Seat(s.SignUp("Secret Agent"), "FRANCE")

	p := visit(t, s.URL+"/lobby")
	p.sees(markup, "Won by Italy (O'Hara ..)", "Anonymous players", "Fog", "90% of deadlines kept", "No press", "15 minutes a move", "with bots in the rest")
	p.texts(".replacements h3", "Under way")
	const open = `document.querySelectorAll('.vacancies').length === `
	await[bool](p, "a page of games", open+"24")
	p.press("Show more")
	await[bool](p, "all the games", open+"25")
	is(t, await[int](p, "images", `document.querySelectorAll('[src=x], [onerror]').length`), 0)

	p.press("Sign in to join " + markup)
	p.signUp("Newcomer")
	p.sees("Join this game", "This game is anonymous", "Nobody is told that you are Newcomer")
	p.inspect("join-listed")
	p.press("Take a seat")
	p.press("Leave the game")
	p.press("Cancel")
	p.texts(".roster a", "Newcomer")
	p.inspect("players-account")
	p.press("Leave the game", "Leave it")
	p.sees("Join this game")
	is(t, len(masked.Status("").Free), 6)

	p.do(chromedp.Navigate(s.URL + "/lobby"))
	p.sees("Show more")
	await[bool](p, "fewer cards", `document.querySelectorAll('.cards > :nth-child(n+4)').forEach(card => card.remove()) ?? true`)
	await[bool](p, "the pictures", `[...document.images].every(image => (image.loading = 'eager', image.naturalWidth > 0))`)
	p.inspect("lobby")
	await[bool](p, "a double click", `(join => (join.click(), join.click(), true))(document.querySelector('.replacements button'))`)
	p.at("F1901M")
	p.texts(".who", "Italy")

	p.do(chromedp.Navigate(s.URL + "/players/" + url.PathEscape("o'hara ..")))
	p.sees("O'Hara ..", "Won", "Unrated")
}

func TestAListedGameIsSetUpByTheLocalClock(t *testing.T) {
	s := serveOpen(t)
	s.SignUp("Ada")
	p := visit(t, s.URL+"/account?next=/new?variant=standard")
	_, err := chromedp.Call(p.ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Tokyo"})
	st.Must(t, err)
	p.signIn("Ada")
	p.sees("Turkey", "The usual map") // the form has stopped growing
	p.press("List it in the lobby", "Anonymous: ")
	p.choose("Least reliability", "75")
	await[string](p, "the start", `document.querySelector('[type=datetime-local]').value = '2099-01-31T18:00'`)
	p.sees("You will be the GM")
	p.inspect("new-listed")
	p.press("Create the game")
	p.press("Settings")
	p.sees("2099-01-31T18:00")
	p.choose("Least reliability", "90")
	p.press("Save settings")
	p.sees("The settings are saved")
	lobby := func() []hosting.OpenGame {
		return st.Decode[struct{ Games []hosting.OpenGame }](t, s.Call(s.SignIn("Ada"), "GET /api/lobby", nil)).Games
	}
	game := lobby()[0]
	is(t, []any{game.Start.UTC().Format(time.RFC3339), game.Reliability, game.Anonymous, game.Mine}, []any{"2099-01-31T09:00:00Z", 90, true, true})

	p.do(chromedp.Navigate(s.URL + "/new?variant=standard"))
	p.write("Name of the game", "To play in")
	p.sees("Turkey", "The usual map")
	p.press("Extra rules", "fog: You see only")
	p.sees("between Bur and Mun is closed")
	p.inspect("new-rules")
	p.press("List it in the lobby", "Play instead, with no GM", "Create the game")
	p.sees("Waiting for 6 more players")
	for _, game := range lobby() {
		is(t, []bool{game.Mine, game.HasGM, game.Fog}, []bool{true, game.Name != "To play in", game.Name == "To play in"})
	}
}

func TestTheOperatorSeesAStalledGameUnlistsItAndClosesAnAccount(t *testing.T) {
	const title = `<b>Spam</b>`
	s := serve(t)
	g := s.Create(object{"listed": true, "name": title, "deadline": "1s", "idle": 1, "misses": 0, "fill": "disorder", "seats": object{"FRANCE": "open"}})
	g.Seat(s.SignUp("Troll"), "FRANCE")
	st.Eventually(t, "the game to pause", func() bool { return g.Status("").Deserted })

	p := visit(t, s.URL+"/operator")
	p.sees("This is for whoever runs the server")
	p.do(chromedp.Navigate(s.URL + "/#operator=" + st.Operator))
	p.press("Operator")
	p.sees(title, "It paused by itself")
	p.write("The account’s name", "troll")
	p.press("Find")
	p.sees("The account is open")
	p.inspect("operator")
	p.press("Unlist "+title, "Unlist it")
	p.sees("The game is unlisted")
	is(t, *g.Status("").Settings.Listed, false)
	p.press("Close the account", "Close it")
	p.sees("The account is closed")
	is(t, g.Status("").Free, []string{"FRANCE"})

	p.press("Troll", "Reopen the account")
	p.sees("Troll can sign in again")
	s.SignIn("Troll")
}
