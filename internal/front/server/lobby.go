package server

import (
	"context"
	"fmt"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/account"
	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/refusal"
)

// Paged is the input of a route that gives a part of a long list.
type Paged struct {
	Offset int `query:"offset" minimum:"0" maximum:"1000000"`
	Limit  int `query:"limit" minimum:"1" maximum:"500" default:"100"`
}

// page asks for one more than is wanted, to learn whether there are more.
func (in Paged) page() store.Page { return store.Page{Offset: in.Offset, Limit: in.Limit + 1} }

func cut[T any](in Paged, found []T) (wanted []T, more bool) {
	return found[:min(len(found), in.Limit)], len(found) > in.Limit
}

// Named is the input of a route about an account.
type Named struct {
	Name string `path:"name" maxLength:"200" doc:"The account's name."`
}

func (a api) lobbyRoutes() {
	type lobby struct {
		Games []hosting.OpenGame `json:"games"`
		More  bool               `json:"more"`
	}
	route(a, "GET /api/lobby", "lobby", "anyone", "List the listed games that have a free seat: those under way, and then the newest first", func(ctx context.Context, in *Paged) (*answer[lobby], error) {
		var caller string
		if session, _ := a.host.Session(ctx, callerOf(ctx).token); session != nil {
			caller = session.Account
		}
		games, err := a.host.Lobby(ctx, caller, in.page())
		games, more := cut(*in, games)
		return reply(lobby{games, more}, err)
	})
	type finishedList struct {
		Games []hosting.FinishedGame `json:"games"`
		More  bool                   `json:"more"`
	}
	route(a, "GET /api/finished", "finished", "anyone", "List the listed games that are over, the latest first", func(ctx context.Context, in *Paged) (*answer[finishedList], error) {
		games, err := a.host.Finished(ctx, in.page())
		games, more := cut(*in, games)
		return reply(finishedList{games, more}, err)
	})
	type ratingList struct {
		Players []account.Rated `json:"players"`
		More    bool            `json:"more"`
	}
	route(a, "GET /api/ratings", "ratings", "anyone", "List those who have a rated game, the best first", func(ctx context.Context, in *Paged) (*answer[ratingList], error) {
		players, err := a.office.Ratings(ctx, in.page())
		players, more := cut(*in, players)
		return reply(ratingList{players, more}, err)
	})
	type pagedProfile struct {
		account.Profile
		More bool `json:"more" doc:"There are earlier results."`
	}
	route(a, "GET /api/players/{name}", "profile", "anyone", "Give an account's rating, reliability and results", func(ctx context.Context, in *struct {
		Named
		Paged
	}) (*answer[pagedProfile], error) {
		profile, err := a.office.Profile(ctx, accountOf(ctx), in.Name, in.page())
		out := pagedProfile{Profile: profile}
		out.Results, out.More = cut(in.Paged, profile.Results)
		return reply(out, err)
	})
	a.thumbnailRoute()
}

// thumbnailRoute keeps its pictures, since everyone who opens the lobby asks for the same ones.
func (a api) thumbnailRoute() {
	const width, kept = 480, 300
	pictures, _ := lru.New[string, []byte](kept)
	route(a, "GET /api/games/{id}/thumbnail.png", "thumbnail", "anyone", "Draw the public's view of the open phase, small; with no map yet, its variant's picture", func(ctx context.Context, in *InGame) (*document, error) {
		public := hosting.Access{Game: in.ID}
		status, err := a.host.Overview(ctx, public)
		if err != nil {
			return nil, err
		}
		key := fmt.Sprint(in.ID, status.Phase, status.Over, status.Log) // the log tells of each edit and undo
		picture, known := pictures.Get(key)
		if !known {
			picture, err = hosting.Look(ctx, a.host, public, referee.Map, referee.Look{Format: "png", Width: width})
			if refusal.Is(err) {
				picture, err = a.illustrate(status.Variants[0])
			}
			if err != nil {
				return nil, err
			}
			pictures.Add(key, picture)
		}
		return &document{Type: "image/png", Body: picture}, nil
	}, answering("image/png"))
}

func (a api) operatorRoutes() {
	const operator = "the operator"
	type stalledList struct {
		Games []hosting.StalledGame `json:"games"`
		More  bool                  `json:"more"`
	}
	route(a, "GET /api/stalled", "stalled", operator, "List the games that have stopped moving", func(ctx context.Context, in *Paged) (*answer[stalledList], error) {
		games, err := a.host.Stalled(ctx, in.page())
		games, more := cut(*in, games)
		return reply(stalledList{games, more}, err)
	}, a.forOperator)
	type closure struct {
		Closed bool `json:"closed" doc:"False lets them sign in again."`
	}
	route(a, "PUT /api/players/{name}/closed", "close-account", operator, "Close an account, and open its seats", func(ctx context.Context, in *struct {
		Named
		Body closure
	}) (*nothing, error) {
		return nil, a.office.Close(ctx, in.Name, in.Body.Closed)
	}, a.forOperator)
	route(a, "POST /api/games/{id}/unlist", "unlist", operator, "Take a game out of the lobby for good", func(ctx context.Context, in *InGame) (*nothing, error) {
		return nil, a.host.Unlist(ctx, in.access(ctx))
	})
}
