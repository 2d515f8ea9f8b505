package hosting

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/hosting/notice"
	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/text"
)

func (v *visit) newDelivery(p *person, subject, body string) delivery {
	id := v.change.From.ID
	return delivery{
		Game: id, Link: p.Link, Phase: v.Status.Phase,
		Notice: notice.Notice{Subject: v.Settings.Title() + ": " + subject, Body: body, Page: v.host.URL + "/games/" + id},
	}
}

// notify sends a person news of their seat.
func (v *visit) notify(p *person, subject, body string) { v.tell(p, ofSeat, subject, body) }

func (v *visit) tell(p *person, t topic, subject, body string) {
	if v.hears(p, t) {
		v.queueNotice(p, t, v.newDelivery(p, subject, body))
	}
}

// queueNotice sends a delivery each way that a person has chosen for its topic.
func (v *visit) queueNotice(p *person, t topic, d delivery) {
	byMail, byDiscord := d, d
	byMail.Mail = true
	byDiscord.Discord = true
	if p.Contact.wants(t) && p.Contact.posted() {
		v.change.Jobs = append(v.change.Jobs, d)
	}
	if p.Contact.wants(t) && p.Contact.mailed() {
		v.change.Jobs = append(v.change.Jobs, byMail)
	}
	if v.goesToDiscord(p, t) {
		v.change.Jobs = append(v.change.Jobs, byDiscord)
	}
}

// notifyOfClock tells of a change to the deadline.
func (v *visit) notifyOfClock(subject, news string) {
	v.tellAll(ofClock, subject, news+"\n"+v.clockLine())
}

// tellAll sends each seat and the game's channel the same words.
func (v *visit) tellAll(t topic, subject, body string) {
	for _, id := range v.seatIDs() {
		v.tell(&v.Seats[id].person, t, subject, body)
	}
	v.tell(v.channel(), t, subject, body)
}

// channel returns the game's own webhook and Discord channel, as a person with no link.
func (h *hosting) channel() *person {
	return &person{Contact: Contact{Webhook: *h.Settings.Channel, WebhookTrouble: h.ChannelTrouble, Results: true}, Discord: h.Discord}
}

// sendReport sends each seat and the game's channel its latest report, under a subject or the name of the new phase.
func (v *visit) sendReport(subject string) {
	subject = cmp.Or(subject, "results; now "+v.Status.Heading)
	public := sync.OnceValue(func() string { return v.latestReport("") })
	send := func(p *person, seat string) {
		if !v.hears(p, ofSecrets) {
			return
		}
		report := v.latestReport(seat)
		d := v.newDelivery(p, subject, report+v.clockLine())
		d.WithMap = true
		if p.Discord.works() {
			v.queueNotice(p, topicOfNews(report, public()), d)
		} else {
			v.queueNotice(p, ofResults, d)
		}
	}
	for _, id := range v.seatIDs() {
		send(&v.Seats[id].person, id)
	}
	send(v.channel(), "")
}

func (v *visit) latestReport(seat string) string {
	written, err := runTask(v, referee.Report, referee.Look{Seat: seat})
	if err != nil { // no reason to hold the game up
		return "The report is on the game's page.\n"
	}
	return written
}

// clockLine ends a notice with how the clock stands.
func (v *visit) clockLine() string {
	switch {
	case v.Status.Over:
		return ""
	case v.Clock.Held == paused && v.Clock.Left > 0:
		return "\nThe game is paused, with " + formatLength(v.Clock.Left.Round(time.Second)) + " left.\n"
	case v.Clock.Held == paused:
		return "\nThe game is paused.\n"
	case v.Clock.Deadline.IsZero():
		return ""
	}
	return "\nThe deadline is " + v.Clock.Deadline.In(v.Settings.zone()).Format("Monday 2 January 2006, 15:04 MST") + ".\n"
}

func (v *visit) remind(id string) {
	s := v.Seats[id]
	if !v.owes(id) {
		return
	}
	body := fmt.Sprintf("%s still owes %s for %s.\n", id, v.Status.Seat(id).Owed, v.Status.Heading)
	if v.onLastChance(id) && v.wouldMiss(id) {
		body += "If nothing is sent by this deadline, " + v.penalty() + ".\n"
	}
	if id == engine.GM && v.hears(&s.person, ofReminders) { // a GM who has no page must see what to rule on
		position, _ := runTask(v, referee.Position, referee.Look{Seat: id}) // it is no reason to hold the game up
		body = joinParagraphs(body, position)
	}
	v.tell(&s.person, ofReminders, "a reminder for "+v.Status.Phase, body+v.clockLine())
}

// queueReceipt keeps a receipt back for a minute, since a page submits after every click.
func (v *visit) queueReceipt(r *Receipt) {
	p := &v.Seats[v.seat].person
	if !p.Contact.Receipts {
		return
	}
	p.Receipt = fmt.Sprintf("%s has on file for %s:\n\n%s\n", v.seat, r.Phase, cmp.Or(strings.Join(r.Standing, "\n"), "nothing"))
	if len(r.Withdrawn) > 0 {
		p.Receipt += "\nThe last submission withdrew:\n\n" + strings.Join(r.Withdrawn, "\n") + "\n"
	}
	if len(r.Errors) > 0 {
		p.Receipt += "\nThe last submission had " + text.Count(len(r.Errors), "refused statement") + ".\n"
	}
	p.ReceiptAt = sooner(p.ReceiptAt, v.now.Add(time.Minute))
}

func (v *visit) sendReceipts() {
	for _, s := range v.Seats {
		if !v.reached(s.ReceiptAt) {
			continue
		}
		v.tell(&s.person, ofReceipts, "your receipt", s.Receipt)
		s.Receipt, s.ReceiptAt = "", time.Time{}
	}
}
