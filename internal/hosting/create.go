package hosting

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/demiurge-judge/demiurge/internal/bot"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/record"
	"github.com/demiurge-judge/demiurge/internal/record/archive"
)

// sandboxLife is how long a sandbox is kept after its last change.
const sandboxLife = 7 * day

// Seating says who fills the seats of a new game.
type Seating struct {
	Seats map[string]string `json:"seats,omitempty" maxProperties:"200" doc:"Who holds each seat: player (its link is returned), open (the invitation deals it), disorder, or a bot: random, greedy, search, apprentice, journeyman or master."`
	Fill  string            `json:"fill,omitempty" enum:"player,open,disorder,random,greedy,search,apprentice,journeyman,master" doc:"Who holds the other seats. By default player, or open if the game is listed or has no GM."`
	Mail  map[string]string `json:"mail,omitempty" maxProperties:"200" doc:"An address for some seats that players hold. Each is mailed the position, and can play by replying."`
	// Creator is the token of whoever asks for the game. If it is an account's, that account is the GM.
	Creator string `json:"-"`
}

// Created is a new game, with its secrets. They cannot be read again.
type Created struct {
	ID         string            `json:"id"`
	Tokens     map[string]string `json:"tokens" doc:"The token of the GM, if there is one, and of each seat held by a player."`
	Invitation string            `json:"invitation,omitempty" doc:"The token that deals out free seats."`
	Omitted    []string          `json:"omitted,omitempty" doc:"What the map's file asks for that is not in force."`
}

// Dealt is what a new game would begin with.
type Dealt struct {
	Seats []string `json:"seats"`
	referee.Begun
}

func (h *Host) newVisit(ctx context.Context, isolated bool) *visit {
	id := strings.ToLower(rand.Text()[:14])
	return &visit{
		host: h, ctx: ctx, now: h.Now().UTC().Truncate(time.Millisecond), table: referee.Table{Game: id, Isolated: isolated},
		hosting: hosting{Settings: defaultSettings(), Isolated: isolated, Seats: map[string]*seat{}, Fill: heldOpen, BotSeed: h.Seed()},
		change:  store.Change{From: &store.Game{ID: id}},
	}
}

func (h *Host) setUpGame(ctx context.Context, setup record.Setup) (*visit, referee.Begun, error) {
	v := h.newVisit(ctx, len(setup.Scripts) > 0 || setup.Map != "" || setup.Position != nil)
	chosen := setup.Seed != ""
	if !chosen {
		setup.Seed = h.Seed()
	}
	begun, err := runTask(v, referee.Create, setup)
	if err != nil {
		return nil, begun, err
	}
	if chosen && !v.Status.HasGM {
		return nil, begun, refuse(Invalid, "with no GM, nobody may choose the seed, since it foretells the dice")
	}
	v.Isolated = v.Isolated || v.Status.Scripted
	return v, begun, nil
}

// Deal returns what a new game would begin with, and stores nothing.
func (h *Host) Deal(ctx context.Context, setup record.Setup) (Dealt, error) {
	v, begun, err := h.setUpGame(ctx, setup)
	if err != nil {
		return Dealt{}, err
	}
	return Dealt{slices.DeleteFunc(v.seatIDs(), func(id string) bool { return id == engine.GM }), begun}, nil
}

// Create hosts a new game.
func (h *Host) Create(ctx context.Context, setup record.Setup, settings Settings, seating Seating) (*Created, error) {
	v, begun, err := h.setUpGame(ctx, setup)
	if err != nil {
		return nil, err
	}
	v.Unplayed = true
	created, err := v.storeNewGame(settings, seating)
	if err != nil {
		return nil, err
	}
	created.Omitted = begun.Omitted
	return created, nil
}

// Import hosts a game file or a saved game.
func (h *Host) Import(ctx context.Context, file referee.Upload, settings Settings, seating Seating) (*Created, error) {
	v := h.newVisit(ctx, true)
	if _, err := runTask(v, referee.Import, file); err != nil {
		return nil, err
	}
	return v.storeNewGame(settings, seating)
}

