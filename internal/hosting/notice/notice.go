// Package notice delivers news to players by mail, by Discord-compatible webhook, and as a Discord bot.
package notice

import "time"

// Notice is one piece of news. Its Body is plain text.
type Notice struct {
	Subject string `json:"subject"`
	Body    string `json:"body"`
	// Page is the URL of the game's public page.
	Page string `json:"page"`
	// Thread is set for the answer to a mail.
	Thread Thread `json:"thread,omitempty"`
	// Mentions are the Discord users to ping.
	Mentions []string `json:"mentions,omitempty"`
	// Files are made when it is sent, since they are large. A webhook gets none.
	Files []File `json:"-"`
}

// Thread holds the ids of the mails in a conversation, each in its angle brackets. The last is the one being answered.
type Thread []string

// File is an attachment.
type File struct {
	Name, Type string
	Data       []byte
}

// Undeliverable marks an error that trying again will not mend.
type Undeliverable struct {
	Cause error
	// Reason is fit for the address's owner to read.
	Reason string
	// Dead is true if no later notice will get through either.
	Dead bool
}

func (u Undeliverable) Error() string { return u.Cause.Error() }
func (u Undeliverable) Unwrap() error { return u.Cause }

// TooSoon says that a webhook or Discord takes no more posts for a while.
type TooSoon struct{ Wait time.Duration }

func (t TooSoon) Error() string { return "it is asked to wait for " + t.Wait.String() }
