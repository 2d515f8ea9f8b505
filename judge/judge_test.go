package judge_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
	"github.com/demiurge-judge/demiurge/notation"
)

var europe = board.Standard().Graph()

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// table is a case, written "E: F NTH C A LON - BEL = succeeded; F: A BEL H = dislodged LON".
// Each order places its unit; a power's letter lasts until the next.
type table struct {
	setup  judge.Setup
	orders []judge.Order
	wants  []string
}

func lay(text string) *table {
	c := &table{setup: judge.Setup{Graph: europe}}
	var power judge.Power
	for item := range strings.SplitSeq(text, ";") {
		item, want, _ := strings.Cut(strings.TrimSpace(item), " = ")
		if item[1] == ':' {
			power, item = judge.Power(item[0]-'A'), item[2:]
		}
		o := must(notation.Parse(europe, item))
		o.Power = power
		c.setup.Units = append(c.setup.Units, judge.Unit{At: o.At, Kind: o.Kind, Power: power})
		c.orders, c.wants = append(c.orders, o), append(c.wants, want)
	}
	return c
}

func (c *table) resolve(t *testing.T, edition string) *judge.Result {
	t.Helper()
	result := judge.New(must(judge.Edition(edition))).Resolve(must(c.setup.Position()), c.orders)
	for i, outcome := range result.Outcomes {
		got := outcome.Verdict.String()
		if outcome.By != board.Nowhere && strings.Contains(c.wants[i], " ") {
			got += " " + europe.Space(outcome.By).ID
		}
		if c.wants[i] != "" && got != c.wants[i] {
			t.Errorf("%s: %s: got %s, want %s", edition, notation.Format(europe, c.orders[i]), got, c.wants[i])
		}
	}
	return result
}

func TestOutcomesSayWhy(t *testing.T) {
	for name, text := range map[string]string{
		"standoff":     "F: A PAR - BUR = bounced MUN; G: A MUN - BUR = bounced PAR",
		"held":         "F: A BUR - MUN = repelled MUN; G: A MUN H = succeeded",
		"own unit":     "F: A PAR - BUR = own-unit BUR; A MAR S A PAR - BUR = succeeded; A BUR H",
		"head to head": "F: A BUR - MUN = succeeded; A RUH S A BUR - MUN; G: A MUN - BUR = lost-head-to-head BUR",
		"level":        "F: A BUR - MUN = bounced MUN; G: A MUN - BUR = bounced BUR",
		"cut":          "F: A PAR - BUR; A MAR S A PAR - BUR = support-cut PIE; I: A PIE - MAR",
		"void":         "F: A PAR - PIC; A MAR S A PAR - BUR = unmatched PAR",
		"dislodged":    "F: A BUR - MUN; A RUH S A BUR - MUN; G: A MUN H = dislodged BUR",
		"ring":         "T: F ANK - CON = succeeded; A CON - SMY = succeeded; A SMY - ANK = succeeded",
		"no convoy":    "E: A LON - BEL = no-convoy; F NTH H",
		"illegal":      "E: A LON - BEL = unreachable; F YOR C A LON - BEL = not-at-sea; F MAO - SPA = needs-coast; F IRI S A PAR = no-target",
		"paradox":      "E: F LON S F WAL - ENG; F WAL - ENG = succeeded; F: A BRE - LON = paradox; F ENG C A BRE - LON",
		"disrupted":    "E: A LON - BEL = convoy-disrupted NTH; F NTH C A LON - BEL = dislodged SKA; G: F SKA - NTH; F HEL S F SKA - NTH",

		"a coast is attacked with its province":       "F: F SPA/NC S F MAO = support-cut LYO; F MAO H; I: F LYO - SPA/SC",
		"a support reaches any coast":                 "F: F GAS - SPA/NC = succeeded; F MAR S F GAS - SPA; I: F WES - SPA/SC = bounced GAS",
		"a fleet supports only from its coast":        "F: F SPA/NC S F MAR - LYO = unreachable; F MAR - LYO",
		"two coasts make a head to head":              "T: F BUL/SC - CON = bounced CON; R: F CON - BUL/EC = bounced BUL",
		"a hopeless attack is no paradox":             "F: A BRE - LON = repelled; F ENG C A BRE - LON = succeeded; E: F LON S F WAL - ENG = support-cut BRE; F WAL - ENG; F: F MAO S F ENG",
		"a swap by sea is no fight":                   "E: A NWY - SWE = succeeded; F SKA C A NWY - SWE; R: A SWE - NWY = succeeded",
		"a fleet on a dead end cannot convoy":         "E: A LON - BEL = succeeded; F NTH C A LON - BEL; F HEL C A LON - BEL = off-route",
		"a convoy is sound though the army bounces":   "E: A LON - BEL = bounced PIC; F NTH C A LON - BEL = succeeded; F: A PIC - BEL",
		"a paradox does not spread to another convoy": "E: F LON S F WAL - ENG; F WAL - ENG; F: A BRE - LON; F ENG C A BRE - LON; I: A TUN - NAP = succeeded; F ION C A TUN - NAP = succeeded",
	} {
		t.Run(name, func(t *testing.T) { lay(text).resolve(t, "2023") })
	}
}

