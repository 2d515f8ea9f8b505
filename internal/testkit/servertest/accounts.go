package servertest

import (
	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/account"
)

// Password is that of every account that [Client.SignUp] makes.
const Password = "correct horse"

// SignUp has the operator make an account, and returns the token of its first session.
func (c Client) SignUp(name string) string {
	c.T.Helper()
	return Decode[account.SignedIn](c.T, c.Call(Operator, "POST /api/accounts", Object{"name": name, "password": Password})).Token
}

// SignIn returns the token of a new session.
func (c Client) SignIn(name string) string {
	c.T.Helper()
	return Decode[account.SignedIn](c.T, c.Call("", "POST /api/sessions", Object{"name": name, "password": Password})).Token
}

// Seat has an account take a seat of a listed game. The game's calls as that seat then come from the account.
func (g *Game) Seat(session, seat string) {
	g.T.Helper()
	seated := Decode[hosting.Seated](g.T, g.Call(session, g.Route("POST /join"), Object{"prefer": []string{seat}}))
	if seated.Seat != seat {
		g.T.Fatalf("asked for %s, and got %s", seat, seated.Seat)
	}
	g.Tokens[seat] = session
}

// Claim has an account hold what a link holds.
func (g *Game) Claim(session, link string) {
	g.T.Helper()
	g.Call(session, g.Route("POST /claim"), Object{"token": link})
}
