package mail

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"

	"github.com/demiurge-judge/demiurge/internal/hosting"
)

// serveIMAP starts a server that would take a password in the clear. It offers STARTTLS if it has a certificate.
func serveIMAP(t *testing.T, starting, implicit *tls.Config) string {
	users, judge := imapmemserver.New(), imapmemserver.NewUser("judge", "secret")
	users.AddUser(judge)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil || judge.Create("INBOX", nil) != nil {
		t.Fatal(err)
	}
	if implicit != nil {
		listener = tls.NewListener(listener, implicit)
	}
	server := imapserver.New(&imapserver.Options{
		TLSConfig: starting, InsecureAuth: true, Logger: log.New(io.Discard, "", 0),
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return users.NewSession(), nil, nil
		},
	})
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return listener.Addr().String()
}

func TestAPasswordGoesOnlyOverTLSThatIsTrusted(t *testing.T) {
	web := httptest.NewTLSServer(nil) // for its certificate
	defer web.Close()
	certified, trusted := &tls.Config{Certificates: web.TLS.Certificates}, x509.NewCertPool()
	trusted.AddCert(web.Certificate())
	for _, c := range []struct {
		url, want string
		roots     *x509.CertPool
	}{
		{"imaps://judge:secret@" + serveIMAP(t, nil, certified), "<nil>", trusted},
		{"imaps://judge:secret@" + serveIMAP(t, nil, certified), "signing in", x509.NewCertPool()},
		{"imap://judge:secret@" + serveIMAP(t, certified, nil) + "?tls=on", "<nil>", trusted},
		{"imap://judge:secret@" + serveIMAP(t, nil, nil) + "?tls=on", "starting TLS", trusted},
		{"imap://judge:wrong@" + serveIMAP(t, nil, nil), "signing in", nil},
		{"imap://judge:secret@" + serveIMAP(t, nil, nil) + "/Orders", "opening Orders", nil},
	} {
		b, err := NewMailbox(c.url)
		if err != nil {
			t.Fatal(err)
		}
		b.tls.RootCAs = c.roots
		if got := fmt.Sprint(b.Read(t.Context(), func(hosting.Mail) bool { return true })); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.url, got, c.want)
		}
		b.Close()
	}
	if b, _ := NewMailbox("imap://judge:secret@mail.example.org"); b.security != startTLS {
		t.Error("another machine would be sent the password in the clear")
	}
}