func TestWhereTheEditionsDiffer(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		// wants holds the first order's verdict under 1971, 1982, 2000 and 2023.
		wants string
	}{
		"one of two routes breaks": {
			"E: A LON - BEL; F NTH C A LON - BEL; F ENG C A LON - BEL; F: F BRE - ENG; F MAO S F BRE - ENG",
			"convoy-disrupted succeeded succeeded succeeded",
		},
		"a foreign fleet offers a swap": {
			"E: A NWY - SWE; G: F SKA C A NWY - SWE; R: A SWE - NWY", "succeeded bounced bounced bounced",
		},
		"support for an attack on a fleet that is not needed": {
			"I: F NAP S F ROM - TYS; F ROM - TYS; F: A TUN - NAP; F TYS C A TUN - NAP; F ION C A TUN - NAP",
			"succeeded succeeded support-cut support-cut",
		},
		"support for another army's convoying fleet": {
			"E: F CLY S F NAO; F NAO C A LVP - CLY; A LVP - CLY VIA; R: A NWY - CLY; F NWG C A NWY - CLY",
			"support-cut succeeded support-cut support-cut",
		},
		"the army could dislodge the supporter": {
			"F: A BRE - LON; F ENG C A BRE - LON; F YOR S A BRE - LON; E: F LON S F WAL - ENG; F WAL - ENG; G: F NTH S F BEL - ENG; F BEL - ENG",
			"succeeded succeeded succeeded paradox",
		},
	} {
		t.Run(name, func(t *testing.T) {
			for i, edition := range []string{"1971", "1982", "2000", "2023"} {
				table := lay(c.text)
				table.wants[0] = strings.Fields(c.wants)[i]
				table.resolve(t, edition)
			}
		})
	}
}

func provinces(g *board.Graph, ids string) (all []board.Province) {
	for id := range strings.FieldsSeq(ids) {
		all = append(all, g.Map().Find(id))
	}
	return all
}

func removed(g *board.Graph, edition, units string, h judge.Holdings) string {
	s := judge.Setup{Graph: g, Phase: judge.Adjustments, Holdings: []judge.Holdings{h}}
	for unit := range strings.SplitSeq(units, ", ") {
		o := must(notation.Parse(g, unit+" H"))
		s.Units = append(s.Units, judge.Unit{Kind: o.Kind, At: o.At})
	}
	var gone []string
	for _, u := range judge.New(must(judge.Edition(edition))).Resolve(must(s.Position()), nil).Removed {
		gone = append(gone, notation.FormatUnit(g, u.Kind, u.At))
	}
	return strings.Join(gone, ", ")
}

