package engine

import "github.com/demiurge-judge/demiurge/judge"

// View is all that one seat may know of a state. Bots and every output start from one, so
// a secret that is not here cannot leak. It is not safe for concurrent use.
type View struct {
	// State lacks the units and owners that the viewer cannot see, the rules' memory and the dice.
	*State
	// Viewer is a seat's id, the GM, or "" for the public.
	Viewer string
	// Paused is set while the phase is locked for all but the GM.
	Paused bool
	// Recent returns the orders that the viewer saw in the last few seasons' moves, the latest first.
	// Whoever keeps the game's history may set it, as the engine keeps none.
	Recent func(seasons int) []PastSeason

	turn  *Turn
	judge *judge.Judge
	// blank is the turn with nothing on file.
	blank *Turn
}

// PastSeason is the orders that a seat saw in one season's moves, and its view before they were made.
type PastSeason struct {
	PastOrders
	View *View
}

// View returns what the desk's seat may know.
func (d *Desk) View(paused bool) *View {
	public := d.own.State
	public.Memory = nil
	public.config = public.config.withSeed("")
	public.memo = nil
	return &View{State: &public, Viewer: d.Sender, Paused: paused, turn: d.own}
}

// Sent returns the viewer's own statements on file. The GM sees everyone's.
func (v *View) Sent(seat string) []Filed { return v.turn.Sent(seat) }

// Position returns the position as the viewer sees it.
func (v *View) Position() *judge.Position { return v.turn.Position() }

// Judge returns the view's own judge for the rules in force.
func (v *View) Judge() *judge.Judge {
	if v.judge == nil {
		v.judge = v.turn.borrowJudge()
	}
	return v.judge
}

// ReleaseJudge lets another view have this one's judge, with what it has worked out of the
// position. Nothing that the judge has returned may be used afterwards.
func (v *View) ReleaseJudge() {
	if v.judge != nil {
		judges.Put(v.judge)
		v.judge = nil
	}
}

// Debts returns what the viewer has still to send.
func (v *View) Debts() []Debt { return v.turn.Debts(v.Viewer) }

// CanSend reports whether the viewer may file anything now.
func (v *View) CanSend() bool {
	return v.Viewer != "" && v.Status == Playing && (!v.Paused || v.Viewer == GM)
}

// Fault returns the error of a rule that failed while the view was in use, or nil.
func (v *View) Fault() error { return v.turn.err }

// Suggestions returns what the rules would have a bot say in the viewer's seat, orders aside.
func (v *View) Suggestions(bot Bot) []Statement {
	var all []Statement
	for _, rule := range v.inForce.rules {
		if rule.Statements.Suggest != nil {
			all = append(all, rule.Statements.Suggest(v.turn, v.Viewer, bot)...)
		}
	}
	return all
}

// Motions returns what the viewer can vote on now.
func (v *View) Motions() []Motion {
	var all []Motion
	for _, rule := range v.inForce.rules {
		if rule.Statements.Motions != nil {
			all = append(all, rule.Statements.Motions(v.turn, v.Viewer)...)
		}
	}
	return all
}
