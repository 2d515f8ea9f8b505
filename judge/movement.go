package judge

import "github.com/demiurge-judge/demiurge/board"

// actor is a unit with its order, while a movement phase is resolved.
type actor struct {
	at, to board.Province // to is where it moves or supports; for a convoy, where the army goes
	dest   board.Location
	end    board.Province // where the phase leaves it
	ousted actorID        // the unit that dislodged it
	target actorID
	// carries is the army that this fleet really convoys.
	carries actorID
	// Lists run through the actors: rivals for one province, and one unit's helpers.
	nextRival, supporters, carriers, nextHelper actorID

	by      board.Province
	round   int32
	power   Power
	traits  uint16
	action  Action
	way     way
	verdict Verdict
	// result is whether a move succeeds, a support is given, or a convoying fleet holds.
	result, route       truth
	ordered, conflicted bool
	// vital marks a carrier that every ordered route passes through.
	vital bool
}

// way is how a move is made.
type way uint8

const (
	byLand way = iota
	bySea
	// eitherWay is by sea if the convoy holds, and otherwise by land.
	eitherWay
)

type movement struct {
	actors    []actor   // by actorID
	attackers []actorID // by province: the first unit moving there; all zero between calls
	orderedTo []actorID // by order: the unit that it is a legal order for
	solver
}

func (j *Judge) resolveMovement(orders []Order) {
	j.assign(orders)
	j.match()
	j.solve()
	j.advance()
	for i, id := range j.orderedTo {
		// A sound convoy, or a unit dislodged where it held, has no verdict of its own yet.
		if a := &j.actors[id]; id != 0 && a.verdict == Succeeded && a.ousted|a.carries == 0 && !a.conflicted {
			j.result.Outcomes[i] = Succeeded.outcome()
		} else if id != 0 {
			j.result.Outcomes[i] = j.outcome(id)
		}
	}
	for i := range j.actors {
		j.attackers[j.actors[i].to] = 0
	}
}

// assign gives each unit its legal order, or a hold.
func (j *Judge) assign(orders []Order) {
	j.actors, j.orderedTo = resize(j.actors, len(j.p.units)+1), resize(j.orderedTo, len(orders))
	clear(j.actors)
	for i := range j.p.units {
		u, a := &j.p.units[i], &j.actors[i+1]
		a.at, a.power, a.traits, a.by = j.province(u.At), u.Power, u.Traits, board.Nowhere
		a.end = a.at
	}
	for i := range orders {
		o := orders[i]
		id, v := j.checkMovement(&o)
		if v != Succeeded {
			j.orderedTo[i], j.result.Outcomes[i] = 0, v.outcome()
			continue
		}
		j.orderedTo[i] = id
		var target actorID
		way, to := byLand, j.province(o.To)
		if o.Via {
			way = bySea
		} else if o.Action >= SupportHold {
			target = j.p.occupant[j.province(o.Target)]
		}
		if o.Action == SupportHold {
			to = j.actors[target].at
		}
		a := &j.actors[id]
		if !a.ordered {
			a.ordered, a.action, a.way, a.target, a.dest, a.to = true, o.Action, way, target, o.To, to
		} else if a.action != o.Action || a.way != way || a.target != target || a.dest != o.To {
			a.conflicted, a.action = true, Hold
		}
	}
}

// match threads the lists of rivals, supporters and carriers. It goes by unit, so
// the sequence of the orders cannot show in any outcome.
func (j *Judge) match() {
	convoys := false
	for id := actorID(len(j.actors) - 1); id > 0; id-- {
		a := &j.actors[id]
		if a.action == Hold {
			continue
		}
		if a.action == Move {
			a.nextRival, j.attackers[a.to] = j.attackers[a.to], id
			convoys = convoys || a.way == bySea
			continue
		}
		t := &j.actors[a.target]
		moves := t.action == Move
		switch {
		case a.action == SupportHold && !moves,
			a.action == SupportMove && moves && t.to == a.to && (a.dest == t.dest || a.dest == a.to.Location()):
			a.nextHelper, t.supporters = t.supporters, id
		case a.action == Convoy && moves && t.to == a.to:
			a.carries, a.nextHelper, t.carriers, convoys = a.target, t.carriers, id, true
		default:
			a.fail(Unmatched, t.at)
		}
	}
	for id := actorID(1); convoys && int(id) < len(j.actors); id++ {
		if a := &j.actors[id]; a.action == Move && (a.way == bySea || a.carriers != 0) {
			j.chooseWay(id)
		}
	}
}

func (a *actor) fail(v Verdict, by board.Province) truth {
	a.result, a.verdict, a.by = no, v, by
	return no
}

// advance fills in the next position.
func (j *Judge) advance() {
	next, units, actors := j.result.Next, j.p.units, j.actors[1:]
	next.units = append(next.units, units...)
	// Units keep their sequence, so all are placed as if nobody were dislodged. Most often nobody is.
	crowded := false
	for i := range units {
		a := &actors[i]
		if a.action == Move && a.result == yes {
			next.units[i].At, a.end = a.dest, a.to
		}
		if other := next.occupant[a.end]; other != 0 {
			if crowded = true; a.end == a.at {
				a.ousted = other
			} else {
				j.actors[other].ousted = actorID(i + 1)
			}
		}
		next.occupant[a.end] = actorID(i + 1)
	}
	if !crowded {
		return
	}
	kept := next.units[:0]
	for i, u := range next.units {
		if a := &actors[i]; a.ousted == 0 {
			kept = append(kept, u)
			next.occupant[a.end] = actorID(len(kept))
		}
	}
	next.units = kept
	for i := range units {
		if by := actors[i].ousted; by != 0 {
			j.dislodge(units[i], by)
		}
	}
}

func (j *Judge) dislodge(u Unit, attacker actorID) {
	next := j.result.Next
	d := Dislodged{Unit: u, By: j.actors[attacker].at, BySea: j.sails(attacker) == yes}
	start := len(next.retreats)
	for _, step := range j.p.Moves(u).From(u.At) {
		if to := step.Province; next.occupant[to] == 0 && (to != d.By || d.BySea) && !j.standoff(to) {
			next.retreats = append(next.retreats, step.Location)
		}
	}
	if end := len(next.retreats); end == start {
		j.result.Destroyed = append(j.result.Destroyed, d)
	} else {
		d.Retreats = next.retreats[start:end:end]
		next.dislodged, next.phase = append(next.dislodged, d), Retreats
	}
}

// standoff reports whether an empty province was fought over.
func (j *Judge) standoff(p board.Province) bool {
	for id := j.attackers[p]; id != 0; id = j.actors[id].nextRival {
		if j.contends(id) == yes {
			return true
		}
	}
	return false
}

func (j *Judge) outcome(id actorID) Outcome {
	a := &j.actors[id]
	switch {
	case a.conflicted:
		return Conflicting.outcome()
	case a.action == Hold:
		if a.ousted != 0 {
			return Outcome{WasDislodged, j.actors[a.ousted].at}
		}
	case a.action == Move && a.result == no && j.path(id) == no:
		// A hopeless attack can be decided before its convoy, which is the better reason.
		return j.routeFailure(id)
	case a.action == Move && a.verdict == Repelled && j.headToHead(id) == yes:
		if j.actors[j.opposite(id)].result == yes {
			return Outcome{LostHeadToHead, a.by}
		}
		return Outcome{Bounced, a.by}
	case a.action == Convoy && a.result == yes:
		// A convoy is sound if it reached the far shore, even if the army bounced there.
		if j.route(a.carries) == no {
			return j.routeFailure(a.carries)
		}
	}
	return Outcome{a.verdict, a.by}
}
