package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/record"
	"github.com/demiurge-judge/demiurge/internal/record/saved"
	"github.com/demiurge-judge/demiurge/internal/variant"
)

// What someone other than the operator may make in an hour.
const (
	gamesAnHour        = 10
	sandboxesAnHour    = 60
	mailRequestsAnHour = 20
	mapUploadsAnHour   = 60
)

const creators = "the operator, or anyone if the server is open"

// Setup says what kind of game to make, as the flags of "demiurge new" do.
type Setup struct {
	Variant  string         `json:"variant,omitempty" maxLength:"300" example:"standard" doc:"One name, or several with commas between."`
	Rules    string         `json:"rules,omitempty" enum:"1971,1982,2000,2023" doc:"The edition; by default, the variant's own."`
	Seed     string         `json:"seed,omitempty" maxLength:"200"`
	Set      map[string]any `json:"set,omitempty" maxProperties:"100" doc:"The variant's settings. With gm false, there is no GM."`
	Scripts  []Script       `json:"scripts,omitempty" doc:"Rules in force from the start."`
	Map      string         `json:"map,omitempty" doc:"The text of a designer's map, in Demiurge's own format."`
	MapName  string         `json:"mapName,omitempty" maxLength:"400" doc:"Instead of a map, the name of one of the operator's."`
	Position map[string]any `json:"position,omitempty" doc:"One phase of a saved game, to start from."`
}

// Script is a rule of the catalogue, or with a source one's own.
type Script struct {
	Name   string         `json:"name" maxLength:"40"`
	Source string         `json:"source,omitempty"`
	Params map[string]any `json:"params,omitempty" maxProperties:"100"`
}

func words(values map[string]any) map[string]string {
	all := map[string]string{}
	for key, value := range values {
		all[key] = fmt.Sprint(value)
	}
	return all
}

func (s Script) read() record.Script {
	return record.Script{Name: s.Name, Source: s.Source, Params: words(s.Params)}
}

func (s Setup) read() (record.Setup, error) {
	setup := record.Setup{Variants: strings.Split(cmp.Or(s.Variant, variant.Default), ","), Edition: s.Rules, Seed: s.Seed, Settings: words(s.Set), Map: s.Map}
	for _, script := range s.Scripts {
		setup.Scripts = append(setup.Scripts, script.read())
	}
	if s.Position == nil {
		return setup, nil
	}
	source, err := json.Marshal(s.Position)
	if err == nil {
		setup.Position, err = saved.Position(string(source))
	}
	if err != nil {
		return setup, huma.Error422UnprocessableEntity("position: " + err.Error())
	}
	return setup, nil
}

// setupOf reads a set-up, which may name one of the operator's maps.
func (a api) setupOf(s Setup) (record.Setup, error) {
	if s.MapName == "" {
		return s.read()
	}
	if s.Map != "" {
		return record.Setup{}, huma.Error422UnprocessableEntity("give a map or a mapName, not both")
	}
	offered, err := a.host.FindMap(s.MapName)
	if err != nil {
		return record.Setup{}, err
	}
	s.Map = offered.Source
	return s.read()
}

// NewGame is a game to host.
type NewGame struct {
	Setup
	hosting.Settings
	hosting.Seating
}

// forCreators turns others away before their request's body is read.
func (a api) forCreators(op *huma.Operation) {
	op.Middlewares = append(op.Middlewares, func(ctx huma.Context, next func(huma.Context)) {
		if err := onlyOperator(ctx.Context()); err != nil && !a.options.Open {
			_ = huma.WriteErr(a, ctx, err.GetStatus(), "only the operator creates games here, and "+err.Error())
			return
		}
		next(ctx)
	})
}

// forOperator turns others away before their request's body is read.
func (a api) forOperator(op *huma.Operation) {
	op.Middlewares = append(op.Middlewares, func(ctx huma.Context, next func(huma.Context)) {
		if err := onlyOperator(ctx.Context()); err != nil {
			_ = huma.WriteErr(a, ctx, err.GetStatus(), err.Error())
			return
		}
		next(ctx)
	})
}

