package server

import (
	"cmp"
	"context"

	"github.com/demiurge-judge/demiurge/internal/hosting"
)

func (a api) seatRoutes() {
	route(a, "PUT /api/games/{id}/seats/{seat}", "replace", "the GM or the operator; with no GM, a player may put a bot in an open seat",
		"Give a seat to a new holder, and revoke its old link; or restore its absent player", func(ctx context.Context, in *struct {
			InGame
			Seat string `path:"seat" maxLength:"60"`
			Body hosting.Replacement
		}) (*answer[hosting.Seated], error) {
			if err := a.limitMail(ctx, in.Body.Mail); err != nil {
				return nil, err
			}
			return reply(a.host.Replace(ctx, in.access(ctx), in.Seat, in.Body))
		})
	type ballot struct {
		Open bool `json:"open" doc:"False withdraws the vote."`
	}
	route(a, "PUT /api/games/{id}/seats/{seat}/vote", "vote-open", "a player in a game with no GM", "Vote to open a silent seat to a new player", func(ctx context.Context, in *struct {
		InGame
		Seat string `path:"seat" maxLength:"60"`
		Body ballot
	}) (*nothing, error) {
		return nil, a.host.VoteToOpen(ctx, in.access(ctx), in.Seat, in.Body.Open)
	})
	type keyring struct {
		Tokens []string `json:"tokens" maxItems:"500"`
	}
	type checkedLinks struct {
		Links []hosting.Link `json:"links" doc:"One for each token, in the same sequence."`
	}
	route(a, "POST /api/games/{id}/links/check", "check-links", "anyone", "Say what each of some tokens is good for", func(ctx context.Context, in *struct {
		InGame
		Body keyring
	}) (*answer[checkedLinks], error) {
		links, err := a.host.CheckLinks(ctx, in.access(ctx), in.Body.Tokens)
		return reply(checkedLinks{links}, err)
	})
	type invitation struct {
		Token string `json:"token"`
	}
	route(a, "POST /api/games/{id}/invitation", "invite", "the GM or the operator; with no GM, a player while a seat is free in a game that has begun", "Make a new invitation, and revoke the old one", func(ctx context.Context, in *InGame) (*answer[invitation], error) {
		token, err := a.host.Invite(ctx, in.access(ctx))
		return reply(invitation{token}, err)
	})
	route(a, "POST /api/games/{id}/join", "join", "the invitation's token; or an account, if the game is listed or the body has the invitation", "Take a free seat, or wait for one", func(ctx context.Context, in *struct {
		InGame
		Body *hosting.Application
	}) (*answer[hosting.Seated], error) {
		return reply(a.host.Join(ctx, in.access(ctx), *cmp.Or(in.Body, &hosting.Application{})))
	})
	type claim struct {
		Token string `json:"token" maxLength:"100" doc:"The link's token."`
	}
	route(a, "POST /api/games/{id}/claim", "claim", accounts, "Have the account hold the place that a link holds", func(ctx context.Context, in *struct {
		InGame
		Body claim
	}) (*answer[hosting.Seated], error) {
		return reply(a.host.Claim(ctx, in.access(ctx), in.Body.Token))
	})
	route(a, "POST /api/games/{id}/link", "renew-link", "an account that has a place in the game", "Make a new link for the account's place, and revoke the old one", func(ctx context.Context, in *InGame) (*answer[hosting.Seated], error) {
		return reply(a.host.RenewLink(ctx, in.access(ctx)))
	})
	route(a, "POST /api/games/{id}/leave", "leave", "a player or a standby", "Give up the caller's place", func(ctx context.Context, in *InGame) (*nothing, error) {
		return nil, a.host.Leave(ctx, in.access(ctx))
	})
	route(a, "PUT /api/games/{id}/seats/{seat}/mute", "mute-seat", "a player or the GM", "Keep a seat's press from the caller", func(ctx context.Context, in *struct {
		InGame
		Seat string `path:"seat" maxLength:"60"`
		Body Muting
	}) (*nothing, error) {
		return nil, a.host.Mute(ctx, in.access(ctx), in.Seat, in.Body.Muted)
	})

	const people = "a player, a standby or the GM"
	route(a, "GET /api/games/{id}/notices", "notices", people, "Say where the caller's notices go", func(ctx context.Context, in *InGame) (*answer[hosting.Contact], error) {
		return reply(a.host.Contact(ctx, in.access(ctx)))
	})
	route(a, "PUT /api/games/{id}/notices", "set-notices", people, "Choose notices; an empty object turns them off", func(ctx context.Context, in *struct {
		InGame
		Body hosting.Contact
	}) (*nothing, error) {
		if err := a.limitMail(ctx, in.Body.Email); err != nil {
			return nil, err
		}
		return nil, a.host.SetContact(ctx, in.access(ctx), in.Body)
	})
	// A GET of this path is a page, so that one link serves people and mail programs.
	route(a, "POST /mail/{id}/{key}", "answer-mail", "whoever was mailed this path", "Stop a game's mail to an address, or confirm the address", func(ctx context.Context, in *struct {
		InGame
		Key     string `path:"key" maxLength:"60"`
		Confirm bool   `query:"confirm"`
	}) (*nothing, error) {
		return nil, a.host.AnswerMail(ctx, in.ID, in.Key, in.Confirm)
	})
}
