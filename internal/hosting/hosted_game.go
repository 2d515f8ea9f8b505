package hosting

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
)

// hosting is all that is kept of a game besides its file and its press. It is stored as JSON.
type hosting struct {
	Settings Settings `json:"settings"`
	// Status repeats what the file says, so that the clock can run without opening it.
	Status   *referee.Status `json:"status"`
	Isolated bool            `json:"isolated,omitempty"`
	// Expires is set for a sandbox, which only its GM can see.
	Expires time.Time `json:"expires,omitzero"`

	// Seats holds the GM's too, if there is one.
	Seats    map[string]*seat `json:"seats"`
	Standbys []*person        `json:"standbys,omitempty"`
	// Invitation is the hash of the link that deals out free seats.
	Invitation string `json:"invitation,omitempty"`
	// Fill is who gets the seats that the game adds: "open", or a bot.
	Fill    string `json:"fill"`
	BotSeed string `json:"botSeed"`
	// ChannelTrouble is for the webhook in the settings.
	ChannelTrouble Trouble `json:"channelTrouble,omitzero"`
	// Discord is the channel that follows the game.
	Discord discordTie `json:"discord,omitzero"`

	// Entrants are the accounts that have had a seat.
	Entrants []entrant `json:"entrants,omitempty"`
	// Unplayed is set from a new game's start until its first phase is processed.
	Unplayed bool `json:"unplayed,omitempty"`
	// Ending is a digest of the scores that the game was rated by, when it Ended.
	Ending string    `json:"ending,omitempty"`
	Ended  time.Time `json:"ended,omitzero"`
	// Listing is a digest of the listing that is stored.
	Listing string `json:"listing,omitempty"`
	// Unlisted is set once the operator has barred the game from the lobby.
	Unlisted bool `json:"unlisted,omitempty"`

	Clock clock `json:"clock"`
	// Reopened is set from an undo until the phase is processed again.
	Reopened bool     `json:"reopened,omitempty"`
	Activity activity `json:"activity,omitzero"`

	Messages int64 `json:"messages,omitempty"`
	// HasOffers spares a game with none from looking for them.
	HasOffers bool    `json:"hasOffers,omitempty"`
	Log       []Entry `json:"log,omitempty"`
	// Requests holds a digest of each of the latest requests that came with an id.
	Requests []string `json:"requests,omitempty"`
}

func (h *hosting) sandbox() bool { return !h.Expires.IsZero() }

// The holders of a seat, besides the bots.
const (
	heldByPlayer = "player"
	heldOpen     = "open"
	// A seat in disorder is not waited for. Its player can come back, until someone else takes it.
	heldInDisorder = "disorder"
)

type seat struct {
	// Holder is one of the above, or a bot's name.
	Holder string `json:"holder"`
	person
	// Ready is set by a player who wants no more time in this phase, or once a bot has moved.
	Ready bool `json:"ready,omitempty"`
	attendance
	Posts int       `json:"posts,omitempty"`
	Talk  talkState `json:"talk,omitzero"`
	// Former is the last player who lost the seat.
	Former *formerPlayer `json:"former,omitempty"`
	// Changes is what is remembered of the last phase in which the seat sent anything.
	Changes changeLog `json:"changes,omitzero"`
}

func (s *seat) bot() bool {
	return s.Holder != heldByPlayer && s.Holder != heldOpen && s.Holder != heldInDisorder
}

// person is all that goes when a player is replaced.
type person struct {
	// Link is the hash of the token.
	Link string `json:"link,omitempty"`
	// Account is the id of any that holds the link. The Name is then the account's.
	Account string     `json:"account,omitempty"`
	Name    string     `json:"name,omitempty"`
	Contact Contact    `json:"contact,omitzero"`
	Discord discordTie `json:"discord,omitzero"`
	// ContactByAccount is set if the account gave the contact. The link is then not told where notices go.
	ContactByAccount bool `json:"contactByAccount,omitempty"`
	// Unwelcomed is set from when an address is given until the position is mailed there.
	Unwelcomed bool        `json:"unwelcomed,omitempty"`
	Answers    answerCount `json:"answers,omitzero"`
	// MailKey can only confirm the address or stop its mail. It is not hashed, since every mail repeats it.
	MailKey string `json:"mailKey,omitempty"`
	// Read holds the number of the last message read in each thread of press.
	Read map[string]int `json:"read,omitempty"`
	// Muted holds the seats whose press the person does not want.
	Muted []string `json:"muted,omitempty"`
	// Receipt waits until ReceiptAt, so that a run of submissions makes one notice.
	Receipt   string    `json:"receipt,omitempty"`
	ReceiptAt time.Time `json:"receiptAt,omitzero"`
}

// accountName returns the person's name if it is an account's, and so can be trusted.
func (p *person) accountName() string {
	if p.Account == "" {
		return ""
	}
	return p.Name
}

// Entry is something that the host has told everyone.
type Entry struct {
	At   time.Time `json:"at"`
	Text string    `json:"text"`
}

// Hash returns what is stored of a token. Tokens are random, so they need no salt.
func Hash(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// issueToken makes a token, and keeps its hash in place of any other.
func issueToken(hash *string) string {
	token := rand.Text()
	*hash = Hash(token)
	return token
}
