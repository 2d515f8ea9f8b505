package server_test

import (
	"database/sql"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/demiurge-judge/demiurge/internal/front/server"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
)

// town is a server with many accounts and games, and one person who plays in ten of those.
type town struct {
	*st.Server
	session string
	game    *st.Game
}

// gather makes a few games through the API, and then copies their rows. A fifth of the copies wait in the
// lobby, two fifths are under way and two fifths are over. Each seat that is taken is another account's.
func gather(b *testing.B, db string, accounts, games int) town {
	s := st.Start(b, server.Options{Database: db})
	c := town{Server: s, session: s.SignUp("The reader")}
	for range 10 {
		c.game = s.Create(object{"deadline": "30d"})
		c.game.Claim(c.session, c.game.Tokens["FRANCE"])
	}
	var models []string
	var sessions []string
	for _, power := range powers {
		sessions = append(sessions, s.SignUp(power))
	}
	for i, taken := range []int{4, 7, 7, 7, 7} {
		g := s.Create(object{"listed": true, "deadline": "30d"})
		for j, power := range powers[:taken] {
			g.Seat(sessions[j], power)
		}
		if i >= 3 {
			g.Submit("GM", "end win France")
		}
		models = append(models, g.ID)
	}

	driver, source := "sqlite", "file:"+strings.ReplaceAll(db, "#", "%23")+"?_pragma=busy_timeout(10000)"
	if store.IsPostgres(db) {
		driver, source = "pgx", db
	}
	tables, err := sql.Open(driver, source)
	st.Must(b, err)
	defer func() { st.Must(b, tables.Close()) }()
	repeat := func(times int, insert string, args ...any) {
		_, err := tables.Exec(fmt.Sprintf(`WITH RECURSIVE copies (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < %d) `, times) + fmt.Sprintf(insert, args...))
		st.Must(b, err)
	}
	repeat(accounts, `INSERT INTO accounts (id, name, name_key, state, created, password, mean, deviation, games)
		SELECT 'a' || n, 'Player ' || n, 'player' || n, state, created, password, 1000 + n %% 1000, deviation, n %% 2 FROM copies, accounts WHERE name = 'ITALY'`)
	repeat(accounts, `INSERT INTO sessions (hash, account, created, used, device) SELECT 's' || n, 'a' || n, %d, %[1]d, '' FROM copies`, time.Now().UnixMilli())
	for i, model := range models {
		each := games / len(models)
		repeat(each, `INSERT INTO games (id, version, created, wake, leased, hosting, contents)
			SELECT id || n, version, created - n, wake, leased, hosting, contents FROM copies, games WHERE id = '%s'`, model)
		repeat(each, `INSERT INTO listings (game, created, invitation, listed, free, begun, veiled, ended, stalls)
			SELECT game || n, created - n, invitation || n, listed, free, begun, veiled, ended - n, stalls FROM copies, listings WHERE game = '%s'`, model)
		for j, power := range powers {
			repeat(each, `INSERT INTO seats (game, link, seat, account, held)
				SELECT game || n, link || n, seat, 'a' || ((%d + n * 7) %% %d), held FROM copies, seats WHERE game = '%s' AND seat = '%s'`, i*each*7+j, accounts, model, power)
		}
	}
	if store.IsPostgres(db) { // as it soon would by itself
		_, err = tables.Exec("ANALYZE")
		st.Must(b, err)
	}
	return c
}

// BenchmarkManyAccounts times requests to a server with 100,000 accounts and 10,000 games, and to one with a tenth of that.
func BenchmarkManyAccounts(b *testing.B) {
	for _, kind := range []struct {
		name string
		db   database
	}{{"sqlite", st.SQLite}, {"postgres", st.Postgres}} {
		b.Run(kind.name, func(b *testing.B) {
			towns := [2]town{gather(b, kind.db(b), 10_000, 1_000), gather(b, kind.db(b), 100_000, 10_000)}
			if mine, open := len(me(towns[1].Server, towns[1].session).Games), len(lobby(towns[0].Server, "", "")); mine != 10 || open != 100 {
				b.Fatalf("the reader has %d games, and the lobby's first page has %d", mine, open)
			}
			submit := func(c town, token string, round int) {
				c.Call(token, c.game.Route("POST /submissions"), object{"text": []string{"A Par H", "A Par-Bur"}[round%2]})
			}
			compareTowns(b, "my-games", towns, func(c town, _ int) { c.Call(c.session, "GET /api/me", nil) })
			compareTowns(b, "lobby", towns, func(c town, _ int) { c.Call(c.session, "GET /api/lobby", nil) })
			compareTowns(b, "ratings", towns, func(c town, _ int) { c.Call("", "GET /api/ratings", nil) })
			compareTowns(b, "submit-by-link", towns, func(c town, round int) { submit(c, c.game.Tokens["FRANCE"], round) })
			compareTowns(b, "submit-by-account", towns, func(c town, round int) { submit(c, c.session, round) })
		})
	}
}

func compareTowns(b *testing.B, name string, towns [2]town, request func(c town, round int)) {
	b.Run(name, func(b *testing.B) {
		var spent [2]time.Duration
		for round := 0; b.Loop(); round++ {
			for i, c := range towns { // in turns, so that the machine's moods fall on both
				start := time.Now()
				request(c, round)
				spent[i] += time.Since(start)
			}
		}
		b.ReportMetric(spent[0].Seconds()*1000/float64(b.N), "ms/tenth")
		b.ReportMetric(spent[1].Seconds()*1000/float64(b.N), "ms/whole")
		b.ReportMetric(float64(spent[1])/float64(spent[0]), "ratio")
		b.ReportMetric(0, "ns/op")
	})
}
