package bot

import (
	"fmt"
	"math"

	"github.com/demiurge-judge/demiurge/internal/engine"
)

// A mind learns what a change to the rules does by trying it. It plays the game on with
// greedy's orders, with the change and without, on the same dice.

const (
	// trialSeasons is how many seasons of moves a trial lasts. In a longer one, chance drowns the change.
	trialSeasons = 3
	// seasonPhases ends a season under rules that would never come to the moves.
	seasonPhases = 7
	// caution is how many standard errors come off a gain. Most proposals are a rival's, made for its own good.
	caution = 0.7
	// windfall is a gain, in centres, above which a rival's is more than chance, and counts against the mind.
	windfall = 0.5
)

// future holds what a trial is worth to each survivor of the present.
type future map[string]float64

// Gain implements [engine.Bot]. It counts only the gain that is more than the luck of the trials.
func (m *mind) Gain(change func(*engine.Turn)) (gain float64, canTell bool) {
	if change == nil {
		return 0, true
	}
	gains := future{}
	var ownGains []float64
	for trial := range m.trials {
		if len(m.futures) <= trial {
			m.futures = append(m.futures, m.playOn(trial, func(*engine.Turn) {}))
		}
		changed := m.playOn(trial, change)
		if changed == nil {
			return failure, true
		}
		for seat, value := range changed {
			gains[seat] += (value - m.futures[trial][seat]) / float64(m.trials)
		}
		ownGains = append(ownGains, changed[m.view.Viewer]-m.futures[trial][m.view.Viewer])
	}
	survivors := m.view.Survivors()
	for _, seat := range survivors {
		if seat == m.view.Viewer {
			gain += gains[seat]
		} else {
			gain -= gains[seat]/float64(len(survivors)-1) + max(gains[seat]-windfall, 0)/2
		}
	}
	return gain - caution*standardError(ownGains), true
}

// standardError says how far the mean of two or more samples may be from the truth.
func standardError(samples []float64) float64 {
	var sum, squares float64
	for _, x := range samples {
		sum += x
		squares += x * x
	}
	n := float64(len(samples))
	return math.Sqrt(max(squares-sum*sum/n, 0) / (n * (n - 1)))
}

// playOn returns how one trial goes, or nil if a script fails in it. The first season after a
// change shows least of luck, and the last most of the change, so it takes the mean of them all.
func (m *mind) playOn(trial int, change func(*engine.Turn)) future {
	t := engine.Open(m.view.Imagine(fmt.Sprint(m.seed, " trial ", trial)), nil)
	change(t)
	if t.Err() != nil {
		return nil
	}
	s := t.Snapshot()
	mean := future{}
	for range trialSeasons {
		var err error
		if s, err = m.playSeason(s); err != nil {
			return nil
		}
		worthTo := m.weigh(s)
		for _, seat := range m.view.Survivors() {
			mean[seat] += worthTo(s.Power(seat)) / trialSeasons
		}
	}
	return mean
}

// playSeason plays on with greedy's orders until more moves are due, or the game is over.
func (m *mind) playSeason(s *engine.State) (*engine.State, error) {
	for phases := 0; s.Status == engine.Playing && phases < seasonPhases; phases++ {
		result, err := engine.Step(s, s.DocketOf(m.hunches(s)))
		if err != nil {
			return nil, err
		}
		s = result.State
		if s.Phase.Kind == engine.Movement {
			break
		}
	}
	return s, nil
}

// Favours implements [engine.Bot]. A motion that does the mind no harm has its vote.
func (m *mind) Favours(motion engine.Motion) bool {
	if promised := m.promisedVote(motion.Number); promised != "" {
		return promised == "yes"
	}
	if m.handicap.RandomVotes {
		return m.player.Favours(motion)
	}
	gain, _ := m.Gain(motion.Enact)
	return gain >= 0
}

// HasPromised implements [engine.Bot].
func (m *mind) HasPromised(motion engine.Motion) bool { return m.promisedVote(motion.Number) != "" }
