package job

import (
	"context"
	"errors"
	"math/big"
	"os"
	"testing"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/dp"
)

type justSolve struct{}

func (justSolve) Process(ctx context.Context, task Task) (outcome Outcome, err error) {
	err = task.Solve(ctx, &outcome.Row)
	return outcome, err
}
func (justSolve) Report(*Outcome)              {}
func (justSolve) Finish(context.Context) error { return nil }

func TestDisagreementAndPanicCostOnlyTheirFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	for name, word := range map[string]string{"1": "A", "2": "AA", "3": "AAA"} {
		err = errors.Join(err, os.WriteFile(name+".txt", []byte("1 4 1\nAAAA\n"+word+"\n"), 0o666))
	}
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	t.Cleanup(func() { countReference = (*dp.Solver).CountReference })
	countReference = func(solver *dp.Solver, ctx context.Context, p dp.Problem) (*big.Int, error) {
		switch p.Word {
		case "A":
			return big.NewInt(99), nil
		case "AA":
			panic("boom")
		}
		return solver.CountReference(ctx, p)
	}

	settings := Settings{Repeat: 1, Verify: true, Outputs: output.Destinations{Rows: "rows.csv", Format: "csv"}}
	settings.Files.Paths = []string{"."}
	job, err := NewJob(t.Context(), console.New(t.Context(), nil, log, log), settings)
	if err != nil {
		t.Fatal(err)
	}
	green, err := job.Run(t.Context(), justSolve{})
	rows, readErr := results.ReadFile("rows.csv")
	if green || err != nil || readErr != nil {
		t.Fatal(green, err, readErr)
	}
	for i, want := range []struct {
		status          results.Status
		message, answer string
	}{
		{results.Error, "the fast engine gives 4, but --verify gives 99: this is a bug in batch", ""},
		{results.Error, "internal error: panic: boom", ""},
		{results.OK, "", "10"},
	} {
		if rows[i].Status != want.status || rows[i].Message != want.message || rows[i].Answer != want.answer {
			t.Errorf("got %+v, want %+v", rows[i], want)
		}
	}
}

func TestMedian(t *testing.T) {
	for want, times := range map[time.Duration][]time.Duration{7: {7}, 5: {900, 1, 5}, 15: {20, 900, 1, 10}} {
		next := -1
		if got, err := MedianOf(len(times), func() (time.Duration, error) { next++; return times[next], nil }); got != want || err != nil {
			t.Errorf("%v: got %v, %v", times, got, err)
		}
	}
}
