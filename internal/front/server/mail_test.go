package server_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/jhillyerd/enmime/v2"

	"github.com/demiurge-judge/demiurge/internal/front/server"
	"github.com/demiurge-judge/demiurge/internal/hosting"
	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
)

// piped is a game whose mail comes from a mail server's pipe.
type piped struct {
	*st.Game
	france, italy correspondent
	inbox         *st.Inbox
}

func startPiped(t *testing.T, o server.Options) *piped {
	t.Parallel()
	p := &piped{inbox: st.Mailbox(t)}
	o.Database, o.SMTP, o.MailFrom, o.MailPipe = st.SQLite(t), p.inbox.URL, "Our Judge <judge@example.org>", true
	players, addresses := correspondents(t, p.inbox, func(message []byte) { p.pipe(message) }, "FRANCE", "ITALY")
	p.france, p.italy = players["FRANCE"], players["ITALY"]
	p.Game = st.Start(t, o).Create(object{"name": "Postal", "mail": addresses})
	return p
}

func (p *piped) pipe(message []byte) hosting.Fate {
	return st.Decode[struct{ Fate hosting.Fate }](p.T, p.Call(st.Operator, "POST /api/mail", message)).Fate
}

func (p *piped) standing(seat string) string { return p.As(seat, "GET /submissions", nil) }

func TestAPlayerWhoGivesTheirOwnAddressHasAMailToAnswer(t *testing.T) {
	p := startPiped(t, server.Options{})
	players, addresses := correspondents(t, p.inbox, func(message []byte) { p.pipe(message) }, "TURKEY")
	p.As("TURKEY", "PUT /notices", object{"email": addresses["TURKEY"]})
	message, _ := players["TURKEY"].write(players["TURKEY"].notice("Postal: you play TURKEY"), "A Con-Bul")
	is(t, p.pipe(message), hosting.Taken)
	has(t, p.standing("TURKEY"), "A CON - BUL")
}

func TestAMailThatWouldRunTheClockIsToldWhereThatIsDone(t *testing.T) {
	p := startPiped(t, server.Options{})
	for _, asked := range []string{"process", "Extend by 12h, please."} {
		message, id := p.france.write(p.france.notice("Postal: you play FRANCE"), asked)
		p.pipe(message)
		has(t, p.france.answerTo(id).Text, "the GM does this on the game's page")
	}
}

func TestAReplyIsFiledAndAnsweredInItsThread(t *testing.T) {
	p := startPiped(t, server.Options{})
	welcome := p.france.notice("Postal: you play FRANCE")
	has(t, welcome.Text, "A PAR", "press to TURKEY")
	is(t, welcome.GetHeader("Auto-Submitted"), "auto-generated")
	is(t, len(welcome.Attachments), 1)

	message, id := p.france.write(welcome, "A Par-Bur\nA Mar-Moon\nready")
	is(t, p.pipe(message), hosting.Taken)
	answer := p.france.answerTo(id)
	has(t, answer.Text, "Refused, line 2", "A PAR - BUR", "so that you can mend")
	is(t, answer.GetHeader("Subject"), "Re: Postal: you play FRANCE")
	is(t, answer.GetHeader("References"), welcome.GetHeader("Message-ID")+" "+id)
	is(t, answer.GetHeader("Auto-Submitted"), "auto-replied")

	// The receipt quotes the order that this replaces.
	has(t, p.france.ask(answer, "A Par-Pic\nready"), "You are ready.")
	is(t, p.pipe(message), hosting.Repeated)
	has(t, p.standing("FRANCE"), "A PAR - PIC")
	lacks(t, p.standing("FRANCE"), "A PAR - BUR")
}

func TestPressIsMailedAndAnswered(t *testing.T) {
	p := startPiped(t, server.Options{})
	welcome := p.france.notice("you play")
	has(t, p.france.ask(welcome, "press to Italy\nWill you order\nA Ven-Tyr\n\nready\nendpress\nA Mar H"), "Your press has gone to ITALY.", "A MAR H")
	is(t, p.Status("FRANCE").Roster[2].Ready, false)
	press := p.italy.notice("press from FRANCE")
	has(t, p.italy.ask(press, "press to France\nNo.\nendpress"), "gone to FRANCE")
	has(t, p.france.notice("press from ITALY").Text, "| No.")
	lacks(t, p.standing("ITALY"), "VEN")

	has(t, p.france.ask(welcome, "press to Itlay\nHello.\nendpress\nready"), "no seat", "so that you can mend")
	is(t, p.Status("FRANCE").Roster[2].Ready, false)
	has(t, p.france.ask(welcome, "press to Italy\nA secret that never ends\nA Par-Bur"), "endpress")
	lacks(t, p.As("ITALY", "GET /press", nil)+p.standing("FRANCE"), "never ends", "BUR")
	p.france.ask(welcome, "press to Italy\nI write to "+welcome.GetHeader("Reply-To")+"\nendpress")
	has(t, p.As("ITALY", "GET /press", nil), ".s1901m.…@")
}

