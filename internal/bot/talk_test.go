package bot_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/demiurge-judge/demiurge/internal/bot"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/talk"
	"github.com/demiurge-judge/demiurge/internal/testkit/gametest"
	"github.com/demiurge-judge/demiurge/internal/view/choice"
)

// offer returns an open offer from Germany to France.
func offer(g *gametest.Table, terms talk.Offer) talk.Deal {
	return talk.Deal{ID: 1, From: "GERMANY", To: "FRANCE", Phase: g.State().Phase, Offer: terms, State: talk.Open}
}

func france(deals ...talk.Deal) bot.Player {
	return bot.Player{Name: "journeyman", Seed: "seed", Deals: deals}
}

func answer(g *gametest.Table, deals ...talk.Deal) bot.Answer {
	return france(deals...).Talk(g.See("FRANCE").View, false).Answers[0]
}

// underDeal returns what France would file, once it has accepted an offer.
func underDeal(g *gametest.Table, terms talk.Offer) string {
	deal := offer(g, terms)
	deal.State = talk.Accepted
	v := g.See("FRANCE")
	var lines []string
	for _, s := range france(deal).Play(v.View) {
		lines = append(lines, choice.Of(v, s).Text)
	}
	return strings.Join(lines, "\n")
}

// In this, France is outnumbered and has nothing to gain from Germany.
const hardPressed = "F1901M; FRANCE: A Par, Par, Mar, Bre; GERMANY: A Bur, A Pic, A Gas, Mun, Kie, Ber"

