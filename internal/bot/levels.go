package bot

import "github.com/demiurge-judge/demiurge/internal/bot/tactics"

// level is how hard one of the thinking bots works. All is counted in steps, so that a seed repeats.
type level struct {
	tactics.Effort
	// forecasts is how many plans it finds for each neighbour that seems short-sighted.
	forecasts int
	// rehearsals is how many phases it may play through the engine for one decision.
	rehearsals int
	// trials is how many times it plays a proposal out before it votes.
	trials int
}

var levels = map[string]level{
	"apprentice": {
		Effort:     tactics.Effort{Steps: 150, Guesses: 10},
		rehearsals: 40,
		trials:     3,
	},
	"journeyman": {
		Effort:     tactics.Effort{Rounds: 2, RoundSteps: 30, RoundGuesses: 6, Steps: 600, Guesses: 28},
		forecasts:  2,
		rehearsals: 100,
		trials:     4,
	},
	"master": {
		Effort:     tactics.Effort{Rounds: 4, RoundSteps: 40, RoundGuesses: 8, Steps: 3000, Guesses: 96},
		forecasts:  6,
		rehearsals: 300,
		trials:     8,
	},
}
