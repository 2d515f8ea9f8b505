package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"github.com/demiurge-judge/demiurge/internal/hosting"
)

// security is how a connection is protected.
type security int

const (
	startTLS security = iota
	implicitTLS
	noTLS
)

// Mailbox is a folder on an IMAP server. A message waits there until it is marked as answered, so
// an operator can read along. Nothing is deleted.
type Mailbox struct {
	address, user, password, folder string
	security                        security
	tls                             *tls.Config
	// client stays connected between readings.
	client *imapclient.Client
}

// NewMailbox reads a URL such as imaps://user:password@host/INBOX. With imap:// STARTTLS is required,
// unless the host is this machine; "?tls=on" or "?tls=off" overrules that.
func NewMailbox(server string) (*Mailbox, error) {
	u, err := url.Parse(server)
	if err != nil || u.Hostname() == "" || u.User.Username() == "" || u.Scheme != "imap" && u.Scheme != "imaps" {
		return nil, errors.New("the mailbox is given as imaps://USER:PASSWORD@HOST, or with imap://; write an @ in the user or password as %40")
	}
	b := &Mailbox{user: u.User.Username(), folder: cmp.Or(strings.Trim(u.Path, "/"), "INBOX"), tls: &tls.Config{ServerName: u.Hostname()}}
	b.password, _ = u.User.Password()
	port := "143"
	local := u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback()
	switch choice := u.Query().Get("tls"); {
	case u.Scheme == "imaps":
		port = "993"
		b.security = implicitTLS
	case choice == "off" || local && choice != "on":
		b.security = noTLS
	}
	b.address = net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), port))
	return b, nil
}

// Read is as in [hosting.Mailbox].
func (b *Mailbox) Read(ctx context.Context, take func(hosting.Mail) bool) error {
	// Servers drop connections that have lasted, so it takes a new one to show that the mailbox is down.
	if b.client != nil && b.readConnected(ctx, take) == nil {
		return nil
	}
	if err := b.connect(ctx); err != nil {
		return err
	}
	return b.readConnected(ctx, take)
}

// Close ends the connection.
func (b *Mailbox) Close() {
	if b.client != nil {
		_ = b.client.Close()
		b.client = nil
	}
}

func (b *Mailbox) connect(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", b.address)
	if err != nil {
		return err
	}
	// The library's commands take no context, but they end with their connection.
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	switch b.security {
	case startTLS:
		b.client, err = imapclient.NewStartTLS(conn, &imapclient.Options{TLSConfig: b.tls})
	case implicitTLS:
		b.client = imapclient.New(tls.Client(conn, b.tls), nil)
	case noTLS:
		b.client = imapclient.New(conn, nil)
	}
	if err != nil {
		return fmt.Errorf("starting TLS: %w", err)
	}
	if err := b.client.Login(b.user, b.password).Wait(); err != nil {
		b.Close()
		return fmt.Errorf("signing in: %w", err)
	}
	if _, err := b.client.Select(b.folder, nil).Wait(); err != nil {
		b.Close()
		return fmt.Errorf("opening %s: %w", b.folder, err)
	}
	return nil
}

func (b *Mailbox) readConnected(ctx context.Context, take func(hosting.Mail) bool) error {
	client := b.client
	defer context.AfterFunc(ctx, func() { _ = client.Close() })()
	err := b.offerWaiting(take)
	if err != nil {
		b.Close()
	}
	return err
}

func (b *Mailbox) offerWaiting(take func(hosting.Mail) bool) error {
	// Only now need the server notice new messages (RFC 9051, 6.1.2).
	if err := b.client.Noop().Wait(); err != nil {
		return err
	}
	found, err := b.client.UIDSearch(&imap.SearchCriteria{NotFlag: []imap.Flag{imap.FlagAnswered}}, nil).Wait()
	if err != nil {
		return err
	}
	for _, uid := range slices.Sorted(slices.Values(found.AllUIDs())) {
		if err := b.offer(imap.UIDSetNum(uid), take); err != nil {
			return err
		}
	}
	return nil
}

func (b *Mailbox) offer(uid imap.UIDSet, take func(hosting.Mail) bool) error {
	whole := &imap.FetchItemBodySection{Peek: true, Partial: &imap.SectionPartial{Size: MostBytes + 1}}
	fetched, err := b.client.Fetch(uid, &imap.FetchOptions{InternalDate: true, BodySection: []*imap.FetchItemBodySection{whole}}).Collect()
	if err != nil {
		return err
	}
	// A server may slip in news of flags, and the message may have been deleted meanwhile.
	i := slices.IndexFunc(fetched, func(m *imapclient.FetchMessageBuffer) bool { return len(m.BodySection) > 0 })
	if i < 0 {
		return nil
	}
	m := Parse(fetched[i].BodySection[0].Bytes)
	// IMAP tells only the second. Taking its end keeps a mail from seeming older than what came before it.
	m.Arrived = fetched[i].InternalDate.Add(999 * time.Millisecond)
	if !take(m) {
		return nil
	}
	done := &imap.StoreFlags{Op: imap.StoreFlagsAdd, Silent: true, Flags: []imap.Flag{imap.FlagSeen, imap.FlagAnswered}}
	return b.client.Store(uid, done, nil).Close()
}
