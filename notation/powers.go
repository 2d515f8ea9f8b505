package notation

import (
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/text"
)

// Power names a player.
type Power struct {
	ID, Name string
	// Aliases are names and adjectives that the name does not suggest, such as "French".
	Aliases []string
}

// FindPower returns the one power that a name, abbreviation or adjective means, or -1.
func FindPower(powers []Power, name string) int { return keysOf(powers).find(name) }

// powerKeys holds all the names of each power, folded.
type powerKeys [][]string

func keysOf(powers []Power) powerKeys {
	keys := make(powerKeys, len(powers))
	for i, p := range powers {
		keys[i] = append([]string{p.ID, p.Name}, p.Aliases...)
		for k, name := range keys[i] {
			keys[i][k] = text.Key(name)
		}
	}
	return keys
}

func (powers powerKeys) find(name string) int {
	typed := text.Key(name)
	if typed == "" {
		return -1
	}
	for _, fits := range []func(key string) bool{
		func(key string) bool { return key == typed },
		func(key string) bool { return len(typed) > 2 && strings.HasPrefix(key, typed) },
		func(key string) bool { return adjective(typed, key) },
	} {
		var found []int
		for i, keys := range powers {
			if slices.ContainsFunc(keys, fits) {
				found = append(found, i)
			}
		}
		if len(found) == 1 {
			return found[0]
		} else if len(found) > 1 {
			break
		}
	}
	return -1
}

// adjective reports whether typed is a country's name with an ending such as -ian or -ish.
func adjective(typed, country string) bool {
	for _, ending := range []string{"n", "an", "ian", "ish", "ese", "ic", "i"} {
		if stem, ok := strings.CutSuffix(typed, ending); ok && len(stem) > 3 && len(stem) >= len(country)-3 && strings.HasPrefix(country, stem) {
			return true
		}
	}
	return false
}
