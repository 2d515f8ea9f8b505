package game

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/text"
)

// Option is a whole-number setting. One from 0 to 1 is also written false or true.
type Option struct {
	Key     string `json:"key"`
	Help    string `json:"help"`
	Default int    `json:"default"`
	Min     int    `json:"min"`
	Max     int    `json:"max"`
}

var commonOptions = []Option{
	{"seasons", "2 plays the postal year, in which only retreats and builds sent ahead count", 3, 2, 3},
	{"last-year", "the game is drawn after this year's Autumn; 0 for no limit", 0, 0, 9999},
	{"win", "the centres needed to win; 0 for the variant's own number", 0, 0, 9999},
	{"gm", "false plays with nobody as GM, so that every choice of the GM's takes its default", 1, 0, 1},
}

func readSetting(value string) (int, error) {
	if n, ok := map[string]int{"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}[strings.ToLower(value)]; ok {
		return n, nil
	}
	return strconv.Atoi(value)
}

// OptionsOf returns the settings of a list of rules. A later rule can change an earlier one's default.
func OptionsOf(rules []Rule) []Option {
	all := slices.Clone(commonOptions)
	for _, r := range rules {
		for _, o := range r.Options {
			all = append(slices.DeleteFunc(all, func(old Option) bool { return old.Key == o.Key }), o)
		}
	}
	return all
}

func (g *Game) checkSettings() error {
	options := OptionsOf(g.rules)
	for _, key := range sortedKeys(g.setup.Settings) {
		i := slices.IndexFunc(options, func(o Option) bool { return o.Key == key })
		if i < 0 {
			var keys []string
			for _, o := range options {
				keys = append(keys, o.Key)
			}
			return fmt.Errorf("this game has no setting %q: it has %s", key, text.And(keys))
		}
		if n, err := readSetting(g.setup.Settings[key]); err != nil || n < options[i].Min || n > options[i].Max {
			return fmt.Errorf("%s must be a number from %d to %d, not %q", key, options[i].Min, options[i].Max, g.setup.Settings[key])
		}
	}
	if last := g.setting("last-year"); last != 0 && last < g.firstYear() {
		return fmt.Errorf("last-year is %d, but the game begins in %d", last, g.firstYear())
	}
	return nil
}

func (g *Game) setting(key string) int {
	if n, err := readSetting(g.setup.Settings[key]); err == nil {
		return n
	}
	for _, o := range OptionsOf(g.rules) {
		if o.Key == key {
			return o.Default
		}
	}
	return 0
}

func (g *Game) firstYear() int {
	year := 1901
	for _, r := range g.rules {
		year = max(year, r.FirstYear)
	}
	return year
}
