package pages_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
	"github.com/demiurge-judge/demiurge/internal/view"
)

// alone makes a game in which the seats not named do nothing.
func alone(s *st.Server, variant string, set object, seats ...string) *st.Game {
	holders := object{}
	for _, seat := range seats {
		holders[seat] = "player"
	}
	return s.Create(object{"variant": variant, "seed": "browser", "set": set, "fill": "disorder", "seats": holders, "deadline": "24h"})
}

// units returns the spaces of the buttons under Orders.
func (p page) units() []string {
	p.t.Helper()
	return await[[]string](p, "units", `document.querySelector('.units button:enabled') && [...document.querySelectorAll('.units button')].map(b => b.dataset.key)`)
}

// settle picks the first way, if the page asks how an order is meant.
func (p page) settle(space string) {
	p.t.Helper()
	how := await[string](p, "an order for "+space, `document.querySelector('.options .primary')?.textContent ?? (document.querySelector('.units .done[data-key="`+space+`"]') && '')`)
	if how != "" {
		p.in(".picker").press(how)
	}
}

// wander sends each unit to some lit space.
func (p page) wander() {
	p.t.Helper()
	for i, space := range p.units() {
		p.click(space)
		lit := p.lit("legal")
		p.click(lit[i%len(lit)])
		p.settle(space)
	}
}

// playOn clicks through any retreats and builds, until a phase is open.
func (p page) playOn(g *st.Game, seat, until string) {
	p.t.Helper()
	for last := ""; ; {
		st.Eventually(p.t, "a phase for "+seat, func() bool {
			now := g.Status(seat)
			return now.Phase == until || now.Phase != last && slices.Contains(now.WaitingFor, seat) && !strings.HasSuffix(now.Phase, "M")
		})
		last = g.Status(seat).Phase
		if p.at(last); last == until {
			return
		} else if strings.HasSuffix(last, "R") {
			p.wander()
		} else {
			site := p.units()[0]
			p.click(site)
			p.settle(site)
		}
		p.ready()
	}
}

func TestANewcomerPlaysUtterChaosAgainstBots(t *testing.T) {
	s := serve(t)
	p := visit(t, s.URL+"/#operator="+st.Operator)
	p.sees("Utter Chaos")
	is(t, await[string](p, "the address", "location.href"), s.URL+"/")
	p.inspect("front")
	p.choose("The bots’ level", "apprentice")
	p.press("Try it against bots: Utter Chaos")
	p.at("W1900B")
	g := &st.Game{Client: s.Client}
	g.ID, g.Tokens = await[string](p, "the id", "location.pathname.split('/')[2]"), map[string]string{"P1": await[string](p, "the token", "history.state.key")}
	p.write("Name your country", "Ruritania")
	for _, home := range p.lit("open") {
		p.click(home)
		p.settle(home)
	}
	p.sees("name Ruritania", "Saved")
	p.inspect("chaos-opening")
	p.ready()
	p.at("S1901M")
	p.sees("Ruritania (P1)")
	is(t, len(p.units()), 6)
	p.wander()
	p.ready()
	p.playOn(g, "P1", "F1901M")
	p.press("Let a bot suggest")
	p.sees("A bot has written")
	p.ready()
	p.playOn(g, "P1", "S1902M")
	p.press("Last results")
	p.at("F1901M")
	p.sees("Behind the stonewalls", "Centres (+gained")
	p.inspect("chaos-history")
	p.do(chromedp.Navigate(s.URL))
	p.sees("My games", "You owe orders")
	p.inspect("front-with-games")
}

