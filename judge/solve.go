package judge

import "github.com/demiurge-judge/demiurge/board"

// truth is the answer to a question that may depend on itself.
type truth uint8

const (
	unknown truth = iota
	no
	yes
)

func (t truth) not() truth { return [4]truth{unknown, yes, no}[t&3] }

func (t truth) and(u truth) truth {
	if t == no || u == no {
		return no
	}
	return min(t, u)
}

// solver is the working memory for deciding orders. Each is decided from what is
// known so far, and never guessed, so the sequence in which they are tried cannot matter.
type solver struct {
	round    int32
	progress bool

	// While circles are sought, resolve only notes what each open order waits for.
	noting  bool
	waits   []actorID
	nodes   []node // by actorID
	stack   []actorID
	visited int32
}

// node is an open order in Tarjan's search for strongly connected components.
type node struct {
	first, last int32 // its part of waits
	index, low  int32
	onStack     bool
}

func (j *Judge) solve() {
	j.round = 0
	for {
		j.round++
		j.progress = false
		open := false
		for _, list := range [...][]actorID{j.helpers, j.movers} {
			for _, id := range list {
				if j.resolve(id) == unknown {
					open = true
				}
			}
		}
		if !open {
			return
		}
		if !j.progress {
			j.breakCircles()
		}
	}
}

// resolve tries an order once in each round.
func (j *Judge) resolve(id actorID) truth {
	if result := j.actors[id].result; result != unknown {
		return result
	}
	return j.try(id)
}

func (j *Judge) try(id actorID) truth {
	a := &j.actors[id]
	if j.noting {
		j.waits = append(j.waits, id)
	} else if a.round != j.round {
		a.round = j.round
		if a.result = j.decide(id); a.result != unknown {
			j.progress = true
		}
	}
	return a.result
}

func (j *Judge) decide(id actorID) truth {
	switch a := &j.actors[id]; a.action {
	case Move:
		return j.decideMove(id)
	case Convoy:
		return j.decideConvoy(a)
	default:
		return j.decideSupport(a)
	}
}

// breakCircles applies the backup rules to each group of orders that wait only for each other.
func (j *Judge) breakCircles() {
	j.nodes, j.waits, j.visited = resize(j.nodes, len(j.actors)), j.waits[:0], 0
	clear(j.nodes)
	j.noting = true
	for id := range actorID(len(j.actors)) {
		if a := &j.actors[id]; a.action != Hold && a.result == unknown {
			j.nodes[id].first = int32(len(j.waits))
			j.decide(id)
			j.nodes[id].last = int32(len(j.waits))
		}
	}
	j.noting = false
	for id := range actorID(len(j.actors)) {
		if a := &j.actors[id]; a.action != Hold && a.result == unknown && j.nodes[id].index == 0 {
			j.visit(id)
		}
	}
}

func (j *Judge) visit(id actorID) {
	n := &j.nodes[id]
	j.visited++
	n.index, n.low, n.onStack = j.visited, j.visited, true
	base := len(j.stack)
	j.stack = append(j.stack, id)
	for _, next := range j.waits[n.first:n.last] {
		if j.nodes[next].index == 0 {
			j.visit(next)
		}
		if j.nodes[next].onStack {
			n.low = min(n.low, j.nodes[next].low)
		}
	}
	if n.low != n.index {
		return
	}
	circle := j.stack[base:]
	if j.closed(circle) {
		j.breakCircle(circle)
	}
	for _, member := range circle {
		j.nodes[member].onStack = false
	}
	j.stack = j.stack[:base]
}

// closed reports whether a component waits for nothing outside itself.
func (j *Judge) closed(circle []actorID) bool {
	for _, member := range circle {
		for _, next := range j.waits[j.nodes[member].first:j.nodes[member].last] {
			if !j.nodes[next].onStack {
				return false
			}
		}
	}
	return true
}

// breakCircle fails the convoys in a paradox. A circle without any is a ring of
// moves, which all succeed.
func (j *Judge) breakCircle(circle []actorID) {
	paradox := false
	for _, id := range circle {
		if a := &j.actors[id]; a.action == Convoy {
			paradox = true
			a.fail(Paradox, board.Nowhere)
		}
	}
	for _, id := range circle {
		if a := &j.actors[id]; !paradox && a.action == Move {
			a.arrive()
		}
	}
}
