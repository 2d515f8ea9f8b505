package mail

import (
	"bufio"
	"bytes"
	"net/textproto"
	"regexp"
	"slices"
	"strings"

	"github.com/jhillyerd/enmime/v2"

	"github.com/demiurge-judge/demiurge/internal/text"
)

// header is a message's own header. It is read apart from the body, which may be damaged or too long.
type header textproto.MIMEHeader

func headerOf(message []byte) header {
	const most = 256 << 10
	fields, _ := enmime.ReadHeader(bufio.NewReader(bytes.NewReader(message[:min(len(message), most)])), noComplaints{})
	return header(fields) // if it has none, it is to no seat
}

type noComplaints struct{}

func (noComplaints) AddError(string, string, ...any)   {}
func (noComplaints) AddWarning(string, string, ...any) {}

func (h header) get(name string) string {
	return text.Clean(text.Decode([]byte(enmime.DecodeRFC2047(textproto.MIMEHeader(h).Get(name)))))
}

func (h header) has(name string) bool { return len(h[name]) > 0 }

func (h header) joined(names ...string) string {
	var values []string
	for _, name := range names {
		values = append(values, h[name]...)
	}
	return strings.Join(values, ", ")
}

// recipients includes what mail servers note of the envelope, which alone shows a blind copy.
func (h header) recipients() string {
	return h.joined("To", "Cc", "Delivered-To", "X-Original-To", "Envelope-To")
}

// isCopied reports whether anyone but the sender can see the address that it went to.
func (h header) isCopied() bool {
	readers, _ := enmime.ParseAddressList(h.joined("To", "Cc"))
	from := strings.ToLower(h.get("From"))
	others := map[string]bool{}
	for _, reader := range readers {
		address := strings.ToLower(reader.Address)
		if !strings.Contains(from, address) {
			others[subaddress.ReplaceAllString(address, "@")] = true
		}
	}
	return len(others) > 1
}

func (h header) isReply() bool {
	return h.has("In-Reply-To") || replyPrefix.MatchString(h.get("Subject"))
}

var (
	subaddress     = regexp.MustCompile(`\+[^@]*@`)
	mailSystem     = regexp.MustCompile(`(?i)(^|[< ])(mailer-daemon|postmaster)(@|$)`)
	absenceSubject = regexp.MustCompile(`(?i)^(auto(matic)?[ -]?(reply|response)|auto|out of (the )?office( autoreply| reply)?|undeliverable) ?:`)
)

// isAutomatic knows the marks of RFC 3834 and RFC 3464, and those that programs use instead.
func (h header) isAutomatic() bool {
	submitted := text.Words(h.get("Auto-Submitted"))
	return len(submitted) > 0 && submitted[0] != "no" ||
		h.get("Return-Path") == "<>" ||
		strings.HasPrefix(strings.ToLower(h.get("Content-Type")), "multipart/report") ||
		slices.Contains([]string{"bulk", "junk", "list", "auto_reply"}, strings.ToLower(h.get("Precedence"))) ||
		slices.ContainsFunc([]string{"X-Autoreply", "X-Autorespond", "X-Failed-Recipients", "List-Id"}, h.has) ||
		mailSystem.MatchString(h.get("From")) ||
		absenceSubject.MatchString(h.get("Subject"))
}
