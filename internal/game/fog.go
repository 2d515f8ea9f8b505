package game

import "slices"

func (t *Turn) foggy() bool {
	return t.Status == Playing && slices.ContainsFunc(t.rules(), func(r Rule) bool { return r.Sees != nil })
}

// sees reports whether a seat, or with "" the public, may know of a unit.
func (t *Turn) sees(seat string, u Unit) bool {
	return seat == GM || seat == u.Seat || !slices.ContainsFunc(t.rules(), func(r Rule) bool { return r.Sees != nil && !r.Sees(t, seat, u) })
}

// conceal takes what a seat may not see out of a turn that will not be kept.
func (t *Turn) conceal(seat string) {
	if !t.foggy() || seat == GM {
		return
	}
	seen := slices.DeleteFunc(slices.Clone(t.Units), func(u Unit) bool { return !t.sees(seat, u) })
	t.Units, t.Succeeded, t.Dislodged, t.position = seen, nil, nil, nil
}

// shroud hides each event about a unit from those who saw it neither before nor after.
func (t *Turn) shroud(before *Turn) {
	if !t.foggy() && !before.foggy() {
		return
	}
	for i, e := range t.events {
		for _, seat := range append(t.SeatIDs(), "") {
			seenIn := func(at *Turn) bool { return at.Unit(e.Unit) != nil && at.sees(seat, *at.Unit(e.Unit)) }
			if e.Unit != 0 && seat != GM && seat != e.Seat && !seenIn(before) && !seenIn(t) {
				t.events[i].Hidden = append(t.events[i].Hidden, seat)
			}
		}
	}
	t.Fail(before.err)
}
