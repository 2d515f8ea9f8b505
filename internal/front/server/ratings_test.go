package server_test

import (
	"database/sql"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/demiurge-judge/demiurge/internal/front/server"
	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/account"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
)

// duel starts a listed game between two accounts.
func duel(s *st.Server, france, germany string) *st.Game {
	s.T.Helper()
	g := listedFor(s, object{"deadline": "1h"}, "FRANCE", "GERMANY")
	g.Seat(france, "FRANCE")
	g.Seat(germany, "GERMANY")
	return g
}

func ratings(s *st.Server) string {
	s.T.Helper()
	var lines []string
	for _, p := range st.Decode[struct{ Players []account.Rated }](s.T, s.Call("", "GET /api/ratings", nil)).Players {
		lines = append(lines, fmt.Sprint(p.Name, " ", p.Rating, " ", p.Games))
	}
	return strings.Join(lines, ", ")
}

func profile(s *st.Server, name string) account.Profile {
	s.T.Helper()
	return st.Decode[account.Profile](s.T, s.Call("", "GET /api/players/"+name, nil))
}

// everythingIn returns the text of every row that a backup of a database would hold.
func everythingIn(t *testing.T, database string) string {
	t.Helper()
	backup := t.TempDir() + "/backup.db"
	_, err := store.Copy(t.Context(), database, backup)
	st.Must(t, err)
	db, err := sql.Open("sqlite", backup)
	st.Must(t, err)
	_, err = db.Exec("VACUUM")
	st.Must(t, err)
	st.Must(t, db.Close())
	return read(t, backup)
}

func TestOnlyPeopleAreCompared(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		s := st.Start(t, server.Options{Database: db(t)})
		ann, bob, cat := s.SignUp("Ann"), s.SignUp("Bob"), s.SignUp("Cat")
		alone := listedFor(s, object{"fill": "random"}, "FRANCE")
		alone.Claim(bob, alone.Tokens["GM"])
		alone.Seat(ann, "FRANCE")
		alone.Submit("GM", "end win France")
		is(t, ratings(s), "")
		is(t, fmt.Sprint(profile(s, "Ann").Results[0].Score, profile(s, "Ann").Results[0].Rated, profile(s, "Bob").Results), "100 false []")

		private := s.Create(object{"fill": "random", "seats": object{"FRANCE": "player", "GERMANY": "player", "ITALY": "player"}})
		private.Claim(ann, private.Tokens["FRANCE"])
		private.Claim(bob, private.Tokens["GERMANY"])
		private.Process()
		private.Claim(cat, private.Tokens["ITALY"]) // by now she could know that it is going well
		private.Submit("GM", "end draw France Italy Turkey")
		is(t, ratings(s), "Ann 1544 1, Bob 1456 1")
		is(t, fmt.Sprintf("%.0f %v", profile(s, "Cat").Results[0].Score, profile(s, "Cat").Results[0].Rated), "33 false")

		lacks(t, s.Call(bob, "GET /api/players/Ann", nil)+s.Call("", "GET /api/finished", nil), private.ID)
		has(t, s.Call(ann, "GET /api/players/Ann", nil), private.ID, alone.ID)
		finished := st.Decode[struct{ Games []hosting.FinishedGame }](t, s.Call("", "GET /api/finished", nil)).Games
		is(t, fmt.Sprint(len(finished), finished[0].ID == alone.ID, finished[0].Sharers), "1 true [{FRANCE  Ann false}]")

		private.As("GM", "DELETE ", nil)
		is(t, ratings(s), "Ann 1544 1, Bob 1456 1")
		is(t, len(profile(s, "Ann").Results), 2)
	})
}

func TestAReplacementLosesNothingAndAQuitterScoresNothing(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		s := st.Start(t, server.Options{Database: db(t)})
		g := listedFor(s, nil, "FRANCE", "GERMANY", "ITALY")
		g.Seat(s.SignUp("Stayer"), "FRANCE")
		g.Seat(s.SignUp("Quitter"), "GERMANY")
		g.Seat(s.SignUp("Excused"), "ITALY")
		g.Process()
		g.As("GERMANY", "POST /leave", nil)
		g.As("GM", "PUT /seats/ITALY", object{"holder": "open"})
		g.Seat(s.SignUp("Lucky"), "GERMANY")
		g.Seat(s.SignUp("Unlucky"), "ITALY")
		g.Submit("GM", "end draw France Germany")
		is(t, ratings(s), "Lucky 1588 1, Stayer 1588 1, Unlucky 1500 1, Quitter 1412 1")
		is(t, fmt.Sprint(profile(s, "Quitter").Results[0].Quit, profile(s, "Unlucky").Results[0].Inherited, profile(s, "Excused").Results), "true true []")
	})
}

