package pages_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
)

// onFile waits until France has just these statements on file, in any sequence, and some pages show them.
func onFile(t *testing.T, g *st.Game, want []string, pages ...page) {
	t.Helper()
	for _, p := range pages {
		p.shows(want...)
	}
	is(t, slices.Sorted(slices.Values(g.Show("FRANCE").Standing["FRANCE"])), slices.Sorted(slices.Values(want)))
}

func TestNoOrderIsLostOnABadNetwork(t *testing.T) {
	g := alone(serve(t), "standard", nil, "FRANCE")
	d := openDevice(t, g, "FRANCE")
	d.at("S1901M")
	run := func(name string, test func(t *testing.T, d device)) {
		g.Submit("FRANCE", "clear")
		d.shows()
		t.Run(name, func(t *testing.T) {
			d := d
			d.t = t
			test(t, d)
		})
	}
	for name, trouble := range map[string]condition{"offline": offline, "slow": slow} {
		run("a click keeps the rest of a typed line when "+name, func(t *testing.T, d device) {
			d.goes(trouble)
			d.write("Your orders", "A PAR - BUR, A MAR - SPA, F BRE - MAO")
			d.order("PAR PIC")
			d.texts(".units .waiting", "A PAR")
			d.texts(".units .done, .saving.good")
			await[bool](d.page, "a dashed arrow", `!!document.querySelector('.sketch .waiting[data-from=PAR][data-to=PIC]')`)
			if trouble == offline {
				d.inspect("waiting")
			}
			d.goes(working)
			onFile(t, g, []string{"A PAR - PIC", "A MAR - SPA", "F BRE - MAO"}, d.page)
			d.texts(".units .done", "A PAR", "A MAR", "F BRE")
			d.texts(".sketch .waiting")
		})
	}
	run("clicks count after a signature and after shorthand", func(t *testing.T, d device) {
		d.goes(offline)
		d.write("Your orders", "F Bre-Mao\npar-bur\n-- \nJeanne")
		d.order("MAR SPA", "PAR GAS")
		d.goes(working)
		onFile(t, g, []string{"F BRE - MAO", "A MAR - SPA", "A PAR - GAS"}, d.page)
	})
	run("a lost reply holds nothing up, and hides no refusal", func(t *testing.T, d device) {
		d.goes(lossy)
		d.write("Your orders", "A Par-Bur; F Bre-Mun")
		d.sees("Not saved yet")
		d.order("PAR PIC")
		d.goes(slow)
		d.reload()
		d.texts(".units .waiting", "A PAR")
		d.goes(working)
		onFile(t, g, []string{"A PAR - PIC"}, d.page)
		d.texts(".remarks .bad code", "F Bre-Mun")
		d.press("Dismiss")
	})
	run("coming back online keeps what another device filed", func(t *testing.T, d device) {
		d.goes(offline)
		d.order("PAR BUR", "BRE ENG")
		d.texts(".units .waiting", "A PAR", "F BRE")
		g.Submit("FRANCE", "A Mar-Spa; F Bre-Mao")
		d.goes(working)
		onFile(t, g, []string{"A PAR - BUR", "A MAR - SPA", "F BRE - MAO"}, d.page)
		d.sees("the later change stands")
		d.press("Dismiss")
	})
	run("two tabs share what is waiting", func(t *testing.T, d device) {
		d.goes(slow)
		ctx, closeTab := chromedp.NewContext(d.ctx)
		tab := page{t: t, ctx: ctx}
		tab.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(await[string](d.page, "the address", "location.href")))
		tab.at("S1901M")
		tab.order("MAR SPA", "PAR BUR")
		d.texts(".units .waiting", "A MAR", "A PAR")
		closeTab()
		d.order("PAR PIC")
		d.goes(working)
		onFile(t, g, []string{"A MAR - SPA", "A PAR - PIC"}, d.page)
	})
	run("a refused order has no tick and withdraws nothing", func(t *testing.T, d device) {
		d.order("PAR BUR")
		d.write("Your orders", "A Par-Mos\nMar-Xyzzy")
		d.texts(".units .refused", "A PAR", "A MAR")
		d.texts(".units .done")
		onFile(t, g, []string{"A PAR - BUR"}, d.page)
		d.order("PAR PIC", "MAR SPA")
		d.texts(".remarks .bad")
		d.sees("Saved")
	})
	run("clearing and a bot can be undone", func(t *testing.T, d device) {
		d.order("PAR GAS")
		d.press("Clear all")
		onFile(t, g, nil, d.page)
		d.reload()
		d.press("Undo the clearing")
		onFile(t, g, []string{"A PAR - GAS"}, d.page)
		d.press("Let a bot suggest", "Undo the bot’s orders")
		onFile(t, g, []string{"A PAR - GAS"}, d.page)
	})
	run("the buttons keep still when the units' choices come late", func(t *testing.T, d device) {
		const place = `document.querySelector('.sheet-view')?.getBoundingClientRect().top`
		d.goes(noChoices)
		d.reload()
		before := await[float64](d.page, "the sheet", place)
		d.goes(working)
		d.units()
		is(t, await[float64](d.page, "the sheet", place), before)
	})
	run("a box for a space takes one click", func(t *testing.T, d device) {
		d.press("Send orders ahead", "To, the best first")
		d.click("GAS")
		d.order("PAR BUR")
		onFile(t, g, []string{"A PAR - BUR"}, d.page)
	})
}