func TestAMindAcceptsWhatHelpsItAndNothingElse(t *testing.T) {
	for name, c := range map[string]struct {
		position string
		terms    talk.Offer
		accept   bool
	}{
		"peace when it is weak":   {hardPressed, talk.Offer{Kind: talk.Peace}, true},
		"peace when it is strong": {"F1901M; FRANCE: A Bur, A Ruh, A Sil, Par, Mar, Bre, Bel, Hol; GERMANY: A Ukr, Mun, Kie, Ber, War", talk.Offer{Kind: talk.Peace}, false},
		"a support that wins it a centre": {
			"F1901M; FRANCE: A Pic, Par, Bre; GERMANY: A Ruh, Mun; ENGLAND: A Bel, Bel",
			talk.Offer{Kind: talk.Support, Order: "A RUH S A PIC - BEL"}, true,
		},
		"a support that costs it a centre": {
			"F1901M; FRANCE: A Gas, Par, Bre; GERMANY: A Mun, Mun",
			talk.Offer{Kind: talk.Support, Order: "A GAS S A MUN - BUR"}, false,
		},
		"a draw when it leads":   {"F1905M; FRANCE: A Par, Par, Bre; GERMANY: A Mun, Mun", talk.Offer{Kind: talk.Draw}, false},
		"a draw when it is last": {"F1905M; FRANCE: A Par, Par; GERMANY: A Mun, Mun, Kie", talk.Offer{Kind: talk.Draw}, true},
		"an attack on a power out of reach": {
			hardPressed + "; TURKEY: A Smy, Smy", talk.Offer{Kind: talk.Attack, Against: "TURKEY"}, false,
		},
	} {
		g := gametest.New(t, "standard", c.position)
		if got := answer(g, offer(g, c.terms)); got.Accept != c.accept || got.Text == "" {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestAMindRenewsAPeaceUnlessItsPartnerIsAboutToWin(t *testing.T) {
	const openBorder = "F1902M; FRANCE: A Bur, A Pie, Par, Mar, Bel, Ven; GERMANY: A Syr, Mun, Kie, Ber, War, Mos"
	for name, c := range map[string]struct {
		settings       string
		isOld, accepts bool
	}{
		"an old friend":       {"standard", true, true},
		"a stranger":          {"standard", false, false},
		"a friend near a win": {"standard win=8", true, false},
	} {
		g := gametest.New(t, c.settings, openBorder)
		deals := []talk.Deal{offer(g, talk.Offer{Kind: talk.Peace})}
		if c.isOld {
			kept := deals[0]
			kept.Phase.Year--
			kept.State = talk.Accepted
			deals = append(deals, kept)
		}
		if got := answer(g, deals...); got.Accept != c.accepts {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestAMindKeepsItsWordUnlessTheGainIsLarge(t *testing.T) {
	g := gametest.New(t, "standard", "S1901M; FRANCE: A Bur, Par; GERMANY: A Mun, Mun; ENGLAND: A Ruh, Lon")
	g.Is(underDeal(g, talk.Offer{Kind: talk.Support, Order: "A BUR S A MUN - RUH"}), "A BUR S A MUN - RUH")

	g = gametest.New(t, "standard", "S1901M; FRANCE: A Bur, Par, Mar, Bel; GERMANY: A Ukr, Mun, Kie")
	if said := underDeal(g, talk.Offer{Kind: talk.Peace}); strings.Contains(said, "MUN") {
		t.Errorf("it broke the peace for little: %s", said)
	}

	g = gametest.New(t, "standard win=4", "F1901M; FRANCE: A Bur, Par, Mar, Bel; GERMANY: A Ukr, Mun, Kie")
	g.Is(underDeal(g, talk.Offer{Kind: talk.Peace}), "A BUR - MUN")
}

func TestAMindVotesAsItPromised(t *testing.T) {
	g := gametest.New(t, "demiurgic gm=false", "")
	g.Say("FRANCE", "propose Fleets may not support.")
	g.Until("F1901M")
	g.Say("FRANCE", "vote 1 abstain")
	for _, vote := range []string{"yes", "no"} {
		if said := underDeal(g, talk.Offer{Kind: talk.Vote, Proposal: 1, Vote: vote}); !strings.Contains(said, "vote 1 "+vote) {
			t.Errorf("it promised %s, and said:\n%s", vote, said)
		}
	}
	if said := underDeal(g, talk.Offer{Kind: talk.Draw}); !strings.Contains(said, "draw") {
		t.Errorf("it promised a draw, and said:\n%s", said)
	}
}

func TestAMindRemembersWhoBrokeADealAndInTimeForgives(t *testing.T) {
	g := gametest.New(t, "standard", strings.Replace(hardPressed, "1901", "1905", 1))
	for year, accept := range map[int]bool{1904: false, 1901: true} {
		broken := offer(g, talk.Offer{Kind: talk.Peace})
		broken.Phase.Year, broken.State, broken.BrokenBy = year, talk.Accepted, []string{"GERMANY"}
		got := answer(g, broken, offer(g, talk.Offer{Kind: talk.Peace}))
		if got.Accept != accept || strings.Contains(got.Text, fmt.Sprint(year)) == accept {
			t.Errorf("broken in %d: %+v", year, got)
		}
	}
}

func TestAMindsOffersAreSoundAndOfManyKinds(t *testing.T) {
	g := gametest.New(t, "demiurgic gm=false", "")
	g.Say("FRANCE", "propose Ankara and Smyrna stop being centres.")
	kinds := map[talk.Kind]bool{}
	for g.State().Phase.Year < 1905 {
		for _, seat := range g.State().Survivors() {
			v := g.See(seat)
			for _, p := range (bot.Player{Name: "apprentice", Seed: "seed"}).Talk(v.View, true).Proposals {
				if checked, err := p.Check(v, p.To); err != nil || !checked.Equal(p.Offer) || p.Text == "" {
					t.Errorf("%s to %s: %+v reads as %+v: %v", seat, p.To, p, checked, err)
				}
				kinds[p.Kind] = true
			}
			g.Must(g.File(seat, func(v *engine.View) []engine.Statement { return bot.Play("greedy", v, "seed") }))
		}
		g.Next()
	}
	for _, kind := range []talk.Kind{talk.Peace, talk.DMZ, talk.Support, talk.Attack, talk.Vote} {
		if !kinds[kind] {
			t.Errorf("no bot offered %s", kind)
		}
	}
}

func TestAMindThatIsBehindOffersTheLeaderADraw(t *testing.T) {
	g := gametest.New(t, "standard", "F1905M; FRANCE: A Par, Par; GERMANY: A Mos, Mos, War; ITALY: A Rom, Rom")
	g.Next()
	g.Until("S1906M")
	proposals := france().Talk(g.See("FRANCE").View, true).Proposals
	if len(proposals) == 0 || proposals[0].Kind != talk.Draw || proposals[0].To != "GERMANY" {
		t.Errorf("it offered %+v", proposals)
	}
}

func TestASilentBotDeclinesAll(t *testing.T) {
	g := gametest.New(t, "standard", hardPressed)
	for _, name := range []string{"search", "master:silent"} {
		player, err := bot.Parse(name)
		g.Must(err)
		player.Deals = []talk.Deal{offer(g, talk.Offer{Kind: talk.Peace})}
		g.Is(player.Talk(g.See("FRANCE").View, true), "{[{1 false I do not make deals.}] []}")
	}
}

func TestAMindPromisesOneDrawAtATimeAndClaimsNoLeadThatFogHides(t *testing.T) {
	g := gametest.New(t, "standard rule=fog", "")
	all := offer(g, talk.Offer{Kind: talk.Draw})
	if got := answer(g, all); !got.Accept {
		t.Errorf("with three centres of 34: %+v", got)
	}
	all.State = talk.Accepted
	if got := answer(g, all, offer(g, talk.Offer{Kind: talk.Draw, Drawn: []string{"FRANCE", "GERMANY"}})); got.Accept {
		t.Errorf("a second draw: %+v", got)
	}
}
