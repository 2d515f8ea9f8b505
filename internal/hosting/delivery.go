package hosting

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/hosting/notice"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
)

const (
	noticeQueue = "notices"
	// longestDelay is how long a webhook may keep a notice waiting.
	longestDelay = day
	// turnPause is how long a notice waits before it looks again whether its turn has come.
	turnPause = 200 * time.Millisecond
)

// delivery is the job of sending one notice one way. It names a link and not an address,
// so that it lapses if its player is replaced or turns notices off.
type delivery struct {
	Game string `json:"game"`
	// Link is the hash of the player's token, or empty for the game's channel.
	Link string `json:"link,omitempty"`
	// It goes to a webhook, unless one of these is set.
	Mail    bool `json:"mail,omitempty"`
	Discord bool `json:"discord,omitempty"`
	// Phase is the one that was open. A reply is meant for it, and any map shows it.
	Phase   string `json:"phase,omitempty"`
	WithMap bool   `json:"withMap,omitempty"`
	// Confirm asks the address's owner, in place of a notice.
	Confirm bool `json:"confirm,omitempty"`
	// Farewell goes to a player who has lost the seat.
	Farewell bool `json:"farewell,omitempty"`
	notice.Notice
}

func (delivery) Kind() string { return "deliver" }

// InsertOpts spreads the attempts over about four hours.
func (delivery) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: noticeQueue, MaxAttempts: 10}
}

// recipient returns whom a delivery is for, or nil if it has lapsed.
func (h *hosting) recipient(d delivery) *person {
	if d.Link == "" {
		return h.channel()
	}
	if _, former := h.formerWith(d.Link); former != nil && d.Farewell {
		return &former.person
	}
	_, p := h.holderOf(d.Link)
	return p
}

// way returns the address, webhook or Discord id that a delivery goes to, and where any trouble with it is kept.
func (d delivery) way(p *person) (string, *Trouble) {
	switch {
	case d.Mail:
		return p.Contact.Email, &p.Contact.EmailTrouble
	case d.Discord:
		return p.Discord.ID, &p.Discord.Trouble
	}
	return p.Contact.Webhook, &p.Contact.WebhookTrouble
}

func (d delivery) wayName() string {
	switch {
	case d.Mail:
		return "mail"
	case d.Discord:
		return "discord"
	}
	return "webhook"
}

func (h *Host) deliver(ctx context.Context, job *river.Job[delivery]) error {
	d := job.Args
	if !d.Mail {
		if h.hasEarlierNotice(ctx, job) {
			return river.JobSnooze(turnPause)
		}
		// One at a time, so that two notices' parts do not mingle, and the second learns from the first's answer.
		recipient := d.wayName() + d.Game + d.Link
		if _, busy := h.posting.LoadOrStore(recipient, true); busy {
			return river.JobSnooze(turnPause)
		}
		defer h.posting.Delete(recipient)
	}
	v, err := h.load(ctx, d.Game, d.WithMap)
	if errors.Is(err, store.ErrMissing) {
		return nil
	} else if err != nil {
		return err
	}
	p := v.recipient(d)
	if p == nil {
		return nil
	}
	address, known := d.way(p)
	switch {
	case address == "" || known.Stopped:
		return nil
	case d.Discord && !h.Discord.CanPost():
		return nil
	case d.Discord:
		err = v.postToDiscord(job, address)
	case !d.Mail:
		err = postInParts(ctx, job, func(posted int) (int, error) { return h.Webhooks.Send(ctx, address, d.Notice, posted) })
	case h.Mailer == nil || p.Contact.Unconfirmed != d.Confirm:
		return nil
	default:
		err = v.mailNotice(d, p)
	}
	if early, ok := errors.AsType[notice.TooSoon](err); ok && time.Since(job.CreatedAt)+early.Wait < longestDelay {
		return river.JobSnooze(early.Wait)
	}
	h.countDelivery(job, err)
	trouble, final := troubleOf(job, err)
	if !final {
		return err
	}
	if trouble != *known {
		h.recordTrouble(ctx, d, address, trouble)
	}
	if err != nil {
		return river.JobCancel(err)
	}
	return nil
}

