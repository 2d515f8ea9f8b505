package mail

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/demiurge-judge/demiurge/internal/testkit/gametest"
)

func htmlMail(body string) string { return "Content-Type: text/html; charset=utf-8\n\n" + body }

func mixed(kind string, parts ...string) string {
	return "Content-Type: multipart/" + kind + "; boundary=" + kind + "\n\n--" + kind + "\n" + strings.Join(parts, "\n--"+kind+"\n") + "\n--" + kind + "--\n"
}

func base64Of(text string) string {
	return "Content-Transfer-Encoding: base64\n\n" + base64.StdEncoding.EncodeToString([]byte(text))
}

// Each of these means A Par-Bur and A Mar-Spa, and nothing else.
var sameOrders = map[string]string{
	"plain":                        "\nA Par-Bur\nA Mar-Spa",
	"quoted-printable":             "Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\nA Par =E2=86=92 B=\nur\nA Mar-Spa",
	"Windows-1252":                 "Content-Type: text/plain; charset=windows-1252\n" + base64Of("A Par \x96 Bur\r\nA Mar\xa0\x96 Spa"),
	"no charset":                   "\nA Par \x96 Bur\nA Mar-Spa",
	"UTF-8 with no charset":        "\nA Par → Bur\nA Mar – Spa",
	"UTF-8 called ASCII":           "Content-Type: text/plain; charset=US-ASCII\n\nA Par → Bur\nA Mar – Spa",
	"Outlook's arrows and bullets": htmlMail(`<p><span style="mso-list:Ignore">o</span>A Par <span style="font-family:Wingdings">à</span> Bur<p>A Mar-Spa`),
	"Outlook's quotation":          htmlMail(`A Par-Bur<br>A Mar-Spa<blockquote style="border:none;border-left:solid #CCC 1.0pt">A Par-Pic</blockquote>`),
	"an indent, spelt out":         htmlMail(`<blockquote style="margin:0 0 0 40px;border-style:none">A Par-Bur<br>A Mar-Spa</blockquote>`),
	"cut in two by Exchange": mixed("mixed", "Content-Type: text/plain\n\nA Par-Bur", "Content-Type: image/png; name=a.png\n\nx",
		"Content-Type: text/plain; name=ATT00001.txt\nContent-Disposition: attachment\n\nA Mar-Spa"),
	"flowed":           "Content-Type: text/plain; format=flowed\n\n> A Par-Pic, and \n> F Bre-Eng\nA Paris - \nBurgundy\nA Mar-Spa\n-- \nF Bre-MAO",
	"flowed in a word": "Content-Type: text/plain; format=Flowed; DelSp=Yes\n\nA Paris-Bur \ngundy\n A Mar-Spa",
	"HTML":             htmlMail("<head><title>F Bre H</title><style>p {margin: 0}</style></head><p>A\nPar&nbsp;&ndash;&gt; <b>B</b>ur<p>A Mar-Spa<!-- F Bre H -->"),
	"a table":          htmlMail("<table><tr><td>A Par<td>-<td>Bur<tr><td>A Mar<td>-<td>Spa</table>"),
	"a list":           htmlMail("<ul><li>A Par-Bur<li>A Mar-Spa</ul><div style='display: none'>F Bre H</div>"),
	"pre":              htmlMail("<pre>A Par-Bur\nA Mar-Spa</pre>"),
	"an indent":        htmlMail(`<blockquote style="margin:0 0 0 40px;border:none">A Par-Bur<br>A Mar-Spa</blockquote>`),
	"struck out":       htmlMail("A Par-Bur<br><s>A Par-Pic<br>F <i>Bre</i>-Eng</s><br>A Mar-<del>Pie</del>Spa"),
	"struck by style":  htmlMail(`<style>span.gone {text-decoration: line-through}</style>A Par-Bur<br>A Mar-Spa<p><span class=gone>F Bre H</span><p style="text-decoration-line:line-through">A Par H`),
	"struck only in the HTML": mixed("alternative", "Content-Type: text/plain\n\nA Par-Bur\nA Mar-Spa\nF Bre-Eng",
		htmlMail("A Par-Bur<br>A Mar-Spa<br><strike>F Bre-Eng</strike>")),
	"empty HTML": mixed("alternative", "Content-Type: text/plain\n\nA Par-Bur\nA Mar-Spa", htmlMail("<p></p>")),
	"Gmail": htmlMail(`<div>A Par-Bur</div><div>A Mar-Spa</div><br><div class="gmail_quote"><div class="gmail_attr">On Monday, Ann wrote:<br></div>` +
		`<blockquote class="gmail_quote"><div>A Par-Pic</div><div>F Bre-Eng</div></blockquote></div>`),
	"Outlook":         htmlMail(`<div>A Par-Bur</div><div>A Mar-Spa</div><hr><div id="x_divRplyFwdMsg"><b>Von:</b> Ann</div><div>A Par-Pic<br>F Bre-Eng</div>`),
	"desktop Outlook": htmlMail(`<p>A Par-Bur</p><p>A Mar-Spa</p><div style="border-top:solid"><p><b>From:</b> Ann<br><b>Sent:</b> Monday<br><b>Subject:</b> Hi</p></div><p>A Par-Pic</p>`),
	"between quotes":  htmlMail(`<blockquote type="cite">A Par-Pic</blockquote>A Par-Bur<blockquote type="cite">F Bre-Eng</blockquote>A Mar-Spa`),
	"around a picture": mixed("mixed", "Content-Type: text/plain\n\nA Par-Bur", "Content-Type: image/png; name=a.png\n"+base64Of("F Bre H"),
		"Content-Type: text/plain\n\nA Mar-Spa"),
	"attached in UTF-16": mixed("mixed", "Content-Type: text/plain\n\nHello, my orders are attached.",
		"Content-Type: application/octet-stream\nContent-Disposition: attachment; filename=orders.TXT\n"+base64Of("\xff\xfe"+strings.Join(strings.Split("A Par-Bur\nA Mar-Spa", ""), "\x00")+"\x00")),
	"an old attachment": mixed("mixed", "Content-Type: text/plain\n\nA Par-Bur\nA Mar-Spa", "Content-Type: text/plain; name=old.txt\n\nF Bre-Eng"),
	"an enclosed mail":  mixed("mixed", "Content-Type: text/plain\n\nA Par-Bur\nA Mar-Spa", "Content-Type: message/rfc822\n\nSubject: Old\n\nF Bre-Eng"),
	"signed":            mixed("signed", "Content-Type: text/plain\n\nA Par-Bur\nA Mar-Spa", "Content-Type: application/pgp-signature\n\nF Bre H"),
}

