package hosting

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

// Mailbox is where players' mail waits.
type Mailbox interface {
	// Read offers each mail that is waiting, the oldest first. One that is not taken waits on.
	Read(ctx context.Context, take func(Mail) bool) error
	Close()
}

const (
	mailboxPause   = 3 * time.Second
	mailboxTimeout = 2 * time.Minute
	// mailboxRetry is how often a game whose mail cannot be read tries again.
	mailboxRetry = 5 * time.Second
	mailboxFault = "the server cannot read the game's mail, so the phase stays open until it can"
)

// mailRound is one reading of the mailbox. The games that are due together share one.
type mailRound struct {
	began time.Time
	err   error
	// stuck holds the games with a mail that could not be acted on.
	stuck map[string]bool
}

// mailRounds lets one reading go on at a time.
type mailRounds struct {
	mu     sync.Mutex
	latest mailRound
}

// readMailbox returns a round that began after it was called, and so has seen all that had come by then.
func (h *Host) readMailbox(ctx context.Context) mailRound {
	asked := time.Now()
	h.mail.mu.Lock()
	defer h.mail.mu.Unlock()
	if h.mail.latest.began.After(asked) {
		return h.mail.latest
	}
	ctx, cancel := context.WithTimeout(ctx, mailboxTimeout)
	defer cancel()
	round := mailRound{began: time.Now(), stuck: map[string]bool{}}
	round.err = h.Mailbox.Read(ctx, func(m Mail) bool { return h.takeInTurn(ctx, m, round.stuck) })
	if !errors.Is(ctx.Err(), context.Canceled) {
		h.noteMailbox(h.mail.latest.err, round.err)
	}
	h.mail.latest = round
	return round
}

// takeInTurn holds a mail back if an earlier one to its game is stuck, since it may correct that one.
func (h *Host) takeInTurn(ctx context.Context, m Mail, stuck map[string]bool) bool {
	tags := tagsIn(m.Recipients)
	if slices.ContainsFunc(tags, func(tag replyTag) bool { return stuck[tag.game] }) {
		return false
	}
	_, err := h.TakeMail(ctx, m)
	if err == nil {
		return true
	}
	for _, tag := range tags {
		stuck[tag.game] = true
		if ctx.Err() == nil {
			h.Log.Error("a mail could not be acted on, and stays in the mailbox", "game", tag.game, "error", err)
		}
	}
	return false
}

// noteMailbox logs only a change, since the mailbox is read every few seconds.
func (h *Host) noteMailbox(before, now error) {
	switch {
	case before == nil && now != nil:
		h.metrics.mailboxDown.Set(1)
		h.Log.Warn("the mailbox cannot be read, so games that use mail will wait", "error", now)
	case before != nil && now == nil:
		h.metrics.mailboxDown.Set(0)
		h.Log.Info("the mailbox can be read again")
	}
}

// mailCheck says what is known of a game's mail, just before its phase closes.
type mailCheck int

const (
	mailUnchecked mailCheck = iota
	mailAllRead
	mailUnreadable
)

// readMailIfClosing comes before the game is locked, since each mail takes that lock itself.
func (h *Host) readMailIfClosing(ctx context.Context, id string) mailCheck {
	if h.Mailbox == nil {
		return mailUnchecked
	}
	v, err := h.load(ctx, id, false)
	if err != nil || !v.usesMailbox() || !v.reached(v.closingTime()) {
		return mailUnchecked
	}
	if round := h.readMailbox(ctx); round.err != nil || round.stuck[id] {
		return mailUnreadable
	}
	return mailAllRead
}

// usesMailbox reports whether a seat could have sent something that waits there.
func (v *visit) usesMailbox() bool {
	return v.host.Mailbox != nil && slices.ContainsFunc(v.seatIDs(), func(id string) bool {
		c := v.Seats[id].Contact
		return c.Email != "" && !c.Unconfirmed
	})
}

// closeWithMail is [visit.closePhase], unless some mail may be unread. If it is only unchecked, the next run checks it.
func (v *visit) closeWithMail(mail mailCheck) (done func(), err error) {
	if mail == mailAllRead || !v.usesMailbox() {
		return v.closePhase()
	}
	if mail == mailUnreadable {
		if v.Clock.Fault != mailboxFault {
			v.signal(clockEvent)
		}
		v.Clock.Fault = mailboxFault
		v.Clock.Retry = v.now.Add(mailboxRetry)
	}
	return nil, nil
}
