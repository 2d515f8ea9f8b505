package statement

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/notation"
)

// Press is a message in a letter.
type Press struct {
	// Line and Heading are those of its first line.
	Line    int
	Heading string
	// To is empty for a message to all. A name that is no seat's is left as it was typed.
	To        []string
	Anonymous bool
	Text      string
}

var (
	// pressHeading has the word that makes it unsigned, the readers, and any first words.
	pressHeading = regexp.MustCompile(`(?i)^(anonymous |gr[ae]y )?(?:press to ([^:]+?)|broadcast)\.? ?(?:: ?(.*))?$`)
	// looseHeading has the readers in "press Germany", "Message for Germany" or "To Germany:".
	looseHeading = regexp.MustCompile(`(?i)^(?:(?:press|message|letter) (?:to |for )?([^:]{1,60}?)(?::.*)?|to ([^:]{1,60}):.*)$`)
	closingWord  = regexp.MustCompile(`(?i)(^|\s)endpress\W*$`)
	nextReader   = regexp.MustCompile(`(?i) ?[,&+;] ?(and )?| and `)
	everyone     = strings.Fields("all everyone everybody public")

	errUnclosedPress = errors.New(`this is not sent, since nothing shows where it ends; put "endpress" on a line after it`)
)

// takePress deals with a message that begins at an index, and returns its last line.
func (f *sifter) takePress(i int) int {
	heading := pressHeading.FindStringSubmatch(text.Unbullet(f.lines[i]))
	readers := f.readers(heading[2])
	last := i
	for !f.closesPress(last) {
		// To run on could send a seat's orders, or its words for another, to the wrong reader.
		if last+1 == len(f.lines) || isJudges(f.lines[last+1]) || earlierMail.MatchString(f.lines[last+1]) {
			return f.refuseUnclosed(i, last, errUnclosedPress)
		}
		if next := f.lines[last+1]; f.beginsPress(next) || f.turnsToAnother(next, readers) {
			return f.refuseInterrupted(i, last+1)
		}
		last++
	}
	lines := append([]string{heading[3]}, f.lines[i+1:last+1]...)
	if pressEnds.MatchString(lines[last-i]) {
		lines[last-i] = ""
	}
	words := strings.TrimSpace(closingWord.ReplaceAllString(strings.Join(lines, "\n"), ""))
	f.asides.Press = append(f.asides.Press, Press{f.line, excerpt(f.lines[i]), readers, heading[1] != "", words})
	f.begun = true
	clear(f.lines[i : last+1])
	return last
}

func (f *sifter) closesPress(i int) bool {
	line := f.lines[i]
	return !strings.HasPrefix(line, ">") && (pressEnds.MatchString(line) || closingWord.MatchString(line))
}

// turnsToAnother reports whether a line is like the start of a message, to a seat that is not among some readers.
func (f *sifter) turnsToAnother(line string, readers []string) bool {
	address := looseHeading.FindStringSubmatch(text.Unbullet(line))
	// In public, "To Germany:" is a manner of speaking.
	if address == nil || quotedOrBlank(line) || readers == nil && address[1] == "" {
		return false
	}
	return slices.ContainsFunc(f.readers(cmp.Or(address[1], address[2])), func(name string) bool {
		isSeat := slices.ContainsFunc(Powers(&f.State)[:len(f.Seats)], func(p notation.Power) bool { return p.ID == name })
		return isSeat && name != f.Sender && !slices.Contains(readers, name)
	})
}

func (f *sifter) beginsPress(line string) bool {
	return f.takesAsides() && !strings.HasPrefix(line, ">") && pressHeading.MatchString(text.Unbullet(line))
}

// refuseInterrupted passes over a message that is still open where another seems to begin.
func (f *sifter) refuseInterrupted(i, next int) int {
	line := f.lines[next]
	last := next - 1
	unsent := "this is not sent"
	if f.beginsPress(line) && Readers(pressHeading.FindStringSubmatch(text.Unbullet(line))[2]) == nil {
		// That may be only a line of this message, whose rest must not go to all.
		for last+1 < len(f.lines) && !f.closesPress(last) {
			last++
		}
		unsent = "neither this nor the next message is sent"
	}
	why := fmt.Errorf(`%s, since %q seems to begin another; put "endpress" above that line, or word it otherwise`, unsent, text.Shorten(line, 40))
	return f.refuseUnclosed(i, last, why)
}

// refuseUnclosed passes over a message up to a line, or to a title over the sender's orders if one comes first.
func (f *sifter) refuseUnclosed(i, last int, why error) int {
	own := f.lastOfRun(i+1, func(line string) bool { return !f.headsOrders(line) })
	last = min(last, own)
	f.refuseUnder(i, last, why)
	return last
}

// Readers returns the names in a list such as "Italy, the French and GM". For everyone, it returns none.
func Readers(list string) []string {
	if list == "" || slices.Contains(everyone, text.Key(list)) {
		return nil
	}
	names := slices.DeleteFunc(nextReader.Split(list, -1), func(name string) bool { return name == "" })
	if len(names) == 0 { // a stray comma must not make a message public
		return []string{list}
	}
	for i, name := range names {
		names[i] = strings.TrimPrefix(strings.TrimPrefix(name, "the "), "The ")
	}
	return names
}

// readers is [Readers], with the id of each seat that is named.
func (f *sifter) readers(list string) []string {
	powers := Powers(&f.State)[:len(f.Seats)]
	var seats []string
	for _, name := range Readers(list) {
		if i := notation.FindPower(powers, name); i >= 0 {
			name = powers[i].ID
		}
		seats = append(seats, name)
	}
	return seats
}
