package notation

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// family is an original space with all its pieces and twins, which share its names.
type family struct {
	id      string
	names   [][]string // as words; the first is the full name
	keys    []string   // the same, run together
	members []board.Province
}

// gazetteer finds the spaces that typed words could mean. It is safe for concurrent use.
type gazetteer struct {
	graph    *board.Graph
	families []family
	suffixed bool
	found    *lru.Cache[string, match]
}

// match is what some words could mean.
type match struct {
	// all holds every candidate, and exact those whose id, name or alias was typed in full.
	all, exact []board.Province
	// loose matches are misspelt.
	loose bool
}

// gazetteers lets readers of the same graph share what they have looked up.
var gazetteers, _ = lru.New[*board.Graph, *gazetteer](16)

func gazetteerOf(g *board.Graph) *gazetteer {
	z, known := gazetteers.Get(g)
	if !known {
		z = newGazetteer(g)
		gazetteers.Add(g, z)
	}
	return z
}

func newGazetteer(g *board.Graph) *gazetteer {
	z := &gazetteer{graph: g}
	z.found, _ = lru.New[string, match](2048)
	index := map[string]int{}
	for p := range board.Province(g.Provinces()) {
		s := g.Space(p)
		if s.Outside {
			continue
		}
		id, name := s.Stem()
		z.suffixed = z.suffixed || id != s.ID
		if _, ok := index[id]; !ok {
			f := family{id: text.Key(id)}
			for _, n := range append([]string{name}, s.Aliases...) {
				if words := text.Words(n); len(words) > 0 {
					f.names, f.keys = append(f.names, words), append(f.keys, strings.Join(words, ""))
				}
			}
			index[id], z.families = len(z.families), append(z.families, f)
		}
		f := &z.families[index[id]]
		f.members = append(f.members, p)
	}
	return z
}

// spelling is typed words cut into a name, piece letters and a board number.
type spelling struct {
	words        []string
	piece, board string
}

func (z *gazetteer) spellings(words []string) []spelling {
	all := []spelling{{words: words}}
	if !z.suffixed {
		return all
	}
	chop := func(s spelling) (spelling, string) {
		last := s.words[len(s.words)-1]
		s.words = append(slices.Clone(s.words[:len(s.words)-1]), last[:len(last)-1])
		if len(last) == 1 {
			s.words = s.words[:len(s.words)-1]
		}
		return s, last[len(last)-1:]
	}
	s := all[0]
	if shorter, end := chop(s); (end == "1" || end == "2") && len(shorter.words) > 0 {
		s, s.board = shorter, end
		all = append(all, s)
	}
	for {
		shorter, end := chop(s)
		if end < "a" || end > "d" || len(shorter.words) == 0 {
			return all
		}
		s, s.piece = shorter, strings.ToUpper(end)+s.piece
		all = append(all, s)
	}
}

// members returns the pieces of a family that fit a spelling's suffixes, or spell them in full.
func (z *gazetteer) members(f *family, s spelling, inFull bool) []board.Province {
	var fit []board.Province
	for _, p := range f.members {
		space := z.graph.Space(p)
		numbered := s.board == strconv.Itoa(space.Board) || s.board == "" && (space.Board == 0 || !inFull)
		if numbered && (space.Piece == s.piece || !inFull && strings.HasPrefix(space.Piece, s.piece)) {
			fit = append(fit, p)
		}
	}
	return fit
}

// find tries full names, then abbreviations, then misspellings, and stops at the
// first that anything answers to. So "Mar" is never taken as a slip for "Par".
func (z *gazetteer) find(words []string) match {
	key := strings.Join(words, " ")
	m, ok := z.found.Get(key)
	if ok {
		return m
	}
	spellings := z.spellings(words)
	collect := func(inFull bool, fits func(f *family, words []string) bool) (found []board.Province) {
		for _, s := range spellings {
			for i := range z.families {
				if f := &z.families[i]; fits(f, s.words) {
					found = append(found, z.members(f, s, inFull)...)
				}
			}
		}
		slices.Sort(found)
		return slices.Compact(found)
	}
	if m.all, m.exact = collect(false, (*family).named), collect(true, (*family).named); len(m.all) > 0 {
		// An id that also begins another name, as Tyr does, may mean either.
		own := text.Key(z.graph.Space(m.all[0]).Name)
		m.all = collect(false, func(f *family, words []string) bool {
			typed := strings.Join(words, "")
			return f.named(words) || z.isID(typed) && len(f.keys) > 0 && strings.HasPrefix(f.keys[0], typed) && !strings.HasPrefix(own, f.names[0][0])
		})
	} else if m.all = collect(false, (*family).abbreviated); len(m.all) == 0 {
		m.loose = true
		for slips := 1; slips <= 3 && len(m.all) == 0; slips++ {
			m.all = collect(false, func(f *family, words []string) bool { return f.misspelt(strings.Join(words, ""), slips) })
		}
		if len(m.all) == 0 {
			m.all = collect(false, (*family).contracted)
		}
	}
	z.found.Add(key, m)
	return m
}

