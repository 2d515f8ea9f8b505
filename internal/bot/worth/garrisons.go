package worth

// manGarrisons counts a unit of its owner's in each empty centre. The network has never met
// a garrison, but knows what it takes to dislodge a unit.
func (s *Scale) manGarrisons() {
	garrison := presenceAt(0)
	for center, owner := range s.owners {
		if s.totals[center].inside() {
			continue
		}
		s.totals[center] += garrison
		if owner != nobody {
			s.presences[center*len(s.Holdings)+int(owner)] += garrison
		}
	}
}
