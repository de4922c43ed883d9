// Package compare is the command that says what changed between two runs.
package compare

import (
	"context"
	"fmt"
	"slices"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A Comparison is the differences between an old run and a new one.
type Comparison struct {
	changes map[ChangeKind][][]console.Cell // each is a name and a detail
	common  int

	maxSlowdown    float64 // percent; negative for none
	clock          Clock
	pace           float64
	times, slower  Times
	typical, total interval
}

// regressions are the kinds of change that fail the job.
var regressions = []ChangeKind{otherAnswer, rounded, newFailure, stillFailing, vanished}

// Files compares two results CSVs. maxSlowdown is in percent, and negative for no limit.
func Files(ctx context.Context, oldPath, newPath string, maxSlowdown float64) (*Comparison, error) {
	before, err := readRun(ctx, oldPath)
	if err != nil {
		return nil, err
	}
	after, err := readRun(ctx, newPath)
	if err != nil {
		return nil, err
	}
	// Two runs of one solver each are compared by file alone: that is how two versions of it are compared.
	if len(results.Solvers(before)) <= 1 && len(results.Solvers(after)) <= 1 {
		forgetSolver(before)
		forgetSolver(after)
	}
	c := &Comparison{changes: map[ChangeKind][][]console.Cell{}, maxSlowdown: maxSlowdown, pace: 1}
	c.clock = ClockOf(before, after)
	if c.clock == CPU {
		c.pace = Pace(Yardstick(before), Yardstick(after))
	}
	places, unmatched := Match(before, after)
	for i, place := range places {
		var old *pipeline.Row
		if place >= 0 {
			old, c.common = &before[place], c.common+1
			c.times.add(old, &after[i], c.clock, c.pace)
		}
		for _, change := range between(old, &after[i]) {
			c.add(&after[i], change)
		}
	}
	for _, place := range unmatched {
		c.add(&before[place], Change{vanished, "was " + string(before[place].Status)})
	}
	if c.common == 0 {
		return nil, fmt.Errorf("%s and %s have no file in common; were they made from the same folder, "+
			"and with the same solvers?", oldPath, newPath)
	}
	if len(c.times) > 0 {
		c.measure()
	}
	return c, nil
}

// readRun fails if a file has two rows.
func readRun(ctx context.Context, path string) ([]pipeline.Row, error) {
	rows, err := results.ReadFile(ctx, path)
	seen := make(map[results.Key]bool, len(rows))
	for i := range rows {
		key := results.KeyOf(&rows[i])
		if seen[key] {
			return nil, fmt.Errorf("%s has two rows for %v", path, key)
		}
		seen[key] = true
	}
	return rows, err
}

func (c *Comparison) add(row *pipeline.Row, change Change) {
	line := []console.Cell{{Text: results.Name(row)}, {Text: change.Detail}}
	c.changes[change.Kind] = append(c.changes[change.Kind], line)
}

func (c *Comparison) measure() {
	limit := c.maxSlowdown
	if limit < 0 {
		limit = UsualLimit
	}
	c.typical, c.total, c.slower = typicalInterval(c.times), totalInterval(c.times), c.times.slowerFiles(limit)
}

func forgetSolver(rows []pipeline.Row) {
	for i := range rows {
		rows[i].Solver = ""
	}
}

func (c *Comparison) hasInterval() bool { return len(c.times) >= 2 }

func (c *Comparison) isPastLimit(i interval) bool {
	return c.maxSlowdown >= 0 && c.hasInterval() && i.isPast(c.maxSlowdown)
}

func (c *Comparison) tooSlow() bool { return c.isPastLimit(c.typical) || c.isPastLimit(c.total) }

// hasSlowerFile needs CPU time, since any one wall time may have been interrupted.
func (c *Comparison) hasSlowerFile() bool {
	return c.maxSlowdown >= 0 && c.clock == CPU && len(c.slower) > 0
}

// Verdict reports whether there is no regression. It fails if a limit on time could not be checked.
func (c *Comparison) Verdict() (green bool, err error) {
	hasRegression := slices.ContainsFunc(regressions, func(kind ChangeKind) bool { return c.changes[kind] != nil })
	if hasRegression || c.tooSlow() || c.hasSlowerFile() {
		return false, nil
	}
	if c.maxSlowdown >= 0 && !c.hasInterval() {
		return false, fmt.Errorf("--max-slowdown needs two or more files that were timed in both runs, "+
			"and there are %d", len(c.times))
	}
	return true, nil
}
