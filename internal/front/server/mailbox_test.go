package server_test

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jhillyerd/enmime/v2"

	"github.com/demiurge-judge/demiurge/internal/front/server"
	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/record"
	"github.com/demiurge-judge/demiurge/internal/record/saved"
	"github.com/demiurge-judge/demiurge/internal/testkit/gametest"
	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
	"github.com/demiurge-judge/demiurge/internal/variant"
)

// planOf returns what a bot would send for a seat. Only its choice of words comes from outside the mail.
func planOf(t *testing.T, g *st.Game, seat string) string {
	opened, err := record.Decode([]byte(g.As("GM", "GET /file", nil)), variant.Catalog)
	st.Must(t, err)
	return gametest.At(t, opened).BotsText("greedy", seat, "post")
}

// postalGame is played by mail alone. Its GM's link is used only to watch.
type postalGame struct {
	*st.Game
	t       *testing.T
	players map[string]correspondent
	// pressed counts the messages that France was told have gone to Italy.
	pressed int
}

// mailPhase has everyone reply to the notice that opened the phase, and returns each reply's id.
func (p *postalGame) mailPhase(now hosting.Overview) map[string]string {
	ids := map[string]string{}
	for _, seat := range powers {
		opening := p.players[seat].await("the news of "+now.Phase, func(m *enmime.Envelope) bool {
			return len(m.Attachments) == 1 && m.Attachments[0].FileName == now.Phase+".png"
		})
		words := planOf(p.t, p.Game, seat)
		if seat == "FRANCE" {
			words += "\n\npress to Italy\nGrüße in " + now.Phase + ".\nendpress"
			p.pressed++
		}
		if seat == "FRANCE" && now.Phase == "S1901M" {
			words += "\npropose Switzerland is passable."
		}
		if seat == "ITALY" && now.Phase == "F1901M" {
			has(p.t, opening.Text, "Switzerland is passable.")
			words += "\nvote 1 yes"
		}
		ids[seat] = p.players[seat].send(opening, "Hello,\n\n"+words+"\n\nready")
	}
	return ids
}

func TestTwoYearsByMailAloneThroughAKill(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, newDatabase database) {
		db, log, inbox, dovecot := newDatabase(t), &st.Log{}, st.Mailbox(t), st.StartDovecot(t)
		start := func() process {
			return spawn(t, db, log, "--smtp", inbox.URL, "--mail-from", "judge@example.org", "--imap", dovecot.URL, "--rate", "0")
		}
		running := start()
		players, addresses := correspondents(t, inbox, dovecot.Deliver, append(slices.Clone(powers), "GM")...)
		p := &postalGame{Game: running.Create(object{"variant": "demiurgic", "seed": "post", "mail": addresses}), t: t, players: players}
		for now := p.Status("GM"); !strings.Contains(now.Phase, "1903"); now = p.Status("GM") {
			ids := p.mailPhase(now)
			if now.Phase == "S1902M" {
				st.Eventually(t, "some to be taken", func() bool { return dovecot.Waiting() < len(ids) })
				running.kill()
				dovecot.Unmark()
				running = start()
				p.Client = running.Client
			} else {
				for seat, id := range ids {
					answer := players[seat].answerTo(id).Text
					has(t, answer, "You are ready.")
					lacks(t, answer, "Refused")
				}
			}
			if now.Phase == "S1901M" {
				review := players["GM"].notice("a reminder for S1901M")
				has(t, review.Text, "Switzerland is passable.")
				has(t, players["GM"].ask(review, "approve France\nready"), "Accepted:")
			}
			st.Eventually(t, "the end of "+now.Phase, func() bool { return p.Status("").Phase != now.Phase })
		}
		st.Eventually(t, "an empty mailbox", func() bool { return dovecot.Waiting() == 0 })
		p.audit()
		lacks(t, log.String(), `"level":"ERROR"`)
	})
}

