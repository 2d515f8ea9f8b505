package statement

import (
	"errors"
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
	closingWord  = regexp.MustCompile(`(?i)(^|\s)endpress\W*$`)
	nextReader   = regexp.MustCompile(`(?i) ?[,&+;] ?(and )?| and `)
	everyone     = strings.Fields("all everyone everybody public")

	errUnclosedPress = errors.New(`this is not sent, since nothing shows where it ends; put "endpress" on a line after it`)
)

// takePress deals with a message that begins at an index, and returns its last line.
func (f *sifter) takePress(i int) int {
	heading := pressHeading.FindStringSubmatch(text.Unbullet(f.lines[i]))
	last := i
	for !f.closesPress(last) {
		// To run on could send a seat's orders, or its words for another, to the wrong reader.
		if last+1 == len(f.lines) || f.cannotBePress(last+1) {
			return f.refuseUnclosed(i, last)
		}
		last++
	}
	lines := append([]string{heading[3]}, f.lines[i+1:last+1]...)
	if pressEnds.MatchString(lines[last-i]) {
		lines[last-i] = ""
	}
	words := strings.TrimSpace(closingWord.ReplaceAllString(strings.Join(lines, "\n"), ""))
	f.asides.Press = append(f.asides.Press, Press{f.line, excerpt(f.lines[i]), f.readers(heading[2]), heading[1] != "", words})
	f.begun = true
	clear(f.lines[i : last+1])
	return last
}

func (f *sifter) closesPress(i int) bool {
	line := f.lines[i]
	return !strings.HasPrefix(line, ">") && (pressEnds.MatchString(line) || closingWord.MatchString(line))
}

// cannotBePress reports whether a line begins another message, or the mail that is being answered.
func (f *sifter) cannotBePress(i int) bool {
	line := f.lines[i]
	return isJudges(line) || earlierMail.MatchString(line) || f.beginsPress(line)
}

func (f *sifter) beginsPress(line string) bool {
	return f.takesAsides() && !strings.HasPrefix(line, ">") && pressHeading.MatchString(text.Unbullet(line))
}

// refuseUnclosed passes over a message up to a line, or to a title over the sender's orders if one comes first.
func (f *sifter) refuseUnclosed(i, last int) int {
	own := f.lastOfRun(i+1, func(line string) bool { return !f.headsOrders(line) })
	last = min(last, own)
	f.refuseUnder(i, last, errUnclosedPress)
	return last
}

// Readers returns the names in a list such as "Italy, the French and GM". For everyone, it returns none.
func Readers(list string) []string {
	if list == "" || slices.Contains(everyone, text.Key(list)) {
		return nil
	}
	names := nextReader.Split(list, -1)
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
