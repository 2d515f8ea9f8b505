package hosting

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/demiurge-judge/demiurge/internal/hosting/store"
)

// The kinds of event. Each says only what to fetch again, and docs/api.md lists them.
const (
	helloEvent    = "hello"
	phaseEvent    = "phase"
	positionEvent = "position"
	standingEvent = "standing"
	readyEvent    = "ready"
	clockEvent    = "clock"
	seatsEvent    = "seats"
	pressEvent    = "press"
	noticesEvent  = "notices"
)

const mostStreams = 20_000

// streamLimit returns how many streams a server may hold, given its limit on open files. Each stream
// takes one, and the rest are left for other requests, the database and the child processes.
func streamLimit(openFiles int) int {
	spare := max(openFiles/4, min(openFiles/2, 256))
	return max(1, min(mostStreams, openFiles-spare))
}

// Event says that something which the caller may know has changed.
type Event struct {
	Kind  string `json:"kind"`
	Phase string `json:"phase"`
}

// Stream is one caller's events.
type Stream struct {
	// Events is closed if some were lost, or the server is stopping.
	Events <-chan Event
	events chan Event
	host   *Host
	access Access
	seat   string
}

// hub hands signals to this server's streams.
type hub struct {
	mu      sync.Mutex
	byGame  map[string][]*Stream
	streams int
	// limit is zero for mostStreams.
	limit  int
	closed bool
}

// Follow opens a stream, whose first event is "hello". It must be closed.
func (h *Host) Follow(ctx context.Context, a Access) (*Stream, error) {
	a.As = ""
	s := &Stream{events: make(chan Event, 64), host: h, access: a}
	s.Events = s.events
	v, err := h.loadForCaller(ctx, a, anyone, false)
	if err != nil {
		return nil, err
	}
	s.seat = v.seat
	s.events <- Event{helloEvent, v.Status.Phase}
	if !h.hub.add(s) {
		return nil, refuse(Busy, "this server can open no more event streams")
	}
	return s, nil
}

// Admits reports whether an event may be passed on. Once it may not, the stream is over:
// its link has been revoked or its session ended, or it has a seat that it did not have.
func (s *Stream) Admits(ctx context.Context, e Event) bool {
	if IsSession(s.access.Token) && !s.access.Operator {
		if _, err := s.host.Session(ctx, s.access.Token); err != nil {
			return false
		}
	}
	// Checking at the greeting covers a change between the first look and joining the hub.
	if e.Kind != seatsEvent && e.Kind != helloEvent {
		return true
	}
	v, err := s.host.loadForCaller(ctx, s.access, anyone, false)
	return err == nil && v.seat == s.seat
}

// Close ends the stream.
func (s *Stream) Close() {
	b := &s.host.hub
	b.mu.Lock()
	defer b.mu.Unlock()
	b.drop(s.access.Game, func(other *Stream) bool { return other == s })
}

// EndStreams closes every stream, and opens no more.
func (h *Host) EndStreams() {
	h.hub.mu.Lock()
	h.hub.closed = true
	h.hub.mu.Unlock()
	h.hub.Missed()
}

func (b *hub) add(s *Stream) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed || b.streams >= cmp.Or(b.limit, mostStreams) {
		return false
	} else if b.byGame == nil {
		b.byGame = map[string][]*Stream{}
	}
	b.byGame[s.access.Game] = append(b.byGame[s.access.Game], s)
	b.streams++
	return true
}

// drop closes some of a game's streams. The lock is held.
func (b *hub) drop(game string, which func(*Stream) bool) {
	rest := slices.DeleteFunc(b.byGame[game], func(s *Stream) bool {
		if !which(s) {
			return false
		}
		close(s.events)
		b.streams--
		return true
	})
	if len(rest) == 0 {
		delete(b.byGame, game)
	} else {
		b.byGame[game] = rest
	}
}

func (b *hub) count() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.streams
}

// Hear passes a signal on, and drops any stream that has fallen too far behind to take it.
func (b *hub) Hear(signal store.Signal) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.drop(signal.Game, func(s *Stream) bool {
		if !signal.Reaches(s.seat) {
			return false
		}
		select {
		case s.events <- Event{signal.Kind, signal.Phase}:
			return false
		default:
			return true
		}
	})
}

// Missed closes every stream, so that its reader connects again and looks afresh.
func (b *hub) Missed() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for game := range b.byGame {
		b.drop(game, func(*Stream) bool { return true })
	}
}
