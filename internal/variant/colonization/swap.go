package colonization

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/game"
)

var swapWords = regexp.MustCompile(`(?i)^(?:my )?(.+?) (?:for|with) (.+)$`)

func readSwap(t *game.Turn, seat, words string) ([]game.Statement, error) {
	m := swapWords.FindStringSubmatch(words)
	if m == nil {
		return nil, game.ErrUsage
	}
	names := t.Reader()
	give, err := names.Place(m[1], func(p board.Province) bool { return t.Owners[p] == seat })
	if err != nil {
		return nil, err
	}
	get, err := names.Place(m[2], func(p board.Province) bool { return t.Owners[p] != "" && t.Owners[p] != seat })
	switch {
	case err != nil:
		return nil, err
	case t.Owners[give] != seat:
		return nil, fmt.Errorf("%s was not dealt to %s; name the centre you give first", t.ID(give), seat)
	case t.Owners[get] == "" || t.Owners[get] == seat:
		return nil, fmt.Errorf("%s was not dealt to another player", t.ID(get))
	}
	return []game.Statement{{Kind: "swap", Key: offer(t, give, get), Text: offer(t, give, get)}}, nil
}

func offer(t *game.Turn, give, get board.Province) string {
	return "swap " + t.ID(give) + " for " + t.ID(get)
}

func owedSwaps(t *game.Turn, seat string) string {
	if len(t.Centers(seat)) > 0 && len(t.Standing(seat, "swap")) == 0 {
		return "swaps, if any"
	}
	return ""
}

// swap carries out the offers that match, unless a centre is in two of them.
func swap(t *game.Turn) {
	offered := func(give, get board.Province) bool {
		return slices.ContainsFunc(t.Standing(t.Owners[give], "swap"), func(s game.Statement) bool { return s.Text == offer(t, give, get) })
	}
	var matched [][2]board.Province
	times := map[board.Province]int{}
	dealt := t.Spaces(func(p board.Province) bool { return t.Owners[p] != "" })
	for i, a := range dealt {
		for _, b := range dealt[i+1:] {
			if offered(a, b) && offered(b, a) {
				matched = append(matched, [2]board.Province{a, b})
				times[a]++
				times[b]++
			}
		}
	}
	t.Topic("Swaps")
	swapped := false
	for _, pair := range matched {
		a, b := pair[0], pair[1]
		first, second := t.Owners[a], t.Owners[b]
		if times[a] > 1 || times[b] > 1 {
			for _, seat := range []string{first, second} {
				t.Emit(game.Event{Kind: "swap", For: seat, Text: fmt.Sprintf("The swap of %s and %s is void, as one of them is in another swap too.", t.ID(a), t.ID(b))})
			}
			continue
		}
		t.Quietly(func() {
			grant(t, a, second)
			grant(t, b, first)
		})
		t.Emit(game.Event{Kind: "swap", Spaces: pair[:], Text: fmt.Sprintf("%s gives %s to %s, and gets %s.", first, t.ID(a), second, t.ID(b))})
		swapped = true
	}
	if !swapped {
		t.Say("swap", "No centres change hands.")
	}
}