func TestTwoPlayersAndAGMPlayUtterChaos(t *testing.T) {
	s := serve(t)
	g := alone(s, "utter-chaos", object{"players": 2}, "P1", "P2")
	gm, one, two := join(t, g, "GM"), join(t, g, "P1"), join(t, g, "P2")
	for _, p := range []page{one, two} {
		p.at("W1900B")
		p.ready()
	}
	gm.at("S1901M")
	gm.press("Edit the board")
	for _, edit := range []string{"remove Bur1", "remove Mun1", "remove Mun2", "remove Ruh1", "remove Ruh2"} { // whatever the lot put there
		g.As("GM", "POST /submissions", object{"text": edit})
	}
	gm.write("Or type any statements", "place P1 A Bur1; place P2 A Ruh1; terrain Mun1 hole")
	gm.press("Submit")
	one.at("S1901M")
	one.sees("A BUR1")
	await[bool](one, "the hole", `document.querySelector('.space[data-space="MUN1"] title').textContent.includes('hole')`)
	one.order("BUR1 MUN2") // through the hole, to the other board
	two.sees("A RUH1")
	two.order("RUH1 RUH2")
	one.ready("A BUR1 - MUN2")
	gm.sees("Owes orders", "✓ Ready")
	two.ready("A RUH1 - RUH2")

	gm.at("S1901G")
	one.sees("Orders are locked")
	gm.press("What is on file")
	gm.sees("A BUR1 - MUN2", "click it to order it")
	own := strings.Fields(g.Show("GM").Units["GM"][0])[1][:4]
	gm.order(own + " Hold")
	gm.choose("Event", "stonewall")
	gm.in("section form").press("In")
	gm.click("MOS1")
	gm.press("Decree")
	gm.sees("force stonewall MOS1", own+" H")
	gm.inspect("desk-chaos")
	gm.press("Preview")
	gm.sees("A preview of", "MOS1")
	gm.inspect("preview")
	gm.press("Close", "Process")
	two.at("F1901M")
	two.press("Report")
	two.sees("A BUR1 - MUN2", "A RUH1 - RUH2")
	gm.at("F1901M")
	gm.press("Undo", "Undo it")
	two.at("S1901G")
	gm.at("S1901G")
	gm.press("Process")
	two.at("F1901M")
	two.press("Orders")
	for _, p := range []page{one, two} {
		p.at("F1901M")
		p.order(p.units()[0] + " Hold")
		p.ready(" H")
	}
	gm.at("F1901G")
	gm.press("Process")
	for g.Status("").Phase != "S1902M" { // with its extra unit, each may have one to remove
		st.Eventually(t, "the Winter", func() bool { return !g.Status("").Locked })
		if phase := g.Status("").Phase; phase != "S1902M" {
			gm.at(phase)
			gm.press("Process", "Process now")
			g.Reaches("S1902M")
		}
	}
	one.at("S1902M")
}

func TestColonization(t *testing.T) {
	g := alone(serve(t), "colonization", nil, "FRANCE")
	dealt := g.Show("").Centers
	// The swap must bring a port, for a unit that could be either kind.
	give, get := dealt["FRANCE"][0], "NAP"
	g.Submit("GM", "owner NAP ENGLAND")
	p := join(t, g, "FRANCE")
	p.at("W3900S")
	p.order(give + " " + get)
	p.sees("swap " + give + " for " + get)
	p.inspect("swap")
	g.As("GM", "POST /submissions?as=ENGLAND", object{"text": "swap " + get + " for " + give})
	p.ready()
	p.at("S3901M")
	p.order(get + " Hold")
	p.inspect("landing")
	p.in(".picker").press("Fleet")
	p.ready("F " + get)
	p.playOn(g, "FRANCE", "F3901M")
	p.wander()
	p.ready()
	p.playOn(g, "FRANCE", "S3902M")
}

func TestFoeNazu(t *testing.T) {
	g := alone(serve(t), "foe-nazu", nil, "FOE-NAZU")
	p := join(t, g, "FOE-NAZU")
	// Everyone but Paris, which he gets right, is predicted to hold and does not.
	still := func(paris string) {
		for seat, units := range g.Show("").Units {
			options := st.Decode[view.Options](t, g.As("GM", "GET /options?as="+seat, nil))
			for _, unit := range units {
				space, _, _ := strings.Cut(unit[2:], "/")
				i := slices.IndexFunc(options.Orders[space], func(o string) bool { return strings.Contains(o, " S ") })
				g.As("GM", "POST /submissions?as="+seat, object{"text": options.Orders[space][i]})
			}
		}
		g.As("GM", "POST /submissions?as=FRANCE", object{"text": paris})
	}
	for i, move := range []string{"PAR BUR", "BUR PIC", "PIC BEL"} {
		p.at([]string{"S1901M", "F1901M", "S1902M"}[i])
		still(strings.Replace(move, " ", "-", 1))
		p.order(move)
		if i == 2 {
			is(t, await[string](p, "the streak", `document.querySelector('.counter')?.textContent`), "2")
			p.sees("A PIC: 2 in a row")
			p.inspect("predicting")
		}
		p.ready("predict A " + strings.Replace(move, " ", " - ", 1))
	}
	p.at("F1902M")
	is(t, p.units(), []string{"BEL"})
	p.order("BEL HOL")
	p.ready("A BEL - HOL")
}

