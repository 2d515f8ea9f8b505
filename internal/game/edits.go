package game

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/judge"
	"github.com/demiurge-judge/demiurge/notation"
)

// editVerbs are the game master's changes to the board.
func editVerbs() []Verb {
	verbs := []Verb{
		{Word: "place", Usage: "place FRANCE A Par", Edit: editPlace},
		{Word: "remove", Usage: "remove Par", Edit: editRemove},
		{Word: "owner", Usage: "owner Par FRANCE", Edit: editOwner},
		{Word: "home", Usage: "home Par FRANCE", Edit: editHome},
		{Word: "center", Usage: "center Par on", Edit: editCenter},
		{Word: "centre", Usage: "centre Par off", Edit: editCenter},
		{Word: "terrain", Usage: "terrain Par sea", Edit: editTerrain},
		{Word: "link", Usage: "link Par Mun", Edit: func(t *Turn, words string) (string, error) { return editLink(t, words, true) }},
		{Word: "unlink", Usage: "unlink Par Bur", Edit: func(t *Turn, words string) (string, error) { return editLink(t, words, false) }},
		{Word: "split", Usage: "split Par Bre Bur", Edit: editSplit},
		{Word: "seat", Usage: "seat add Spain", Extent: ToSemicolon, Edit: editSeat},
		{Word: "note", Usage: "note The next deadline is Friday.", Extent: ToLineEnd, Edit: editNote},
	}
	for i := range verbs {
		verbs[i].ForGM = true
	}
	return verbs
}

func (t *Turn) revive(seat string) {
	if s := t.Seat(seat); s != nil && s.Role == Eliminated {
		t.SetRole(seat, Player, "is back in the game.")
	}
}

var unitLetter = regexp.MustCompile(`(?i)(^| )(a|f|army|fleet)[ (]`)

// ordinary writes a rule's own type of unit as the army or fleet that it is like, and returns its letter.
func (t *Turn) ordinary(words string) (plain, letter string) {
	fields := strings.Fields(words)
	for _, own := range t.unitTypes() {
		for i := range len(fields) - 1 {
			if strings.EqualFold(fields[i], own.Letter) || strings.EqualFold(fields[i], own.Name) {
				fields[i] = own.Kind.String()
				return strings.Join(fields, " "), own.Letter
			}
		}
	}
	return words, ""
}

func editPlace(t *Turn, words string) (string, error) {
	words, own := t.ordinary(words)
	letter := unitLetter.FindStringIndex(words)
	if letter == nil || letter[0] == 0 {
		return "", ErrUsage
	}
	seat, err := t.FindSeat(words[:letter[0]])
	if err != nil {
		return "", err
	}
	o, err := t.ReadUnit(words[letter[0]:])
	if err != nil {
		return "", err
	}
	// The GM may choose for a player who has not declared a unit.
	if old := t.Occupant(t.Graph().Province(o.At)); old != nil && old.Undeclared && old.Seat == seat {
		t.Quietly(func() { t.Remove(old.ID, "") })
	}
	t.revive(seat)
	var u *Unit
	if t.Quietly(func() { u, err = t.Place(seat, o.Kind, o.At) }); err != nil {
		return "", err
	}
	u.Type = own
	t.tellOf("place", *u, "%s is placed.", t.Describe(*u))
	return seat + " " + u.Text(t.Graph()), nil
}

// ReadUnit reads a unit that could stand somewhere on the map, as a build.
func (t *Turn) ReadUnit(words string) (judge.Order, error) {
	everywhere := t.Spaces(func(board.Province) bool { return true })
	readings := t.SiteReader(GM, everywhere).Read(t.Power(GM), "build "+words)
	if len(readings) != 1 {
		return judge.Order{}, ErrUsage
	}
	if illegal, ok := errors.AsType[*notation.IllegalError](readings[0].Err); ok {
		return judge.Order{}, fmt.Errorf("%s cannot stand there", notation.FormatUnit(t.Graph(), illegal.Order.Kind, illegal.Order.At))
	}
	return readings[0].Order, readings[0].Err
}

