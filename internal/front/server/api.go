package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"reflect"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/refusal"
	"github.com/demiurge-judge/demiurge/internal/statement"
	"github.com/demiurge-judge/demiurge/internal/talk"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// api registers routes.
type api struct {
	huma.API
	*Server
	illustrate func(variant string) ([]byte, error)
}

func (s *Server) routes(mux *http.ServeMux) {
	config := huma.DefaultConfig("Demiurge", s.options.Version)
	config.Info.Description = "Hosted games of Diplomacy and its variants. Each route's description says who may call it."
	config.CreateHooks, config.DocsPath, config.SchemasPath = nil, "", ""
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	config.Security = []map[string][]string{{"token": {}}, {}}
	format := huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: func(data []byte, v any) error { return json.Unmarshal([]byte(text.MendJSON(text.Decode(data))), v) }}
	config.Formats = map[string]huma.Format{"application/json": format, "json": format}
	config.Transformers = []huma.Transformer{detailProblem}
	a := api{humago.New(mux, config), s, newIllustrator(s.host.Pool)}
	a.serverRoutes()
	a.catalogueRoutes()
	a.mapRoutes()
	a.createRoutes()
	a.lookRoutes()
	a.playRoutes()
	a.gmRoutes()
	a.seatRoutes()
	a.signInRoutes()
	a.ownAccountRoutes()
	a.lobbyRoutes()
	a.operatorRoutes()
	a.mailRoutes()
	a.discordRoutes()
}

// schemaName names a type in the OpenAPI document. There the name Offer is taken, by the words that can come next in a rule.
func schemaName(t reflect.Type, hint string) string {
	if t == reflect.TypeFor[talk.Offer]() || t == reflect.TypeFor[*talk.Offer]() {
		return "Terms"
	}
	return huma.DefaultSchemaNamer(t, hint)
}

// detailProblem puts what is wrong with a request in its problem's detail, and does not send the request back.
func detailProblem(_ huma.Context, _ string, answer any) (any, error) {
	if problem, ok := answer.(*huma.ErrorModel); ok && len(problem.Errors) > 0 {
		var faults []string
		for _, e := range problem.Errors {
			e.Value = nil
			faults = append(faults, strings.TrimPrefix(strings.TrimPrefix(e.Location, "body.")+": ", ": ")+e.Message)
		}
		problem.Detail = text.Shorten(strings.Join(faults, "; "), 1000)
	}
	return answer, nil
}

// option changes an operation's defaults.
type option func(*huma.Operation)

// answering names the types of an answer that is not JSON of a Go type.
func answering(types ...string) option {
	return func(op *huma.Operation) {
		content := map[string]*huma.MediaType{}
		for _, t := range types {
			content[t] = &huma.MediaType{Schema: &huma.Schema{Type: "string"}}
		}
		op.Responses = map[string]*huma.Response{"200": {Description: "OK", Content: content}}
	}
}

func creating(op *huma.Operation) { op.DefaultStatus = http.StatusCreated }

func taking(bytes int64) option { return func(op *huma.Operation) { op.MaxBodyBytes = bytes } }

// route registers a handler for "METHOD /path". Who says who may call it, which the handler or the host enforces.
func route[I, O any](a api, pattern, id, who, summary string, handle func(context.Context, *I) (*O, error), options ...option) {
	method, path, _ := strings.Cut(pattern, " ")
	op := huma.Operation{
		OperationID: id, Method: method, Path: path, Summary: summary, Description: "For " + who + ".",
		MaxBodyBytes: 2 * statement.MostText, BodyReadTimeout: 2 * time.Minute,
	}
	for _, change := range options {
		change(&op)
	}
	huma.Register(a, op, func(ctx context.Context, in *I) (*O, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, a.problem(ctx, pattern, err)
		}
		return out, nil
	})
}

var statuses = map[hosting.Kind]int{
	hosting.Unknown: http.StatusUnauthorized, hosting.Forbidden: http.StatusForbidden, hosting.Conflict: http.StatusConflict,
	hosting.Invalid: http.StatusUnprocessableEntity, hosting.Busy: http.StatusServiceUnavailable, hosting.Missing: http.StatusNotFound,
}

