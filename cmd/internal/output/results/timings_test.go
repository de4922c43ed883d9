package results

import (
	"strings"
	"testing"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/pipeline"
)

func TestTheSlowestFilesGoByCPUTimeWhereRowsHaveIt(t *testing.T) {
	for cpu, want := range map[time.Duration]string{0: "slowest: interrupted, in 8ms", 1: "slowest: large, in 2ms of CPU time"} {
		var timings Timings
		timings.add(&pipeline.Row{File: "interrupted", Solve: 8 * time.Millisecond, CPU: cpu * 6 * time.Microsecond})
		timings.add(&pipeline.Row{File: "large", Solve: 2 * time.Millisecond, CPU: cpu * 2 * time.Millisecond})
		if got := strings.TrimSpace(timings.lines(console.Screen{})); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
