// Package mail reads players' mail: MIME messages, and the IMAP mailbox in which they wait.
package mail

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/jhillyerd/enmime/v2"
	"github.com/jhillyerd/enmime/v2/mediatype"

	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/notice"
	"github.com/demiurge-judge/demiurge/internal/statement"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// MostBytes bounds a message, with its attachments.
const MostBytes = 10 << 20

// A message with more parts than this is not a player's.
const mostParts = 200

var parser = enmime.NewParser(
	enmime.DisableCharacterDetection(true), // a charset that the sender names is believed
	enmime.SetCustomParseMediaType(parseMediaType),
	enmime.MultipartWOBoundaryAsSinglePart(true),
	enmime.MaxMIMEParts(mostParts),
	enmime.MaxStoredPartErrors(10),
)

// parseMediaType leaves the bytes to [text.Decode] where the sender names no charset, or only ASCII. They are mostly UTF-8.
func parseMediaType(field string) (kind string, params map[string]string, invalid []string, err error) {
	kind, params, invalid, err = mediatype.Parse(field)
	if params != nil && strings.HasPrefix(kind, "text/") && (params["charset"] == "" || strings.EqualFold(params["charset"], "us-ascii")) {
		params["charset"] = "utf-8" // which the library passes on untouched
	}
	return kind, params, invalid, err
}

// Parse reads a message. If its body cannot be read, the mail says why, so that its sender can be told.
func Parse(message []byte) hosting.Mail {
	message = bytes.TrimLeft(message, "\ufeff\r\n")
	if !bytes.Contains(message, []byte("\n")) { // as some programs for the Mac save a mail
		message = bytes.ReplaceAll(message, []byte("\r"), []byte("\n"))
	}
	h := headerOf(message)
	m := hosting.Mail{
		ID: h.get("Message-Id"), Recipients: h.recipients(), Copied: h.isCopied(), Automatic: h.isAutomatic(),
		Subject: replySubject(h.get("Subject")), Thread: h.thread(),
		Letter: statement.Letter{IsMail: true},
	}
	if !h.isReply() {
		m.Letter.Subject = h.get("Subject")
	}
	if len(h) == 0 {
		m.Unreadable = "it has no header, as a mail would"
	} else if len(message) > MostBytes {
		m.Unreadable = "it is larger than " + text.Size(MostBytes)
	} else if root, err := parser.ReadParts(bytes.NewReader(message)); err != nil {
		m.Unreadable = "it is damaged: " + text.Shorten(text.Clean(err.Error()), 200)
	} else {
		var b body
		b.add(root)
		m.Letter.Text, m.Letter.Attached = strings.Join(b.written, "\n"), strings.Join(b.attached, "\n")
		m.Letter.Unread, m.Unreadable = b.unread, b.unreadable
	}
	// The words count too, since some programs give no id, or the same one to a draft that was changed and sent again.
	m.ID = hosting.Hash(strings.Join([]string{m.ID, h.get("Date"), m.Letter.Text, m.Letter.Attached}, "\x00"))
	return m
}

var replyPrefix = regexp.MustCompile(`(?i)^(re|aw|sv|vs|antw|odp|rif) ?(\[\d+\])? ?:`)

func replySubject(subject string) string {
	subject = text.Shorten(subject, 200)
	if subject == "" || replyPrefix.MatchString(subject) {
		return subject
	}
	return "Re: " + subject
}

// messageID allows nothing that could end a header, since the ids are sent back.
var messageID = regexp.MustCompile(`<[!-;=?-~]{1,250}>`)

// thread keeps the first id and the latest, which is all that mail programs need.
func (h header) thread() notice.Thread {
	const most = 10
	own := messageID.FindString(h.get("Message-Id"))
	if own == "" {
		return nil
	}
	ids := messageID.FindAllString(h.get("References"), -1)
	if len(ids) == 0 {
		ids = messageID.FindAllString(h.get("In-Reply-To"), 1)
	}
	if len(ids) > most {
		ids = append(ids[:1], ids[len(ids)-most+1:]...)
	}
	return append(ids, own)
}