func tooSoon(message string, wait time.Duration) error {
	return huma.ErrorWithHeaders(huma.Error429TooManyRequests(message), http.Header{"Retry-After": {seconds(wait)}})
}

// problem words an error for the caller. One that is the server's own fault goes only to the log.
func (a api) problem(ctx context.Context, pattern string, err error) error {
	if _, worded := errors.AsType[huma.StatusError](err); worded {
		return err
	} else if e, ok := errors.AsType[*hosting.Error](err); ok && e.Kind == hosting.TooSoon {
		return tooSoon(e.Message, e.Wait)
	} else if ok {
		return huma.NewError(statuses[e.Kind], e.Message)
	} else if refusal.Is(err) {
		return huma.Error422UnprocessableEntity(err.Error())
	} else if errors.Is(err, store.ErrMissing) {
		return huma.Error404NotFound(err.Error())
	} else if ctx.Err() != nil {
		return huma.NewError(http.StatusRequestTimeout, "the request was given up")
	}
	a.options.Log.Error("a request failed", "route", pattern, "error", err)
	if store.IsFull(err) {
		return huma.NewError(http.StatusInsufficientStorage, "the server's disk is full, so nothing was changed")
	}
	return huma.Error500InternalServerError("the server has a fault, which is in its log")
}

func onlyOperator(ctx context.Context) huma.StatusError {
	switch c := callerOf(ctx); {
	case c.operator:
		return nil
	case c.token == "":
		return huma.Error401Unauthorized("this needs the operator's token")
	case hosting.IsSession(c.token): // a 401 would tell its holder to sign in again
		return huma.Error403Forbidden("this needs the operator's token, not an account's")
	}
	return huma.Error401Unauthorized("this is not the operator's token")
}

// InGame is the input of every route under a game.
type InGame struct {
	ID string `path:"id" doc:"The game's id."`
}

func (in InGame) access(ctx context.Context) hosting.Access {
	c := callerOf(ctx)
	return hosting.Access{Game: in.ID, Token: c.token, Operator: c.operator}
}

// AsSeat is the input of a route in which the GM can stand in for a seat.
type AsSeat struct {
	InGame
	As string `query:"as" maxLength:"60" doc:"For the GM: a seat to look or speak for."`
}

func (in AsSeat) access(ctx context.Context) hosting.Access {
	a := in.InGame.access(ctx)
	a.As = in.As
	return a
}

// answer is a JSON answer.
type answer[T any] struct{ Body T }

func reply[T any](body T, err error) (*answer[T], error) { return &answer[T]{body}, err }

// nothing is an input or an answer that is empty.
type nothing struct{}

// document is an answer of some other type.
type document struct {
	Type        string `header:"Content-Type" hidden:"true"`
	Disposition string `header:"Content-Disposition" hidden:"true"`
	Body        []byte
}

func (a api) serverRoutes() {
	type health struct {
		Status string `json:"status"`
	}
	route(a, "GET /healthz", "health", "anyone", "Check that the server answers, and its database can be read and written", func(ctx context.Context, _ *nothing) (*answer[health], error) {
		ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		if err := a.host.Store.Check(ctx); err != nil {
			return nil, huma.Error503ServiceUnavailable(err.Error())
		}
		return reply(health{"ok"}, nil)
	})
	type about struct {
		Version  string `json:"version"`
		Open     bool   `json:"open" doc:"Anyone may create games, and sign up."`
		Mail     bool   `json:"mail" doc:"Notices can go by mail."`
		Replies  bool   `json:"replies,omitempty" doc:"Players can play by replying to that mail."`
		Discord  bool   `json:"discord,omitempty" doc:"Players can play from Discord."`
		Provider string `json:"provider,omitempty" doc:"The host of the OpenID Connect provider that people can sign in through."`
		Operator bool   `json:"operator" doc:"The caller is the operator."`
	}
	route(a, "GET /api/server", "about", "anyone", "Describe the server", func(ctx context.Context, _ *nothing) (*answer[about], error) {
		return reply(about{
			Version: a.options.Version, Open: a.options.Open, Operator: callerOf(ctx).operator,
			Mail: a.host.Mailer != nil, Replies: a.host.TakesMail, Discord: a.discord != nil, Provider: a.office.ProviderName(),
		}, nil)
	})
}
