package hosting

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/record/archive"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// visit is one request's copy of a game.
type visit struct {
	hosting
	host   *Host
	ctx    context.Context
	now    time.Time
	table  referee.Table
	change store.Change
	// unchanged spares the write.
	unchanged bool

	role role
	// seat is whose view the caller gets, and person is the caller if it has a link of its own.
	seat   string
	person *person
	// account is set if the caller came with an account's token.
	account string
}

var gameID = regexp.MustCompile(`^[a-z0-9]{1,32}$`)

// load reads a game as nobody in particular.
func (h *Host) load(ctx context.Context, id string, withLines bool) (*visit, error) {
	if !gameID.MatchString(id) {
		return nil, store.ErrMissing
	}
	stored, err := h.Store.Load(ctx, id, withLines)
	if err != nil {
		return nil, err
	}
	v := &visit{host: h, ctx: ctx, now: h.Now().UTC().Truncate(time.Millisecond), change: store.Change{From: stored}}
	if err := json.Unmarshal(stored.Hosting, &v.hosting); err != nil {
		return nil, fmt.Errorf("game %s is damaged: %w", id, err)
	}
	v.table = referee.Table{Game: id, Isolated: v.Isolated}
	if withLines {
		v.table.Lines = archive.NewDraft(stored.Lines)
	}
	if stored.Recovered.After(v.Clock.Settled) {
		outages, err := h.Store.Outages(ctx, v.Clock.Settled)
		if err != nil {
			return nil, err
		}
		for _, o := range outages {
			v.Clock.allowForOutage(o, length(*v.Settings.Grace))
		}
	}
	return v, nil
}

// update changes a game for a caller. The change may run more than once.
func (h *Host) update(ctx context.Context, a Access, allowed role, withLines bool, change func(*visit) error) error {
	return h.retry(ctx, a.Game, func() (*visit, error) { return h.loadForCaller(ctx, a, allowed, withLines) }, change)
}

func (h *Host) retry(ctx context.Context, id string, read func() (*visit, error), change func(*visit) error) error {
	release, err := h.locks.take(ctx, id)
	if err != nil {
		return err
	}
	defer release()
	return retryIfStale(func() error {
		v, err := read()
		if err != nil {
			return err
		}
		if v.now.Sub(v.change.From.Beat) > h.Silence { // an outage has just ended, and is not yet on record
			if err := h.heartbeat(ctx); err != nil {
				return err
			}
			return store.ErrStale
		}
		if err := change(v); err != nil {
			return err
		}
		if v.unchanged {
			return nil
		}
		return v.save()
	})
}

// retryIfStale starts some work again whenever the game has changed under it.
func retryIfStale(work func() error) error {
	for range 50 {
		err := work()
		if !errors.Is(err, store.ErrStale) {
			return err
		}
	}
	return refuse(Busy, "the game is changing too fast; try again")
}

func (v *visit) save() (err error) {
	if v.sandbox() {
		v.Expires = v.now.Add(sandboxLife)
	}
	v.change.Now = v.now
	v.change.Wake = v.nextDueTime()
	if v.table.Lines != nil {
		v.change.Lines = new(v.table.Lines.Changes())
	}
	v.updateEntrants()
	v.noteEnding()
	if err := v.updateListing(); err != nil {
		return err
	}
	v.change.Hosting, err = json.Marshal(v.hosting)
	if err != nil {
		return err
	}
	return v.host.Store.Save(v.ctx, v.change)
}

// runTask runs a task on the visit's game, and keeps the hosting in step with any change.
func runTask[A, R any](v *visit, task referee.Task[A, R], args A) (R, error) {
	result, err := task.Do(v.ctx, v.host.Pool, &v.table, args)
	if status := v.table.Status; status != nil {
		v.Status = status
		v.table.Status = nil
		v.addNewSeats()
	}
	return result, err
}

// checkPhase refuses a request that was meant for another phase than the open one.
func (v *visit) checkPhase(phase string) error {
	if phase != "" && !strings.EqualFold(strings.TrimSpace(phase), v.Status.Phase) {
		return refuse(Conflict, "%s is not the open phase: the game is at %s", text.Clean(phase), v.Status.Phase)
	}
	return nil
}

// signal tells some seats' pages, or with none everyone's, once the change is stored.
func (v *visit) signal(kind string, audience ...string) {
	if !slices.ContainsFunc(v.change.Signals, func(s store.Signal) bool { return s.Kind == kind && s.Audience == nil }) {
		v.change.Signals = append(v.change.Signals, store.Signal{Game: v.change.From.ID, Kind: kind, Phase: v.Status.Phase, Audience: audience})
	}
}

// announce adds to the public log, and signals it.
func (v *visit) announce(kind, format string, args ...any) {
	const kept = 30
	v.Log = append(v.Log[max(0, len(v.Log)-kept+1):], Entry{v.now, v.Status.WithNames(fmt.Sprintf(format, args...))})
	v.signal(kind)
}

// actor names the caller in the log.
func (v *visit) actor() string {
	switch v.role {
	case operator:
		return "The operator"
	case gameMaster:
		return "The GM"
	}
	return v.seat
}
