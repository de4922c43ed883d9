package results

import (
	"fmt"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/text"
)

// A Tally counts rows for the closing summary. The zero value is empty.
type Tally struct {
	Files                  int
	unicorns, letterBoards int
	doubtful, failed       int
	others                 map[Status]int // all but OK
}

// Add counts a row.
func (t *Tally) Add(row *Row) {
	if row.Status != Orphan {
		t.Files++
	}
	switch row.Puzzle {
	case "unicorn":
		t.unicorns++
	case "letterboard":
		t.letterBoards++
	}
	if row.Doubtful {
		t.doubtful++
	}
	if row.Status == OK {
		return
	}
	if t.others == nil {
		t.others = map[Status]int{}
	}
	t.others[row.Status]++
	if !row.Status.Good() && row.Status != Skipped {
		t.failed++
	}
}

// Count returns how many rows have a status other than OK.
func (t *Tally) Count(status Status) int { return t.others[status] }

// Green reports whether every row is good.
func (t *Tally) Green() bool { return t.failed == 0 && t.Count(Skipped) == 0 }

// String reads as in: 3 files (2 unicorn, 1 letterboard), 1 failed (1 wrong).
func (t *Tally) String() string {
	counts := func(statuses []Status) (parts []string) {
		for _, status := range statuses {
			if n := t.Count(status); n > 0 && status != Skipped {
				parts = append(parts, fmt.Sprint(n, " ", status))
			}
		}
		return parts
	}
	parts := []string{fmt.Sprintf("%s (%d unicorn, %d letterboard)", text.Plural(t.Files, "file"), t.unicorns, t.letterBoards)}
	failed := fmt.Sprint(t.failed, " failed")
	if kinds := counts(failedStatuses); kinds != nil {
		failed += " (" + strings.Join(kinds, ", ") + ")"
	}
	parts = append(append(parts, counts(goodStatuses)...), failed)
	if n := t.Count(Skipped); n > 0 {
		parts = append(parts, fmt.Sprint(n, " skipped"))
	}
	if t.doubtful > 0 {
		parts = append(parts, fmt.Sprint(t.doubtful, " doubtful"))
	}
	return strings.Join(parts, ", ")
}

// Pace reads as in: in 1.5s, 200 files/s.
func Pace(files int, wall time.Duration) string {
	rate, decimals := float64(files)/max(wall, time.Microsecond).Seconds(), 0
	if rate < 10 {
		decimals = 2
	}
	unit := time.Millisecond
	if wall < 10*time.Millisecond {
		unit = 10 * time.Microsecond
	}
	return fmt.Sprintf("in %v, %.*f files/s", wall.Round(unit), decimals, rate)
}
