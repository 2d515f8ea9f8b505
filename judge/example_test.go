package judge_test

import (
	"fmt"
	"log"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/judge"
	"github.com/demiurge-judge/demiurge/notation"
)

func Example() {
	g := board.Standard().Graph()
	setup := judge.Setup{Graph: g}
	var orders []judge.Order
	for power, written := range []string{"A PAR - BUR", "A MUN - BUR"} {
		o, err := notation.Parse(g, written)
		if err != nil {
			log.Fatal(err)
		}
		o.Power = judge.Power(power)
		orders = append(orders, o)
		setup.Units = append(setup.Units, judge.Unit{At: o.At, Kind: o.Kind, Power: o.Power})
	}
	position, err := setup.Position()
	if err != nil {
		log.Fatal(err)
	}

	j := judge.New(judge.Rules{})
	for _, o := range j.Legal(position) {
		if o.Power == 0 && o.Action == judge.SupportMove {
			fmt.Println("legal:", notation.Format(g, o))
		}
	}
	for i, outcome := range j.Resolve(position, orders).Outcomes {
		fmt.Println(notation.Format(g, orders[i]), outcome.Verdict, g.Space(outcome.By).ID)
	}
	// Output:
	// legal: A PAR S A MUN - BUR
	// A PAR - BUR bounced MUN
	// A MUN - BUR bounced PAR
}