var unitPrefix = regexp.MustCompile(`(?i)^(\*|dislodged )?(?:(?:a|f|army|fleet) )?([^/]*)`)

func editRemove(t *Turn, words string) (string, error) {
	words, _ = t.ordinary(words)
	m := unitPrefix.FindStringSubmatch(words)
	p, err := t.Reader().Place(m[2], func(p board.Province) bool { return t.Occupant(p) != nil })
	if err != nil {
		return "", err
	}
	u, plain := t.Occupant(p), t.ID(p)
	if u == nil || m[1] != "" {
		u, plain = t.findUnit(func(u Unit) bool { return u.Space == p && u.Dislodged != nil }), "dislodged "+plain
	}
	if u == nil {
		return "", fmt.Errorf("there is no such unit in %s", t.ID(p))
	}
	t.Remove(u.ID, "is removed")
	return plain, nil
}

// centerAndSeat reads a centre and then a seat, or "none".
func (t *Turn) centerAndSeat(words string) (p board.Province, seat, plain string, err error) {
	fields := strings.Fields(words)
	err = ErrUsage
	for cut := len(fields) - 1; cut > 0; cut-- {
		name := strings.Join(fields[cut:], " ")
		found, seatErr := t.FindSeat(name)
		none := slices.Contains([]string{"none", "neutral", "nobody"}, strings.ToLower(name))
		p, placeErr := t.Reader().Place(strings.Join(fields[:cut], " "), func(p board.Province) bool { return t.m.Spaces[p].Center })
		switch {
		case placeErr != nil && (seatErr == nil || none):
			err = placeErr
		case placeErr != nil:
		case !t.m.Spaces[p].Center:
			return p, "", "", fmt.Errorf("%s is not a centre", t.ID(p))
		case none:
			return p, "", t.ID(p) + " none", nil
		case found == GM:
			return p, "", "", errors.New("the GM holds no centres")
		case seatErr != nil:
			err = seatErr
		default:
			return p, found, t.ID(p) + " " + found, nil
		}
	}
	return board.Nowhere, "", "", err
}

func editOwner(t *Turn, words string) (string, error) {
	p, seat, plain, err := t.centerAndSeat(words)
	if err == nil {
		t.revive(seat)
		t.SetOwner(p, seat)
	}
	return plain, err
}

func editHome(t *Turn, words string) (string, error) {
	p, seat, plain, err := t.centerAndSeat(words)
	for i := 0; err == nil && i < len(t.Seats); i++ {
		t.SetHome(p, t.Seats[i].ID, t.Seats[i].ID == seat)
	}
	return plain, err
}

// spaceAndWord reads a space and then one more word, in lower case.
func (t *Turn) spaceAndWord(words string) (board.Province, string, error) {
	cut := strings.LastIndex(words, " ")
	if cut < 0 {
		return board.Nowhere, "", ErrUsage
	}
	p, err := t.Reader().Place(words[:cut], nil)
	return p, strings.ToLower(words[cut+1:]), err
}

func editCenter(t *Turn, words string) (string, error) {
	p, word, err := t.spaceAndWord(words)
	if err != nil {
		return "", err
	} else if word != "on" && word != "off" {
		return "", ErrUsage
	}
	return t.ID(p) + " " + word, t.SetCenter(p, word == "on")
}

func editTerrain(t *Turn, words string) (string, error) {
	p, word, err := t.spaceAndWord(words)
	var terrain board.Terrain
	if err == nil {
		err = terrain.UnmarshalText([]byte(word))
	}
	if err != nil {
		return "", err
	}
	return t.ID(p) + " " + word, t.SetTerrain(p, terrain)
}