func TestAPlayerWhoIsStillInDisorderHasNoShareInADraw(t *testing.T) {
	clock := newClock(t, "2030-01-01 12:00")
	s := st.Start(t, server.Options{Database: st.SQLite(t), Now: clock.now})
	g := listedFor(s, object{"deadline": "1h", "misses": 1}, "FRANCE", "GERMANY", "ITALY")
	g.Seat(s.SignUp("Stayer"), "FRANCE")
	g.Seat(s.SignUp("Silent"), "GERMANY")
	g.Seat(s.SignUp("Back"), "ITALY")
	g.Submit("FRANCE", holds["FRANCE"])
	clock.pass(time.Hour)
	g.Reaches("F1901M")
	for _, seat := range []string{"ITALY", "FRANCE"} {
		g.Submit(seat, "draw yes")
	}
	g.Process()
	is(t, g.Status("").Over, true)
	is(t, ratings(s), "Back 1544 1, Stayer 1544 1, Silent 1412 1")
	is(t, profile(s, "Silent").Results[0].Quit, true)
}

func TestAnUndoneEndingLeavesRatingsAsIfItHadNeverBeen(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		// play has France win each of some games, and then undoes the one at an index, if any.
		play := func(undone int, pairs ...string) (*st.Server, *st.Game) {
			s := st.Start(t, server.Options{Database: db(t)})
			sessions := map[byte]string{}
			for _, name := range []byte("ABCDE") {
				sessions[name] = s.SignUp(string(name))
			}
			var games []*st.Game
			for _, pair := range pairs {
				games = append(games, duel(s, sessions[pair[0]], sessions[pair[1]]))
				games[len(games)-1].Submit("GM", "end win France")
			}
			if undone < 0 {
				return s, nil
			}
			games[undone].As("GM", "POST /undo", object{"phase": "S1901M"})
			return s, games[undone]
		}
		changes := func(s *st.Server) (all []int) {
			for _, name := range strings.Split("ABCDE", "") {
				p := profile(s, name)
				all = append(all, p.Deviation)
				for _, r := range p.Results {
					all = append(all, r.Change)
				}
			}
			return all
		}
		s, g := play(1, "CA", "AB", "DE", "BC", "CD", "AB")
		never, _ := play(-1, "CA", "DE", "BC", "CD", "AB")
		is(t, ratings(s), ratings(never))
		is(t, changes(s), changes(never))

		g.Submit("GM", "end win Germany")
		duel(never, never.SignIn("B"), never.SignIn("A")).Submit("GM", "end win France")
		is(t, ratings(s), ratings(never))
	})
}

func TestGamesThatEndAtOnceAreAllRated(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		s := st.Start(t, server.Options{Database: db(t)})
		ann, bob := s.SignUp("Ann"), s.SignUp("Bob")
		games := make([]*st.Game, 6)
		for i := range games {
			games[i] = duel(s, ann, bob)
		}
		is(t, atOnce(len(games), func(i int) int {
			status, _ := s.Try(games[i].Tokens["GM"], games[i].Route("POST /submissions"), object{"text": "end win France"})
			return status
		}), map[int]int{200: len(games)})
		p := profile(s, "Ann")
		sum := 1500
		for _, r := range p.Results {
			sum += r.Change
		}
		is(t, fmt.Sprint(p.Games, sum, p.Rating+profile(s, "Bob").Rating), fmt.Sprint(6, p.Rating, 3000))
	})
}

func TestReliabilityIsTheShareOfDeadlinesKept(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db database) {
		clock := newClock(t, "2030-01-01 12:00")
		s := st.Start(t, server.Options{Database: db(t), Now: clock.now})
		ann, bob := s.SignUp("Ann"), s.SignUp("Bob")
		kept := func() string {
			a, b := profile(s, "Ann"), profile(s, "Bob")
			return fmt.Sprintf("%d/%d %d/%d", a.Kept, a.Deadlines, b.Kept, b.Deadlines)
		}
		alone := listedFor(s, object{"deadline": "30d"}, "FRANCE")
		alone.Seat(bob, "FRANCE")
		alone.As("FRANCE", "POST /submissions", object{"text": holds["FRANCE"], "ready": true})
		alone.Reaches("F1901M")
		is(t, kept(), "0/0 0/0")

		g := duel(s, ann, bob)
		for _, seat := range []string{"FRANCE", "GERMANY"} {
			g.As(seat, "POST /submissions", object{"text": holds[seat], "ready": true})
		}
		g.Reaches("F1901M")
		g.Submit("FRANCE", holds["FRANCE"])
		clock.pass(time.Hour)
		g.Reaches("S1902M")
		is(t, kept(), "2/2 1/2")

		choosy := listedFor(s, object{"reliability": 51}, "AUSTRIA", "ITALY", "TURKEY")
		refuses(s, bob, choosy.Route("POST /join"), nil, 403, "asks for 51% of deadlines kept, and you have kept 1 of 2")
		choosy.Seat(ann, "ITALY")
		choosy.Seat(s.SignUp("Newcomer"), "TURKEY")
		s.Call(bob, choosy.Route("POST /join"), object{"invitation": choosy.Invitation})

		g.As("GM", "POST /undo", object{"phase": "S1902M"})
		is(t, kept(), "1/1 1/1")
		g.Process() // before the deadline, so silence is no miss
		is(t, kept(), "2/2 1/1")
	})
}
