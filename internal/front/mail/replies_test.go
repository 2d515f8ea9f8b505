package mail

import (
	"os"
	"strings"
	"testing"

	"github.com/demiurge-judge/demiurge/internal/statement"
	"github.com/demiurge-judge/demiurge/internal/testkit/gametest"
)

const (
	twoOrders = "A Par-Bur\nA Mar-Spa\n"
	// oldOrders must never be filed.
	oldOrders = "A Par-Pic\nF Bre-Eng\n"
	judges    = statement.JudgesMark + "\n\nAccepted:\n" + oldOrders
	address   = "<judge+abc.s1901m.aaaaaaaaaaaaaaaa@example.org>"
)

func quoted(words string) string { return "> " + strings.ReplaceAll(words, "\n", "\n> ") + "\n" }

// readReply reads what follows a reply's subject, as a server does.
func readReply(t *testing.T, variant, seat, rest string) (*statement.Receipt, statement.Asides) {
	t.Helper()
	letter := Parse([]byte("Subject: Re: results\n" + rest)).Letter
	letter.Hosted = true
	receipt, asides, err := gametest.New(t, variant, "").ReadLetter(seat, letter)
	if err != nil {
		t.Fatal(err)
	}
	return receipt, asides
}

// filesTwoOrders checks that nothing else is filed, and that nothing is refused, which would hold "ready" back.
func filesTwoOrders(t *testing.T, rest string) statement.Asides {
	t.Helper()
	receipt, asides := readReply(t, "standard", "France", rest)
	if got := strings.Join(receipt.Accepted, ", "); got != "A PAR - BUR, A MAR - SPA" || len(receipt.Errors) > 0 {
		t.Errorf("accepted %q and refused %v, from:%.600s", got, receipt.Errors, rest)
	}
	return asides
}

func TestAQuotationMayBeIntroducedInAnyLanguage(t *testing.T) {
	for _, attribution := range []string{
		"On Tue, Jan 1, 2030 at 12:00 PM Demiurge <\n" + address[1:] + "\nwrote:",
		"Am Di., 1. Jan. 2030 um 12:00 Uhr schrieb Demiurge <\njudge@example.org>:",
		"Le mar. 1 janv. 2030 à 12:00, Demiurge " + address + " a\nécrit :",
		"вт, 1 янв. 2030 г. в 12:00, Demiurge " + address + ":",
		"Demiurge " + address + " 于2030年1月1日周二 12:00写道：",
		"Demiurge kirjoitti 1.1.2030 klo 12.00:",
	} {
		filesTwoOrders(t, "\n"+twoOrders+"\nAnn\n\n"+attribution+"\n\n"+quoted(judges))
		filesTwoOrders(t, "\n"+attribution+"\n"+quoted(oldOrders)+twoOrders)
	}
	filesTwoOrders(t, "\n"+twoOrders+"\n---- On Tue, 01 Jan 2030 12:00:00 +0000 Demiurge "+address+" wrote ---\n\n"+judges)
	for _, header := range []string{
		"________________________________\nVon: Ann\nGesendet: Dienstag, 1. Januar 2030 12:00\nAn: Demiurge\nBetreff: Postal",
		"-----Message d'origine-----\nDe : Ann\nEnvoyé : mardi 1 janvier 2030 12:00\nÀ : Demiurge\nObjet : Postal",
		"发件人: Ann\n发送时间: 2030年1月1日 12:00\n主题: Postal",
	} {
		filesTwoOrders(t, "\n"+twoOrders+"\n"+header+"\n\n"+oldOrders)
	}
	filesTwoOrders(t, "\nPar-Bur\nMar-Spa # as agreed at 12:00\n"+quoted(judges))
}

func TestALongThreadIsWithinTheLimits(t *testing.T) {
	thread := judges + strings.Repeat("FRANCE 3 A MAR, A PAR, F BRE\n", 10_000)
	filesTwoOrders(t, "\n"+twoOrders+"\n"+thread)
	filesTwoOrders(t, "\n"+quoted(thread)+"\n"+twoOrders)
}

