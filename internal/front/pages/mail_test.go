package pages_test

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/demiurge-judge/demiurge/internal/front/server"
	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
)

func TestAGMSeatsPlayersByMail(t *testing.T) {
	inbox := st.Mailbox(t)
	s := st.Start(t, server.Options{Database: st.SQLite(t), SMTP: inbox.URL, MailFrom: "judge@example.org", MailPipe: true})
	mailed := func(address, subject string) {
		t.Helper()
		st.Eventually(t, address, func() bool { return len(inbox.MailsTo(address)) > 0 })
		is(t, inbox.MailsTo(address)[0].GetHeader("Subject"), subject)
	}
	p := visit(t, s.URL+"/#operator="+st.Operator)
	p.sees("Start a game")
	p.do(chromedp.Navigate(s.URL + "/new?variant=standard"))
	p.choose("France", "mail")
	p.write("France’s mail address", "france@players.example")
	p.press("Links")
	p.inspect("new-by-mail")
	p.press("Create the game")
	mailed("france@players.example", "Diplomacy: you play FRANCE")

	p.press("Seat a player by mail")
	p.choose("Seat", "ITALY")
	p.write("Mail address", "italy@players.example")
	p.inspect("desk-by-mail")
	p.press("Give the seat", "Replace")
	mailed("italy@players.example", "Diplomacy: you play ITALY")
}
