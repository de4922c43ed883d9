package pipeline

import (
	"context"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

func TestDisagreementAndPanicCostOnlyTheirFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	paths := []string{"1.txt", "2.txt", "3.txt"}
	for i, path := range paths {
		if err := os.WriteFile(path, []byte("1 4 1\nAAAA\n"+strings.Repeat("A", i+1)+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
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

	rows := slices.Collect(Rows(t.Context(), Pool{}, Options{Verify: true}, paths))
	for i, want := range []Row{
		{Status: Error, Message: "the fast engine gives 4, but --verify gives 99: this is a bug in batch"},
		{Status: Error, Message: "internal error: panic: boom"},
		{Status: OK, Answer: "10"},
	} {
		if rows[i].Status != want.Status || rows[i].Message != want.Message || rows[i].Answer != want.Answer {
			t.Errorf("got %+v, want %+v", rows[i], want)
		}
	}
}

func TestRowsLeaveOutWhatTheFilterDoes(t *testing.T) {
	paths := []string{"testdata/letterboard.txt", "./testdata/unicorn.txt", "=gone.txt"}
	rows := slices.Collect(Rows(t.Context(), Pool{}, Options{Filter: Filter{Only: puzzle.Unicorn}}, paths))
	if len(rows) != 2 || rows[0].File != "testdata/unicorn.txt" || rows[0].Answer != "2" ||
		rows[1].File != "./=gone.txt" || rows[1].Status != Error || !strings.HasPrefix(rows[1].Message, "cannot read the file: ") {
		t.Errorf("got %+v", rows)
	}
}

func TestMedian(t *testing.T) {
	for want, times := range map[time.Duration][]time.Duration{7: {7}, 5: {900, 1, 5}, 15: {20, 900, 1, 10}} {
		if got := median(times); got != want {
			t.Errorf("%v: got %v", times, got)
		}
	}
}
