package results

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/pipeline"
)

func TestSummaryGivesPercentilesAndTheSlowestFiles(t *testing.T) {
	tally := Tally{Timings: new(Timings)}
	for i := range 100 {
		n := i*37%100 + 1
		tally.Add(&pipeline.Row{File: fmt.Sprint(n, ".txt"), Status: pipeline.OK, Solve: time.Duration(n) * time.Millisecond})
	}
	_, got, _ := strings.Cut(tally.Summary(console.Screen{Width: 80}, ""), "median ")
	want := "50ms, 95th percentile 95ms; the slowest files: 100ms 100.txt 99ms 99.txt 98ms 98.txt 97ms 97.txt 96ms 96.txt"
	if strings.Join(strings.Fields(got), " ") != want {
		t.Error(got)
	}
}