// hasEarlierNotice reports whether an older notice is still on its way to the same place. A chat shows them as they arrive.
// One that has failed, and is to be tried later, holds no other up.
func (h *Host) hasEarlierNotice(ctx context.Context, job *river.Job[delivery]) bool {
	d := job.Args
	older := river.NewJobListParams().Kinds(d.Kind()).First(100).
		States(rivertype.JobStateAvailable, rivertype.JobStateRunning, rivertype.JobStateScheduled).
		Where(`id < @before AND args ->> 'game' = @game AND coalesce(args ->> 'link', '') = @link`, river.NamedArgs{"before": job.ID, "game": d.Game, "link": d.Link})
	found, err := h.jobs.JobList(ctx, older)
	if err != nil { // better out of turn than never
		h.Log.Warn("the queue of notices could not be read", "error", err)
		return false
	}
	return slices.ContainsFunc(found.Jobs, func(row *rivertype.JobRow) bool {
		var other delivery
		return json.Unmarshal(row.EncodedArgs, &other) == nil && other.wayName() == d.wayName()
	})
}

func (h *Host) countDelivery(job *river.Job[delivery], err error) {
	channel := job.Args.wayName()
	if err == nil {
		h.metrics.notices.WithLabelValues(channel, "sent").Inc()
		return
	}
	h.metrics.notices.WithLabelValues(channel, "failed").Inc()
	h.Log.Warn("a notice was not delivered", "game", job.Args.Game, "channel", channel, "attempt", job.Attempt, "error", err)
}

// troubleOf says whether an attempt is a notice's last, and if so what its recipient should know of it.
func troubleOf(job *river.Job[delivery], err error) (_ Trouble, final bool) {
	if err == nil {
		return Trouble{}, true
	}
	if refused, ok := errors.AsType[notice.Undeliverable](err); ok {
		return Trouble{Reason: refused.Reason, Stopped: refused.Dead}, true
	}
	if _, ok := errors.AsType[notice.TooSoon](err); ok {
		return Trouble{Reason: "it was asked to wait for over a day"}, true
	}
	return Trouble{Reason: "every attempt failed, for hours"}, job.Attempt >= job.MaxAttempts
}

// recordTrouble notes how a notice fared, unless its recipient has given another address meanwhile.
// A failure here is only logged, since the notice must not be sent again for it.
func (h *Host) recordTrouble(ctx context.Context, d delivery, address string, trouble Trouble) {
	load := func() (*visit, error) { return h.load(ctx, d.Game, false) }
	err := h.retry(ctx, d.Game, load, func(v *visit) error {
		v.unchanged = !v.setTrouble(d, address, trouble)
		return nil
	})
	if err != nil && !errors.Is(err, store.ErrMissing) {
		h.Log.Warn("how a notice fared was not recorded", "game", d.Game, "error", err)
	}
}

func (v *visit) setTrouble(d delivery, address string, trouble Trouble) (changed bool) {
	p := v.recipient(d)
	if p == nil {
		return false
	}
	current, known := d.way(p)
	if current != address {
		return false
	}
	*known = trouble
	if d.Link == "" {
		v.ChannelTrouble, v.Discord = p.Contact.WebhookTrouble, p.Discord
		v.signal(noticesEvent, engine.GM)
	} else if seat, _ := v.holderOf(d.Link); seat != "" {
		v.signal(noticesEvent, seat)
	}
	return true
}

// undelivered words the trouble with the caller's own notices. With no GM, the game's channel is everyone's.
func (v *visit) undelivered() (lines []string) {
	add := func(what string, trouble Trouble) {
		switch {
		case trouble.Stopped:
			lines = append(lines, "Notices to "+what+" have stopped: "+trouble.Reason+".")
		case trouble.Reason != "":
			lines = append(lines, "The last notice to "+what+" did not arrive: "+trouble.Reason+".")
		}
	}
	if v.person == nil {
		return nil
	}
	contact := v.knownContact() // a reason can repeat the address
	add("your mail address", contact.EmailTrouble)
	add("your webhook", contact.WebhookTrouble)
	add("you on Discord", v.person.Discord.Trouble)
	if v.role == gameMaster || !v.Status.HasGM {
		add("the game's Discord channel", v.Discord.Trouble)
		add("the game's channel", v.ChannelTrouble)
	}
	return lines
}
