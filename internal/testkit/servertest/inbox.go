package servertest

import (
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/emersion/go-smtp"
	"github.com/jhillyerd/enmime/v2"
)

// Inbox is a local webhook or mail server.
type Inbox struct {
	URL string
	// Failing counts the deliveries that it has still to turn down, and Attempts all.
	Failing, Attempts atomic.Int32
	mu                sync.Mutex
	got               []string
	mails             []*enmime.Envelope
}

func (b *Inbox) take(notice string) bool {
	if b.Attempts.Add(1); b.Failing.Add(-1) >= 0 {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.got = append(b.got, notice)
	return true
}

// Await waits for n notices in all, and no more.
func (b *Inbox) Await(t *testing.T, n int) (got []string) {
	t.Helper()
	Eventually(t, "notices", func() bool {
		b.mu.Lock()
		defer b.mu.Unlock()
		got = slices.Clone(b.got)
		return len(got) >= n
	})
	if len(got) > n {
		t.Fatalf("got %q, want %d notices", got, n)
	}
	return got
}

// Webhook starts a webhook that is as strict as Discord. It joins the parts of a long notice, of which the last ends in a link.
func Webhook(t *testing.T) *Inbox {
	b := &Inbox{}
	var (
		posting sync.Mutex
		parts   string
	)
	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var message struct {
			Content  string
			Mentions struct{ Parse []string } `json:"allowed_mentions"`
		}
		if err := json.NewDecoder(r.Body).Decode(&message); err != nil || len([]rune(message.Content)) > 2000 || message.Mentions.Parse == nil {
			t.Errorf("Discord would refuse or act on this: %v %+v", err, message)
		}
		posting.Lock()
		defer posting.Unlock()
		switch {
		case !strings.HasSuffix(message.Content, ">"):
			parts += message.Content
		case b.take(parts + message.Content):
			parts = ""
		default:
			w.WriteHeader(http.StatusTooManyRequests)
		}
	}))
	t.Cleanup(hook.Close)
	b.URL = hook.URL + "/secret-path"
	return b
}

type mailSession struct{ *Inbox }

func (mailSession) Reset()                               {}
func (mailSession) Logout() error                        { return nil }
func (mailSession) Mail(string, *smtp.MailOptions) error { return nil }

// NoMailbox is the one address that a [Mailbox] does not know.
const NoMailbox = "nobody@example.org"

func (mailSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	if to == NoMailbox {
		return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: "no such user"}
	}
	return nil
}

func (s mailSession) Data(r io.Reader) error {
	m, err := enmime.ReadEnvelope(r)
	if err != nil {
		return err
	}
	if !s.take("To " + m.GetHeader("To") + m.GetHeader("Bcc") + "\n" + m.GetHeader("Subject") + "\n" + m.GetHeader("List-Unsubscribe") + "\n" + m.Text) {
		return &smtp.SMTPError{Code: 451, Message: "not just now"}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mails = append(s.mails, m)
	return nil
}

// MailsTo returns the mails that have come for an address so far.
func (b *Inbox) MailsTo(address string) []*enmime.Envelope {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(b.mails), func(m *enmime.Envelope) bool { return m.GetHeader("To") != "<"+address+">" })
}

// Mailbox starts a mail server.
func Mailbox(t *testing.T) *Inbox {
	b := &Inbox{}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	s := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return mailSession{b}, nil }))
	go func() { _ = s.Serve(listener) }()
	t.Cleanup(func() { _ = s.Close() })
	b.URL = "smtp://" + listener.Addr().String()
	return b
}