func (z *gazetteer) isID(key string) bool {
	return slices.ContainsFunc(z.families, func(f family) bool { return f.id == key })
}

func (f *family) named(words []string) bool {
	key := strings.Join(words, "")
	for i, name := range f.names {
		// Words may be run together but not broken up, or "Swe-Den" would be Sweden.
		if key == f.keys[i] && abbreviates(words[0], words[1:], name) {
			return true
		}
	}
	return key == f.id && len(words) == 1
}

func generic(word string) bool {
	return word == "sea" || word == "ocean" || word == "of" || word == "the" || word == "and"
}

// abbreviated accepts the beginnings of a name's words, as in "norw sea", "wmed" or
// "gob", also from a later word, as in "channel".
func (f *family) abbreviated(words []string) bool {
	length := utf8.RuneCountInString(strings.Join(words, ""))
	if length < 2 || generic(words[0]) {
		return false
	}
	for _, name := range f.names {
		for start, word := range name {
			later := start > 0 && length > 2 && !generic(word) && strings.HasPrefix(word, words[0])
			if (start == 0 || later) && abbreviates(words[0], words[1:], name[start:]) {
				return true
			}
		}
	}
	return false
}

func abbreviates(typed string, more, name []string) bool {
	if typed == "" {
		return len(more) == 0 || abbreviates(more[0], more[1:], name)
	}
	if len(name) == 0 {
		return false
	}
	for n := 1; n <= min(len(typed), len(name[0])) && typed[n-1] == name[0][n-1]; n++ {
		if abbreviates(typed[n:], more, name[1:]) {
			return true
		}
	}
	return (name[0] == "of" || name[0] == "the" || name[0] == "and") && abbreviates(typed, more, name[1:])
}

// misspelt allows one slip in every three letters, past the first three.
func (f *family) misspelt(typed string, slips int) bool {
	length := utf8.RuneCountInString(typed)
	if length < 4 || slips > length/3 {
		return false
	}
	near := func(key string) bool {
		n := utf8.RuneCountInString(key)
		return n > 3 && n-slips <= length && length <= n+slips && text.Distance(typed, key) <= slips
	}
	for i, name := range f.names {
		plain := slices.DeleteFunc(slices.Clone(name), generic)
		if near(f.keys[i]) || near(strings.Join(plain, "")) || slices.ContainsFunc(plain, near) {
			return true
		}
	}
	return false
}

// contracted accepts a name's first letter with some of the rest, as in "spn".
func (f *family) contracted(words []string) bool {
	typed := slices.Compact([]rune(words[0]))
	if len(words) > 1 || len(typed) < 3 || len(f.keys) == 0 || !strings.HasPrefix(f.keys[0], string(typed[0])) {
		return false
	}
	for _, letter := range f.keys[0] {
		if len(typed) > 0 && letter == typed[0] {
			typed = typed[1:]
		}
	}
	return len(typed) == 0
}

// Power names a player.
type Power struct {
	ID, Name string
	// Aliases are names and adjectives that the name does not suggest, such as "French".
	Aliases []string
}

// FindPower returns the one power that a name, abbreviation or adjective means, or -1.
func FindPower(powers []Power, name string) int {
	typed := text.Key(name)
	for _, fits := range []func(key string) bool{
		func(key string) bool { return key == typed },
		func(key string) bool { return len(typed) > 2 && strings.HasPrefix(key, typed) },
		func(key string) bool { return adjective(typed, key) },
	} {
		var found []int
		for i, p := range powers {
			if slices.ContainsFunc(append([]string{p.ID, p.Name}, p.Aliases...), func(n string) bool { return typed != "" && fits(text.Key(n)) }) {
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
