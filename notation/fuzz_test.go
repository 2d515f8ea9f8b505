package notation_test

import (
	"testing"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
	"github.com/demiurge-judge/demiurge/notation"
)

func FuzzOrders(f *testing.F) {
	const units = "FRANCE A PAR;FRANCE A MAR;FRANCE F MAO;FRANCE A BRE;FRANCE F WES;FRANCE F SPA/SC;ITALY A TYR;ITALY F TYS"
	twins := splitTwins(f)
	type table struct {
		reader   *notation.Reader
		position *judge.Position
		power    judge.Power
	}
	var tables []table
	for _, s := range []scene{
		{phase: "M", power: "FRANCE", units: units},
		{phase: "M", power: "anyone", units: units},
		{phase: "M", power: "FRANCE", units: "FRANCE A PAR;FRANCE A BRE;FRANCE A SPA;ENGLAND A LON", undeclared: true},
		{phase: "R", power: "FRANCE", units: "*FRANCE A PAR;*FRANCE F MAO;FRANCE A MAR;ITALY A PAR;ITALY F MAO"},
		{phase: "A", power: "RUSSIA", units: "RUSSIA A MOS"},
		{phase: "A", power: "FRANCE", units: units, removing: true},
		{m: twins, phase: "M", power: "FRANCE", units: "FRANCE A BUR1;FRANCE A MUNA1;FRANCE A PAR1;FRANCE A PAR2;FRANCE F SPA1/NC;FRANCE F MAO2;FRANCE A BRE2"},
		{m: twins, phase: "R", power: "FRANCE", units: "*FRANCE A MUN2;*FRANCE F MAO1;ITALY A MUN2;ITALY F MAO1"},
	} {
		p, _ := s.position(f)
		r, _, power := s.reader(f)
		tables = append(tables, table{r, p, power})
	}
	for _, seed := range []string{
		"A Par-Bur, F(MAO) S A Mar-Spa(nc)", "waive 2", "A Bre-Mid-Wes-Tun via convoy", "F MAO C A BRE - POR", "A PAR R GAS", "disband F Mid; Par-Pic",
		"Build F St. Petersburg (north coast), A War", "remove the army in Paris", "A Bur1-Munich B 1", "F Spa/Wes S Italian F Tys-Lyo (*cut*)", "A Mun2 r muna",
	} {
		for i := range tables {
			f.Add(uint8(i), seed)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, line string) {
		at := tables[int(which)%len(tables)]
		g := at.position.Graph()
		checkPlainForm(t, g, line)
		for _, reading := range at.reader.Read(at.power, line) {
			if reading.Err != nil {
				if reading.Err.Error() == "" {
					t.Errorf("%q is refused without a reason", line)
				}
				continue
			}
			plain := notation.Format(g, reading.Order)
			// An undeclared unit may become a fleet, which the position does not know yet.
			if _, outcome := judge.New(judge.Rules{}).Check(at.position, reading.Order); outcome.Verdict != judge.Succeeded && at.reader.Undeclared == nil {
				t.Errorf("%q read as %s, which is illegal: %s", line, plain, outcome.Verdict)
			}
			if again := at.reader.Read(at.power, plain); len(again) != 1 || again[0].Err != nil || again[0].Order != reading.Order {
				t.Errorf("%q read as %s (%+v), which reads as %+v", line, plain, reading.Order, again)
			}
			if _, err := notation.Parse(g, plain); err != nil {
				t.Errorf("%q read as %s, which is not plain: %v", line, plain, err)
			}
		}
	})
}

func checkPlainForm(t *testing.T, g *board.Graph, line string) {
	o, err := notation.Parse(g, line)
	if err != nil {
		return
	}
	if again, err := notation.Parse(g, notation.Format(g, o)); err != nil || again != o {
		t.Errorf("%q parses as %+v, and its plain form as %+v, %v", line, o, again, err)
	}
}
