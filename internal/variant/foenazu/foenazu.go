// Package foenazu is Randolph Bart's variant, in which predictors take over units.
package foenazu

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/game"
	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/judge"
)

const (
	name                = "foe-nazu"
	predictor game.Role = "predictor"
	// needed is both the hits that win a unit, and the homes that a newcomer earns.
	needed = 3
)

// memory is the rule's state.
type memory struct {
	// Seasons counts the movement phases played, and Added the seats that the rule has made.
	Seasons int `json:"seasons"`
	Added   int `json:"added"`
	// Careers holds each seat that predicts, or once did.
	Careers map[string]*career `json:"careers"`
}

type career struct {
	// An Idle seat is waiting for someone to take it.
	Idle bool `json:"idle,omitempty"`
	// Since is the season in which this spell of predicting began.
	Since int `json:"since"`
	// Streaks holds the last few correct guesses in a row, by unit.
	Streaks map[int][]string `json:"streaks,omitempty"`
	// Untried is set from a takeover until its retreats are over.
	Untried bool `json:"untried,omitempty"`
	// Grace is the year of an Autumn takeover.
	Grace  int `json:"grace,omitempty"`
	Earned int `json:"earned,omitempty"`
}

func recall(t *game.Turn) *memory {
	m := &memory{Careers: map[string]*career{}}
	t.Recall(name, m)
	return m
}

// update lets a hook change the memory.
func update(t *game.Turn, change func(*memory)) {
	m := recall(t)
	change(m)
	t.Remember(name, m)
}

// Rule returns the variant's rule.
func Rule() game.Rule {
	return game.Rule{
		Name: name, Edition: "1971",
		Verbs: []game.Verb{{
			Word: "predict", Usage: "predict A Par-Bur", Bare: true, Read: readPrediction, Offered: predicting,
			Otherwise: "only a predictor predicts, and only the moves",
		}},
		Begin: func(t *game.Turn) { update(t, func(m *memory) { m.addSeat(t) }) },
		Closing: func(t *game.Turn) {
			update(t, func(m *memory) {
				for seat, c := range m.Careers {
					if c.Idle && t.HasSent(seat) {
						c.Idle, c.Since = false, m.Seasons
					}
				}
			})
		},
		Owes: func(t *game.Turn, seat string) string {
			if predicting(t, seat) && !recall(t).Careers[seat].Idle && len(t.Standing(seat, "predict")) == 0 {
				return "predictions"
			}
			return ""
		},
		Resolved: func(t *game.Turn, r game.Resolution) {
			update(t, func(m *memory) {
				if r.Before.Phase() == judge.Movement {
					m.score(t, r)
					m.takeOver(t)
					m.Seasons++
				} else if r.Before.Phase() == judge.Adjustments {
					m.earnHomes(t, r)
				}
			})
		},
		Seasonal:  []game.Happening{{Run: func(t *game.Turn) { update(t, func(m *memory) { m.confirm(t) }) }}},
		SeasonEnd: func(t *game.Turn, out []string) { update(t, func(m *memory) { m.replenish(t, out) }) },
		Sustains:  inGrace, Builds: builds, Vet: vetBuild, Describe: describe, Fits: fits,
		Share: func(t *game.Turn, seat string) {
			update(t, func(m *memory) {
				for other, c := range m.Careers {
					if other != seat {
						c.Streaks = nil
					}
				}
			})
		},
	}
}

func fits(t *game.Turn) bool {
	m := recall(t)
	for seat, c := range m.Careers {
		if c == nil || t.Seat(seat) == nil {
			return false
		}
	}
	return m.Careers != nil && m.Added >= 0 && !slices.ContainsFunc(t.Seats, func(s game.Seat) bool { return s.Role == predictor && m.Careers[s.ID] == nil })
}

func predicting(t *game.Turn, seat string) bool {
	return t.Phase.Kind == game.Movement && t.Seat(seat) != nil && t.Seat(seat).Role == predictor
}

var countries = strings.Split("Foe-Nazu,UFPDRIKON,Mafosu,Southern Hades,New Albion,Alpha,Beta,Gamma,Delta,Epsilon,Zeta,Eta,Theta,"+
	"Iota,Kappa,Lambda,Mu,Nu,Xi,Omicron,Pi,Rho,Sigma,Tau,Upsilon,Phi,Chi,Psi,Omega", ",")

