package results

import (
	"cmp"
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
	slowest []timedFile // slowest first
	hasCPU  bool
}

type timedFile struct {
	name string
	took time.Duration
}

// A run of manyFiles gets its percentiles, and names slowestShown files. A smaller one names one.
const manyFiles, slowestShown = 10, 5

// add goes by the row's CPU time if it has one, since a busy machine stretches the wall time of any file.
func (t *Timings) add(row *pipeline.Row) {
	file := timedFile{row.File, cmp.Or(row.CPU, row.Solve)}
	t.hasCPU = t.hasCPU || row.CPU > 0
	t.all = append(t.all, file.took)
	place := len(t.slowest)
	for place > 0 && t.slowest[place-1].took < file.took {
		place--
	}
	if place < slowestShown {
		t.slowest = slices.Insert(t.slowest[:min(len(t.slowest), slowestShown-1)], place, file)
	}
}

// lines starts each line with its line end.
func (t *Timings) lines(screen console.Screen) (lines string) {
	clock, ofClock := "time", ""
	if t.hasCPU {
		clock, ofClock = "CPU time", " of CPU time"
	}
	switch {
	case len(t.all) < 2:
		return ""
	case len(t.all) < manyFiles:
		file := t.slowest[0]
		line := fmt.Sprintf("slowest: %s, in %s%s", text.Printable(file.name), text.Duration(file.took), ofClock)
		return "\n" + screen.Wrap(line, "  ")
	}
	slices.Sort(t.all)
	// By nearest rank, so that each is some file's own time.
	percentile := func(p int) string { return text.Duration(t.all[(len(t.all)*p+99)/100-1]) }
	const heading = "%s to solve: median %s, 95th percentile %s; the slowest files:"
	lines = "\n" + screen.Wrap(fmt.Sprintf(heading, clock, percentile(50), percentile(95)), "  ")
	for _, file := range t.slowest {
		lines += fmt.Sprintf("\n%10s  %s", text.Duration(file.took), text.Printable(file.name))
	}
	return lines
}
