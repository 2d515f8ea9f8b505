package judge

// decideSupport decides whether a support that matches its target is given.
func (j *Judge) decideSupport(a *actor) truth {
	given := yes
	for id := j.attackers[a.at]; id != 0; id = j.actors[id].nextRival {
		attacker := &j.actors[id]
		var cuts truth
		switch {
		case attacker.power == a.power, attacker.way == bySea && j.spares(id, a):
			continue
		case a.action == SupportMove && attacker.at == a.to, j.p.traits[a.traits].Steadfast:
			cuts = j.resolve(id)
		default:
			cuts = j.path(id)
		}
		if given = given.and(cuts.not()); given == no {
			return a.fail(SupportCut, attacker.at)
		}
	}
	return given
}
