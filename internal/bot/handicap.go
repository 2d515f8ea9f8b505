package bot

import (
	"fmt"
	"strings"
)

// Handicap takes skills from a thinking bot, so that an experiment can show what they are worth.
type Handicap struct {
	Silent, RandomVotes bool
}

// Parse reads a bot's name, and any handicaps after colons, as in "master:silent:random-votes".
func Parse(words string) (Player, error) {
	parts := strings.Split(words, ":")
	bot := Player{Name: parts[0]}
	if err := Check(bot.Name); err != nil {
		return bot, err
	}
	for _, handicap := range parts[1:] {
		switch handicap {
		case "silent":
			bot.Handicap.Silent = true
		case "random-votes":
			bot.Handicap.RandomVotes = true
		default:
			return bot, fmt.Errorf("there is no handicap %q: use silent or random-votes", handicap)
		}
	}
	if len(parts) > 1 && !Thinks(bot.Name) {
		return bot, fmt.Errorf("%s can have no handicap: it is silent, and votes at random, already", bot.Name)
	}
	return bot, nil
}

// Thinks reports whether a bot is one of those that know the rules, and talk.
func Thinks(name string) bool {
	_, thinks := levels[name]
	return thinks
}
