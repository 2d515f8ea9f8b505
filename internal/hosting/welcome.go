package hosting

import (
	"crypto/rand"
	"regexp"

	"github.com/demiurge-judge/demiurge/internal/hosting/notice"
	"github.com/demiurge-judge/demiurge/internal/text"
)

func (h *Host) checkAddress(address string) error {
	if h.Mailer == nil {
		return refuse(Invalid, "this server sends no mail")
	}
	if err := notice.CheckAddress(address); err != nil {
		return refuse(Invalid, "%v", err)
	}
	return nil
}

// enrol has a seat's new player play by mail, if someone else has given an address for them.
func (v *visit) enrol(id, address string) error {
	address = text.Clean(address)
	if address == "" {
		return nil
	}
	if err := v.host.checkAddress(address); err != nil {
		return err
	}
	p := &v.Seats[id].person
	if p.Link == "" {
		return refuse(Invalid, "%s is not held by a player, so it cannot have an address", id)
	}
	p.MailKey = rand.Text()
	p.Contact = Contact{Email: address, Results: true, Reminders: true, Press: true, Unconfirmed: v.host.Open}
	p.Unwelcomed = true
	if p.Contact.Unconfirmed {
		v.askToConfirm(p)
	}
	return nil
}

func (v *visit) askToConfirm(p *person) {
	v.change.Jobs = append(v.change.Jobs, delivery{Game: v.change.From.ID, Link: p.Link, Mail: true, Confirm: true, Phase: v.Status.Phase})
}

// confirmation holds no word that a user chose.
func confirmation(answerAt string, byReply bool) notice.Notice {
	body := "Someone has asked for a game's notices to come to this address. If it was not you, ignore this mail.\n\nTo get them: " + answerAt + "#confirm\n"
	if byReply {
		body += "\nOr answer this mail with the one word: confirm\n"
	}
	return notice.Notice{Subject: "Confirm your address for a game of Diplomacy", Body: body}
}

var saysConfirm = regexp.MustCompile(`(?im)^[ "]*confirm(ed)?[ ".!]*\r?$`)

// takeConfirmation lets a mail from an address that is not confirmed do that, and nothing else.
func (v *visit) takeConfirmation(m Mail) (Fate, error) {
	if !saysConfirm.MatchString(m.Letter.Text) {
		return Ignored, nil
	}
	v.person.Contact.Unconfirmed = false
	if !v.person.Unwelcomed {
		v.answerMail(m, "The game's notices will come to this address.", false)
	}
	return Taken, v.sendWelcomes()
}

// sendWelcomes mails those who were enrolled all that they need to begin, once their addresses are confirmed.
func (v *visit) sendWelcomes() error {
	for _, id := range v.seatIDs() {
		p := &v.Seats[id].person
		if !p.Unwelcomed || !p.Contact.mailed() {
			continue
		}
		theirs := *v
		theirs.identify(Access{Link: p.Link})
		briefing, err := theirs.brief(true, true)
		if err != nil {
			return err
		}
		d := v.newDelivery(p, "you play "+id, briefing)
		d.Mail = true
		d.WithMap = true
		v.change.Jobs = append(v.change.Jobs, d)
		p.Unwelcomed = false
	}
	return nil
}