// limitMail counts the addresses that are asked to confirm, on a server where anyone can give one.
func (a api) limitMail(ctx context.Context, addresses ...string) error {
	addresses = slices.DeleteFunc(addresses, func(address string) bool { return address == "" })
	if !a.options.Open || len(addresses) == 0 {
		return nil
	}
	if len(addresses) > mailRequestsAnHour && !callerOf(ctx).operator {
		return huma.Error422UnprocessableEntity(fmt.Sprintf("you may give %d mail addresses an hour", mailRequestsAnHour))
	}
	return a.limitSeveral(ctx, "requests for mail", len(addresses), mailRequestsAnHour)
}

func (a api) limitHourly(ctx context.Context, what string, most int) error {
	return a.limitSeveral(ctx, what, 1, most)
}

func (a api) limitSeveral(ctx context.Context, what string, wanted, most int) error {
	if wait := a.limits.hourly(callerOf(ctx), what, wanted, most); wait > 0 {
		return tooSoon(fmt.Sprintf("you may make %d %s an hour; try again later", most, what), wait)
	}
	return nil
}

func (a api) createRoutes() {
	route(a, "POST /api/games", "create", creators, "Host a new game", func(ctx context.Context, in *struct{ Body NewGame }) (*answer[*hosting.Created], error) {
		setup, err := a.setupOf(in.Body.Setup)
		err = cmp.Or(err, a.limitHourly(ctx, "games", gamesAnHour), a.limitMail(ctx, slices.Collect(maps.Values(in.Body.Mail))...))
		if err != nil {
			return nil, err
		}
		in.Body.Creator = callerOf(ctx).token
		return reply(a.host.Create(ctx, setup, in.Body.Settings, in.Body.Seating))
	}, a.forCreators, creating, taking(2*record.MostMapText))

	route(a, "POST /api/setups", "check-setup", creators, "Check a set-up, and list the seats that it would have", func(ctx context.Context, in *struct{ Body Setup }) (*answer[hosting.Dealt], error) {
		setup, err := a.setupOf(in.Body)
		if err != nil {
			return nil, err
		}
		return reply(a.host.Deal(ctx, setup))
	}, a.forCreators, taking(2*record.MostMapText))

	route(a, "POST /api/imports", "import", creators, "Host a game file or a saved game, which is the body", func(ctx context.Context, in *struct {
		Name     string `query:"name" maxLength:"80"`
		Deadline string `query:"deadline" maxLength:"40"`
		Rules    string `query:"rules" enum:"1971,1982,2000,2023" doc:"The edition to play a saved game by."`
		RawBody  []byte
	}) (*answer[*hosting.Created], error) {
		if err := a.limitHourly(ctx, "games", gamesAnHour); err != nil {
			return nil, err
		}
		return reply(a.host.Import(ctx, referee.Upload{File: in.RawBody, Edition: in.Rules}, hosting.Settings{Name: &in.Name, Deadline: &in.Deadline}, hosting.Seating{Creator: callerOf(ctx).token}))
	}, a.forCreators, creating, taking(mostImport))

	route(a, "POST /api/games/{id}/sandboxes", "fork", "anyone with a link, or anyone at all if the server is open", "Make a private sandbox from the caller's view of a phase",
		func(ctx context.Context, in *AtPhase) (*answer[*hosting.Created], error) {
			if err := a.limitHourly(ctx, "sandboxes", sandboxesAnHour); err != nil {
				return nil, err
			}
			return reply(a.host.Fork(ctx, in.access(ctx), in.Phase))
		}, creating)

	type gameList struct {
		Games []hosting.Overview `json:"games"`
	}
	route(a, "GET /api/games", "list", "the operator", "List the games, the newest first", func(ctx context.Context, in *struct {
		Offset int `query:"offset" minimum:"0"`
		Limit  int `query:"limit" minimum:"1" maximum:"500" default:"100"`
	}) (*answer[gameList], error) {
		games, err := a.host.List(ctx, in.Offset, in.Limit)
		return reply(gameList{games}, err)
	}, a.forOperator)

	route(a, "DELETE /api/games/{id}", "delete", "the GM or the operator", "Erase a game for good", func(ctx context.Context, in *InGame) (*nothing, error) {
		return nil, a.host.Delete(ctx, in.access(ctx))
	})
}

// mostImport is less than a game file may be, since the server holds the body in memory.
const mostImport = 32 << 20
