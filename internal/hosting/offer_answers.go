package hosting

import (
	"cmp"
	"context"
	"slices"

	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/talk"
)

// Reply closes an open offer.
type Reply struct {
	State talk.State `json:"state" enum:"accepted,declined,withdrawn" doc:"Its receiver accepts or declines it, and its sender may withdraw it."`
	Text  string     `json:"text,omitempty" maxLength:"10000" doc:"Words to go with that."`
}

// usualReplies holds the text of a reply that comes with none.
var usualReplies = map[talk.State]string{
	talk.Accepted:  "I accept.",
	talk.Declined:  "I decline.",
	talk.Withdrawn: "I withdraw my offer.",
}

// AnswerOffer accepts, declines or withdraws an offer. To say the same again does nothing.
func (h *Host) AnswerOffer(ctx context.Context, a Access, id string, reply Reply) (out Deal, err error) {
	a.As = ""
	err = h.update(ctx, a, seated, false, func(v *visit) error {
		o, changed, err := v.answerOffer(id, reply)
		if err != nil {
			return err
		}
		v.unchanged = !changed
		out = o.shownTo(v.seat)
		return nil
	})
	return out, err
}

func (v *visit) answerOffer(id string, reply Reply) (_ *storedOffer, changed bool, _ error) {
	offers, err := v.loadOffers(store.OfferFilter{Seat: v.seat})
	if err != nil {
		return nil, false, err
	}
	i := slices.IndexFunc(offers, func(o *storedOffer) bool { return o.ID == id })
	if i < 0 {
		return nil, false, refuse(Forbidden, "you have no such offer")
	}
	o := offers[i]
	if slices.ContainsFunc(v.change.Offers, func(saved store.Offer) bool { return saved.Number == o.Number }) {
		return nil, false, refuse(Conflict, "this offer has just been answered")
	}
	if err := v.checkReply(o, reply.State); err != nil || o.state() == reply.State {
		return o, false, err
	}
	v.noteActivity()
	return o, true, v.closeOffer(o, reply)
}

func (v *visit) checkReply(o *storedOffer, state talk.State) error {
	switch {
	case usualReplies[state] == "":
		return refuse(Invalid, "an offer is accepted, declined or withdrawn")
	case state == talk.Withdrawn && v.seat != o.From:
		return refuse(Forbidden, "only its sender can withdraw an offer")
	case state != talk.Withdrawn && v.seat != o.To:
		return refuse(Forbidden, "only its receiver can answer an offer")
	case o.state() == state:
		return nil
	case o.state() == talk.Lapsed:
		return refuse(Conflict, "this offer has lapsed")
	case o.state() != talk.Open:
		return refuse(Conflict, "this offer has been %s already", o.state())
	case !v.allowsOffers():
		return refuse(Forbidden, "this game no longer has signed press")
	case state == talk.Accepted && v.Status.Locked:
		return refuse(Conflict, "no offer can be accepted while orders are locked")
	}
	return nil
}

// closeOffer records a reply to an open offer, and sends it to the other side as a message.
func (v *visit) closeOffer(o *storedOffer, reply Reply) error {
	from, to := o.To, o.From
	whose := " your offer"
	if reply.State == talk.Withdrawn {
		from, to = to, from
		whose = " its offer"
	}
	o.Answer = reply.State
	if reply.State == talk.Accepted {
		v.Seats[from].Talk.Struck++
		v.Seats[to].Talk.Struck++
	}
	m := v.newMessage(from, reply.Text, to)
	m.Text = cmp.Or(m.Text, usualReplies[reply.State])
	m.Closes = o.ID
	if err := v.sendPress(m, nil); err != nil {
		return err
	}
	v.notifyOfOffer(to, o, from+" has "+string(reply.State)+whose)
	return v.saveOffer(o)
}
