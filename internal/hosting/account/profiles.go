package account

import (
	"context"
	"math"
	"strings"
	"time"

	"github.com/demiurge-judge/demiurge/internal/hosting/store"
)

// Rated is someone's place in the ratings.
type Rated struct {
	Name      string `json:"name"`
	Rating    int    `json:"rating" doc:"A newcomer's is 1500."`
	Deviation int    `json:"deviation" doc:"How unsure that is, as a standard deviation. A newcomer's is 200."`
	Games     int    `json:"games" doc:"How many rated games it rests on."`
}

func round(x float64) int { return int(math.Round(x)) }

func ratingOf(a *store.Account) Rated {
	return Rated{a.Name, round(a.Mean), round(a.Deviation), a.Games}
}

// Ratings returns some of those who have a rated game, the best first.
func (o *Office) Ratings(ctx context.Context, page store.Page) ([]Rated, error) {
	accounts, err := o.store.BestAccounts(ctx, page)
	all := make([]Rated, len(accounts))
	for i := range accounts {
		all[i] = ratingOf(&accounts[i])
	}
	return all, err
}

// Profile is what anyone may know of an account. It says nothing of a game that is not over.
type Profile struct {
	Rated
	Joined    time.Time    `json:"joined"`
	Deadlines int          `json:"deadlines" doc:"How many they have had. An anonymous game's count only once it is over."`
	Kept      int          `json:"kept" doc:"How many of those they kept."`
	Results   []GameResult `json:"results" doc:"The latest first."`
	Closed    bool         `json:"closed,omitempty" doc:"The operator has closed it, and alone can see it."`
}

// GameResult is how someone fared in one game.
type GameResult struct {
	Game      string    `json:"game,omitempty" doc:"Its id. For others, it is left out unless the game is listed, since an id lets anyone watch."`
	Ended     time.Time `json:"ended"`
	Variants  []string  `json:"variants"`
	Seat      string    `json:"seat"`
	Score     float64   `json:"score" doc:"The seat's part of 100 points, by draw size."`
	Inherited bool      `json:"inherited,omitempty" doc:"They came in as a replacement."`
	Quit      bool      `json:"quit,omitempty" doc:"They gave the seat up, or lost it by silence."`
	Rated     bool      `json:"rated"`
	Change    int       `json:"change" doc:"What it did to their rating."`
}

// Profile describes the account with some name, and a page of its results.
func (o *Office) Profile(ctx context.Context, c Caller, name string, page store.Page) (Profile, error) {
	a, err := o.named(ctx, name)
	if err != nil {
		return Profile{}, err
	} else if a.State != store.AccountOpen && !c.Operator {
		return Profile{}, errNobody
	}
	session, _ := o.host.Session(ctx, c.Token) // anyone may look
	return o.profile(ctx, a, page, c.Operator || session != nil && session.Account == a.ID)
}

func (o *Office) profile(ctx context.Context, a *store.Account, page store.Page, withAllIDs bool) (p Profile, err error) {
	p = Profile{Rated: ratingOf(a), Joined: a.Created, Closed: a.State == store.AccountClosed, Results: []GameResult{}}
	p.Kept, p.Deadlines, err = o.store.Deadlines(ctx, a.ID)
	if err != nil {
		return p, err
	}
	results, err := o.store.Results(ctx, a.ID, page)
	for _, r := range results {
		shown := GameResult{
			Ended: r.Ended, Variants: strings.Split(r.Variants, ","), Seat: r.Seat, Score: r.Score,
			Inherited: r.Inherited, Quit: r.Quit, Rated: r.Rated, Change: round(r.After) - round(r.Before.Mean),
		}
		if r.Listed || withAllIDs {
			shown.Game = r.Game
		}
		p.Results = append(p.Results, shown)
	}
	return p, err
}
