package hosting

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"regexp"
	"slices"
	"strings"
)

// secretLength gives a reply address 80 bits, and leaves room in the 64 characters before an @.
const secretLength = 16

// replyTag is what follows the + in a reply address: "GAME.PHASE.SECRET".
type replyTag struct{ game, phase, secret string }

var taggedAddress = regexp.MustCompile(`\+([a-z0-9]{1,32})\.([a-z0-9]{1,20})\.([a-z2-7]{16})@`)

func (t replyTag) String() string { return strings.ToLower(t.game + "." + t.phase + "." + t.secret) }

// tagsIn finds the reply addresses in some headers, one for each seat.
func tagsIn(headers string) []replyTag {
	const most = 10
	var tags []replyTag
	for _, parts := range taggedAddress.FindAllStringSubmatch(strings.ToLower(headers), most) {
		tag := replyTag{parts[1], parts[2], parts[3]}
		if !slices.ContainsFunc(tags, func(known replyTag) bool { return known.secret == tag.secret }) {
			tags = append(tags, tag)
		}
	}
	return tags
}

// replySecret lets a mail act for a person. It changes with their link, and with their address.
func (p *person) replySecret() string {
	mac := hmac.New(sha256.New, []byte(p.Link))
	mac.Write([]byte(p.MailKey))
	return strings.ToLower(base32.StdEncoding.EncodeToString(mac.Sum(nil))[:secretLength])
}

// personWith returns whoever is mailed notices with some secret, or nil.
func (h *hosting) personWith(secret string) *person {
	for _, p := range h.people() {
		if p.Contact.Email != "" && hmac.Equal([]byte(p.replySecret()), []byte(secret)) {
			return p
		}
	}
	return nil
}

// people returns all whose links work.
func (h *hosting) people() []*person {
	people := slices.Clone(h.Standbys)
	for _, s := range h.Seats {
		if s.Link != "" {
			people = append(people, &s.person)
		}
	}
	return people
}

// withoutMailSecrets keeps the caller from passing on its own keys, in press or a proposal that quotes a mail.
func (v *visit) withoutMailSecrets(words string) string {
	if v.person.MailKey == "" {
		return words
	}
	return strings.NewReplacer(v.person.replySecret(), "…", v.person.MailKey, "…").Replace(words)
}