func (v *visit) storeNewGame(settings Settings, seating Seating) (_ *Created, err error) {
	v.Settings, err = v.host.applySettings(v.Settings, settings, v.Status.HasGM)
	if err != nil {
		return nil, err
	}
	holders := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(seating.Seats)) {
		id, err := v.findSeat(name)
		if err != nil {
			return nil, err
		}
		holders[id] = strings.ToLower(seating.Seats[name])
	}
	addresses := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(seating.Mail)) {
		id, err := v.findSeat(name)
		if err != nil {
			return nil, err
		}
		addresses[id] = seating.Mail[name]
		holders[id] = cmp.Or(holders[id], heldByPlayer)
	}
	if v.listed() {
		seating.Fill = cmp.Or(seating.Fill, heldOpen)
	}
	if v.Status.HasGM {
		seating.Fill = cmp.Or(seating.Fill, heldByPlayer)
		holders[engine.GM] = cmp.Or(holders[engine.GM], heldByPlayer)
	}
	if bot.Check(seating.Fill) == nil {
		v.Fill = seating.Fill
	}
	created := &Created{ID: v.change.From.ID, Tokens: map[string]string{}, Invitation: issueToken(&v.Invitation)}
	for _, id := range v.seatIDs() {
		token, err := v.assignSeat(id, cmp.Or(holders[id], seating.Fill, heldOpen))
		if err != nil {
			return nil, err
		} else if token != "" {
			created.Tokens[id] = token
		}
		if err := v.enrol(id, addresses[id]); err != nil {
			return nil, err
		}
	}
	if err := v.attachCreator(seating.Creator); err != nil {
		return nil, err
	}
	if len(v.freeSeats()) > 0 {
		v.Clock.Held = gathering
	}
	v.restartClock()
	if err := v.sendWelcomes(); err != nil {
		return nil, err
	}
	return created, v.save()
}

// Fork makes a sandbox from what the caller may know of a phase. The caller is its GM, and nobody else can see it.
func (h *Host) Fork(ctx context.Context, a Access, phase string) (*Created, error) {
	var v *visit
	err := retryIfStale(func() error {
		from, err := h.loadForCaller(ctx, a, anyone, true)
		if err != nil {
			return err
		}
		if !from.mayFork() && from.account != "" {
			return refuse(Forbidden, "on this server, a sandbox needs a place in the game")
		} else if !from.mayFork() {
			return refuse(Unknown, "on this server, a sandbox needs a link to the game")
		}
		v, err = from.fork(phase)
		return err
	})
	if err != nil {
		return nil, err
	}
	gm := &seat{Holder: heldByPlayer}
	v.Seats[engine.GM] = gm
	created := &Created{ID: v.change.From.ID, Tokens: map[string]string{engine.GM: issueToken(&gm.Link)}}
	return created, v.save()
}

func (v *visit) mayFork() bool { return v.role != public || v.host.Open }

func (v *visit) fork(phase string) (*visit, error) {
	sandbox := v.host.newVisit(v.ctx, v.Isolated)
	sandbox.Expires = sandbox.now.Add(sandboxLife)
	sandbox.Fill = heldInDisorder
	sandbox.Settings.Name = v.Settings.Name
	sandbox.Settings.Early = new(false)
	sandbox.Settings.Press = new("none")
	sandbox.table.Lines = v.table.Lines
	if _, err := runTask(sandbox, referee.Fork, referee.Look{Seat: v.seat, Phase: phase}); err != nil {
		return nil, err
	}
	// A GM's fork keeps the history, of which the sandbox needs a copy of its own.
	lines, err := archive.Open(sandbox.table.Lines)
	if err != nil {
		return nil, err
	}
	all, err := lines.Changes(nil)
	if err != nil {
		return nil, err
	}
	sandbox.table.Lines = archive.NewDraft(nil).With(all)
	return sandbox, nil
}

// Delete erases a game for good.
func (h *Host) Delete(ctx context.Context, a Access) error {
	return h.update(ctx, a, gameMaster|operator, false, func(v *visit) error {
		v.change.Delete = true
		v.signal(seatsEvent)
		return nil
	})
}
