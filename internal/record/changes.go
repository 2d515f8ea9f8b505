package record

import "github.com/demiurge-judge/demiurge/internal/statement"

// Amend alters a part of what a seat has on file, and leaves the rest alone.
func (g *Game) Amend(seat string, change statement.Change) (*statement.Receipt, error) {
	return g.submit(seat, byPerson, func(table statement.Table, seat string) (statement.Outcome, error) {
		return g.language.Amend(table, seat, change)
	})
}

// RefusedSpaces returns the space of the unit that each order refused in a receipt was for, by its text.
func (g *Game) RefusedSpaces(seatID string, receipt *statement.Receipt) map[string]string {
	p := g.open()
	return g.language.RefusedSpaces(statement.Table{State: p.state(), Docket: p.docket}, seatID, receipt.Errors)
}

// ReadLetter files the statements in a seat's letter, and returns what else it asks for.
func (g *Game) ReadLetter(seat string, letter statement.Letter) (receipt *statement.Receipt, asides statement.Asides, err error) {
	receipt, err = g.submit(seat, byPerson, func(table statement.Table, seat string) (statement.Outcome, error) {
		outcome, err := g.language.ReadLetter(table, seat, letter)
		asides = outcome.Asides
		return outcome, err
	})
	return receipt, asides, err
}
