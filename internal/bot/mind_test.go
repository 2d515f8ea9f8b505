package bot_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/demiurge-judge/demiurge/internal/bot"
	"github.com/demiurge-judge/demiurge/internal/testkit/gametest"
	"github.com/demiurge-judge/demiurge/notation"
)

// says checks that a bot's statements have some words, or after "!" lack them, whatever its seed.
func says(t *testing.T, g *gametest.Table, name, seat string, wants ...string) {
	t.Helper()
	for seed := range 3 {
		said := g.BotsText(name, seat, fmt.Sprint(seed))
		for _, want := range wants {
			if words, lacks := strings.CutPrefix(want, "!"); strings.Contains(said, words) == lacks {
				t.Errorf("seed %d: want %q in:\n%s", seed, want, said)
			}
		}
	}
}

func TestAMindFindsTheTactic(t *testing.T) {
	for name, c := range map[string]struct {
		settings, position string
		wants              []string
	}{
		"a supported attack": {
			"standard", "F1901M; FRANCE: F MAO, A Spa, Par, Spa; GERMANY: A Por, Por",
			[]string{"- POR", " S "},
		},
		"a convoy that is the only way": {
			"standard", "F1901M; FRANCE: A Yor, F NTH, Lon, Edi, Lvp; GERMANY: A Vie, Vie",
			[]string{"F NTH C A YOR"},
		},
		"a script's statement": {
			"standard rule=assassin", "F1901M; FRANCE: A Par, Par, Mar; GERMANY: A Mar, Mun",
			[]string{"assassinate A MAR"},
		},
		"no use of a script's order that does it harm": {
			"standard rule=raze", "F1901M; FRANCE: A Par, A Mar, Par, Mar; GERMANY: A Mos, Mos",
			[]string{"!RAZE"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			says(t, gametest.New(t, c.settings, c.position), "journeyman", "FRANCE", c.wants...)
		})
	}
}

func TestAMindRetreatsIntoAnOpenCentre(t *testing.T) {
	g := gametest.New(t, "standard", "F1901M; FRANCE: A Bur, Par, Mar; GERMANY: A Ruh, A Mun, Mun, Kie")
	g.Say("GERMANY", "A Mun-Bur\nA Ruh S A Mun-Bur")
	g.Next()
	says(t, g, "apprentice", "FRANCE", "BEL")
}

func TestAMindKeepsOutOfASpaceThatAScriptSinks(t *testing.T) {
	const position = "F1901M; FRANCE: A Bel, A Gas, Par, Bel; GERMANY: A Mos, Mos"
	says(t, gametest.New(t, "standard", position), "master", "FRANCE", "- HOL")
	says(t, gametest.New(t, "standard rule=sinking:every=1", position), "master", "FRANCE", "!- HOL")
}

func TestAMindSeesThatAGarrisonAdmitsItsOwnSide(t *testing.T) {
	g := gametest.New(t, "standard rule=garrisons", "S1901M; FRANCE: A Gas, Par; GERMANY: A Mos, Mos")
	v := g.See("FRANCE")
	for written, end := range map[string]string{"A GAS - PAR": "PAR", "A GAS - SPA": "GAS"} {
		order, err := notation.Parse(v.Graph(), written)
		g.Must(err)
		g.Is(v.Graph().ID(bot.Foresee("apprentice", v.View, order)), end)
	}
}

func TestAMindLearnsWhoIsShortSighted(t *testing.T) {
	g := gametest.New(t, "standard", "")
	g.Must(bot.PlayOut(g.Game, []string{"search", "random", "search", "random", "search", "random", "random"}, "seed", 2))
	v := g.See("TURKEY").View
	for seat, want := range map[string]bool{"FRANCE": true, "ITALY": true, "ENGLAND": false, "RUSSIA": false} {
		if chance := bot.ShortSight("master", v, seat); chance > 0.5 != want {
			t.Errorf("%s is short-sighted with a chance of %.2f", seat, chance)
		}
	}
}

func TestAMindKnowsOnlyItsView(t *testing.T) {
	const own = "S1902M; FRANCE: A Par, A Mar, F Bre, Par, Mar, Bre; GERMANY: A Bur, Mun; "
	near := gametest.New(t, "standard rule=fog", own+"ITALY: A Tyr, A Ven, Ven, Rom")
	far := gametest.New(t, "standard rule=fog", own+"ITALY: A Nap, Nap")
	near.Say("GERMANY", "A Bur-Mar")
	near.Is(near.BotsText("journeyman", "FRANCE", "seed"), far.BotsText("journeyman", "FRANCE", "seed"))
}

