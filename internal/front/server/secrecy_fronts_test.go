package server_test

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/demiurge-judge/demiurge/internal/front/server"
	"github.com/demiurge-judge/demiurge/internal/hosting"
	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
	"github.com/demiurge-judge/demiurge/internal/testkit/testenv"
)

// otherFronts is a seat's mail address and Discord user, with the game's channel.
type otherFronts struct {
	mail  correspondent
	chat  st.DiscordUser
	looks int
	// settle waits until nothing is due, and every notice has gone.
	settle func()
}

var mailKey = regexp.MustCompile(`/mail/ID/\w+`)

// look asks for all that can be asked, and returns that with all that has ever been sent.
func (f *otherFronts) look(game string) []string {
	f.settle()
	mails := f.mail.inbox.MailsTo(f.mail.address)
	question, commands := "help\nA Nowhere-Else", []string{"status", "report", "press"}
	if f.looks%3 == 2 { // pictures are slow, so they wait for the look at which all have something on file
		question, commands = question+"\nstatus", append(commands, "map")
	}
	f.mail.ask(mails[len(mails)-1], question)
	posts := []st.DiscordMessage{f.chat.Command("orders", "text", "A Nowhere-Else")}
	for _, command := range commands {
		posts = append(posts, f.chat.Command(command))
	}
	var mailed, posted []string
	for _, m := range f.mail.inbox.MailsTo(f.mail.address) {
		words := m.GetHeader("Subject") + "\n" + mailKey.ReplaceAllString(strings.ReplaceAll(m.Text, game, "ID"), "")
		for _, file := range m.Attachments {
			words += fmt.Sprintf("%s %x", file.FileName, sha256.Sum256(file.Content))
		}
		mailed = append(mailed, words)
	}
	for _, m := range slices.Concat(posts, f.chat.Posts(f.chat.Channel), f.chat.Posts(st.PrivateChannel(f.chat.ID))) {
		words := fmt.Sprint(m.Content, m.Pinged)
		for name, data := range m.Files {
			words += fmt.Sprintf("%s %x", name, sha256.Sum256(data))
		}
		// The twins' users have the same ids but for their first digits.
		posted = append(posted, strings.NewReplacer(game, "ID", f.chat.Channel, "").Replace(words))
	}
	slices.Sort(mailed)
	slices.Sort(posted)
	return slices.Concat([]string{fmt.Sprint(len(mailed), " mails and ", len(posted), " posts")}, mailed, posted)
}

func TestMailAndDiscordTellNothingOfWhatOthersHaveSent(t *testing.T) {
	t.Parallel()
	names := []string{"demiurgic", "standard with fog", "foe-nazu", "colonization", "utter-chaos", "roll-yer-own"}
	for _, name := range names[:testenv.Rounds(2, len(names))] {
		t.Run(name, func(t *testing.T) {
			clock, inbox, db := newClock(t, "2030-01-01 12:00"), st.Mailbox(t), st.SQLite(t)
			s, discord := startDiscord(t, server.Options{
				Database: db, Now: clock.now, PrivateWebhooks: true, SMTP: inbox.URL, MailFrom: "judge@example.org", MailPipe: true,
			})
			pipe := func(message []byte) { s.Call(st.Operator, "POST /api/mail", message) }
			twin := 7_777_770
			playTwins(t, s, clock, name, testenv.Rounds(2, 5), func(w *world) {
				twin++
				channel := fmt.Sprint(twin)
				w.fronts = &otherFronts{
					mail:   correspondent{t, channel + "@players.example", inbox, pipe, mailPrograms[0]},
					settle: func() { awaitIdle(t, db, clock) },
				}
				w.Tokens[w.seat] = st.Decode[hosting.Seated](t, w.As("GM", "PUT /seats/"+w.seat, object{"holder": "player", "mail": w.fronts.mail.address})).Token
				w.As(w.seat, "PUT /notices", object{"email": w.fronts.mail.address, "webhook": w.hook.URL, "results": true, "reminders": true, "receipts": true, "press": true})
				for i, place := range w.Status("").Roster {
					u := joinAs(discord, w.Game, place.Seat, fmt.Sprint(channel, i))
					u.Channel = channel
					switch place.Seat {
					case w.seat:
						w.fronts.chat = u
					case "GM":
						u.Command("channel")
					}
				}
			})
		})
	}
}

func awaitIdle(t *testing.T, name string, clock *fakeClock) {
	db, err := sql.Open("sqlite", name)
	st.Must(t, err)
	defer func() { st.Must(t, db.Close()) }()
	st.Eventually(t, "the server to be idle", func() bool {
		var busy bool
		err := db.QueryRow(`SELECT EXISTS (SELECT 1 FROM games WHERE wake <= $1) OR EXISTS (SELECT 1 FROM river_job WHERE kind = 'deliver' AND finalized_at IS NULL)`,
			clock.now().UnixMilli()).Scan(&busy)
		return err == nil && !busy
	})
}
