package server_test

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"html"
	"mime/quotedprintable"
	"strings"
	"testing"

	"github.com/jhillyerd/enmime/v2"

	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
)

// correspondent plays a seat by mail, and knows only what is mailed to it.
type correspondent struct {
	t       *testing.T
	address string
	inbox   *st.Inbox
	post    func(message []byte)
	// program writes a reply's content headers and body.
	program func(words, quoted string) string
}

func addressOf(seat string) string { return strings.ToLower(seat) + "@players.example" }

func quotedPrintable(text string) string {
	var out bytes.Buffer
	w := quotedprintable.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return "Content-Transfer-Encoding: quoted-printable\n\n" + out.String()
}

func asHTML(text string) string { return strings.ReplaceAll(html.EscapeString(text), "\n", "<br>") }
func marked(text string) string { return "> " + strings.ReplaceAll(text, "\n", "\n> ") }

// mailPrograms quote in the ways of Gmail, Outlook, Apple Mail and Thunderbird.
var mailPrograms = []func(words, quoted string) string{
	func(words, quoted string) string {
		const wrote = "On Tue, 1 Jan 2030 at 12:00, Demiurge wrote:"
		return "Content-Type: multipart/alternative; boundary=b\n\n--b\nContent-Type: text/plain; charset=UTF-8\n" +
			quotedPrintable(words+"\n\n"+wrote+"\n"+marked(quoted)) + "\n--b\nContent-Type: text/html; charset=UTF-8\n" +
			quotedPrintable(`<div dir="ltr">`+asHTML(words)+`</div><br><div class="gmail_quote"><div class="gmail_attr">`+wrote+
				`<br></div><blockquote class="gmail_quote" style="border-left:1px solid #ccc">`+asHTML(quoted)+"</blockquote></div>") + "\n--b--\n"
	},
	func(words, quoted string) string {
		return "Content-Type: text/plain; charset=utf-8\n" +
			quotedPrintable(words+"\n\n________________________________\nFrom: Demiurge <judge@example.org>\nSent: 1 January 2030 12:00\nSubject: results\n\n"+quoted)
	},
	func(words, quoted string) string {
		return "Content-Type: text/html; charset=utf-8\n" + quotedPrintable(`<html><body>`+asHTML(words)+
			`<div><br><blockquote type="cite"><div>On 1 Jan 2030, at 12:00, Demiurge wrote:</div><br>`+asHTML(quoted)+"</blockquote></div></body></html>")
	},
	func(words, quoted string) string {
		return "Content-Type: text/plain; charset=UTF-8; format=flowed\n\nOn 01/01/2030 12:00, Demiurge wrote:\n" + marked(quoted) + "\n\n" + words + "\n\n-- \nA player\n"
	},
}

// await returns the first mail that passes a test, once there is one.
func (c correspondent) await(what string, passes func(*enmime.Envelope) bool) (found *enmime.Envelope) {
	c.t.Helper()
	st.Eventually(c.t, what+" for "+c.address, func() bool {
		for _, m := range c.inbox.MailsTo(c.address) {
			if passes(m) {
				found = m
				return true
			}
		}
		return false
	})
	return found
}

// notice waits for a mail with some words in its subject, which is no answer.
func (c correspondent) notice(subject string) *enmime.Envelope {
	c.t.Helper()
	return c.await(subject, func(m *enmime.Envelope) bool {
		return strings.Contains(m.GetHeader("Subject"), subject) && m.GetHeader("In-Reply-To") == ""
	})
}

// write returns a reply and its id.
func (c correspondent) write(to *enmime.Envelope, words string) (message []byte, id string) {
	id = "<" + rand.Text() + "@players.example>"
	header := fmt.Sprintf("From: %s\nTo: %s\nSubject: Re: %s\nMessage-ID: %s\nIn-Reply-To: %s\nMIME-Version: 1.0\n",
		c.address, to.GetHeader("Reply-To"), to.GetHeader("Subject"), id, to.GetHeader("Message-ID"))
	return []byte(header + c.program(words, strings.ReplaceAll(to.Text, "\r", ""))), id
}

func (c correspondent) send(to *enmime.Envelope, words string) (id string) {
	message, id := c.write(to, words)
	c.post(message)
	return id
}

func (c correspondent) answerTo(id string) *enmime.Envelope {
	c.t.Helper()
	return c.await("an answer", func(m *enmime.Envelope) bool { return m.GetHeader("In-Reply-To") == id })
}

// ask replies to a mail, and returns the text of the answer.
func (c correspondent) ask(to *enmime.Envelope, words string) string {
	c.t.Helper()
	return c.answerTo(c.send(to, words)).Text
}

// correspondents returns one for each of some seats, and the addresses to make their game with.
func correspondents(t *testing.T, inbox *st.Inbox, post func([]byte), seats ...string) (map[string]correspondent, object) {
	all, addresses := map[string]correspondent{}, object{}
	for i, seat := range seats {
		all[seat] = correspondent{t, addressOf(seat), inbox, post, mailPrograms[i%len(mailPrograms)]}
		addresses[seat] = addressOf(seat)
	}
	return all, addresses
}
