package results

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

// A Tally counts rows for the closing summary. The zero value is empty.
type Tally struct {
	Files int
	// Timings, if set, makes the summary say which files were slow.
	Timings          *Timings
	puzzles, solvers counter[string]
	statuses         counter[pipeline.Status]
	failed           int
}

// A counter is a list and not a map, since it has only a few names and is used for every row.
type counter[T comparable] struct {
	names  []T
	counts []int
}

func (c *counter[T]) add(name T) {
	i := slices.Index(c.names, name)
	if i < 0 {
		i = len(c.names)
		c.names = append(c.names, name)
		c.counts = append(c.counts, 0)
	}
	c.counts[i]++
}

func (c *counter[T]) of(name T) int {
	if i := slices.Index(c.names, name); i >= 0 {
		return c.counts[i]
	}
	return 0
}

// Add counts a row.
func (t *Tally) Add(row *pipeline.Row) {
	t.statuses.add(row.Status)
	if row.Status.HasLine() {
		t.Files++
		t.puzzles.add(row.Puzzle)
		t.solvers.add(row.Solver)
	}
	if row.Status.Failed() {
		t.failed++
	}
	if t.Timings != nil && row.Solve > 0 {
		t.Timings.add(row)
	}
}

// Count returns how many rows have a status.
func (t *Tally) Count(status pipeline.Status) int { return t.statuses.of(status) }

// Green reports whether every row is good.
func (t *Tally) Green() bool { return t.failed == 0 && t.Count(pipeline.Skipped) == 0 }

// Summary reads as in: 3 files (2 unicorn, 1 letterboard), 1 failed (1 wrong), followed by
// speed. A terminal gets it in colour.
func (t *Tally) Summary(screen console.Screen, speed string) string {
	var kinds []string
	for _, kind := range puzzle.Kinds() {
		kinds = append(kinds, fmt.Sprint(t.puzzles.of(kind.String()), " ", kind))
	}
	noun := "file"
	if len(t.solvers.names) > 1 {
		noun = "row"
	}
	failed := screen.Paint(console.Green, "0 failed")
	if t.failed > 0 {
		failed = screen.Paint(console.Red, fmt.Sprint(t.failed, " failed"))
	}
	if causes := t.countsOf(screen, failedStatuses); causes != nil {
		failed += " (" + strings.Join(causes, ", ") + ")"
	}
	files := fmt.Sprintf("%s (%s)", text.Plural(t.Files, noun), strings.Join(kinds, ", "))
	parts := slices.Concat([]string{files}, t.countsOf(screen, goodStatuses), []string{failed})
	for _, status := range []pipeline.Status{pipeline.Skipped, pipeline.LeftOut} {
		if count := t.Count(status); count > 0 {
			parts = append(parts, screen.Paint(console.Yellow, fmt.Sprint(count, " ", status)))
		}
	}
	summary := screen.Wrap(strings.TrimSpace(strings.Join(parts, ", ")+" "+speed), "  ")
	if t.Timings != nil && screen.IsTerminal() {
		summary += t.Timings.lines(screen)
	}
	return summary
}

// countsOf leaves out the statuses that the summary counts elsewhere.
func (t *Tally) countsOf(screen console.Screen, statuses []pipeline.Status) (counts []string) {
	for _, status := range statuses {
		if n := t.Count(status); n > 0 && status != pipeline.OK && status != pipeline.Skipped {
			counts = append(counts, screen.Paint(Style(status), fmt.Sprint(n, " ", status)))
		}
	}
	return counts
}

// Speed reads as in: in 1.5s, 200 files/s.
func Speed(files int, wall time.Duration) string {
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
