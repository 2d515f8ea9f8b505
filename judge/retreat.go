package judge

import (
	"slices"

	"github.com/demiurge-judge/demiurge/board"
)

func (j *Judge) checkRetreat(o *Order) Verdict {
	p := j.p
	if o.Action != Retreat && o.Action != Disband {
		return WrongPhase
	}
	if !p.has(o.At) || p.dislodgedFrom(j.province(o.At)) < 0 {
		return NoUnit
	}
	d := &p.dislodged[p.dislodgedFrom(j.province(o.At))]
	if d.Power != o.Power {
		return ForeignUnit
	}
	if *o = (Order{Action: o.Action, Power: o.Power, Kind: d.Kind, At: d.At, To: o.To}); o.Action == Disband {
		o.To = 0
		return Succeeded
	}
	if !p.has(o.To) {
		return Unreachable
	}
	v, to := j.arrival(&d.Unit, &o.To), j.province(o.To)
	switch {
	case slices.Contains(d.Retreats, o.To):
		return Succeeded
	case v == Unreachable:
		return v
	case p.occupant[to] != 0:
		return Occupied
	case to == d.By && !d.BySea:
		return AttackerOrigin
	case v == NeedsCoast:
		return v
	}
	return Standoff
}

func (j *Judge) resolveRetreats(orders []Order) {
	p, r := j.p, &j.result
	j.actors, j.orderedTo = resize(j.actors, len(p.dislodged)+1), resize(j.orderedTo, len(orders))
	clear(j.actors)
	for i, written := range orders {
		var o Order
		if o, r.Outcomes[i] = j.Check(p, written); r.Outcomes[i].Verdict != Succeeded {
			j.orderedTo[i] = 0
			continue
		}
		j.orderedTo[i] = actorID(1 + p.dislodgedFrom(j.province(o.At)))
		if a := &j.actors[j.orderedTo[i]]; !a.ordered {
			*a = actor{ordered: true, action: o.Action, at: j.province(o.At), to: j.province(o.To), dest: o.To, by: board.Nowhere}
		} else if a.action != o.Action || a.dest != o.To {
			a.action, a.verdict = Disband, Conflicting
		}
	}
	for _, u := range p.units {
		r.Next.add(u)
	}
	for i, d := range p.dislodged {
		a := &j.actors[i+1]
		if !a.ordered {
			r.Removed = append(r.Removed, d.Unit)
		}
		if a.action != Retreat {
			continue
		}
		for k := range j.actors {
			if rival := &j.actors[k]; rival != a && rival.action == Retreat && rival.to == a.to {
				a.verdict, a.by = Bounced, rival.at
			}
		}
		if a.verdict == Succeeded {
			d.At = a.dest
			r.Next.add(d.Unit)
		}
	}
	for i, id := range j.orderedTo {
		if id != 0 {
			r.Outcomes[i] = Outcome{j.actors[id].verdict, j.actors[id].by}
		}
	}
}
