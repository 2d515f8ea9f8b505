package hosting

import (
	"context"
	"slices"
	"time"

	"github.com/demiurge-judge/demiurge/internal/bot/simulate"
	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/record"
	"github.com/demiurge-judge/demiurge/internal/variant"
)

// Overview is how a game is being hosted, as one caller may know it. Only the GM learns
// whether another seat has sent anything.
type Overview struct {
	ID       string   `json:"id"`
	Variants []string `json:"variants"`
	Phase    string   `json:"phase" doc:"The open phase."`
	Heading  string   `json:"heading"`
	Over     bool     `json:"over"`
	HasGM    bool     `json:"hasGM"`
	Sandbox  bool     `json:"sandbox"`
	Locked   bool     `json:"locked" doc:"The players' orders are locked, and the phase waits for the GM."`

	Secret bool `json:"secret,omitempty" doc:"Fog hides who has retreats or builds to make. Only the GM is told whether others are ready, or waited for."`

	Role    string `json:"role" enum:"public,invited,standby,player,gm,operator" doc:"What the caller is."`
	Seat    string `json:"seat,omitempty" doc:"Whose view this is."`
	CanFork bool   `json:"canFork" doc:"The caller may make a sandbox."`

	Settings   Settings  `json:"settings"`
	Deadline   time.Time `json:"deadline,omitzero"`
	Held       string    `json:"held,omitempty" enum:"paused,gathering" doc:"Why the clock is not running."`
	Left       int       `json:"left,omitempty" doc:"While the game is paused, the seconds that will be left when it resumes."`
	Deserted   bool      `json:"deserted,omitempty" doc:"It paused by itself, since no person was sending anything. Any player may resume it."`
	GraceUntil time.Time `json:"graceUntil,omitzero" doc:"When the grace period ends. The phase stays open past its deadline only while something is owed."`
	Awaits     string    `json:"awaits,omitempty" enum:"seats,resume,players,gm,deadline" doc:"What the game is waiting for."`
	GMOwes     string    `json:"gmOwes,omitempty" doc:"What the GM has still to send, once that alone holds the game up."`
	Stalled    bool      `json:"stalled,omitempty" doc:"The phase is due, but could not be processed."`
	Fault      string    `json:"fault,omitempty" doc:"Why not: for the GM, or for all if there is none."`

	Roster     []Place  `json:"roster"`
	WaitingFor []string `json:"waitingFor" doc:"The seats that have something to do and have not said that they are ready."`
	Free       []string `json:"free" doc:"The seats that the invitation can deal."`
	Standbys   int      `json:"standbys"`
	Log        []Entry  `json:"log"`

	Undelivered []string `json:"undelivered,omitempty" doc:"What is wrong with the caller's mail address or webhook, and with the game's channel for whoever runs the game."`
}

// Place is a seat in an overview.
type Place struct {
	Seat       string    `json:"seat"`
	Name       string    `json:"name,omitempty" doc:"What the country is called, if its player has named it."`
	Holder     string    `json:"holder" enum:"player,open,disorder,random,greedy,search,apprentice,journeyman,master"`
	Player     string    `json:"player,omitempty" doc:"Its player's name. In an anonymous game only that player sees it, until the end."`
	Account    bool      `json:"account,omitempty" doc:"That name is an account's, which has a profile."`
	Muted      bool      `json:"muted,omitempty" doc:"The caller has muted this seat."`
	Ready      bool      `json:"ready"`
	Due        string    `json:"due,omitempty" doc:"What it had to send when the phase opened."`
	Owed       string    `json:"owed,omitempty" doc:"What it has still to send: for itself and the GM only."`
	Misses     int       `json:"misses,omitempty" doc:"Deadlines missed in a row: for itself and the GM only."`
	LastChance bool      `json:"lastChance,omitempty" doc:"One more miss loses the seat: for itself and the GM only."`
	Absent     bool      `json:"absent,omitempty" doc:"It is in civil disorder, but has a player who can be restored."`
	Vote       *SeatVote `json:"vote,omitempty" doc:"For the players of a game with no GM: the seat is silent, and they can vote it open."`
}

var roleNames = map[role]string{public: "public", invited: "invited", standby: "standby", player: "player", gameMaster: "gm", operator: "operator"}

