package demiurgic

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/game"
)

var (
	ballot    = regexp.MustCompile(`(?i)^(?:vote )?(?:(?:on |proposal )*#?(\d{1,6}):? )?(yes|no|abstain|for|against)$`)
	aboutVote = regexp.MustCompile(`(?i)\b(votes?|voted|proposal|pass(es|ed)?|rejected)\b|(^| )\d+ (fails|succeeds)`)
	nextVote  = regexp.MustCompile(`(?i)(?:, ?| and )(?:vote )?(\d+ (?:yes|no|abstain|for|against)\b)`)
)

func readVotes(t *game.Turn, seat, words string) (all []game.Statement, err error) {
	// Several may share a line, and orders may follow them only after a semicolon.
	for part := range strings.SplitSeq(nextVote.ReplaceAllString(words, "\n$1"), "\n") {
		s, _, partErr := readVote(t, seat, part)
		if partErr == nil {
			all = append(all, s)
		} else if err == nil {
			err = partErr
		}
	}
	return all, err
}

// readVote returns a vote in its plain form, and how it falls as things now stand.
func readVote(t *game.Turn, seat, words string) (game.Statement, string, error) {
	if _, condition, ok := strings.Cut(strings.ToLower(" "+words), " if "); ok {
		condition, _, _ = strings.Cut(condition, " then ")
		if condition, _, _ = strings.Cut(condition, " else "); aboutVote.MatchString(condition) {
			return game.Statement{}, "", errors.New("a vote may depend on the season's outcome, but not on another vote")
		}
	}
	c, err := t.ReadConditional(seat, words)
	if err != nil {
		return game.Statement{}, "", err
	}
	first, second := ballot.FindStringSubmatch(c.Then), ballot.FindStringSubmatch(c.Else)
	if first == nil || first[1] == "" || c.Else != "" && (second == nil || second[1] != "" && second[1] != first[1]) {
		return game.Statement{}, "", game.ErrUsage
	}
	n, _ := strconv.Atoi(first[1])
	if all := proposals(t); n < 1 || n > len(all) || all[n-1].State != open {
		return game.Statement{}, "", fmt.Errorf("there is no open proposal %d", n)
	}
	plain := strings.NewReplacer("for", "yes", "against", "no")
	if c.Then, c.Else = plain.Replace(strings.ToLower(first[2])), "abstain"; second != nil {
		c.Else = plain.Replace(strings.ToLower(second[2]))
	}
	s := game.Statement{Kind: "vote", Key: strconv.Itoa(n), Text: fmt.Sprintf("vote %d %s", n, c.Then), Lasts: game.ThisSeason}
	if c.If != "" {
		s.Text += " if " + c.If + " else " + c.Else
	}
	return s, c.Branch(), nil
}

// count holds the ballot. Only the results are told or kept.
func count(t *game.Turn) {
	t.Topic("The ballot")
	margins := map[string]int{}
	for _, seat := range t.Survivors() {
		weight := len(t.Centers(seat))
		if weight == 0 && (t.Sustained(seat) || t.Phase.Kind == votingPhase) {
			weight = 1
		}
		for _, s := range t.Standing(seat, "vote") {
			// A condition about a space that is gone cannot be tested, and abstains.
			_, falls, _ := readVote(t, seat, wordsOf(s))
			margins[s.Key] += weight * map[string]int{"yes": 1, "no": -1}[falls]
		}
	}
	all := proposals(t)
	for i, p := range all {
		if p.State != open {
			continue
		}
		if all[i].State = rejected; margins[p.id()] > 0 {
			all[i].State = passed
		}
		t.Say("ballot", "Proposal %d is %s: %q", p.Number, all[i].State, p.Text)
	}
	t.Remember(name, all)
}
