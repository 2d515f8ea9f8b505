package server_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/demiurge-judge/demiurge/internal/bot"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/front/server"
	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/record/archive"
	"github.com/demiurge-judge/demiurge/internal/record/gamefile"
	"github.com/demiurge-judge/demiurge/internal/testkit/gametest"
	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
)

// The samples were written by releases. Add to them with each new format, and never change one.
const samples = "../../../testdata"

func sampleDatabase(version int) string {
	return filepath.Join(samples, fmt.Sprint("database-", version))
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	st.Must(t, err)
	return string(data)
}

func TestEachReleasedGameFileOpensAndPlaysOn(t *testing.T) {
	t.Parallel()
	for version := 1; version <= archive.FormatVersion; version++ {
		for _, name := range strings.Fields("standard colonization demiurgic foe-nazu roll-yer-own utter-chaos") {
			path := filepath.Join(samples, fmt.Sprint("games-", version), name)
			opened, err := gamefile.Open(path + ".game")
			st.Must(t, err)
			g := gametest.At(t, opened)
			// What that release showed the GM.
			shown := st.Decode[hosting.Game](t, read(t, path+".json"))
			v := g.See(engine.GM)
			is(t, fmt.Sprint(v.Name, v.Holdings().Units, v.Holdings().Centers, v.Standing(), len(v.Proposals)), fmt.Sprint(shown.Phase, shown.Units, shown.Centers, shown.Standing, len(shown.Proposals)))
			phases := len(g.Phases())
			st.Must(t, bot.PlayOut(g.Game, []string{"greedy"}, "on", 1))
			g.Reload()
			g.Must(g.Verify())
			is(t, len(g.Phases()) > phases, true)
		}
	}
}

func TestEachReleasedDatabaseOpensAndPlaysOn(t *testing.T) {
	t.Parallel()
	for version := 1; version <= store.Version; version++ {
		folder := sampleDatabase(version)
		t.Run(fmt.Sprint("sqlite-", version), func(t *testing.T) {
			db := st.SQLite(t)
			st.Must(t, os.WriteFile(db, []byte(read(t, folder+"/sqlite.db")), 0o600))
			playSample(t, db, version)
		})
		t.Run(fmt.Sprint("postgres-", version), func(t *testing.T) {
			db := st.Postgres(t)
			execute(t, "pgx", db, read(t, folder+"/postgres.sql"))
			playSample(t, db, version)
		})
	}
}

func execute(t *testing.T, driver, name, statements string) {
	t.Helper()
	db, err := sql.Open(driver, name)
	st.Must(t, err)
	_, err = db.Exec(statements)
	st.Must(t, err)
	st.Must(t, db.Close())
}

func playSample(t *testing.T, db string, version int) {
	folder := sampleDatabase(version)
	clock := newClock(t, "2030-01-01 12:00")
	s, discord := startDiscord(t, server.Options{Database: db, Now: clock.now, Silence: 3 * 24 * time.Hour})
	g := s.Adopt(read(t, folder+"/links.json"))
	status := g.Status("FRANCE")
	is(t, fmt.Sprint(*status.Settings.Name, " ", status.Phase, " ", holderOf(g, "TURKEY"), " ", status.Roster[2].Ready), "A sample F1901M greedy true")
	is(t, status.Deadline.After(clock.now()), true) // it has been a long outage
	has(t, g.As("FRANCE", "GET /submissions", nil), "A BUR - BEL")
	has(t, g.As("FRANCE", "GET /notices", nil), "reminders")
	has(t, g.As("ITALY", "GET /press", nil), "Grüße", `"unread":true`)
	if version >= 3 {
		has(t, g.As("ITALY", "GET /offers", nil), "both stay out of Piedmont", `"inForce":true`)
	}
	if version >= 4 {
		has(t, st.DiscordUser{Discord: discord, ID: "42"}.Command("status").Text(), "You are ITALY")
		has(t, g.Call(st.Operator, "POST /api/mail", []byte(read(t, sampleDatabase(4)+"/taken.eml"))), "repeated")
	}
	if version >= 5 {
		has(t, s.Call(s.SignIn("Ann"), "GET /api/me", nil), g.ID, `"muted":["Bob"]`)
		has(t, s.Call("", "GET /api/players/Ann", nil), `"rating":1544`, `"kept":1`)
		has(t, s.Call("", "GET /api/lobby", nil), "In the lobby")
	}
	checkEveryLink(t, g)
	agree(g, "FRANCE", "ENGLAND", object{"kind": "dmz", "space": "Bel"})
	clock.set(status.Deadline)
	st.Eventually(t, "the deadline", func() bool { return g.Status("").Phase != "F1901M" })
	has(t, g.As("", "GET /report?phase=F1901M", nil), "A BUR - BEL")
	is(t, offersOf(g, "ENGLAND"), []string{"dmz accepted, broken by FRANCE"})
	g.As("GM", "POST /verify", nil)
}

// checkEveryLink shows that an old game's links do all that they did, and all that a new game's do.
func checkEveryLink(t *testing.T, g *st.Game) {
	is(t, len(g.Tokens), 7)
	for seat := range g.Tokens {
		is(t, g.Status(seat).Seat, seat)
		g.As(seat, "GET /submissions", nil)
	}
	g.Call(g.Invitation, g.Route("POST /join"), object{"standby": true})
	var session string
	st.Eventually(t, "an old link to let someone sign up", func() bool {
		status, answer := g.Try(g.Tokens["RUSSIA"], "POST /api/accounts", object{"name": "Old hand", "password": st.Password})
		session = st.Decode[struct{ Token string }](t, answer).Token
		return status == 201
	})
	g.Claim(session, g.Tokens["RUSSIA"])
	has(t, g.Call(session, "GET /api/me", nil), g.ID, `"seat":"RUSSIA"`)
}

func TestABackupFromBeforeOffersIsRestored(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		backup := st.SQLite(t)
		st.Must(t, os.WriteFile(backup, []byte(read(t, sampleDatabase(2)+"/sqlite.db")), 0o600))
		restored := db(t)
		_, err := store.Copy(t.Context(), backup, restored)
		st.Must(t, err)
		playSample(t, restored, 2)
	})
}

func TestADatabaseThatCannotBeUsedIsNamedAndLeftAlone(t *testing.T) {
	newer, other := filepath.Join(t.TempDir(), "newer.db"), filepath.Join(t.TempDir(), "my.game")
	st.Start(t, server.Options{Database: newer}).Stop()
	execute(t, "sqlite", newer, "INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)")
	st.Must(t, os.WriteFile(other, []byte(read(t, samples+"/games-1/standard.game")), 0o600))
	for db, reason := range map[string]string{newer: "from a newer Demiurge", other: "not a database"} {
		before := read(t, db)
		_, err := server.Start(t.Context(), server.Options{Database: db, URL: "http://localhost"})
		has(t, fmt.Sprint(err), db, reason)
		is(t, read(t, db) == before, true)
	}
}
