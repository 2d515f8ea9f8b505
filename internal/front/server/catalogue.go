package server

import (
	"context"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/record"
	"github.com/demiurge-judge/demiurge/internal/variant"
	"github.com/demiurge-judge/demiurge/internal/variant/script"
)

// Variant describes a variant.
type Variant struct {
	Name     string   `json:"name"`
	Author   string   `json:"author"`
	Summary  string   `json:"summary"`
	Settings []Option `json:"settings"`
	OwnMap   bool     `json:"ownMap,omitempty" doc:"It cannot be played on a designer's map."`
	variant.Listing
}

// Option is a whole-number setting. One from 0 to 1 is also written false or true.
type Option struct {
	Key     string `json:"key"`
	Help    string `json:"help"`
	Default int    `json:"default"`
	Min     int    `json:"min"`
	Max     int    `json:"max"`
}

func optionsOf(v variant.Variant) []Option {
	var options []Option
	for _, option := range v.Options() {
		options = append(options, Option{Key: option.Key, Help: option.Help, Default: option.Default, Min: option.Min, Max: option.Max})
	}
	return options
}

// Rule is a rule of the catalogue.
type Rule struct {
	Name string `json:"name"`
	// Description holds each parameter's name in braces, where its value goes.
	Description string         `json:"description"`
	Params      []script.Param `json:"params"`
	Source      string         `json:"source"`
	FromStart   bool           `json:"fromStart,omitempty" doc:"It can only be in force from the start of a game."`
}

// StockSquare is a square that comes with the judge.
type StockSquare struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

var rules = sync.OnceValues(func() (all []Rule, err error) {
	for _, name := range script.Names() {
		s, declared, err := script.Load(record.Script{Name: name})
		if err != nil {
			return nil, err
		}
		all = append(all, Rule{name, declared.Doc, append([]script.Param{}, declared.Params...), s.Source, declared.OnlyFromStart()})
	}
	return all, nil
})

// cacheOnSuccess is like [sync.OnceValues], but does not remember a failure.
func cacheOnSuccess(draw func() ([]byte, error)) func() ([]byte, error) {
	var mu sync.Mutex
	var picture []byte
	return func() (_ []byte, err error) {
		mu.Lock()
		defer mu.Unlock()
		if picture == nil {
			picture, err = draw()
		}
		return picture, err
	}
}

// newIllustrator returns a function that gives a variant's picture, and draws each only once.
func newIllustrator(pool *referee.Pool) func(name string) ([]byte, error) {
	pictures := map[string]func() ([]byte, error){}
	for _, v := range variant.All() {
		pictures[v.Name] = cacheOnSuccess(func() ([]byte, error) {
			return referee.Illustrate.Do(context.Background(), pool, &referee.Table{Game: "picture of " + v.Name}, v.Name)
		})
	}
	return func(name string) ([]byte, error) {
		if pictures[name] == nil {
			return nil, huma.Error404NotFound("there is no such variant")
		}
		return pictures[name]()
	}
}

func (a api) catalogueRoutes() {
	route(a, "GET /api/variants", "variants", "anyone", "List the variants", func(context.Context, *nothing) (*answer[[]Variant], error) {
		var all []Variant
		for _, v := range variant.All() {
			all = append(all, Variant{v.Name, v.Author, v.Summary, optionsOf(v), v.OwnMap(), v.Listing})
		}
		return reply(all, nil)
	})
	route(a, "GET /api/variants/{name}/picture.png", "illustrate", "anyone", "Draw a variant in play", func(_ context.Context, in *struct {
		Name string `path:"name"`
	}) (*document, error) {
		picture, err := a.illustrate(in.Name)
		return &document{Type: "image/png", Body: picture}, err
	}, answering("image/png"))
	route(a, "GET /api/rules", "rules", "anyone", "List the catalogue of rule scripts", func(context.Context, *nothing) (*answer[[]Rule], error) {
		return reply(rules())
	})
	route(a, "GET /api/squares", "squares", "anyone", "List the stock squares", func(context.Context, *nothing) (*answer[[]StockSquare], error) {
		var all []StockSquare
		for _, name := range variant.StockSquareNames() {
			source, err := variant.StockSquare(name)
			if err != nil {
				return nil, err
			}
			all = append(all, StockSquare{name, source})
		}
		return reply(all, nil)
	})
	type draft struct {
		Text string `json:"text"`
	}
	route(a, "POST /api/squares/check", "check-square", "anyone", "Check and draw a square", func(ctx context.Context, in *struct{ Body draft }) (*answer[referee.CheckedSquare], error) {
		return reply(referee.CheckSquare.Do(ctx, a.host.Pool, &referee.Table{Isolated: true}, in.Body.Text))
	})
}
