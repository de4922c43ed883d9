package stress

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/cmd/internal/making/generate"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

func TestSearchGoesOnUntilTheTimeIsUp(t *testing.T) {
	if _, err := exec.LookPath("echo"); err != nil {
		t.Skip("needs echo")
	}
	messages, err := os.Create(filepath.Join(t.TempDir(), "messages"))
	if err != nil {
		t.Fatal(err)
	}
	defer messages.Close()
	spec := generate.Spec{
		Kind:  puzzle.LetterBoard,
		Style: "dead-end",
		Rows:  generate.Range{Min: 2, Max: 3},
	} // whose answers are 0
	o := Options{
		Puzzles:  generate.Options{Spec: spec, Count: 2},
		Solver:   program.Spec{Command: "echo 0"},
		Duration: 3 * time.Second,
	}
	start := time.Now()
	green, err := Run(t.Context(), console.New(messages, messages), o)
	said, _ := os.ReadFile(messages.Name())
	tried, _ := strconv.Atoi(string(regexp.MustCompile(`\d+`).Find(said)))
	if !green || err != nil || tried <= o.Puzzles.Count || time.Since(start) < o.Duration {
		t.Errorf("got %v, %v after %v: %s", green, err, time.Since(start), said)
	}
}

func TestScheduleKeepsToTheRanges(t *testing.T) {
	spec := generate.Spec{
		Kind:  puzzle.LetterBoard,
		Style: generate.Mixed,
		Cols:  generate.Range{Min: 5, Max: 9},
		Reach: generate.Range{Min: 2, Max: 2},
	}
	o := Options{Puzzles: generate.Options{Spec: spec, Count: 500}}
	var engine dp.Solver
	for index := range 250 {
		p, err := o.puzzleAt(t.Context(), &engine, index)
		if err != nil || p.Board.Cols() < 5 || p.Board.Cols() > 9 || p.Param != 2 {
			t.Fatalf("puzzle %d: %v\n%s", index, err, p.Bytes())
		}
	}
}
