package store

import "context"

// Attendance says who kept the deadline of one phase.
type Attendance struct {
	Phase string
	// Kept is by account. It replaces all that was noted of the phase, so an undo leaves it empty.
	Kept map[string]bool
}

func (a Attendance) write(game string) work {
	steps := []work{statement(`DELETE FROM deadlines WHERE game = $1 AND phase = $2`, game, a.Phase)}
	for account, kept := range a.Kept {
		steps = append(steps, statement(`INSERT INTO deadlines (game, phase, account, kept) VALUES ($1, $2, $3, $4)`, game, a.Phase, account, flag(kept)))
	}
	return inTurn(steps...)
}

// Deadlines counts an account's deadlines, and those that it kept. A veiled game's are left out, since they would show who plays it.
func (s *Store) Deadlines(ctx context.Context, account string) (kept, all int, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT coalesce(sum(kept), 0), count(*) FROM deadlines JOIN listings USING (game)
		WHERE account = $1 AND veiled = 0`, account).Scan(&kept, &all)
	return kept, all, err
}
