package hosting

import (
	"fmt"
	"time"
)

// Error is a request that the host turns down, in words for whoever made it.
type Error struct {
	Kind    Kind
	Message string
	// Wait says how long to wait after [TooSoon].
	Wait time.Duration
}

// Kind says why a request was turned down.
type Kind int

// The kinds of error.
const (
	// Unknown is for a link that is missing, or not one of the game's.
	Unknown Kind = iota
	Forbidden
	// Conflict is for what cannot be done just now.
	Conflict
	Invalid
	Busy
	TooSoon
	Missing
)

func (e *Error) Error() string { return e.Message }

func refuse(kind Kind, format string, args ...any) error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}
