package show

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A night is a run of a job with 200 files, which a test may change before it is recorded.
type night struct {
	history.Options
	id               int
	rows             []pipeline.Row
	killed, accepted bool
}

// slow multiplies the time of some rows.
func slow(rows []pipeline.Row, factor float64) {
	for i := range rows {
		rows[i].Solve = time.Duration(float64(rows[i].Solve) * factor)
		rows[i].CPU = time.Duration(float64(rows[i].CPU) * factor)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// record makes the history "runs" in a new working folder.
func record(t *testing.T, nights int, change func(*night)) view {
	t.Helper()
	t.Chdir(t.TempDir())
	noise := rand.New(rand.NewPCG(3, 4))
	for id := 1; id <= nights; id++ {
		n := night{id: id, rows: usualRows(noise), Options: history.Options{
			Dir: "runs", MaxSlowdown: new(10.0), Time: time.Date(2026, 3, id, 3, 17, 0, 0, time.UTC), Machine: "build-3", Version: "v1", Kernel: "avx2",
		}}
		change(&n)
		recording, err := history.NewRecording(t.Context(), n.Options)
		must(t, err)
		must(t, recording.Begin(t.Context()))
		if !n.killed {
			_, err = recording.Finish(t.Context(), results.EncodeCSV(n.rows), n.rows, nil)
			must(t, err)
		}
		if n.accepted {
			_, err = (&history.History{Dir: n.Dir}).Accept(t.Context(), history.AcceptRequest{Note: "the new checks cost time"})
			must(t, err)
		}
	}
	v, err := load(t.Context(), "runs", 0)
	must(t, err)
	return v
}

func usualRows(noise *rand.Rand) []pipeline.Row {
	rows, sizes, busy := make([]pipeline.Row, 200), rand.New(rand.NewPCG(1, 2)), math.Exp(0.02*noise.NormFloat64())
	for i := range rows {
		side, letters, kind := 3+sizes.IntN(3+i/2), 1+sizes.IntN(50), []string{"unicorn", "letterboard"}[i%2]
		took := time.Duration((20_000 + float64(side*side*letters*(10+20*(i%2)))) * busy * math.Exp(0.04*noise.NormFloat64()))
		rows[i] = pipeline.Row{
			File: fmt.Sprintf("inputs/%s-%05d.txt", kind, i+1), Status: pipeline.OK, Answer: "28", Solve: took, CPU: took,
			Puzzle: kind, Move: []string{"unicorn", "rook:2"}[i%2], Rows: side, Cols: side, WordLength: letters,
		}
	}
	return rows
}

func writePage(t *testing.T, v view, all bool) string {
	t.Helper()
	html, err := v.page(t.Context(), all)
	must(t, err)
	path := filepath.Join(t.TempDir(), "report.html")
	must(t, os.WriteFile(path, html, 0o666))
	return path
}

// troubledMonth is the job of the manual's picture.
func troubledMonth(n *night) {
	n.accepted, n.killed = n.id == 11, n.id == 15
	if n.id >= 9 {
		slow(n.rows, 1.5)
	}
	if n.id >= 23 {
		slow(n.rows, math.Pow(1.05, float64(n.id-22)))
	}
	if n.id >= 20 {
		slow(n.rows[127:128], 3)
	}
	if n.id == 18 || n.id == 25 {
		n.rows[40].Fail(pipeline.Crash, "signal: segmentation fault")
	}
	if n.id >= 28 {
		n.rows[7].Answer = "29"
	}
	if n.id >= 29 {
		n.rows = n.rows[:198]
	}
}
