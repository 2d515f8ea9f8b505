// Package hosting runs games for groups of people: their links, seats, clock, press and
// notices. It knows nothing of HTTP, and reaches a game only through the referee.
package hosting

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/riverqueue/river"

	"github.com/demiurge-judge/demiurge/internal/hosting/notice"
	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
)

// Config is what a host is made from.
type Config struct {
	Store *store.Store
	Pool  *referee.Pool
	Log   *slog.Logger
	// URL is where players reach the server, for links in notices.
	URL string
	// Open lets anyone create games.
	Open bool
	// MapPaths holds the files and folders of the maps that the operator offers.
	MapPaths []string
	// Mailer is nil if there is no mail.
	Mailer *notice.Mailer
	// Mailbox is nil if the server reads none. TakesMail is true if replies reach it, that way or another.
	Mailbox   Mailbox
	TakesMail bool
	Webhooks  *notice.Webhooks
	// Discord is nil if the server has no application there.
	Discord *notice.Discord
	Now     func() time.Time
	// Seed makes a secret seed, for dice or for bots.
	Seed func() string
	// Tick is how often to look for games that are due, and a longer Silence than this from every server is an outage.
	Tick, Silence time.Duration
}

// Host is one server's part in running the games of a database.
type Host struct {
	Config
	jobs    *river.Client[*sql.Tx]
	runner  *runner
	hub     hub
	locks   locks
	metrics metrics
	shelf   mapShelf
	mail    mailRounds
	// posting holds each recipient to whose webhook or Discord a notice is being posted.
	posting sync.Map

	stop    context.CancelFunc
	running sync.WaitGroup
}

// Start starts the workers that keep the games' deadlines, move their bots and send their notices.
func Start(ctx context.Context, config Config) (_ *Host, err error) {
	h := &Host{Config: config}
	h.metrics = newMetrics(h)
	h.hub.limit = streamLimit(openFileLimit())
	h.runner = newRunner(h.Log, h.runDueWork)
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(_ context.Context, job *river.Job[store.DueWork]) error {
		h.runner.start(job.Args.Game)
		return nil
	}))
	river.AddWorker(workers, river.WorkFunc(h.deliver))
	river.AddWorker(workers, river.WorkFunc(h.mailAccount))
	h.jobs, err = h.Store.Attach(&river.Config{
		Workers: workers, Logger: slog.New(warningsOnly{h.Log.Handler()}), FetchCooldown: 10 * time.Millisecond,
		Queues:     map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 12}, noticeQueue: {MaxWorkers: 8}},
		JobTimeout: 3 * time.Minute, RescueStuckJobsAfter: 4 * time.Minute,
		// A notice holds a seat's secrets, so it is not kept for long.
		CompletedJobRetentionPeriod: time.Minute, CancelledJobRetentionPeriod: time.Hour, DiscardedJobRetentionPeriod: time.Hour,
	}, &h.hub)
	if err != nil {
		return nil, err
	}
	// An outage must be on record before any job sees a deadline that has passed.
	if err := h.heartbeat(ctx); err != nil {
		return nil, err
	}
	ctx = context.WithoutCancel(ctx)
	if err := h.jobs.Start(ctx); err != nil {
		return nil, err
	}
	ctx, h.stop = context.WithCancel(ctx)
	h.stockShelf(ctx)
	listening := make(chan struct{})
	heard := sync.OnceFunc(func() { close(listening) })
	h.repeat(ctx, h.Tick, "sweeping", func() error { return h.sweep(ctx) })
	h.repeat(ctx, time.Second, "listening", func() error {
		defer heard()
		return h.Store.Listen(ctx, heard)
	})
	<-listening
	h.running.Go(func() { h.listOldGames(ctx) })
	if h.Mailbox != nil {
		h.repeat(ctx, mailboxPause, "reading mail", func() error {
			h.readMailbox(ctx) // it logs its own faults
			return nil
		})
	}
	return h, nil
}

func (h *Host) repeat(ctx context.Context, pause time.Duration, what string, work func() error) {
	h.running.Go(func() {
		for ctx.Err() == nil {
			if err := work(); err != nil && ctx.Err() == nil {
				h.Log.Error(what+" failed", "error", err)
			}
			select {
			case <-ctx.Done():
			case <-time.After(pause):
			}
		}
	})
}

// sweep gives a job to each game that is due, unless it is at work already.
func (h *Host) sweep(ctx context.Context) error {
	// The time is read first, so that no game is woken for a later one than the heartbeat has recorded.
	now := h.Now()
	beatErr := h.heartbeat(ctx)
	return errors.Join(beatErr, h.Store.Renew(ctx, now, h.runner.games()), h.Store.Sweep(ctx, now))
}

func (h *Host) heartbeat(ctx context.Context) error {
	outage, err := h.Store.Beat(ctx, h.Now(), h.Silence)
	if outage != nil {
		h.Log.Warn("no server was running, so deadlines are put back", "since", outage.Began, "for", outage.Ended.Sub(outage.Began).Round(time.Second).String())
	}
	return err
}

// Stop lets the jobs at work finish, until the context ends.
func (h *Host) Stop(ctx context.Context) error {
	h.stop()
	h.running.Wait()
	err := h.jobs.Stop(ctx)
	if err != nil {
		err = h.jobs.StopAndCancel(context.WithoutCancel(ctx))
	}
	h.runner.stop(ctx)
	if h.Mailbox != nil {
		h.Mailbox.Close()
	}
	return err
}

// Collectors returns the host's metrics.
func (h *Host) Collectors() []prometheus.Collector { return h.metrics.all }

// warningsOnly quiets River's account of its routine.
type warningsOnly struct{ slog.Handler }

func (w warningsOnly) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn
}