func TestEveryFormOfMailReadsTheSame(t *testing.T) {
	const header = "From: ann@example.org\nSubject: Re: Autumn 1907\nMIME-Version: 1.0\n"
	for name, rest := range sameOrders {
		for _, message := range []string{header + rest, "\ufeffFrom ann@example.org Tue Jan  1 12:00:00 2030\r\n" + strings.ReplaceAll(header+rest, "\n", "\r\n"),
			strings.ReplaceAll(header+rest, "\n", "\r")} {
			m := Parse([]byte(message))
			receipt, _, err := gametest.New(t, "standard", "").ReadLetter("France", m.Letter)
			if err != nil {
				t.Fatal(name, err)
			}
			if got := strings.Join(receipt.Accepted, ", "); got != "A PAR - BUR, A MAR - SPA" || len(receipt.Errors) > 0 {
				t.Errorf("%s: accepted %q and refused %v, from:\n%s%s", name, got, receipt.Errors, m.Letter.Text, m.Unreadable)
			}
		}
	}
}

func TestAProgramsMailIsKnown(t *testing.T) {
	for field, automatic := range map[string]bool{
		"Auto-Submitted: auto-replied (vacation)":                     true,
		"Auto-Submitted: No":                                          false,
		"Precedence: Bulk":                                            true,
		"Return-Path: <>":                                             true,
		"Return-Path: <ann@example.org>":                              false,
		"From: Mail Delivery System <MAILER-DAEMON@example.org>":      true,
		"From: thepostmaster@example.org":                             false,
		"Content-Type: multipart/report; report-type=delivery-status": true,
		"X-Autoreply: yes":                                            true,
		"Subject: =?utf-8?q?Automatic_reply=3A?= results":             true,
		"Subject: Re: Out of office: the game":                        false,
	} {
		if Parse([]byte(field+"\n\nA Par H")).Automatic != automatic {
			t.Errorf("%s: automatic should be %v", field, automatic)
		}
	}
}

func TestWhatCannotBeReadWholeIsNotRead(t *testing.T) {
	for why, rest := range map[string]string{
		"encrypted":  mixed("encrypted", "Content-Type: application/pgp-encrypted\n\nVersion: 1"),
		"too deeply": htmlMail(strings.Repeat("<div>", 5000) + "A Par H"),
		"damaged":    mixed("mixed", strings.Split(strings.Repeat("\nA Par H|", mostParts+1), "|")...),
		"larger":     "\n" + strings.Repeat("A Par H\n", MostBytes/8),
	} {
		m := Parse([]byte("To: judge+tag@example.org\n" + rest))
		if !strings.Contains(m.Unreadable, why) || m.Recipients != "judge+tag@example.org" {
			t.Errorf("%s: got %q, to %q", why, m.Unreadable, m.Recipients)
		}
	}
}

func TestAFileWithNoHeaderIsNoMail(t *testing.T) {
	for _, file := range []string{"", "A Par-Bur\nA Mar-Spa\n"} {
		if why := Parse([]byte(file)).Unreadable; !strings.Contains(why, "no header") {
			t.Errorf("%q: got %q", file, why)
		}
	}
}

func TestACopyToAThirdPersonIsNoticed(t *testing.T) {
	for copies, noticed := range map[string]bool{"": false, "Ann <ann@example.org>": false, "judge@example.org": false, "bob@example.org": true} {
		if Parse([]byte("From: ann@example.org\nTo: judge+tag@example.org\nCc: "+copies+"\n\n")).Copied != noticed {
			t.Errorf("a copy to %q: noticed should be %v", copies, noticed)
		}
	}
}

// What is sent back in an answer's header must never hold a line break.
func FuzzParse(f *testing.F) {
	for _, rest := range sameOrders {
		f.Add([]byte("Subject: =?utf-8?q?a=0D=0ABcc:_b?=\nMessage-ID: <a@b>\nReferences: <c\r@d> <e@f>\n" + rest))
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		m := Parse(message)
		if header := m.Subject + strings.Join(m.Thread, ""); strings.ContainsAny(header, "\r\n") {
			t.Fatalf("%q would break a header", header)
		}
	})
}