func TestStrangersAndProgramsChangeNothingAndGetNoAnswer(t *testing.T) {
	p := startPiped(t, server.Options{})
	welcome := p.france.notice("you play")
	replyTo := welcome.GetHeader("Reply-To")
	message, _ := p.france.write(welcome, "A Par-Bur")
	at := strings.LastIndexByte(replyTo, '@')
	for name, changed := range map[string][]byte{
		"no secret":      bytes.Replace(message, []byte(replyTo), []byte("judge@example.org"), 1),
		"a wrong secret": bytes.Replace(message, []byte(replyTo), []byte(replyTo[:at-8]+"aaaaaaaa"+replyTo[at:]), 1),
		"another game":   bytes.Replace(message, []byte(p.ID), []byte("nosuchgame"), 1),
		"an absence":     append([]byte("Auto-Submitted: auto-replied\n"), message...),
		"a bounce":       append([]byte("Return-Path: <>\n"), message...),
		"no mail":        []byte("\x00\xff"),
	} {
		is(t, name+" "+string(p.pipe(changed)), name+" ignored")
	}
	lacks(t, p.standing("FRANCE"), "BUR")

	// From proves nothing either way, and the answer goes to the address on file.
	forged, id := p.france.write(welcome, "A Mar H")
	is(t, p.pipe(bytes.Replace(forged, []byte(p.france.address), []byte("other@players.example"), 1)), hosting.Taken)
	p.france.answerTo(id)
	is(t, len(p.inbox.MailsTo(p.france.address))+len(p.inbox.MailsTo("other@players.example")), 2)

	p.As("GM", "PUT /seats/FRANCE", object{"holder": "player"})
	is(t, p.pipe(message), hosting.Ignored)
}

func TestAProgramThatHidesIsCutOff(t *testing.T) {
	p := startPiped(t, server.Options{})
	welcome := p.france.notice("you play")
	for range 20 {
		p.france.send(welcome, "I am away until Monday, and will answer then.")
	}
	has(t, p.france.ask(welcome, "A Par H"), "A PAR H")
	st.Eventually(t, "the answers", func() bool { return len(p.inbox.MailsTo(p.france.address)) >= 7 })
	p.Process()
	p.france.notice("now Autumn")
	is(t, len(p.inbox.MailsTo(p.france.address)), 1+5+1+1)
}

func TestAReplyToAnOldNoticeIsNotFiledUnasked(t *testing.T) {
	p := startPiped(t, server.Options{})
	welcome := p.france.notice("you play")
	p.Process()
	refusal := p.france.answerTo(p.france.send(welcome, "A Par-Bur\nready\npress to Italy: Late again.\nendpress"))
	has(t, refusal.Text, "written for S1901M", `the line "F1901M"`, "gone to ITALY")
	lacks(t, p.standing("FRANCE"), "BUR")
	is(t, p.Status("").Roster[2].Ready, false)
	has(t, p.france.ask(welcome, "Fall 1901\nA Mar-Spa"), "Accepted:", "A MAR - SPA")
	has(t, p.france.ask(welcome, "F1901M\nF Bre-MAO"), "Accepted:", "F BRE - MAO")
	has(t, p.france.ask(refusal, "A Par-Bur"), "Accepted:", "A PAR - BUR")
}

func TestOnAnOpenServerAReplyConfirmsTheAddress(t *testing.T) {
	p := startPiped(t, server.Options{Open: true})
	question := p.france.notice("Confirm your address")
	lacks(t, question.Text, "Postal")
	orders, _ := p.france.write(question, "A Par-Bur")
	is(t, p.pipe(orders), hosting.Ignored)
	p.france.send(question, "Confirm")
	has(t, p.france.ask(p.france.notice("you play FRANCE"), "status"), "A PAR")
	is(t, len(p.inbox.MailsTo(p.italy.address)) <= 1, true)
}

func TestTheSenderOfAnUnreadableMailIsToldWhy(t *testing.T) {
	p := startPiped(t, server.Options{})
	message, id := p.france.write(p.france.notice("you play"), "A Par-Bur")
	p.pipe(append(message, bytes.Repeat([]byte("padding\n"), 2<<20)...))
	has(t, p.france.answerTo(id).Text, "larger than 10 MB")
	has(t, p.france.ask(p.france.notice("you play"), strings.Repeat("A Par-Bur\n", 3000)), "not read", "at most")
	lacks(t, p.standing("FRANCE"), "BUR")
}

func TestAProposalDoesNotGiveTheReplyAddressAway(t *testing.T) {
	p := startPiped(t, server.Options{})
	const address = "proposer@players.example"
	g := p.Create(object{"variant": "demiurgic", "mail": object{"FRANCE": address}})
	p.france.address = address
	welcome := p.france.notice("you play")
	has(t, p.france.ask(welcome, "propose All must write to "+welcome.GetHeader("Reply-To")), "Accepted:")
	has(t, g.As("GM", "GET /submissions?as=FRANCE", nil), ".s1901m.…@")
}

func TestAnOfferIsAnsweredByMail(t *testing.T) {
	p := startPiped(t, server.Options{Now: time.Now})
	p.As("ITALY", "POST /press", object{"to": []string{"FRANCE"}, "offer": peace})
	offer := p.france.await("the offer", func(m *enmime.Envelope) bool { return strings.Contains(m.Text, "accept offer") })
	has(t, p.france.ask(offer, "accept offer "+dealsOf(p.Game, "FRANCE")[0].ID), "You have accepted ITALY's offer")
}
