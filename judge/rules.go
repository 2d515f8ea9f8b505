package judge

import "fmt"

// Rules are the points on which the rulebooks differ. The zero value is the 2023
// edition. Numbers such as 4.A.1 are issues in the Diplomacy Adjudicator Test Cases.
type Rules struct {
	// AnyRouteDisrupts stops a convoy when one of its routes breaks, not all (4.A.1).
	AnyRouteDisrupts bool
	// ConvoyOnlyToSwap ignores intent: an army goes to a neighbour by sea only if
	// the unit there moves the opposite way and the convoy holds (4.A.3).
	ConvoyOnlyToSwap bool
	Paradox          ParadoxRule
	Removal          RemovalRule
}

// ParadoxRule says which supports a convoyed army does not cut (4.A.2). Any paradox
// that it leaves is settled by the Szykman rule: the convoys in it fail.
type ParadoxRule uint8

const (
	// Szykman spares no support.
	Szykman ParadoxRule = iota
	// SpareAttackOnOwnFleet spares support for an attack on any of the army's fleets.
	SpareAttackOnOwnFleet
	// SpareActionAtConvoy spares support for any action in a sea with a convoying fleet.
	SpareActionAtConvoy
	// SpareAttackOnNeededFleet spares support for an attack on a fleet that the army needs.
	SpareAttackOnNeededFleet
)

// RemovalRule says how far away a unit is when removals are automatic (4.D.8).
type RemovalRule uint8

const (
	// FromOwnedCenters counts steps over land and sea to any centre owned.
	FromOwnedCenters RemovalRule = iota
	// FromHomes counts steps to a home centre, owned or not. Fleets go only as fleets.
	FromHomes
	// FromCountry is like FromHomes, but any province of the homeland will do.
	FromCountry
)

// Edition returns the rules of the 1971, 1982, 2000 or 2023 rulebook.
func Edition(year string) (Rules, error) {
	switch year {
	case "1971":
		return Rules{AnyRouteDisrupts: true, ConvoyOnlyToSwap: true, Paradox: SpareAttackOnOwnFleet, Removal: FromHomes}, nil
	case "1982":
		return Rules{Paradox: SpareActionAtConvoy, Removal: FromHomes}, nil
	case "2000":
		return Rules{Paradox: SpareAttackOnNeededFleet, Removal: FromCountry}, nil
	case "2023":
		return Rules{}, nil
	}
	return Rules{}, fmt.Errorf("there is no %q rulebook: use 1971, 1982, 2000 or 2023", year)
}
