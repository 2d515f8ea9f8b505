package hosting

import (
	"context"
	"errors"

	"github.com/riverqueue/river"

	"github.com/demiurge-judge/demiurge/internal/hosting/notice"
)

// AccountMail is the job of sending a mail that is about no game.
type AccountMail struct {
	To string `json:"to"`
	notice.Notice
}

// Kind names the job in the queue.
func (AccountMail) Kind() string { return "mail_account" }

// InsertOpts gives up within the hour that a link to reset a password lasts.
func (AccountMail) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: noticeQueue, MaxAttempts: 7}
}

func (h *Host) mailAccount(ctx context.Context, job *river.Job[AccountMail]) error {
	if h.Mailer == nil {
		return nil
	}
	err := h.Mailer.Send(ctx, notice.Envelope{To: job.Args.To}, job.Args.Notice)
	if err == nil {
		return nil
	}
	h.Log.Warn("a mail about an account was not delivered", "attempt", job.Attempt, "error", err)
	if _, hopeless := errors.AsType[notice.Undeliverable](err); hopeless {
		return river.JobCancel(err)
	}
	return err
}