func (p *postalGame) audit() {
	t := p.t
	is(t, len(st.Decode[hosting.Page](t, p.As("ITALY", "GET /press", nil)).Messages), p.pressed)
	has(t, p.players["ITALY"].notice("press from FRANCE").Text, "| Grüße in S1901M.")
	for _, phase := range st.Decode[saved.Game](t, p.As("", "GET /export", nil)).Phases {
		if strings.HasSuffix(phase.Name, "M") && !strings.Contains(phase.Name, "1903") {
			for _, seat := range powers {
				is(t, fmt.Sprint(phase.Name, seat, len(phase.Orders[seat])), fmt.Sprint(phase.Name, seat, len(phase.State.Units[seat])))
			}
		}
	}
	has(t, p.As("", "GET ", nil), "Switzerland is passable")
	for _, seat := range slices.Sorted(maps.Keys(p.players)) {
		results := p.players[seat].notice("now Spring 1903")
		is(t, len(results.Attachments), 1)
		is(t, bytes.HasPrefix(results.Attachments[0].Content, []byte("\x89PNG")), true)
	}
	p.As("GM", "POST /verify", nil)
}

func TestADeadlineWaitsForTheMailbox(t *testing.T) {
	t.Parallel()
	clock, inbox, dovecot := newClock(t, "2030-01-01 12:00"), st.Mailbox(t), st.StartDovecot(t)
	s := st.Start(t, server.Options{Database: st.SQLite(t), Now: clock.now, SMTP: inbox.URL, MailFrom: "judge@example.org", IMAP: dovecot.URL})
	players, addresses := correspondents(t, inbox, dovecot.Deliver, "FRANCE")
	france := players["FRANCE"]
	postal, other := s.Create(object{"deadline": "24h", "mail": addresses}), s.Create(object{"deadline": "24h"})

	// The deadline comes before the next look at the mailbox would.
	france.send(france.notice("you play FRANCE"), "A Par-Bur")
	clock.pass(24 * time.Hour)
	postal.Reaches("F1901M")
	other.Reaches("F1901M")
	has(t, postal.As("", "GET /report", nil), "A PAR - BUR")

	dovecot.Stop()
	france.send(france.notice("now Autumn 1901"), "A Bur-Bel")
	clock.pass(24 * time.Hour)
	other.Reaches("S1902M")
	st.Eventually(t, "the game to wait", func() bool { return postal.Status("GM").Stalled })
	has(t, postal.Status("GM").Fault, "cannot read the game's mail")
	has(t, s.Call(st.Operator, "GET /metrics", nil), "demiurge_mailbox_down 1")
	is(t, postal.Status("").Phase, "F1901M")

	dovecot.Start()
	st.Eventually(t, "the phase to close", func() bool {
		clock.pass(time.Second)
		return postal.Status("").Phase == "W1901A"
	})
	has(t, postal.As("", "GET /report", nil), "A BUR - BEL")
	lacks(t, s.Log.String(), "p@ss", "p%40ss")
}

func TestTwoServersShareAMailbox(t *testing.T) {
	t.Parallel()
	inbox, dovecot := st.Mailbox(t), st.StartDovecot(t)
	options := server.Options{Database: st.Postgres(t), SMTP: inbox.URL, MailFrom: "judge@example.org", IMAP: dovecot.URL}
	players, addresses := correspondents(t, inbox, dovecot.Deliver, "FRANCE")
	first := st.Start(t, options)
	g := first.Create(object{"mail": addresses})
	welcome := players["FRANCE"].notice("you play")
	first.Stop()
	for i := range 30 {
		players["FRANCE"].send(welcome, fmt.Sprint("press to Italy\nNumber ", i, "\nendpress"))
	}
	st.Start(t, options)
	g.Client = st.Start(t, options).Client
	st.Eventually(t, "an empty mailbox", func() bool { return dovecot.Waiting() == 0 })
	messages := st.Decode[hosting.Page](t, g.As("ITALY", "GET /press", nil)).Messages
	is(t, len(messages), 30)
	for i, m := range messages {
		is(t, m.Text, fmt.Sprint("Number ", i))
	}
}
