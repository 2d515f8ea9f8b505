package demiurgic

import (
	"slices"
	"strings"
	"sync"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/variant/script"
)

// suggest has a bot propose a rule, vote, and as GM approve all.
// What a person has already said for the seat stands.
func suggest(t *engine.Turn, seat string, bot engine.Bot) []engine.Statement {
	var statements []engine.Statement
	if mayPropose(t, seat) && wantsToPropose(bot) && !t.HasSent(seat, proposeKind) {
		if p, found := chooseProposal(t, seat, bot); found {
			statements = append(statements, p)
		}
	}
	voted := map[int]bool{}
	for v := range engine.Each[vote](t, seat) {
		voted[v.number] = true
	}
	for _, m := range openMotions(t, seat) {
		if voted[m.Number] && !bot.HasPromised(m) {
			continue
		}
		ballot := vote{number: m.Number, answer: no}
		if bot.Favours(m) {
			ballot.answer = yes
		}
		statements = append(statements, ballot)
	}
	if mayReview(t, seat) {
		for _, author := range authors(t) {
			p, _ := engine.First[proposal](t, author)
			statements = append(statements, review{wordedBy: aboutProposal(author, p), verdict: approve})
		}
	}
	return statements
}

func openMotions(t *engine.Turn, seat string) []engine.Motion {
	var all []engine.Motion
	for _, m := range motions(t) {
		if m.isOpen() && mayVote(t, seat) {
			all = append(all, engine.Motion{Number: m.Number, Enact: func(t *engine.Turn) { enact(t, m) }})
		}
	}
	return all
}

// wishesTried is how many of its wishes a bot tries out, beside one rule of the catalogue.
const wishesTried = 3

// worthProposing is a gain, in centres, that is unlikely to be the luck of the trials.
const worthProposing = 0.3

// chooseProposal returns the proposal that would do most for a bot. One that cannot tell takes any rule of the catalogue.
func chooseProposal(t *engine.Turn, seat string, bot engine.Bot) (best proposal, found bool) {
	rule, _ := script.Find(engine.Pick(bot.Dice(), script.Proposable()))
	stock, err := proposeScript(rule)
	var candidates []proposal
	if err == nil && hasDefaultSpaces(t, stock) {
		candidates = append(candidates, stock)
	}
	if _, canTell := bot.Gain(nil); !canTell {
		return stock, len(candidates) > 0
	}

	wishes := wishesOf(t, seat)
	engine.Shuffle(bot.Dice(), wishes)
	lexicon := script.Lexicon(&t.State)
	for _, words := range wishes[:min(len(wishes), wishesTried)] {
		if progress := lexicon.Follow(words); progress.Problem == "" {
			candidates = append(candidates, proposal{words: words, attachment: attachment{Script: progress.Rule.Script()}})
		}
	}
	mostGain := worthProposing
	for _, p := range candidates {
		if p.Check(t, seat) != nil || isOnRecord(t, p) {
			continue
		}
		if gain, _ := bot.Gain(p.enactNow); gain > mostGain {
			best, mostGain = p, gain
		}
	}
	return best, mostGain > worthProposing
}

// isOnRecord reports whether the same words have been put to the vote before.
func isOnRecord(t *engine.Turn, p proposal) bool {
	return slices.ContainsFunc(motions(t), func(m motion) bool { return m.Text == p.words })
}

// enactNow brings a proposal into force with no vote, in a turn that is only imagined.
func (p proposal) enactNow(t *engine.Turn) {
	m := motion{Number: len(motions(t)) + 1, Text: p.words, attachment: p.attachment}
	t.Remember(name, append(slices.Clip(motions(t)), m))
	enact(t, m)
}

var europe = sync.OnceValue(func() *board.Graph { return board.Standard().Graph() })

// hasDefaultSpaces reports whether this board has the spaces of Europe that a catalogue rule names by default.
func hasDefaultSpaces(t *engine.Turn, p proposal) bool {
	declared, err := script.Inspect(p.Script)
	if err != nil {
		return false
	}
	for _, param := range declared.Params {
		for id := range strings.SplitSeq(param.Value, ",") {
			_, inEurope := europe().Find(id)
			_, here := t.Graph().Find(id)
			if inEurope && !here {
				return false
			}
		}
	}
	return true
}

// wantsToPropose has a bot that can weigh a rule look for one each year. One that would pick at random seldom does.
func wantsToPropose(bot engine.Bot) bool {
	_, canTell := bot.Gain(nil)
	return canTell || bot.Dice().Roll(4) == 0
}
