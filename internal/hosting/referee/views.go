package referee

import (
	"github.com/demiurge-judge/demiurge/board"
	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/picture/draw"
	"github.com/demiurge-judge/demiurge/internal/record/saved"
	"github.com/demiurge-judge/demiurge/internal/refusal"
	"github.com/demiurge-judge/demiurge/internal/report"
	"github.com/demiurge-judge/demiurge/internal/view"
	"github.com/demiurge-judge/demiurge/internal/view/choice"
)

// Look says whose view of which phase is wanted. The rest counts for the tasks that have a use for it.
type Look struct {
	Seat, Phase   string
	Space, Format string
	Text, To      string
	Width         int
	Path          []string
}

func viewing[R any](name string, run func(*session, *view.View, board.Province, Look) (R, error)) Task[Look, R] {
	return define(name, func(s *session, in Look) (result R, err error) {
		v, err := s.View(in.Seat, in.Phase)
		if err != nil {
			return result, err
		}
		only, err := v.FindSpace(in.Space)
		if err != nil {
			return result, err
		}
		return run(s, v, only, in)
	}).as(reading)
}

// Shown is a view's summary, with what a page needs besides.
type Shown struct {
	report.Summary
	Phases     []string            `json:"phases" doc:"The phases so far. The last is the open one."`
	Takes      string              `json:"takes,omitempty" enum:"moves,retreats,adjustments" doc:"The kind of orders that the phase takes, if any."`
	Colors     map[string]string   `json:"colors" doc:"Each seat's colour on the map."`
	Spaces     map[string]string   `json:"spaces" doc:"The name of each space, by its id."`
	Islands    []string            `json:"islands,omitempty" doc:"The names of the islands that the GM can open."`
	UnitTypes  []string            `json:"unitTypes,omitempty" doc:"The names of the types of unit that rules have added."`
	Examples   []string            `json:"examples" doc:"One of each kind of statement that the viewer can make now."`
	Statements map[string][]string `json:"statements" doc:"Each statement of a rule script's that the viewer can make now, by its word."`
	Verbs      []string            `json:"verbs" doc:"The first word of each of the examples."`
	Pieces     []choice.Piece      `json:"pieces" doc:"The units, as data."`
	Hints      view.Hints          `json:"hints"`
	Edits      []string            `json:"edits,omitempty" doc:"For the GM, the edits to the open phase."`
}

// Show returns a view for a page or a program.
var Show = viewing("show", func(s *session, v *view.View, _ board.Province, _ Look) (Shown, error) {
	shown := Shown{Summary: report.Summarize(v), Phases: s.Phases(), Colors: draw.Colors(v.Seats), Spaces: map[string]string{}, Examples: v.Examples(), Statements: v.SpecialStatements()}
	shown.Verbs = v.Verbs()
	shown.Pieces = choice.Pieces(v)
	shown.Hints = v.Hints
	if phase, ok := v.Takes(); ok {
		shown.Takes = [...]string{"moves", "retreats", "adjustments"}[phase]
	}
	for _, space := range v.Graph().Map().Spaces {
		if !space.Outside {
			shown.Spaces[space.ID] = space.Name
		}
	}
	for _, own := range v.UnitTypes() {
		shown.UnitTypes = append(shown.UnitTypes, own.Name)
	}
	for _, island := range v.Map().Islands() {
		shown.Islands = append(shown.Islands, island.FullName())
	}
	if v.Viewer == engine.GM && !v.Closed {
		shown.Edits = report.Abridged(s.Edits())
	}
	return shown, nil
})

// Options lists the viewer's legal orders.
var Options = viewing("options", func(_ *session, v *view.View, only board.Province, _ Look) (view.Options, error) {
	return v.Options(only), refusal.Of(v.Fault())
})

// Board lists where units can go.
var Board = viewing("board", func(_ *session, v *view.View, only board.Province, _ Look) (board.Adjacency, error) {
	return report.Adjacency(v, only), nil
})

// Position writes a view's position as text, with what the viewer has on file.
var Position = viewing("position", func(_ *session, v *view.View, _ board.Province, _ Look) (string, error) {
	return report.Position(v).Format("text"), nil
})

// Map draws a view, as "svg" or "png".
var Map = viewing("map", func(_ *session, v *view.View, _ board.Province, in Look) ([]byte, error) {
	scene, err := draw.Map(v)
	if err != nil {
		return nil, err
	} else if in.Format == "png" {
		return scene.PNG(in.Width)
	}
	return scene.SVG(""), nil
}).as(background)

func writeNews(s *session, in Look) (string, error) {
	news, err := s.News(in.Seat, in.Phase)
	if err != nil {
		return "", err
	}
	return report.News(news).Format(in.Format), nil
}

// Report writes a phase's report, or the latest.
var Report = define("report", writeNews).as(reading)

// Preview writes the report that processing would give. It looks past any pause for the GM.
var Preview = define("preview", func(s *session, in Look) (string, error) {
	for phases := len(s.Phases()); len(s.Phases()) == phases; {
		if err := s.Process(); err != nil {
			return "", err
		}
	}
	return writeNews(s, in)
}).as(reading)

// Export returns the history that the viewer may see.
var Export = define("export", func(s *session, in Look) (saved.Full, error) { return saved.Export(s.Game, "", in.Seat) }).as(background)

// Verify plays the game again, and returns how many phases agree with their record.
var Verify = define("verify", func(s *session, _ None) (int, error) { return len(s.Phases()), s.Verify() }).as(background)

// Years returns the viewer's count of each seat's centres, year by year.
var Years = define("years", func(s *session, in Look) ([]view.Year, error) { return s.Years(in.Seat) }).as(background)

// LatestEdits counts the edits that the GM has just made, and their events.
type LatestEdits struct{ Edits, Events int }

// EditNews returns what each seat, and under "" the public, is told of them.
var EditNews = define("editNews", func(s *session, in LatestEdits) (map[string][]view.Event, error) {
	return s.EditNews(in.Edits, in.Events)
})