func TestAutomaticRemoval(t *testing.T) {
	russia := judge.Holdings{
		Centers: provinces(europe, "SWE"), Homes: provinces(europe, "MOS SEV STP WAR"), Country: provinces(europe, "FIN LVN UKR"),
	}
	for _, c := range []struct{ edition, units, want string }{
		{"1982", "A FIN, A GAL", "A FIN"}, // both one step from a home, so by name
		{"2000", "A FIN, A GAL", "A GAL"}, // Finland is in the country
		{"2023", "A FIN, A MOS", "A MOS"}, // only Sweden is owned
		{"1971", "A GAL, F RUM", "F RUM"},
		{"1971", "A FIN, F BOT", "F BOT"},
		{"1971", "A LVN, F STP/NC", "A LVN"},
		{"1971", "F FIN, F BOT", "F FIN"}, // by name, not id: Finland before the Gulf
		{"1971", "A BER, F PRU", "F PRU"}, // a fleet cannot cut across Warsaw's border
	} {
		if got := removed(europe, c.edition, c.units, russia); got != c.want {
			t.Errorf("%s, of %s: removed %s, want %s", c.edition, c.units, got, c.want)
		}
	}
	walled := board.Standard()
	if err := walled.SetTerrain(walled.Find("CON"), board.Wall); err != nil {
		t.Fatal(err)
	}
	g := walled.Graph()
	england := judge.Holdings{Centers: provinces(g, "LON"), Homes: provinces(g, "LON")}
	if got := removed(g, "1971", "F BLA, F SYR", england); got != "F BLA" {
		t.Errorf("with no way home: removed %s, want F BLA", got)
	}
}

func TestRetreats(t *testing.T) {
	moved := lay("A: A TYR H; I: A VEN - TYR; A TRI S A VEN - TYR; G: A MUN - BOH; R: A GAL - BOH; A: A VIE H").resolve(t, "2023")
	p := must(moved.Next.Setup().Position())
	var open []string
	for _, to := range p.Dislodged()[0].Retreats {
		open = append(open, europe.ID(to))
	}
	if !slices.Equal(open, []string{"PIE"}) {
		t.Errorf("may retreat to %v, want PIE alone", open)
	}
	for to, want := range map[string]judge.Verdict{
		"PIE": judge.Succeeded, "VEN": judge.AttackerOrigin, "BOH": judge.Standoff, "VIE": judge.Occupied, "ROM": judge.Unreachable,
	} {
		if _, got := judge.New(judge.Rules{}).Check(p, must(notation.Parse(europe, "A TYR R "+to))); got.Verdict != want {
			t.Errorf("to %s: got %s, want %s", to, got.Verdict, want)
		}
	}
}

func TestTraitsAndGarrisons(t *testing.T) {
	leaps := europe.NewMoves(func(l board.Location) (bool, []board.Location) {
		return europe.Army().Stands(l), []board.Location{provinces(europe, "MOS")[0].Location()}
	})
	for text, traits := range map[string]judge.Traits{
		"F: A BUR - MUN = succeeded; G: A MUN H":                                 {Attack: judge.One},
		"F: A BUR - MUN = bounced; G: A BER - MUN = succeeded":                   {Attack: -judge.One / 2},
		"G: A MUN H = succeeded; F: A BUR - MUN; A RUH S A BUR - MUN":            {Defence: judge.One},
		"F: A MAR S A PAR - BUR = succeeded; A PAR - BUR; I: A PIE - MAR":        {Steadfast: true},
		"F: A RUH S A BUR - MUN; A BUR - MUN = repelled; G: A MUN H":             {Support: -judge.One},
		"F: A PAR - MOS = succeeded; R: A WAR S A PAR - MOS = succeeded":         {Moves: leaps},
		"F: A PAR - BUR = unreachable; A MAR S A PAR - BUR = target-cannot-move": {Moves: leaps},
	} {
		c := lay(text)
		c.setup.Traits, c.setup.Units[0].Traits = []judge.Traits{traits}, 1
		c.resolve(t, "2023")
	}
	c := lay("F: A PIC - BEL = repelled; G: A KIE - HOL = succeeded; A RUH S A KIE - HOL")
	c.setup.Garrisons = map[board.Province]judge.Strength{provinces(europe, "BEL")[0]: judge.One, provinces(europe, "HOL")[0]: judge.One}
	c.resolve(t, "2023")
}

func TestAnIllegalSetupIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"F: F SPA/NC H; F SPA/SC H": "two units are in SPA",
		"F: F SPA H":                "F SPA cannot stand there",
		"F: A MAO H":                "A MAO cannot stand there",
	} {
		if _, err := lay(text).setup.Position(); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
