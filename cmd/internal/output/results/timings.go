package results

import (
	"fmt"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
)

// Timings collects the times of counting, for a person who wants to know what was slow.
type Timings struct {
	all     []time.Duration
	slowest []pipeline.Row // slowest first
}

// A run of manyFiles gets its percentiles, and names slowestShown files. A smaller one names one.
const manyFiles, slowestShown = 10, 5

func (t *Timings) add(row *pipeline.Row) {
	t.all = append(t.all, row.Solve)
	place := len(t.slowest)
	for place > 0 && t.slowest[place-1].Solve < row.Solve {
		place--
	}
	if place < slowestShown {
		t.slowest = slices.Insert(t.slowest[:min(len(t.slowest), slowestShown-1)], place, *row)
	}
}

// lines starts each line with its line end.
func (t *Timings) lines(screen console.Screen) (lines string) {
	switch {
	case len(t.all) < 2:
		return ""
	case len(t.all) < manyFiles:
		row := t.slowest[0]
		return "\n" + screen.Wrap(fmt.Sprintf("slowest: %s, in %s", text.Printable(row.File), text.Duration(row.Solve)),
			"  ")
	}
	slices.Sort(t.all)
	// By nearest rank, so that each is some file's own time.
	percentile := func(p int) string { return text.Duration(t.all[(len(t.all)*p+99)/100-1]) }
	heading := fmt.Sprintf("time to solve: median %s, 95th percentile %s; the slowest files:", percentile(50),
		percentile(95))
	lines = "\n" + screen.Wrap(heading, "  ")
	for _, row := range t.slowest {
		lines += fmt.Sprintf("\n%10s  %s", text.Duration(row.Solve), text.Printable(row.File))
	}
	return lines
}
