package hosting

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/statement"
	"github.com/demiurge-judge/demiurge/internal/talk"
	"github.com/demiurge-judge/demiurge/internal/view/choice"
)

// mostOffers bounds what a seat offers in one phase, since a bot thinks about each.
const mostOffers = 50

// Deal is an offer that has been made, and what has become of it, as one side knows it.
type Deal struct {
	ID    string `json:"id"`
	From  string `json:"from"`
	To    string `json:"to"`
	Phase string `json:"phase" doc:"The phase in which it was made."`
	referee.Worded
	State    talk.State `json:"state" enum:"open,accepted,declined,withdrawn,lapsed"`
	InForce  bool       `json:"inForce,omitempty" doc:"It was accepted, its time is not over, and the reader has seen nobody break it."`
	BrokenBy []string   `json:"brokenBy,omitempty" doc:"Those of the two whom the reader saw break it. Under fog the other side may not know."`
	BrokenIn string     `json:"brokenIn,omitempty" doc:"The phase in which that was."`
	talk.Keeping
}

// storedOffer is an offer as it is stored.
type storedOffer struct {
	// ID is random. Number is its message's, which would tell how much others have written.
	ID     string `json:"id"`
	Number int64  `json:"number"`
	From   string `json:"from"`
	To     string `json:"to"`
	Phase  string `json:"phase"`
	// PhaseIndex is that phase's place in the game's history.
	PhaseIndex int `json:"phaseIndex"`
	referee.Worded
	// Answer is open until one of the two closes the offer. An undo may make it current again, so it never lapses here.
	Answer  talk.State `json:"answer"`
	Current bool       `json:"current,omitempty"`
	// Undone is set for good once an undo has taken its phase away.
	Undone bool `json:"undone,omitempty"`
	// Breaches holds what each side has seen, since under fog they can differ.
	Breaches map[string]referee.Breach `json:"breaches,omitempty"`
}

func (o *storedOffer) state() talk.State {
	if o.Answer == talk.Open && !o.Current || o.Answer == talk.Accepted && o.Undone {
		return talk.Lapsed
	}
	return o.Answer
}

func (o *storedOffer) inForceFor(reader string) bool {
	return o.Answer == talk.Accepted && o.Current && len(o.Breaches[reader].By) == 0
}

func (o *storedOffer) isBetween(a, b string) bool {
	return o.From == a && o.To == b || o.From == b && o.To == a
}

func (o *storedOffer) shownTo(reader string) Deal {
	breach := o.Breaches[reader]
	return Deal{
		ID: o.ID, From: o.From, To: o.To, Phase: o.Phase, Worded: o.Worded,
		State: o.state(), InForce: o.inForceFor(reader), BrokenBy: breach.By, BrokenIn: breach.Phase,
	}
}

// dealsOf returns some offers as bots and the referee take them, with the breaches that a reader knows of.
func dealsOf(offers []*storedOffer, reader string) []talk.Deal {
	deals := make([]talk.Deal, len(offers))
	for i, o := range offers {
		phase, _ := statement.ReadPhase(o.Phase) // it was the open phase's name
		deals[i] = talk.Deal{ID: o.Number, From: o.From, To: o.To, Phase: phase, Offer: o.Terms, State: o.state(), BrokenBy: o.Breaches[reader].By}
	}
	return deals
}

// loadOffers reads some of the game's offers, as they were before this visit.
func (v *visit) loadOffers(only store.OfferFilter) ([]*storedOffer, error) {
	if !v.HasOffers {
		return nil, nil
	}
	rows, err := v.host.Store.Offers(v.ctx, v.change.From.ID, only)
	if err != nil {
		return nil, err
	}
	offers := make([]*storedOffer, len(rows))
	for i, row := range rows {
		if err := json.Unmarshal(row, &offers[i]); err != nil {
			return nil, err
		}
	}
	return offers, nil
}

// saveOffer stores a new or changed offer with the rest of the visit's change.
func (v *visit) saveOffer(o *storedOffer) error {
	data, err := json.Marshal(o)
	v.HasOffers = true
	v.change.Offers = append(v.change.Offers, store.Offer{Number: o.Number, From: o.From, To: o.To, Current: o.Current, Offer: data})
	return err
}

// allowsOffers reports whether the game's press can be signed. An offer's terms would give an unsigned sender away.
func (h *hosting) allowsOffers() bool {
	return *h.Settings.Press == "signed" || *h.Settings.Press == "either"
}

