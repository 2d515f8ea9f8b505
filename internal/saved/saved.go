// Package saved reads and writes games in a reduced form of the Python diplomacy
// package's saved game.
package saved

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/game"
	"github.com/demiurge-judge/demiurge/internal/variant"
)

// Game is a saved game. Its last phase only holds the result.
type Game struct {
	ID     string  `json:"id"`
	Map    string  `json:"map"`
	Phases []Phase `json:"phases"`
}

// Phase is a position and the orders given in it, by power.
type Phase struct {
	Name   string              `json:"name"`
	State  *game.Holdings      `json:"state"`
	Orders map[string][]string `json:"orders"`
}

// Entry is one JSON value of a source, or the reason why it is none.
type Entry[T any] struct {
	Line  int
	Value T
	Err   error
}

// Read yields each JSON value in a source, one to a line or spread over many. After a
// damaged one it goes on at the next line that begins with a brace.
func Read[T any](source string) iter.Seq[Entry[T]] {
	return func(yield func(Entry[T]) bool) {
		for line := 1; ; {
			rest := strings.TrimLeft(source, " \t\r\n\u00a0")
			line, source = line+strings.Count(source[:len(source)-len(rest)], "\n"), rest
			if source == "" {
				return
			}
			var value T
			decoder := json.NewDecoder(strings.NewReader(source))
			err := decoder.Decode(&value)
			end := int(decoder.InputOffset())
			if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
				err = fmt.Errorf("%q cannot be a JSON %s", wrong.Field, wrong.Value)
			} else if err != nil {
				if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
					err = fmt.Errorf("this is not JSON: on line %d, %w", line+strings.Count(source[:syntax.Offset-1], "\n"), err)
				} else if errors.Is(err, io.ErrUnexpectedEOF) {
					err = errors.New("the JSON ends too soon")
				}
				if end = strings.Index(source, "\n{") + 1; end == 0 {
					end = len(source)
				}
			}
			if !yield(Entry[T]{line, value, err}) {
				return
			}
			line, source = line+strings.Count(source[:end], "\n"), source[end:]
		}
	}
}

// Position reads one phase of a saved game.
func Position(source string) (*game.Snapshot, error) {
	entries := slices.Collect(Read[game.Snapshot](source))
	if len(entries) > 0 && entries[0].Err != nil {
		return nil, entries[0].Err
	} else if len(entries) != 1 || entries[0].Value.State.Units == nil && entries[0].Value.State.Centers == nil {
		return nil, errors.New(`expected one phase, as {"name": "S1901M", "state": {"units": ..., "centers": ...}}`)
	}
	return &entries[0].Value, nil
}

// Import opens a game file, or plays a saved game up to its last phase.
func Import(file []byte, edition string) (*game.Game, error) {
	return game.Decode(file, variant.Catalog)
}

// Replay plays a game's orders from its first position, and fills in every other.
func Replay(record Game, edition string) (Game, error) {
	phases := record.Phases
	if n := len(phases); n > 1 && phases[n-1].State != nil && !phases[n-1].hasOrders() {
		phases = phases[:n-1]
	}
	switch {
	case record.Map != "" && !strings.EqualFold(record.Map, "standard"):
		return Game{}, fmt.Errorf("only games on the standard map can be replayed, not %q", record.Map)
	case len(phases) == 0 || phases[0].State == nil:
		return Game{}, errors.New("the first phase must have a state")
	}
	g, err := game.New(game.Setup{
		Variants: []string{"standard"}, Edition: edition, Seed: "replay",
		Position: &game.Snapshot{Name: phases[0].Name, State: *phases[0].State},
	}, variant.Catalog)
	if err != nil {
		return Game{}, err
	}
	given := map[string]map[string][]string{}
	for _, p := range phases {
		if err := play(g, p); err != nil {
			return Game{}, fmt.Errorf("%s: %w", p.Name, err)
		}
		given[strings.ToUpper(p.Name)] = p.Orders
	}
	replayed, err := Export(g, record.ID, "")
	for i, p := range replayed.Phases {
		if replayed.Phases[i].State.Homes = nil; given[p.Name] != nil {
			replayed.Phases[i].Orders = given[p.Name]
		}
	}
	return replayed, err
}

func (p Phase) hasOrders() bool {
	for _, orders := range p.Orders {
		if len(orders) > 0 {
			return true
		}
	}
	return false
}

// play plays one recorded phase. A record may leave out retreats and adjustments in
// which nothing was ordered, and may list ones that this judge skips.
func play(g *game.Game, p Phase) error {
	var recorded, open game.Phase
	if err := recorded.UnmarshalText([]byte(p.Name)); err != nil {
		return err
	}
	for {
		if err := open.UnmarshalText([]byte(g.Phase())); err != nil {
			return err
		}
		switch order := slices.Compare(rank(open), rank(recorded)); {
		case order == 0:
			return g.Play(p.Orders)
		case order > 0 && recorded.Kind != game.Movement && !slices.Contains(g.Phases(), recorded.String()):
			return nil // with nothing to retreat or adjust, its orders are all illegal
		case order > 0 || open.Kind == game.Movement:
			return fmt.Errorf("the game is at %s", open)
		}
		if err := g.Play(nil); err != nil {
			return err
		}
	}
}

func rank(p game.Phase) []int {
	return []int{p.Year, strings.IndexByte("SFW", p.Season), strings.IndexByte("MRA", p.Kind)}
}

// Export returns the history that a seat, or with "" the public, may see.
func Export(g *game.Game, id, seat string) (Game, error) {
	out := Game{ID: id}
	for _, name := range g.Phases() {
		v, err := g.View(seat, name)
		if err != nil {
			return Game{}, err
		}
		state := v.Holdings()
		p := Phase{name, &state, map[string][]string{}}
		for _, e := range v.Events {
			if e.Kind == game.OrderEvent && !e.Automatic {
				p.Orders[e.Seat] = append(p.Orders[e.Seat], e.Order)
			}
		}
		out.Map, out.Phases = strings.Join(v.Variants, ","), append(out.Phases, p)
	}
	return out, nil
}
