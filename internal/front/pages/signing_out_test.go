package pages_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// watchReturn notes what a page shows, and the tokens that it sends, from the moment when Back brings it out of the
// browser's memory. The notes outlast the page.
const watchReturn = `(() => {
	const note = (key, text) => sessionStorage.setItem(key, (sessionStorage.getItem(key) ?? '') + text);
	const send = fetch;
	document.addEventListener('resume', () => {
		window.fetch = (path, options) => (note('sent', options.headers.get('Authorization')), send(path, options));
	});
	addEventListener('pageshow', () => note('shown', document.title + document.body.innerText));
	return true;
})()`

func TestBackAfterSigningOutShowsAndSendsNothingOfTheAccount(t *testing.T) {
	s := serveOpen(t)
	g := s.Create(object{"name": "Masquerade", "listed": true, "fill": "player", "seats": object{"FRANCE": "open"}})
	g.Seat(s.SignUp("Ada"), "FRANCE")
	g.As("GM", "POST /press", object{"to": []string{"FRANCE"}, "text": "Private words"})
	for _, c := range []struct {
		name, path string
		presses    []string
		private    string
	}{
		{"a game", "/games/" + g.ID, []string{"Press", "GM"}, "Private words"},
		{"my games", "/", nil, "Masquerade"},
		{"the account", "/account?again", nil, "Chrome on Linux"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := visit(t, s.URL+"/account?next=/ratings")
			p.signIn("Ada")
			p.do(chromedp.Navigate(s.URL + c.path))
			p.press(c.presses...)
			p.sees(c.private)
			await[bool](p, "the watch", watchReturn)
			p.do(chromedp.Navigate(s.URL + "/account"))
			p.press("Sign out")
			p.sees("You are signed out")

			await[bool](p, "Back", `history.back() ?? true`)
			await[bool](p, "the page, signed out", `location.pathname + location.search === '`+c.path+`' && !!document.querySelector('#main > *')`)
			shown := await[string](p, "what was shown", `sessionStorage.shown ?? ''`)
			if shown == "" {
				t.Skip("the browser did not keep the page in its memory")
			}
			if strings.Contains(shown, c.private) {
				t.Errorf("the page came back with %q on it", c.private)
			}
			if strings.Contains(await[string](p, "what was sent", `sessionStorage.sent ?? ''`), "account_") {
				t.Error("the page came back and sent the account's token")
			}
		})
	}
}