// postOffer sends the caller's message with an offer.
func (v *visit) postOffer(m Posted, terms talk.Offer) error {
	switch {
	case len(m.To) != 1:
		return refuse(Invalid, "an offer goes to one seat")
	case m.Anonymous || !v.allowsOffers():
		return refuse(Invalid, "an offer names its sender, so it needs press that is signed")
	}
	checked, err := runTask(v, referee.CheckOffer, referee.Proposal{From: m.From, To: m.To[0], Offer: terms})
	if err != nil {
		return err
	}
	current, err := v.loadOffers(store.OfferFilter{Seat: m.From, Current: true})
	if err != nil {
		return err
	}
	made := 0
	for _, o := range current {
		if o.From == m.From && o.PhaseIndex == checked.PhaseIndex {
			made++
		}
		if !o.isBetween(m.From, m.To[0]) || !o.Terms.Equal(checked.Terms) {
			continue
		}
		if o.inForceFor(m.From) {
			return refuse(Conflict, "you have agreed on that already")
		}
		if o.state() == talk.Open {
			return refuse(Conflict, "that has been offered already, and is waiting for an answer")
		}
	}
	if made >= mostOffers {
		return refuse(Invalid, "a seat may make at most %d offers in a phase", mostOffers)
	}
	_, err = v.sendOffer(m, checked)
	return err
}

// sendOffer sends a message with an offer that has been checked.
func (v *visit) sendOffer(m Posted, checked referee.Checked) (*storedOffer, error) {
	if m.Text == "" {
		m.Text = checked.Words // for a client that shows only text
	}
	o := &storedOffer{
		ID: strings.ToLower(rand.Text()[:14]), From: m.From, To: m.To[0], Phase: m.Phase,
		PhaseIndex: checked.PhaseIndex, Worded: checked.Worded, Answer: talk.Open, Current: true,
	}
	if err := v.sendPress(m, o); err != nil {
		return nil, err
	}
	o.Number = v.Messages
	v.Seats[o.To].Talk.Asked++
	if !v.hasMuted(o.To, o.From) {
		v.notifyOfOffer(o.To, o, o.From+" has made you an offer")
	}
	return o, v.saveOffer(o)
}

// Deals is some of one seat's offers.
type Deals struct {
	Offers []Deal `json:"offers" doc:"The oldest first."`
}

// Offers returns the offers that the caller has made or been made: all, or only those that are about the present.
func (h *Host) Offers(ctx context.Context, a Access, all bool) (Deals, error) {
	a.As = ""
	return readGame(ctx, h, a, seated, func(v *visit) (Deals, error) {
		offers, err := v.loadOffers(store.OfferFilter{Seat: v.seat, Current: !all})
		if err != nil {
			return Deals{}, err
		}
		keeping := make([]talk.Keeping, len(offers))
		if slices.ContainsFunc(offers, func(o *storedOffer) bool { return o.inForceFor(v.seat) }) {
			keeping, err = runTask(v, referee.Keeping, referee.SeatsDeals{Seat: v.seat, Deals: dealsOf(offers, v.seat)})
			if err != nil {
				return Deals{}, err
			}
		}
		deals := make([]Deal, len(offers))
		for i, o := range offers {
			deals[i] = o.shownTo(v.seat)
			deals[i].Keeping = keeping[i]
		}
		return Deals{deals}, nil
	})
}

// OfferChoices returns what the caller could offer a seat, after some steps.
func (h *Host) OfferChoices(ctx context.Context, a Access, to string, path []string) (choice.Menu, error) {
	a.As = ""
	return readGame(ctx, h, a, seated, func(v *visit) (choice.Menu, error) {
		if v.role == gameMaster {
			return choice.Menu{}, refuse(Forbidden, "offers go only between players")
		}
		return runTask(v, referee.OfferChoices, referee.Look{Seat: v.seat, To: to, Path: path})
	})
}

// notifyOfOffer tells a seat some news of an offer, if it has asked for that. What was written with the offer stays on the page.
func (v *visit) notifyOfOffer(id string, o *storedOffer, news string) {
	news = v.Status.WithNames(news)
	v.tell(&v.Seats[id].person, ofOffers, news, news+":\n\n"+o.Words+"\n"+v.clockLine())
}