func TestAMindRemembersOnlyWhatItSaw(t *testing.T) {
	const position = "S1902M; FRANCE: A Par, A Mar, F Bre, Par, Mar, Bre; GERMANY: A Bur, A Ber, A War, Mun, Ber, War"
	var said []string
	for _, unseen := range []string{"A Ber-Pru", "A War-Mos"} {
		g := gametest.New(t, "standard rule=fog", position)
		g.Say("GERMANY", "A Bur-Mar\n"+unseen)
		g.Until("F1902M")
		orders := ""
		for seed := range 3 {
			orders += g.BotsText("master", "FRANCE", fmt.Sprint(seed))
		}
		said = append(said, orders)
	}
	if said[0] != said[1] {
		t.Errorf("after one unseen move it said:\n%s\nand after another:\n%s", said[0], said[1])
	}
}

func TestAMindMakesFleetsOfOpeningUnitsWhereTheyFit(t *testing.T) {
	var kinds [2]int
	for seed := range 3 {
		g := gametest.New(t, fmt.Sprint("colonization gm=false seed=", seed), "")
		g.Must(bot.PlayOut(g.Game, []string{"apprentice:silent"}, "seed", 1))
		for _, u := range g.State().Units {
			if g.State().Survives(u.Seat) {
				kinds[u.Kind]++
			}
		}
	}
	if kinds[0] == 0 || kinds[1] == 0 {
		t.Errorf("there are %d armies and %d fleets", kinds[0], kinds[1])
	}
}

func TestAMindVotesForWhatFavoursIt(t *testing.T) {
	g := gametest.New(t, "demiurgic gm=false", "")
	g.Say("TURKEY", "propose A power that owns Ankara keeps 2 extra units.")
	g.Until("F1901M")
	says(t, g, "journeyman", "TURKEY", "vote 1 yes")

	g = gametest.New(t, "demiurgic gm=false", "")
	g.Say("FRANCE", "propose Ankara and Smyrna stop being centres.")
	g.Until("F1901M")
	says(t, g, "journeyman", "TURKEY", "vote 1 no")
}

func TestAMindProposesSentencesAboutItsOwnSpaces(t *testing.T) {
	g := gametest.New(t, "demiurgic gm=false", "")
	said := ""
	for seed := range 16 {
		said += g.BotsText("apprentice", "ENGLAND", fmt.Sprint(seed)) + "\n"
	}
	for _, space := range []string{"London", "Liverpool", "Edinburgh", "Yorkshire", "Wales", "Clyde"} {
		if strings.Contains(said, space) {
			return
		}
	}
	t.Errorf("England proposed nothing about England:\n%s", said)
}

func TestAMindProposesFarMoreOftenThanABotThatCannotWeighARule(t *testing.T) {
	g := gametest.New(t, "demiurgic gm=false", "")
	proposals := map[string]int{}
	for seed := range 16 {
		for _, name := range []string{"apprentice", "greedy"} {
			proposals[name] += strings.Count(g.BotsText(name, "ENGLAND", fmt.Sprint(seed)), "propose ")
		}
	}
	if proposals["apprentice"] <= 8 || proposals["greedy"] > 8 {
		t.Errorf("in 16 Springs, they proposed %v", proposals)
	}
}

func TestAdviceGivesItsReasonAndItsFear(t *testing.T) {
	g := gametest.New(t, "standard", "F1901M; FRANCE: A Mar, A Pic, Mar, Bre; ITALY: A Pie, F LYO, Ven, Rom")
	v := g.See("FRANCE")
	advice := bot.Player{Name: "journeyman", Seed: "seed"}.Advise(v.View)
	if !strings.Contains(advice.Reason, "should take Belgium") {
		t.Errorf("the reason is %q", advice.Reason)
	}
	if !strings.HasPrefix(advice.Warning, "Italy could enter Marseilles") || len(advice.Feared) == 0 {
		t.Fatalf("the warning is %q, with %d orders", advice.Warning, len(advice.Feared))
	}
	if feared := notation.Format(v.Graph(), advice.Feared[0]); !strings.HasSuffix(feared, "- MAR") {
		t.Errorf("it fears %s", feared)
	}
}

func TestParseReadsSeveralHandicaps(t *testing.T) {
	player, err := bot.Parse("master:random-votes:silent")
	if err != nil || player.Name != "master" || player.Handicap != (bot.Handicap{Silent: true, RandomVotes: true}) {
		t.Errorf("%+v, %v", player, err)
	}
}

func TestParseRefusesAHandicapThatMeansNothing(t *testing.T) {
	for words, want := range map[string]string{
		"master:deaf":   `there is no handicap "deaf"`,
		"greedy:silent": "greedy can have no handicap",
		"mister:silent": `there is no bot "mister"`,
	} {
		if _, err := bot.Parse(words); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", words, err)
		}
	}
}

func TestAMindGivesNoMoreOfAScriptsOrdersThanAreAllowed(t *testing.T) {
	g := gametest.New(t, "standard rule=pin rule=jump", "")
	for range 2 {
		for _, seat := range g.State().Survivors() {
			receipt, err := bot.Submit(g.Game, seat, "apprentice", "seed")
			if g.Must(err); len(receipt.Errors) > 0 {
				t.Errorf("%s: %+v", seat, receipt.Errors)
			}
		}
		g.Next()
	}
}