// addSeat adds the next country whose name is free. All but the first wait to be taken.
func (m *memory) addSeat(t *game.Turn) {
	t.Topic("Predictors")
	for first := m.Added == 0; ; {
		country := fmt.Sprint("Country ", m.Added+1)
		if m.Added < len(countries) {
			country = countries[m.Added]
		}
		m.Added++
		if id := game.SeatID(country); t.CheckName("", country) == nil {
			t.Together("seat", "", func() {
				t.Fail(t.AddSeat(game.Seat{ID: id, Name: country, Role: predictor}))
				if t.Say("", "It is a predictor."); !first {
					t.Say("", "Nobody waits for it until someone takes it.")
				}
			})
			m.Careers[id] = &career{Idle: !first, Since: m.Seasons}
			return
		}
	}
}

// confirm sends a newcomer back to predicting if the retreats have left him nothing.
func (m *memory) confirm(t *game.Turn) {
	for _, seat := range slices.Sorted(maps.Keys(m.Careers)) {
		switch c := m.Careers[seat]; {
		case !c.Untried:
		case len(t.UnitsOf(seat)) == 0:
			c.Untried, c.Grace = false, 0
			t.SetRole(seat, predictor, "has lost all it took over, and is still a predictor.")
		default:
			c.Untried, c.Streaks = false, nil
		}
	}
}

// replenish turns the wiped out into predictors, and sees that there is always one.
func (m *memory) replenish(t *game.Turn, out []string) {
	t.Topic("Predictors")
	for _, seat := range out {
		m.Careers[seat] = &career{Since: m.Seasons}
		t.SetRole(seat, predictor, "is now a predictor.")
		t.Quietly(func() {
			for _, home := range slices.Clone(t.Seat(seat).Homes) {
				t.SetHome(home, seat, false)
			}
		})
	}
	if !slices.ContainsFunc(t.Seats, func(s game.Seat) bool { return s.Role == predictor }) {
		m.addSeat(t)
	}
}

func inGrace(t *game.Turn, seat string) bool {
	c := recall(t).Careers[seat]
	return c != nil && c.Grace == t.Phase.Year
}

func builds(t *game.Turn, seat string, h *judge.Holdings) {
	c := recall(t).Careers[seat]
	if c == nil {
		return
	}
	units := len(t.UnitsOf(seat))
	if c.Grace == t.Phase.Year {
		h.Extra += max(0, units-len(h.Centers)-h.Extra)
	}
	if c.Earned >= needed {
		return
	}
	// He is not waited on for more builds than he could find homes for.
	room := needed - c.Earned
	for _, home := range h.Homes {
		if t.Owners[home] == seat && t.Occupant(home) == nil {
			room++
		}
	}
	h.Sites, h.Extra = append([]board.Province{}, h.Centers...), min(h.Extra, units+room-len(h.Centers))
}

func vetBuild(t *game.Turn, seat string, listed []judge.Order, o judge.Order) error {
	c := recall(t).Careers[seat]
	if c == nil || o.Action != judge.Build || c.Earned >= needed {
		return nil
	}
	homes, earned := slices.Clone(t.Seat(seat).Homes), c.Earned
	for _, build := range append(listed, o) {
		site := t.Graph().Province(build.At)
		if build.Action != judge.Build || slices.Contains(homes, site) {
			continue
		}
		if earned == needed {
			return fmt.Errorf("%s would be a fourth home; %s's are %s", t.ID(site), seat, text.And(game.IDs(t.Graph(), homes)))
		}
		homes, earned = append(homes, site), earned+1
	}
	return nil
}

func (m *memory) earnHomes(t *game.Turn, r game.Resolution) {
	t.Topic("New homes")
	for i, o := range r.Orders {
		seat, site := t.SeatIDs()[o.Power], t.Graph().Province(o.At)
		c := m.Careers[seat]
		if c != nil && c.Earned < needed && o.Action == judge.Build && r.Outcomes[i].Verdict == judge.Succeeded && !slices.Contains(t.Seat(seat).Homes, site) {
			c.Earned++
			t.SetHome(site, seat, true)
		}
	}
}
