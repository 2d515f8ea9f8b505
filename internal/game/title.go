package game

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/notation"
)

// title is what a line such as "Spring 1901 orders for France" says.
type title struct {
	season byte
	// year may have only its last two digits, and is -1 if there is none.
	year int
	// noun is "orders", "builds" or the like.
	noun  string
	seats []string
	// addressed holds the seats that are named as the sender: "for France", "French orders".
	addressed []string
	// strange counts the words that have no place in a title.
	strange int
}

var (
	seasonWords = map[string]byte{"spring": Spring, "spr": Spring, "summer": Summer, "autumn": Autumn, "fall": Autumn, "aut": Autumn, "winter": Winter, "win": Winter}
	titleNouns  = strings.Fields("orders order moves movement movements retreats builds removals adjustments adjustment predictions votes proposal swaps")
	titleFiller = strings.Fields("a and are below by corrected final follow following for from here heres in is my new of our phase please preliminary provisional revised s season set the these turn updated")
	phaseCode   = regexp.MustCompile(`^([sfwu])(\d{2}|\d{4})[a-z]?$`)
	yearWord    = regexp.MustCompile(`^(\d{2}|\d{4})$`)
)

// scanTitle gives up after some words that have no place in a title.
func (t *Turn) scanTitle(words []string, strangest int) title {
	ti, powers := title{year: -1}, t.powers()[:len(t.Seats)]
	for i := 0; i < len(words); i++ {
		word := words[i]
		code := phaseCode.FindStringSubmatch(word)
		switch {
		case code != nil:
			ti.season = strings.ToUpper(code[1])[0]
			ti.year, _ = strconv.Atoi(code[2])
		case seasonWords[word] != 0:
			ti.season = cmp.Or(ti.season, seasonWords[word])
		case yearWord.MatchString(word) && (len(word) == 4 || i > 0 && seasonWords[words[i-1]] != 0):
			if ti.year < 0 {
				ti.year, _ = strconv.Atoi(word)
			}
		case slices.Contains(titleNouns, word):
			ti.noun = word
		case slices.Contains(titleFiller, word):
		default:
			seat, length := t.seatAt(powers, words[i:])
			if length == 0 {
				if ti.strange++; ti.strange > strangest {
					return ti
				}
				continue
			}
			if ti.seats = append(ti.seats, seat); i > 0 && (words[i-1] == "for" || words[i-1] == "from") || i+length < len(words) && slices.Contains(titleNouns, words[i+length]) {
				ti.addressed = append(ti.addressed, seat)
			}
			i += length - 1
		}
	}
	return ti
}

// seatAt returns the seat that some words begin with, and how many name it. A space's name is no seat's here.
func (t *Turn) seatAt(powers []notation.Power, words []string) (seat string, length int) {
	for length = min(4, len(words)); length > 0; length-- {
		name := strings.Join(words[:length], "")
		for _, name := range []string{name, strings.TrimSuffix(name, "s")} { // "France's" has lost its apostrophe
			if i := notation.FindPower(powers, name); i >= 0 && (len(name) > 3 || strings.EqualFold(name, powers[i].ID)) && !t.namesSpace(name) {
				return powers[i].ID, length
			}
		}
	}
	return "", 0
}

func (t *Turn) namesSpace(key string) bool {
	for i := range t.m.Spaces {
		if id, name := t.m.Spaces[i].Stem(); text.Key(id) == key || text.Key(name) == key {
			return true
		}
	}
	return false
}

// readTitle reports whether a line is a title, and why it does not fit the seat and the open phase.
// A loose one may have other words too, such as the game's name.
func (t *Turn) readTitle(seat, line string, loose bool) (bool, error) {
	words := text.Words(line)
	if len(words) > 14 {
		return false, nil
	}
	strangest := 0
	if prose := strings.HasSuffix(line, ".") || strings.HasSuffix(line, "?") || strings.HasSuffix(line, "!"); loose && !prose {
		strangest = 5
	}
	ti := t.scanTitle(words, strangest)
	dated := ti.season != 0 && ti.year >= 0
	if ti.strange > 0 {
		if ti.strange > strangest || !dated && ti.addressed == nil || ti.noun == "" && ti.seats == nil {
			return false, nil
		}
		ti.seats = ti.addressed
	} else if ti.season == 0 && ti.year < 0 && ti.noun == "" && ti.seats == nil {
		return false, nil
	}
	// A predictor may list its guesses under the powers' names.
	predicts := slices.ContainsFunc(t.verbs(), func(v Verb) bool { return v.Bare && t.offers(v, seat) })
	if len(ti.seats) > 0 && !slices.Contains(ti.seats, seat) && !predicts {
		return true, fmt.Errorf("the title names %s, but this is %s's submission", ti.seats[0], seat)
	} else if !ti.fits(t.Phase) {
		return true, fmt.Errorf("the title names %s, but the game is in %s", ti.when(), t.Phase.SeasonName())
	}
	return true, nil
}

func (ti title) fits(p Phase) bool {
	if ti.year >= 0 && ti.year != p.Year && ti.year != p.Year%100 {
		return false
	}
	adjusts := slices.Contains([]string{"builds", "removals", "adjustments", "adjustment"}, ti.noun)
	switch ti.season {
	case 0, p.Season:
		return true
	case Summer: // the postal name for Spring's retreats
		return p.Season == Spring && (p.Kind == Retreats || ti.noun == "retreats")
	case Winter: // builds may be sent ahead
		return p.Season == Autumn
	}
	return ti.season == Autumn && p.Season == Winter && adjusts
}

func (ti title) when() string {
	if ti.year < 0 {
		return seasons[ti.season]
	}
	return strings.TrimSpace(fmt.Sprintf("%s %02d", seasons[ti.season], ti.year))
}
