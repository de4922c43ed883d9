// Package compare is the command that says what changed between two runs.
package compare

import (
	"context"
	"fmt"
	"slices"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A Comparison is the differences between an old run and a new one.
type Comparison struct {
	changes []Change
	common  int

	maxSlowdown    float64 // percent; negative for none
	clock          Clock
	pace           float64
	times, slower  Times
	typical, total interval
}

// regressions are the kinds of change that fail the job.
var regressions = []Kind{OtherAnswer, Rounded, NewFailure, StillFailing, Vanished}

// Files compares two results CSVs. maxSlowdown is in percent, and negative for no limit.
func Files(ctx context.Context, oldPath, newPath string, maxSlowdown float64) (*Comparison, error) {
	before, err := results.ReadFile(ctx, oldPath)
	if err != nil {
		return nil, err
	}
	after, err := results.ReadFile(ctx, newPath)
	if err != nil {
		return nil, err
	}
	// Two runs of one solver each are compared by file alone: that is how two versions of it are compared.
	if len(results.Solvers(before)) <= 1 && len(results.Solvers(after)) <= 1 {
		forgetSolver(before)
		forgetSolver(after)
	}
	beforeByKey, err := Index(before)
	if err != nil {
		return nil, fmt.Errorf("%s %w", oldPath, err)
	}
	afterByKey, err := Index(after)
	if err != nil {
		return nil, fmt.Errorf("%s %w", newPath, err)
	}

	c := &Comparison{maxSlowdown: maxSlowdown, clock: ClockOf(before, after), pace: 1}
	if c.clock == CPU {
		c.pace = Pace(Yardstick(before), Yardstick(after))
	}
	for i := range after {
		old := beforeByKey[results.KeyOf(&after[i])]
		c.changes = append(c.changes, Between(old, &after[i])...)
		if old != nil {
			c.common++
			c.times.Add(old, &after[i], c.clock, c.pace)
		}
	}
	for i := range before {
		if afterByKey[results.KeyOf(&before[i])] == nil {
			c.changes = append(c.changes, Between(&before[i], nil)...)
		}
	}
	if c.common == 0 {
		return nil, fmt.Errorf("%s and %s have no file in common; were they made from the same folder, and with the same solvers?", oldPath, newPath)
	}
	if len(c.times) > 0 {
		c.measure()
	}
	return c, nil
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
	if c.tooSlow() || c.hasSlowerFile() || slices.ContainsFunc(c.changes, func(found Change) bool { return slices.Contains(regressions, found.Kind) }) {
		return false, nil
	}
	if c.maxSlowdown >= 0 && !c.hasInterval() {
		return false, fmt.Errorf("--max-slowdown needs two or more files that were timed in both runs, and there are %d", len(c.times))
	}
	return true, nil
}