func TestASwapIsDrawnChangedAndWithdrawn(t *testing.T) {
	g := alone(serve(t), "colonization", nil, "FRANCE")
	centers := g.Show("").Centers
	give := centers["FRANCE"][0]
	p := join(t, g, "FRANCE")
	p.at("W3900S")
	for _, get := range []string{centers["ITALY"][0], centers["ENGLAND"][0]} {
		p.order(give + " " + get)
		onFile(t, g, []string{"swap " + give + " for " + get}, p)
		is(t, await[string](p, "the arrow", `document.querySelector('.sketch .filed')?.dataset.to`), get)
	}
	p.order(give + " Withdraw")
	onFile(t, g, nil, p)
	p.texts(".sketch g")
}

// player acts at random on two devices, and knows what should come of it.
type player struct {
	random *rand.Rand
	game   *st.Game
	// wants holds the last order given to each unit, by the unit.
	wants map[string]string
}

var frenchMoves = map[string][]string{"A PAR": {"BUR", "PIC", "GAS"}, "A MAR": {"SPA", "PIE", "BUR"}, "F BRE": {"MAO", "ENG", "PIC"}}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func (pl player) anyUnit() string { return pick(pl.random, slices.Sorted(maps.Keys(frenchMoves))) }

// decide picks a unit's order, and returns its two spaces.
func (pl player) decide(unit string) (from, to string) {
	to = pick(pl.random, frenchMoves[unit])
	pl.wants[unit] = unit + " - " + to
	return unit[2:], to
}

// act does one thing on a device, and says what.
func (pl player) act(d device) string {
	switch pl.random.IntN(12) {
	case 0, 1, 2:
		from, to := pl.decide(pl.anyUnit())
		d.order(from + " " + to)
		d.texts(".asking")
		return "clicks " + from + " " + to
	case 3, 4, 5:
		var orders []string
		for _, unit := range slices.Compact([]string{pl.anyUnit(), pl.anyUnit()}) {
			from, to := pl.decide(unit)
			orders = append(orders, strings.ToLower(from+"-"+to))
		}
		text := strings.Join(orders, ", ") + pick(pl.random, []string{"", "\n-- \nJeanne", "\n" + pl.anyUnit() + " - Moscow"})
		d.write("Your orders", text)
		return fmt.Sprintf("types %q", text)
	case 6:
		// The other device may take the line away at any moment, so it is found and clicked in one go.
		unit := pl.anyUnit()
		clicked := await[int](d.page, "a line", `(b => (b?.click(), b ? 1 : 0))(document.querySelector('[aria-label^="Withdraw `+unit+`"]'))`)
		if clicked == 1 {
			delete(pl.wants, unit)
		}
		return fmt.Sprint("withdraws ", unit, ": ", clicked)
	case 7:
		d.goes(pick(pl.random, []condition{slow, lossy}))
		d.reload()
		d.units()
		return "reloads"
	case 8:
		if writes := d.network.delivered(); len(writes) > 0 {
			late := writes[len(writes)/2]
			pl.game.Call(pl.game.Tokens["FRANCE"], late.route, late.body)
		}
		return "has an old request delivered again"
	}
	now := pick(pl.random, []condition{working, offline, slow, lossy})
	d.goes(now)
	return fmt.Sprint("has its network in condition ", now)
}

func TestWhatEndsOnFileIsTheLastThingThatThePlayerDid(t *testing.T) {
	g := alone(serve(t), "standard", nil, "FRANCE")
	devices := []device{openDevice(t, g, "FRANCE"), openDevice(t, g, "FRANCE")}
	wants := map[string]string{}
	for seed := range uint64(4) {
		pl := player{rand.New(rand.NewPCG(seed, 1901)), g, wants}
		for _, d := range devices {
			d.at("S1901M")
			d.units()
		}
		for range 12 {
			i := pl.random.IntN(len(devices))
			t.Logf("seed %d: device %d %s", seed, i, pl.act(devices[i]))
		}
		for _, d := range devices {
			d.goes(working)
		}
		for _, d := range devices {
			d.texts(".statements li:not(.filed), .saving.busy")
		}
		onFile(t, g, slices.Collect(maps.Values(wants)), devices[0].page, devices[1].page)
	}
}