func TestASignatureIsNotRefused(t *testing.T) {
	for _, signature := range []string{
		"Ann Smith\nSenior Vice-President | Acme Ltd\nTel: +44 20 7946 0000",
		"Viele Grüße\nJürgen",
		"Cordialement,\nJean-Pierre",
		"iPhoneから送信",
		"This e-mail is confidential. If you are not the intended recipient, please\nremove it and notify us.",
		"ready\n\nAnn Smith\nAcme Ltd\n12 High St",
	} {
		filesTwoOrders(t, "\n"+twoOrders+"\n"+signature+"\n\nOn Tuesday, Demiurge wrote:\n"+quoted(judges))
	}
	if receipt, _ := readReply(t, "standard", "France", "\n"+twoOrders+"ready\nBre-Xyz"); len(receipt.Errors) != 1 {
		t.Errorf("a slip under ready should be refused, but got %v", receipt.Errors)
	}
}

func TestAProposalAndASquareEndBeforeWhatIsUnderThem(t *testing.T) {
	for _, under := range []string{"Ann", "Von meinem iPhone gesendet", "Demiurge kirjoitti 1.1.2030 klo 12.00:\n" + quoted(judges)} {
		receipt, _ := readReply(t, "demiurgic", "France", "\npropose Switzerland is passable.\n"+under)
		if got := strings.Join(receipt.Accepted, ", "); got != "propose Switzerland is passable." {
			t.Errorf("above %q, accepted %q", under, got)
		}
	}
	square, err := os.ReadFile("../../variant/rollyerown/stock/egypt.square")
	if err != nil {
		t.Fatal(err)
	}
	receipt, _ := readReply(t, "roll-yer-own", "P1", "\n"+string(square)+"\n________________________________\n"+judges)
	if got := strings.Join(receipt.Standing, "\n"); !strings.Contains(got, "Egypt") || strings.Contains(got, "__") {
		t.Errorf("on file: %s", got)
	}
}

func TestReadyIsKnownAsPeopleSayIt(t *testing.T) {
	for words, ready := range map[string]bool{
		twoOrders + "I’m ready": true, twoOrders + "Ready, thanks!": true, twoOrders + `"ready"`: true, "A Par-Bur. A Mar-Spa. Ready.": true,
		twoOrders + "not ready yet": false, "A Par-Bur; A Mar-Spa; not ready": false,
	} {
		if asides := filesTwoOrders(t, "\n"+words); asides.Ready == nil || *asides.Ready != ready {
			t.Errorf("%q should set ready to %v", words, ready)
		}
	}
}

func TestPressDoesNotRunOnToTheWrongReader(t *testing.T) {
	for _, turn := range []string{"To Germany:", "press Germany", "Message for Germany", "broadcast: we"} {
		receipt, asides := readReply(t, "standard", "France", "\npress to Italy\nPeace?\n\n"+turn+"\nA Mar-Pie\nendpress")
		if len(asides.Press)+len(receipt.Accepted) > 0 || !strings.Contains(receipt.Errors[0].Message, "seems to begin another") {
			t.Errorf("with %q: sent %v, accepted %v and refused %v", turn, asides.Press, receipt.Accepted, receipt.Errors)
		}
	}
	for heading, readers := range map[string]string{"press to all": "", "press to Italy, Germany,": "ITALY GERMANY"} {
		asides := filesTwoOrders(t, "\n"+twoOrders+heading+"\nTo Germany: beware.\nendpress")
		if len(asides.Press) != 1 || strings.Join(asides.Press[0].To, " ") != readers {
			t.Errorf("%q sent %v", heading, asides.Press)
		}
	}
	if statement.Readers(",") == nil {
		t.Error("a comma alone should not stand for everyone")
	}
}

func TestAnAttachmentIsFiledOrRefused(t *testing.T) {
	attached := func(words, name string) string {
		return mixed("mixed", "Content-Type: text/plain\n\n"+words, "Content-Type: application/octet-stream; name="+name+"\n\n"+twoOrders)
	}
	if filesTwoOrders(t, attached("My orders are attached.\nready", "orders.txt")).Ready == nil {
		t.Error("ready was lost")
	}
	filesTwoOrders(t, attached(twoOrders, "terms.pdf"))
	for _, rest := range []string{attached("ready", "orders.docx"), attached("press to Italy\nSee my plan.\nendpress\nready", "plan.txt")} {
		if receipt, _ := readReply(t, "standard", "France", rest); len(receipt.Accepted) > 0 || len(receipt.Errors) != 1 {
			t.Errorf("accepted %v and refused %v, from: %s", receipt.Accepted, receipt.Errors, rest)
		}
	}
}
