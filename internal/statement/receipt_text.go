package statement

import (
	"fmt"
	"slices"
	"strings"
)

// Lists writes what was accepted and withdrawn, and what is now on file.
func (r *Receipt) Lists() string {
	out := list("Accepted:", r.Accepted)
	if len(r.Understood) > 0 {
		out += list("Read as:", r.Understood)
	}
	if len(r.Announced) > 0 {
		out += list("Announced:", r.Announced)
	}
	if len(r.Withdrawn) > 0 {
		out += list("Withdrawn:", r.Withdrawn)
	}
	if !slices.Equal(r.Accepted, r.Standing) && len(r.Standing) > 0 {
		out += list("Now on file:", r.Standing)
	}
	return out
}

func list(heading string, lines []string) string {
	if len(lines) == 0 {
		return heading + " nothing\n"
	}
	return heading + "\n  " + strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n  ") + "\n"
}

// Describe writes a remark of some kind, such as "Refused", on one line.
func (r Remark) Describe(kind string) string {
	where := fmt.Sprint("line ", r.Line)
	if r.Line == 0 {
		where = "overall"
	}
	return fmt.Sprintf("%s, %s: %s: %s", kind, where, r.Text, r.Message)
}