func (v *visit) overview() Overview {
	o := Overview{
		ID: v.change.From.ID, Variants: v.Status.Variants, Phase: v.Status.Phase, Heading: v.Status.Heading, Over: v.Status.Over,
		HasGM: v.Status.HasGM, Sandbox: v.sandbox(), Locked: v.Status.Locked, Role: roleNames[v.role], Seat: v.seat,
		Settings: v.Settings, Stalled: v.Clock.Fault != "", WaitingFor: v.waitingFor(), Free: v.freeSeats(), Standbys: len(v.Standbys), Log: append([]Entry{}, v.Log...),
	}
	o.Secret = v.Status.Secret
	if !o.Over {
		v.describeClock(&o)
	}
	o.Undelivered = v.undelivered()
	o.CanFork = v.mayFork()
	if v.role != gameMaster {
		o.Settings.Channel = nil
	}
	if v.role == gameMaster || !o.HasGM {
		o.Fault = v.Clock.Fault
	}
	for _, id := range v.seatIDs() {
		s, status := v.Seats[id], v.Status.Seat(id)
		p := Place{Seat: id, Name: status.Name, Holder: s.Holder, Ready: s.Ready, Due: status.Due}
		if v.mayKnowName(&s.person) {
			p.Player, p.Account = s.Name, s.Account != ""
		}
		p.Muted = v.person != nil && slices.Contains(v.person.Muted, id)
		p.Absent = s.hasAbsentPlayer()
		p.Vote = v.seatVote(id)
		if v.role == gameMaster || id == v.seat {
			p.LastChance = v.onLastChance(id)
			p.Owed, p.Misses = status.Owed, s.Misses
		}
		o.Roster = append(o.Roster, p)
	}
	if v.Status.Foggy && v.role != gameMaster {
		v.hideWhoActs(&o)
	}
	return o
}

// mayKnowName reports whether the caller may be told who a person is. An account's link is not
// enough in an anonymous game, since whoever handed it out may have kept it.
func (v *visit) mayKnowName(p *person) bool {
	return !v.veiled() || v.person == p && p.Account == v.account
}

// Overview says how a game stands, without opening its file.
func (h *Host) Overview(ctx context.Context, a Access) (Overview, error) {
	v, err := h.loadForCaller(ctx, a, anyone, false)
	if err != nil {
		return Overview{}, err
	}
	return v.overview(), nil
}

// List returns the operator's overview of some games, the newest first.
func (h *Host) List(ctx context.Context, offset, limit int) ([]Overview, error) {
	games, err := h.Store.List(ctx, offset, limit)
	return describeEach(games, err, func(v *visit) Overview {
		v.role = operator
		return v.overview()
	})
}

// Game is a view of a phase, and how the game is being hosted.
type Game struct {
	referee.Shown
	Hosting Overview `json:"hosting"`
}

// Show returns the caller's view of a phase.
func (h *Host) Show(ctx context.Context, a Access, phase string) (Game, error) {
	return readGame(ctx, h, a, anyone, func(v *visit) (Game, error) {
		shown, err := runTask(v, referee.Show, referee.Look{Seat: v.seat, Phase: phase})
		return Game{shown, v.overview()}, err
	})
}

// readGame reads a game for a caller. The reading may run more than once.
func readGame[R any](ctx context.Context, h *Host, a Access, allowed role, read func(*visit) (R, error)) (result R, err error) {
	err = retryIfStale(func() error {
		v, err := h.loadForCaller(ctx, a, allowed, true)
		if err != nil {
			return err
		}
		result, err = read(v)
		return err
	})
	return result, err
}

// Look runs a task on the caller's view.
func Look[R any](ctx context.Context, h *Host, a Access, task referee.Task[referee.Look, R], args referee.Look) (R, error) {
	return readGame(ctx, h, a, anyone, func(v *visit) (R, error) {
		args.Seat = v.seat
		return runTask(v, task, args)
	})
}

// Standing returns what the caller's seat has on file.
func (h *Host) Standing(ctx context.Context, a Access) (referee.OnFile, error) {
	return readGame(ctx, h, a, seated, func(v *visit) (referee.OnFile, error) {
		return runTask(v, referee.Standing, referee.Look{Seat: v.seat})
	})
}

// Preview returns the report that processing would give, to the GM.
func (h *Host) Preview(ctx context.Context, a Access, format string) (string, error) {
	return readGame(ctx, h, a, gameMaster, func(v *visit) (string, error) {
		return runTask(v, referee.Preview, referee.Look{Seat: v.seat, Format: format})
	})
}

// Verify plays the game again for the GM, and returns the number of its phases.
func (h *Host) Verify(ctx context.Context, a Access) (int, error) {
	return readGame(ctx, h, a, gameMaster, func(v *visit) (int, error) { return runTask(v, referee.Verify, referee.None{}) })
}

// File returns the game's file, which holds every secret, to the GM.
func (h *Host) File(ctx context.Context, a Access) ([]byte, error) {
	if _, err := h.loadForCaller(ctx, a, gameMaster, false); err != nil {
		return nil, err
	}
	return h.Store.File(ctx, a.Game)
}

// TryScript has bots try a script out for the GM, in new games of the same variants.
func (h *Host) TryScript(ctx context.Context, a Access, script record.Script) (simulate.Trial, error) {
	return readGame(ctx, h, a, gameMaster, func(v *visit) (simulate.Trial, error) {
		variants := slices.DeleteFunc(slices.Clone(v.Status.Variants), func(name string) bool {
			known, err := variant.Find(name)
			return err == nil && known.Scripted() // its bots would vote other scripts in
		})
		return referee.Try.Do(ctx, h.Pool, &referee.Table{Game: a.Game, Isolated: true}, record.Setup{Variants: variants, Scripts: []record.Script{script}})
	})
}
