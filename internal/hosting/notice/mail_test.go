package notice

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/http/httptest"
	netmail "net/mail"
	"net/textproto"
	"strings"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
	"github.com/wneessen/go-mail"
)

func listen(t *testing.T) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func send(t *testing.T, server string, options ...mail.Option) error {
	t.Helper()
	m, err := NewMailer(server, "judge@example.org", "https://Play.Example.org:8443")
	if err != nil {
		t.Fatal(err)
	}
	m.options = append(m.options, options...)
	return m.Send(t.Context(), Envelope{To: "france@example.org", Stop: "https://play.example.org/stop"}, Notice{Subject: "Results"})
}

// submission is a session of a mail server that wants a password, and offers to take one only under TLS.
type submission struct {
	conn     *smtp.Conn
	signedIn bool
	// got takes the name in EHLO and the Message-ID of each mail.
	got chan<- string
}

func (*submission) Reset()                               {}
func (*submission) Logout() error                        { return nil }
func (*submission) Rcpt(string, *smtp.RcptOptions) error { return nil }
func (*submission) AuthMechanisms() []string             { return []string{sasl.Plain} }

func (s *submission) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		s.signedIn = user == "judge" && password == "p@ss/word"
		if !s.signedIn {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *submission) Mail(string, *smtp.MailOptions) error {
	if !s.signedIn {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (s *submission) Data(r io.Reader) error {
	m, err := netmail.ReadMessage(r)
	if err == nil {
		s.got <- s.conn.Hostname() + " " + m.Header.Get("Message-ID")
	}
	return err
}

func TestMailGoesByStartTLSWithAPasswordUnderThePublicName(t *testing.T) {
	web := httptest.NewTLSServer(nil) // for its certificate, which is good for loopback
	defer web.Close()
	roots := x509.NewCertPool()
	roots.AddCert(web.Certificate())
	trusting := mail.WithTLSConfig(&tls.Config{RootCAs: roots, ServerName: "127.0.0.1"})

	got := make(chan string, 10)
	server := smtp.NewServer(smtp.BackendFunc(func(c *smtp.Conn) (smtp.Session, error) { return &submission{conn: c, got: got}, nil }))
	server.TLSConfig = &tls.Config{Certificates: web.TLS.Certificates}
	listener := listen(t)
	go func() { _ = server.Serve(listener) }()
	defer func() { _ = server.Close() }()

	at := "@" + listener.Addr().String() + "?tls=on"
	if err := send(t, "smtp://judge:p%40ss%2Fword"+at); err == nil {
		t.Error("an unknown certificate was trusted")
	}
	if err := send(t, "smtp://judge:wrong"+at, trusting); err == nil {
		t.Error("a wrong password was taken")
	}
	if err := send(t, "smtp://judge:p%40ss%2Fword"+at, trusting); err != nil || len(got) != 1 {
		t.Fatalf("%d mails came: %v", len(got), err)
	}
	if names := <-got; !strings.HasPrefix(names, "play.example.org <") || !strings.HasSuffix(names, "@play.example.org>") {
		t.Errorf("EHLO and Message-ID are %s", names)
	}
}

// scripted starts a mail server with no TLS that agrees to all but one command. With no answer to that, it hangs up.
func scripted(t *testing.T, command, answer string) string {
	listener := listen(t)
	go func() {
		connection, err := listener.Accept()
		if err != nil {
			return
		}
		peer := textproto.NewConn(connection)
		defer func() { _ = peer.Close() }()
		for reply := "220 hello"; reply != "" && peer.PrintfLine("%s", reply) == nil; {
			line, err := peer.ReadLine()
			switch {
			case err != nil:
				return
			case strings.HasPrefix(line, command):
				reply = answer
			case strings.HasPrefix(line, "EHLO"):
				reply = "250-hello\r\n250-AUTH PLAIN\r\n250 ENHANCEDSTATUSCODES"
			case line == "DATA":
				_ = peer.PrintfLine("354 go on")
				_, _ = peer.ReadDotBytes()
				reply = "250 taken"
			default:
				reply = "250 yes"
			}
		}
	}()
	return listener.Addr().String()
}

func TestWhatComesOfEachAnswerOfAMailServer(t *testing.T) {
	for _, c := range []struct{ command, answer, want string }{
		{"QUIT", "", "sent"},
		{"QUIT", "421 4.3.0 going down", "sent"},
		{"RSET", "", "sent"},
		{"DATA", "", "try again"},
		{"RCPT", "451 4.3.0 not now", "try again"},
		{"RCPT", "550 5.1.1 no such user", "dead"},
		{"RCPT", "550 5.7.1 relaying denied", "refused"},
		{"MAIL", "550 5.1.0 bad sender", "refused"},
	} {
		err := send(t, "smtp://"+scripted(t, c.command, c.answer))
		got := "try again"
		if refused, final := errors.AsType[Undeliverable](err); refused.Dead {
			got = "dead"
		} else if final {
			got = "refused"
		} else if err == nil {
			got = "sent"
		}
		if got != c.want {
			t.Errorf("%q to %s: got %s (%v), want %s", c.answer, c.command, got, err, c.want)
		}
	}
}

func TestAPasswordIsNotSentToAServerWithoutStartTLS(t *testing.T) {
	err := send(t, "smtp://judge:secret@"+scripted(t, "AUTH", "235 welcome")+"?tls=on")
	if err == nil || !strings.Contains(err.Error(), "STARTTLS") {
		t.Errorf("got %v", err)
	}
}

func TestThePublicNameIsWrittenAsSMTPWantsIt(t *testing.T) {
	for public, want := range map[string]string{"http://192.0.2.1:8080": "[192.0.2.1]", "http://[2001:db8::1]": "[IPv6:2001:db8::1]", "https://bücher.example": "xn--bcher-kva.example"} {
		if got, err := mailDomain(public); got != want {
			t.Errorf("%s: got %s, %v", public, got, err)
		}
	}
}
