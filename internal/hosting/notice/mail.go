package notice

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/wneessen/go-mail"
	"golang.org/x/net/idna"
)

// Mailer sends through one SMTP server.
type Mailer struct {
	host, from string
	// publicName is the server's own, for EHLO and Message-ID.
	publicName string
	options    []mail.Option
}

// NewMailer reads a URL such as smtp://user:password@host:587. That requires STARTTLS, unless the host is this
// machine; "?tls=on" or "?tls=off" overrules that. With smtps://, TLS comes first. Players reach us at publicURL.
func NewMailer(server, from, publicURL string) (*Mailer, error) {
	u, err := url.Parse(server)
	if err != nil || u.Hostname() == "" || u.Scheme != "smtp" && u.Scheme != "smtps" {
		return nil, errors.New("the mail server is given as smtp://USER:PASSWORD@HOST:PORT, or with smtps://")
	}
	if _, err := netmail.ParseAddress(from); err != nil {
		return nil, fmt.Errorf("mail needs a sender's address, and %q is none", from)
	}
	m := &Mailer{host: u.Hostname(), from: from}
	m.publicName, err = mailDomain(publicURL)
	if err != nil {
		return nil, err
	}
	m.options = []mail.Option{mail.WithTimeout(20 * time.Second), mail.WithHELO(m.publicName)}
	port, auth := 587, mail.SMTPAuthAutoDiscover
	local := m.host == "localhost" || net.ParseIP(m.host).IsLoopback()
	switch tls := u.Query().Get("tls"); {
	case u.Scheme == "smtps":
		port = 465
		m.options = append(m.options, mail.WithSSL())
	case tls == "off" || local && tls != "on":
		port = 25
		auth = mail.SMTPAuthPlainNoEnc
		m.options = append(m.options, mail.WithTLSPolicy(mail.NoTLS))
	}
	if given, err := strconv.Atoi(u.Port()); err == nil {
		port = given
	}
	m.options = append(m.options, mail.WithPort(port))
	if password, ok := u.User.Password(); ok {
		m.options = append(m.options, mail.WithSMTPAuth(auth), mail.WithUsername(u.User.Username()), mail.WithPassword(password))
	}
	_, err = mail.NewClient(m.host, m.options...)
	return m, err
}

// mailDomain writes a URL's host as SMTP does: a name in ASCII, or an address in brackets (RFC 5321, 4.1.3).
func mailDomain(publicURL string) (string, error) {
	u, err := url.Parse(publicURL)
	if err != nil {
		return "", err
	}
	ip := net.ParseIP(u.Hostname())
	switch {
	case ip == nil:
		return idna.ToASCII(strings.ToLower(strings.TrimSuffix(u.Hostname(), ".")))
	case ip.To4() == nil:
		return "[IPv6:" + ip.String() + "]", nil
	}
	return "[" + ip.String() + "]", nil
}

// CheckAddress says why some text is not one mail address, or returns nil.
func CheckAddress(address string) error {
	if parsed, err := netmail.ParseAddress(address); err != nil || parsed.Address != address {
		return fmt.Errorf("%q is not a mail address", address)
	}
	return nil
}

// Envelope says whom a mail is to, and how they can answer it.
type Envelope struct {
	To string
	// Stop is a URL, a POST to which ends such mails, as RFC 8058 has it. It is empty for a mail that comes only once.
	Stop string
	// Tag makes the address for replies, if it is set. It is put after a + in the sender's own.
	Tag string
	// Footer is a last word, above the links.
	Footer string
}

// Send sends a notice to one address.
func (m *Mailer) Send(ctx context.Context, e Envelope, n Notice) error {
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	if err := errors.Join(message.From(m.from), message.To(e.To), m.setReplyTo(message, e.Tag)); err != nil {
		return Undeliverable{Cause: err, Reason: "it is not a mail address", Dead: true}
	}
	message.SetMessageIDWithValue(rand.Text() + "@" + m.publicName)
	message.Subject(n.Subject)
	setThread(message, n.Thread)
	signature := e.Footer + "\n" + n.Page
	if e.Stop != "" {
		message.SetGenHeaderPreformatted(mail.HeaderListUnsubscribe, "<"+e.Stop+">")
		message.SetGenHeader(mail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
		signature += "\nTo stop these mails: " + e.Stop
	}
	message.SetBodyString(mail.TypeTextPlain, n.Body+"\n-- \n"+strings.TrimSpace(signature)+"\n")
	for _, file := range n.Files {
		message.AttachReadSeeker(file.Name, bytes.NewReader(file.Data), mail.WithFileContentType(mail.ContentType(file.Type)))
	}
	err := m.handOver(ctx, message)
	if message.IsDelivered() { // whatever failed after that, to try again would send it twice
		return nil
	}
	if refused, ok := errors.AsType[*mail.SendError](err); ok && refused.ErrorCode() >= 500 {
		return refusal(refused)
	}
	return err
}

func (m *Mailer) setReplyTo(message *mail.Msg, tag string) error {
	if tag == "" {
		return nil
	}
	address, err := netmail.ParseAddress(m.from)
	if err != nil {
		return err
	}
	at := strings.LastIndexByte(address.Address, '@')
	address.Address = address.Address[:at] + "+" + tag + address.Address[at:]
	// With a name to show, mail programs keep the secret out of sight.
	address.Name = cmp.Or(address.Name, "Demiurge")
	return message.ReplyTo(address.String())
}

// setThread also marks the mail as a program's, so that no other program answers it (RFC 3834).
func setThread(message *mail.Msg, thread Thread) {
	message.SetGenHeader("X-Auto-Response-Suppress", "All") // Exchange heeds only this
	if len(thread) == 0 {
		message.SetGenHeader("Auto-Submitted", "auto-generated")
		return
	}
	message.SetGenHeader("Auto-Submitted", "auto-replied")
	message.SetGenHeaderPreformatted(mail.HeaderInReplyTo, thread[len(thread)-1])
	message.SetGenHeaderPreformatted(mail.HeaderReferences, strings.Join(thread, "\r\n "))
}

func (m *Mailer) handOver(ctx context.Context, message *mail.Msg) error {
	client, err := mail.NewClient(m.host, m.options...)
	if err != nil {
		return err
	}
	connection, err := client.DialToSMTPClientWithContext(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if connection.Quit() != nil {
			_ = connection.Close()
		}
	}()
	return client.SendWithSMTPClient(connection, message)
}

// refusal tells a mailbox that does not exist from a refusal of this one mail, or of our right to send any.
func refusal(refused *mail.SendError) Undeliverable {
	code := refused.ErrorCode()
	noMailbox := refused.Reason == mail.ErrSMTPRcptTo && (code == 550 || code == 551 || code == 553)
	if byPolicy := strings.HasPrefix(refused.EnhancedStatusCode(), "5.7."); noMailbox && !byPolicy {
		return Undeliverable{Cause: refused, Reason: fmt.Sprintf("the mail server knows no such address (%d)", code), Dead: true}
	}
	return Undeliverable{Cause: refused, Reason: fmt.Sprintf("the mail server refused it (%d)", code)}
}
