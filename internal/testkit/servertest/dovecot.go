package servertest

import (
	"cmp"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/demiurge-judge/demiurge/internal/testkit/testenv"
)

// Dovecot is a real IMAP server on loopback, with one mailbox.
type Dovecot struct {
	// URL has the user and password.
	URL string

	t                     testing.TB
	program, dir, address string
	running               *exec.Cmd
	delivered             atomic.Int64
}

// It runs with the test's own rights, and mail belongs to "nobody" if those are root's.
const dovecotSettings = `
base_dir = DIR/run
state_dir = DIR/state
log_path = DIR/log
protocols = imap
listen = 127.0.0.1
ssl = no
disable_plaintext_auth = no
default_internal_user = USER
default_internal_group = GROUP
default_login_user = USER
first_valid_uid = 1
mail_location = maildir:DIR/mail
passdb {
  driver = static
  args = password=p@ss
}
userdb {
  driver = static
  args = uid=USER gid=GROUP home=DIR
}
service imap-login {
  chroot =
  inet_listener imap {
    port = PORT
  }
}
service anvil {
  chroot =
}
`

// StartDovecot starts one, which stops after the test.
func StartDovecot(t testing.TB) *Dovecot {
	t.Helper()
	program, _ := exec.LookPath("dovecot")
	d := &Dovecot{t: t, program: cmp.Or(program, "/usr/sbin/dovecot"), address: freeAddress(t)}
	if version, err := exec.Command(d.program, "--version").Output(); err != nil || !strings.HasPrefix(string(version), "2.3.") {
		testenv.Missing(t, "Dovecot 2.3, with IMAP")
	}
	d.URL = "imap://judge:p%40ss@" + d.address
	var err error
	d.dir, err = os.MkdirTemp("", "dovecot") //nolint:usetesting // the test's own folder is closed to other users, and too long for a socket
	Must(t, err)
	t.Cleanup(func() {
		d.Stop()
		_ = os.RemoveAll(d.dir)
	})
	for _, folder := range []string{"", "mail", "mail/tmp", "mail/new", "mail/cur"} {
		Must(t, os.MkdirAll(filepath.Join(d.dir, folder), 0o777))
		Must(t, os.Chmod(filepath.Join(d.dir, folder), 0o777))
	}
	owner, group := mailOwner(t)
	_, port, _ := net.SplitHostPort(d.address)
	settings := strings.NewReplacer("DIR", d.dir, "USER", owner, "GROUP", group, "PORT", port).Replace(dovecotSettings)
	Must(t, os.WriteFile(filepath.Join(d.dir, "settings"), []byte(settings), 0o644))
	d.Start()
	return d
}

func freeAddress(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	Must(t, listener.Close())
	return listener.Addr().String()
}

func mailOwner(t testing.TB) (name, group string) {
	owner, err := user.Current()
	if os.Getuid() == 0 {
		owner, err = user.Lookup("nobody")
	}
	Must(t, err)
	own, err := user.LookupGroupId(owner.Gid)
	Must(t, err)
	return owner.Username, own.Name
}

// Start starts it again after Stop.
func (d *Dovecot) Start() {
	d.t.Helper()
	d.running = exec.Command(d.program, "-F", "-c", filepath.Join(d.dir, "settings"))
	Must(d.t, d.running.Start())
	Eventually(d.t, "Dovecot", func() bool {
		conn, err := net.Dial("tcp", d.address)
		return err == nil && conn.Close() == nil
	})
}

// Stop ends it, with its connections.
func (d *Dovecot) Stop() {
	if d.running == nil {
		return
	}
	_ = exec.Command("doveadm", "-c", filepath.Join(d.dir, "settings"), "kick", "judge").Run() // it may have none
	_ = d.running.Process.Signal(os.Interrupt)
	_ = d.running.Wait()
	d.running = nil
}

// Deliver puts a message in the mailbox, as a mail server would. That works while Dovecot is stopped, too.
func (d *Dovecot) Deliver(message []byte) {
	d.t.Helper()
	name := fmt.Sprintf("%d.M%06dP1.test", time.Now().Unix(), d.delivered.Add(1))
	draft := filepath.Join(d.dir, "mail", "tmp", name)
	Must(d.t, os.WriteFile(draft, message, 0o644))
	Must(d.t, os.Rename(draft, filepath.Join(d.dir, "mail", "new", name)))
}

// Unmark has the mailbox forget which messages were dealt with, as if each reader had died just before saying so.
func (d *Dovecot) Unmark() {
	d.t.Helper()
	said, err := exec.Command("doveadm", "-c", filepath.Join(d.dir, "settings"), "flags", "remove", "-u", "judge", `\Answered`, "all").CombinedOutput()
	if err != nil {
		d.t.Fatalf("doveadm: %v: %s", err, said)
	}
}

// Waiting counts the messages that are not marked as answered.
func (d *Dovecot) Waiting() int {
	marked, _ := filepath.Glob(filepath.Join(d.dir, "mail", "cur", "*:2,*R*"))
	return int(d.delivered.Load()) - len(marked)
}
