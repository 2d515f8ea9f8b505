package hosting

import (
	"context"
	"errors"
	"time"

	"github.com/demiurge-judge/demiurge/internal/hosting/notice"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/statement"
)

// Mail is a message that has reached the server's mailbox.
type Mail struct {
	// ID is the same for each copy of the message.
	ID string
	// Recipients holds the headers that say whom it is to.
	Recipients string
	// Copied is true if it went to someone else too.
	Copied bool
	// Automatic marks a bounce, an absence reply or the like.
	Automatic bool
	// Arrived is when the mailbox got it, or zero for just now.
	Arrived time.Time
	// Subject and Thread are for the answer.
	Subject string
	Thread  notice.Thread
	Letter  statement.Letter
	// Unreadable says why there is no letter, if there is none.
	Unreadable string
}

// Fate says what became of a mail.
type Fate string

// The fates of a mail. Only one that is taken is answered.
const (
	Taken    Fate = "taken"
	Repeated Fate = "repeated"
	Ignored  Fate = "ignored"
)

// A program that answers every mail, and does not say that it is one, is cut off after so many answers in a phase.
const (
	mostAnswers     = 200
	mostVainAnswers = 5
)

// answerCount counts the answers that a person has been mailed in one phase.
type answerCount struct {
	Phase string `json:"phase"`
	All   int    `json:"all"`
	// Vain counts the latest in a row that were to mails which asked for nothing.
	Vain int `json:"vain,omitempty"`
}

// TakeMail acts on a mail, unless it has before. After an error it should be given the mail again.
func (h *Host) TakeMail(ctx context.Context, m Mail) (Fate, error) {
	tags := tagsIn(m.Recipients)
	if m.Automatic {
		tags = nil
	}
	if len(tags) > 1 {
		m.Unreadable = "it went to the reply addresses of several seats; write to each by itself"
	}
	fate := Ignored
	for _, tag := range tags {
		own, err := h.takeMailTo(ctx, tag, m)
		if err != nil {
			return "", err
		}
		if own != Ignored {
			fate = own
		}
	}
	h.metrics.mails.WithLabelValues(string(fate)).Inc()
	return fate, nil
}

func (h *Host) takeMailTo(ctx context.Context, tag replyTag, m Mail) (fate Fate, err error) {
	load := func() (*visit, error) { return h.load(ctx, tag.game, true) }
	err = h.retry(ctx, tag.game, load, func(v *visit) (err error) {
		fate, err = v.takeMail(tag, m)
		v.unchanged = fate != Taken
		return err
	})
	if errors.Is(err, store.ErrMissing) {
		return Ignored, nil
	}
	return fate, err
}

func (v *visit) takeMail(tag replyTag, m Mail) (Fate, error) {
	sender := v.personWith(tag.secret)
	if sender == nil {
		return Ignored, nil
	}
	v.identify(Access{Link: sender.Link})
	// This is written along with all that the mail does, so a crash cannot part the two.
	v.change.Mail = Hash(tag.String() + m.ID)
	if seen, err := v.host.Store.HasTaken(v.ctx, tag.game, v.change.Mail); seen || err != nil {
		return Repeated, err
	}
	m.Letter.Answers = tag.phase
	switch {
	case sender.Contact.Unconfirmed:
		return v.takeConfirmation(m)
	case m.Unreadable != "":
		v.answerInVain(m, "Your mail was not read, since "+m.Unreadable+".")
	case v.role == standby:
		v.answerInVain(m, "You are a standby, so nothing was filed. You will be mailed when a seat is yours.")
	default:
		return Taken, v.takeMailedLetter(m)
	}
	return Taken, nil
}

func (v *visit) takeMailedLetter(m Mail) error {
	outcome, err := v.takeLetter(m.Letter, sooner(m.Arrived, v.now))
	if IsRefusal(err) {
		v.answerInVain(m, "Your mail was not read: "+err.Error()+".")
		return nil
	} else if err != nil {
		return err
	}
	if len(outcome.Accepted) > 0 { // the answer is its receipt
		v.person.Receipt, v.person.ReceiptAt = "", time.Time{}
	}
	words, err := v.wordOutcome(outcome)
	if err != nil {
		return err
	}
	if m.Copied {
		words = joinParagraphs(copiedWarning, words)
	}
	if !outcome.didAnything() && !outcome.asked.Any() {
		v.answerInVain(m, words)
		return nil
	}
	v.answerCount().Vain = 0
	v.answerMail(m, words, outcome.asked.Status)
	return nil
}

const copiedWarning = "Your mail went to someone else too. Whoever knows the address that you wrote to can play your seat. " +
	"A new link from the GM, or another address for your notices, ends that."

func (v *visit) answerCount() *answerCount {
	count := &v.person.Answers
	if count.Phase != v.Status.Phase {
		*count = answerCount{Phase: v.Status.Phase}
	}
	return count
}

func (v *visit) answerInVain(m Mail, words string) {
	count := v.answerCount()
	count.Vain++
	if count.Vain == mostVainAnswers {
		words = joinParagraphs(words, "Further mails that do nothing will get no answer in this phase, in case a program is sending them.")
	}
	if count.Vain <= mostVainAnswers {
		v.answerMail(m, words, false)
	}
}

// answerMail writes to the address on file, never to the one that a mail claims to be from.
func (v *visit) answerMail(m Mail, words string, withMap bool) {
	count := v.answerCount()
	count.All++
	if count.All > mostAnswers {
		return
	}
	d := v.newDelivery(v.person, "your receipt", joinParagraphs(words))
	d.Mail = true
	d.WithMap = withMap
	d.Thread = m.Thread
	if m.Subject != "" {
		d.Subject = m.Subject
	}
	v.change.Jobs = append(v.change.Jobs, d)
}