func editLink(t *Turn, words string, open bool) (string, error) {
	ends, err := t.SplitNames(words, 2)
	if err != nil {
		return "", err
	}
	if !open && !t.Graph().Adjacent(ends[0], ends[1]) {
		return "", fmt.Errorf("there is no way between %s and %s to close", t.ID(ends[0]), t.ID(ends[1]))
	}
	return t.ID(ends[0]) + " " + t.ID(ends[1]), t.SetLink(ends[0], ends[1], open)
}

var ordinal = regexp.MustCompile(`#(\d{1,3})`)

// ReadCut reads a space and the two neighbours whose borders a cut runs between.
// "MAO#2" is the second border with that neighbour, and "RIM" the edge of the map.
func (t *Turn) ReadCut(words string) (cut board.Cut, plain string, err error) {
	fields := strings.Fields(words)
	reader := t.Names()
	err = ErrUsage
	for i := 1; i < min(len(fields)-1, 7); i++ {
		p, placeErr := reader.Place(strings.Join(fields[:i], " "), nil)
		if placeErr != nil && i == 1 {
			err = placeErr
		}
		for k := i + 1; placeErr == nil && k < min(len(fields), i+7); k++ {
			from, first, fromErr := t.readBorder(reader, p, strings.Join(fields[i:k], " "), -1)
			to, second, toErr := t.readBorder(reader, p, strings.Join(fields[k:], " "), from)
			if fromErr == nil && toErr == nil {
				return board.Cut{Space: p, From: from, To: to}, t.ID(p) + " " + first + " " + second, nil
			} else if errors.Is(err, ErrUsage) {
				err = errors.Join(fromErr, toErr)
			}
		}
	}
	return cut, "", errors.New(strings.Replace(strings.ReplaceAll(err.Error(), "\n", "; "), ErrUsage.Error(), "name the space and two of its neighbours, as in Par Bre Bur", 1))
}

func (t *Turn) readBorder(r *notation.Reader, p board.Province, name string, taken board.BorderID) (board.BorderID, string, error) {
	nth := 0
	if m := ordinal.FindStringSubmatch(name); m != nil {
		nth, _ = strconv.Atoi(m[1])
		name = strings.Replace(name, m[0], "", 1)
	}
	around := t.m.Touching(p)
	q, err := r.Place(name, func(q board.Province) bool { return slices.Contains(around, q) })
	if i := slices.IndexFunc(around, func(q board.Province) bool {
		id, _ := t.m.Spaces[q].Stem()
		return t.m.Spaces[q].Outside && (strings.EqualFold(name, id) || strings.EqualFold(name, t.ID(q)))
	}); i >= 0 {
		q, err = around[i], nil
	}
	if err != nil {
		return -1, "", err
	}
	shared := t.m.Between(p, q)
	if nth == 0 {
		nth = 1 + slices.IndexFunc(shared, func(b board.BorderID) bool { return b != taken })
	}
	if nth < 1 || nth > len(shared) {
		return -1, "", fmt.Errorf("%s has no such border with %s: it touches %s", t.ID(p), t.ID(q), text.And(IDs(t.Graph(), around)))
	}
	if len(shared) > 1 {
		return shared[nth-1], fmt.Sprintf("%s#%d", t.ID(q), nth), nil
	}
	return shared[0], t.ID(q), nil
}

func editSplit(t *Turn, words string) (string, error) {
	cut, plain, err := t.ReadCut(words)
	if err == nil {
		_, err = t.Split(cut.Space, cut.From, cut.To)
	}
	return plain, err
}

func editSeat(t *Turn, words string) (string, error) {
	word, name := cutVerb(words)
	if word != "add" || name == "" {
		return "", ErrUsage
	}
	return "add " + name, t.AddSeat(Seat{ID: SeatID(name), Name: name})
}

func editNote(t *Turn, words string) (string, error) {
	if words == "" {
		return "", ErrUsage
	}
	t.Emit(Event{Kind: "note", Text: words})
	return words, nil
}
