package bot

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/demiurge-judge/demiurge/internal/bot/tactics"
	"github.com/demiurge-judge/demiurge/internal/bot/worth"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/talk"
	"github.com/demiurge-judge/demiurge/judge"
)

// mind is one of the thinking bots at work on one view.
type mind struct {
	*player
	level
	handicap Handicap
	deals    []talk.Deal
	power    judge.Power
	random   *rand.Rand
	// imagined is the game as far as the seat knows it, in a state that can be played on.
	imagined *engine.State
	atlas    *worth.Atlas
	// recent holds the last few seasons, once they have been asked for.
	recent []engine.PastSeason
	// pondered is the search of the season's moves, once there has been one.
	pondered *tactics.Search
	// staged holds the rehearsals of the open phase, once there have been any.
	staged []rehearsal
	// weighing is the means to weigh deals, once one has been.
	weighing *bargains
	// futures holds how the game went on in each trial, with no change to it.
	futures []future
	// expected holds the likeliest orders of every power, once they have been asked for.
	expected map[judge.Power][]judge.Order
}

// think returns the bot's mind, or nil if it is one of those that have none.
func (bot Player) think(v *engine.View) *mind {
	level, thinks := levels[bot.Name]
	if !thinks {
		return nil
	}
	p := bot.sit(v)
	m := &mind{player: p, level: level, handicap: bot.Handicap, deals: bot.Deals, power: v.Power(v.Viewer)}
	m.random = rand.New(rand.NewPCG(uint64(p.dice.Roll(math.MaxInt32)), uint64(p.dice.Roll(math.MaxInt32))))
	return m
}

// play returns all that the mind would file.
func (m *mind) play() []engine.Statement {
	var statements []engine.Statement
	phase, takesOrders := m.view.Takes()
	switch {
	case !takesOrders || !m.hasAnythingToOrder():
	case phase == judge.Movement:
		statements = m.moves()
	default:
		statements = m.retreatsOrAdjustments()
	}
	return slices.Concat(m.withSpecials(statements), m.view.Suggestions(m), m.promisedDraw())
}

// state returns the imagined state. Its dice are not the game's.
func (m *mind) state() *engine.State {
	if m.imagined == nil {
		m.imagined = m.view.Imagine(m.newSeed())
	}
	return m.imagined
}

func (m *mind) newSeed() string { return strconv.FormatUint(m.random.Uint64(), 36) }

// scale returns a scale for a ground, on whichever map that has.
func (m *mind) scale(ground worth.Ground) *worth.Scale {
	if g := ground.Start.Graph(); m.atlas == nil || m.atlas.Graph() != g {
		m.atlas = worth.NewAtlas(g)
	}
	ground.Partners = m.partnerships()
	if ground.Start.Phase() == judge.Movement {
		ground.Garrisoned = hasGarrisons(ground.Start)
	} else {
		// Only a position for moves tells of garrisons.
		ground.Garrisoned = hasGarrisons(m.view.Position())
	}
	return worth.NewScale(worth.Shipped(), m.atlas, ground)
}

// groundOf describes a turn as it stands, for a position of its units.
func groundOf(t *engine.Turn, position *judge.Position) worth.Ground {
	beforeMoves := t.Phase.Kind == engine.Movement
	lateInYear := t.Phase.Season == engine.Autumn || t.Phase.Season == engine.Winter
	ground := worth.Ground{
		Start:      position,
		ToWin:      t.ToWin(),
		Adjusts:    lateInYear && !beforeMoves,
		AutumnNext: t.Phase.Season == engine.Autumn && beforeMoves,
	}
	for _, seat := range t.SeatIDs() {
		holdings := t.Holdings(seat)
		if holdings.Sites == nil {
			holdings.Sites = holdings.Homes
		}
		if !t.KnowsAllOf(seat) {
			// What fog leaves of a power says nothing of whether it will build or remove.
			holdings.Extra = t.UnitCount(seat) - len(holdings.Centers)
		}
		ground.Holdings = append(ground.Holdings, holdings)
		ground.Idle = append(ground.Idle, t.Seat(seat) == nil || t.Seat(seat).Role == engine.Neutral)
	}
	return ground
}

// groundAfterMoves describes a turn as it will be once its moves are made.
func groundAfterMoves(t *engine.Turn, position *judge.Position) worth.Ground {
	ground := groundOf(t, position)
	ground.Adjusts = t.Phase.Season == engine.Autumn
	ground.AutumnNext = !ground.Adjusts
	ground.Captures = ground.Adjusts || slices.ContainsFunc(t.Units, func(u engine.Unit) bool { return t.Captures(&u) })
	return ground
}

// worthOf returns what a state is worth to the mind's seat.
func (m *mind) worthOf(s *engine.State) float64 { return m.weigh(s)(m.power) }

// weigh returns a function that says what a state is worth to a power.
func (m *mind) weigh(s *engine.State) func(judge.Power) float64 {
	t := engine.Open(s, nil)
	scale := m.scale(groundOf(t, t.Position()))
	scale.Put(t.Position())
	return func(power judge.Power) float64 {
		switch {
		case s.Status != engine.Won:
			return scale.Worth(power)
		case s.Winner == s.SeatOf(power):
			return scale.Worth(power) + worth.Victory
		}
		return scale.Worth(power) - worth.Victory
	}
}
