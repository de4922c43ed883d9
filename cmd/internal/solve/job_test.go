package solve

import (
	"context"
	"errors"
	"math/big"
	"os"
	"testing"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/results"
	"github.com/batch/batch/dp"
)

func TestDisagreementAndPanicCostOnlyTheirFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	for name, word := range map[string]string{"1": "A", "2": "AA", "3": "AAA"} {
		err = errors.Join(err, os.WriteFile(name+".txt", []byte("1 4 1\nAAAA\n"+word+"\n"), 0o666), os.WriteFile(name+".out", []byte("0\n"), 0o666))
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

	settings := Settings{Repeat: 1, Verify: true, Outputs: results.Destinations{Rows: "rows.csv", Format: "csv"}}
	settings.Files.Paths = []string{"."}
	green, err := Update(t.Context(), console.New(t.Context(), nil, log, log), settings, UpdateOptions{Force: true})
	rows, readErr := results.ReadFile("rows.csv")
	if green || err != nil || readErr != nil {
		t.Fatal(green, err, readErr)
	}
	for i, want := range []struct {
		status        results.Status
		message, file string
	}{
		{results.Error, "the fast engine gives 4, but --verify gives 99: this is a bug in batch", "0\n"},
		{results.Error, "internal error: panic: boom", "0\n"},
		{results.Updated, "", "10\n"},
	} {
		file, _ := os.ReadFile(rows[i].File[:1] + ".out")
		if rows[i].Status != want.status || rows[i].Message != want.message || string(file) != want.file {
			t.Errorf("got %+v and %q, want %+v", rows[i], file, want)
		}
	}
}

func TestMedian(t *testing.T) {
	for want, times := range map[time.Duration][]time.Duration{7: {7}, 5: {900, 1, 5}, 15: {20, 900, 1, 10}} {
		next := -1
		if got, err := medianOf(len(times), func() (time.Duration, error) { next++; return times[next], nil }); got != want || err != nil {
			t.Errorf("%v: got %v, %v", times, got, err)
		}
	}
}