func TestSomewhatDemiurgic(t *testing.T) {
	g := alone(serve(t), "demiurgic", nil, "FRANCE", "ITALY")
	p, gm := join(t, g, "FRANCE"), join(t, g, "GM")
	p.at("S1901M")
	p.write("Your words", strings.Repeat("word ", 51))
	p.sees("51 words: over 50")
	p.write("Your words", "Units may dig in, and powers may toast each other.")
	p.sees("10 of 50 words", "propose Units may dig in")
	p.order("MAR SPA")
	p.inspect("proposing")
	p.ready("A MAR - SPA")
	g.As("ITALY", "POST /submissions", object{"text": "propose The Alps are open.", "ready": true})

	gm.sees("Not yet reviewed", "The Alps are open.")
	first, second := gm.in("fieldset:has([data-author=FRANCE])"), gm.in("fieldset:has([data-author=ITALY])")
	first.choose("Enforce it with", "own")
	first.write("The script", "\"\"\"Digging and toasts – at last.\"\"\"\norder(\"dig\")\nstatement(\"toast\", takes = \"seat\")\n")
	first.press("Try it out")
	gm.sees("No fault in")
	second.choose("Enforce it with", "passable")
	gm.inspect("review")
	first.press("Approve")
	gm.sees("✓ Approved")
	second.press("Approve")

	p.at("F1901M")
	for _, proposal := range []string{"fieldset:nth-of-type(1)", "fieldset:nth-of-type(2)"} {
		p.in(proposal).press("Yes")
	}
	p.in("fieldset:nth-of-type(2)").write("Only if", "I own Spain")
	p.sees("vote 1 yes", "vote 2 yes if I own SPA else no")
	p.inspect("ballot")
	p.ready()
	g.As("ITALY", "PUT /ready", object{"ready": true})
	p.playOn(g, "FRANCE", "S1902M")
	p.order("PAR Dig", "SPA MAR")
	p.press("Toast…")
	p.in(".picker").press("Italy")
	p.sees("A PAR DIG", "toast ITALY", "Saved")
	p.in(".tabs").press("Register")
	p.sees("Register of rules", "Digging and toasts – at last.")
	p.inspect("register")
}

func TestRollYerOwn(t *testing.T) {
	g := alone(serve(t), "roll-yer-own", nil, "P1", "P2")
	p := join(t, g, "P1")
	p.sees("things to mend", "The square has 0 units")
	p.inspect("editor-blank")
	p.choose("Start from", "egypt")
	p.sees("Valid, and saved")
	p.click("SIW")
	p.press("Split…")
	p.click("CYR")
	p.click("DAR")
	p.click("S1")
	p.in(".segments").press("Sea")
	p.sees("Moat")
	await[bool](p, "the violation on the picture", `!!document.querySelector('.drawing .mark')`)
	p.inspect("editor")
	p.press("Undo")
	p.sees("Valid, and saved")
	p.click("S1")
	p.write("Name", "Oasis")
	p.sees("OAS")
	p.write("Nation", "Kemet")
	p.sees("Valid, and saved")
	st.Eventually(t, "the square", func() bool { return strings.Contains(g.As("P1", "GET /submissions", nil), "nation: Kemet") })
	g.As("P2", "POST /submissions", object{"text": "stock egypt", "ready": true})
	p.ready()

	p.at("W1900N")
	g.As("GM", "PUT /seats/P2", object{"holder": "disorder"})
	p.write("A space, or", "Luxor")
	p.write("Its new name", "Thebes (THB)")
	p.press("Rename")
	p.inspect("renaming")
	p.ready("rename LUX as Thebes")
	p.at("S1901M")
	is(t, slices.Contains(p.units(), "THB"), true)
	p.wander()
	p.inspect("world")
	p.ready()
	p.playOn(g, "P1", "F1901M")
	p.wander()
	p.ready()
	p.playOn(g, "P1", "S1902M")
}

func TestAMoveAcrossTheWrappedEdge(t *testing.T) {
	g := alone(serve(t), "roll-yer-own", nil, "P1")
	g.Process()
	p := join(t, g, "P1")
	p.at("S1901M")
	// A land that is drawn at both sides takes a click at either.
	twice := await[[]string](p, "a space on the join", `[...document.querySelectorAll('.space')].filter(s => s.textContent.endsWith(': land') &&
		s.getBBox().width > s.ownerSVGElement.viewBox.baseVal.width * 0.8 && s.getBBox().y > 100 && s.getBBox().height < 400 &&
		s.querySelector('path').getAttribute('d').split('M').length > 2 && s.getBBox().x < 60 && s.getBBox().x + s.getBBox().width > s.ownerSVGElement.viewBox.baseVal.width - 60).map(s => s.dataset.space)`)
	space := twice[0]
	from := st.Decode[struct{ Army map[string][]string }](t, g.As("", "GET /board?space="+space, nil)).Army[space][0]
	g.As("GM", "POST /submissions", object{"text": "remove " + from + "; place P1 A " + from})
	p.sees("A " + from)
	p.press("Fit the whole map")
	var xs []float64
	for _, side := range []int{-1, 1} {
		p.press("Clear all")
		p.sees("Nothing on file")
		p.click(from)
		p.lit("legal")
		at := p.hit("space", space, side)
		p.sees("A "+from+" - "+space, "Saved")
		xs = append(xs, at[0])
	}
	if xs[1]-xs[0] < 500 {
		t.Fatalf("%s was clicked at %v, which are not its two ends", space, xs)
	}
}
