package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/batch/batch/pipeline/puzzle"
	"github.com/batch/batch/pipeline/schedule"
)

func TestSolvedValuesComeInOrderAndCanBeKept(t *testing.T) {
	var paths, answers []string
	for side := 60; side > 1; side-- {
		path, answer := writeBoard(t, side)
		paths, answers = append(paths, path), append(answers, answer)
	}
	var kept []Solved
	for solved, err := range Solve(t.Context(), Pool{Jobs: 4}, paths) {
		if err != nil {
			t.Fatal(err)
		}
		kept = append(kept, solved)
	}
	if len(kept) != len(paths) {
		t.Fatalf("%d results for %d files", len(kept), len(paths))
	}
	var total Solved
	for i, solved := range kept {
		if solved.Path != paths[i] || solved.Count.String() != answers[i] || solved.Kind != puzzle.LetterBoard {
			t.Errorf("got %+v, want %s for %s", solved, answers[i], paths[i])
		}
		total.ReadTime += solved.ReadTime
		total.SolveTime += solved.SolveTime
	}
	if total.ReadTime+total.SolveTime <= 0 {
		t.Errorf("nothing was timed: %+v", total)
	}
}

func TestSolveReportsEachFailureWithItsPath(t *testing.T) {
	pastTheLimit := filepath.Join(t.TempDir(), "letterboard.txt")
	if err := os.WriteFile(pastTheLimit, []byte("2 2 1\nAA\nAA\n"+strings.Repeat("A", 30)+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	tooLarge, _ := writeBoard(t, 100)
	paths := []string{"testdata/gone.txt", "testdata/short-row.txt", pastTheLimit, tooLarge}
	var errs []error
	for solved, err := range Solve(t.Context(), Pool{Strict: true, MaxMemory: 32 << 10}, paths) {
		if err == nil || solved.Count != nil || strings.Count(err.Error(), paths[len(errs)]) != 1 {
			t.Fatalf("got %+v, %v", solved, err)
		}
		errs = append(errs, err)
	}
	_, invalid := errors.AsType[*puzzle.Error](errs[1])
	_, refused := errors.AsType[*schedule.MemoryError](errs[3])
	if !errors.Is(errs[0], fs.ErrNotExist) || !invalid || !strings.Contains(errs[2].Error(), "the answer is 2147483648") || !refused {
		t.Errorf("got %q", errs)
	}
}

func TestSolveIsNeverSilent(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	paths := []string{"testdata/unicorn.txt", "testdata/letterboard.txt"}
	var errs []error
	for _, err := range Solve(cancelled, Pool{}, paths) {
		errs = append(errs, err)
	}
	for _, err := range Solve(t.Context(), Pool{Jobs: -1}, paths) {
		errs = append(errs, err)
	}
	if len(errs) != 3 || !errors.Is(errs[0], context.Canceled) || !errors.Is(errs[1], context.Canceled) || errs[2] == nil {
		t.Errorf("got %q, want an error for each cancelled file, and one for the pool", errs)
	}
}

// synctest fails if a worker is left waiting for the schedule.Window.
func TestLeavingTheLoopEndsTheWorkers(t *testing.T) {
	paths := make([]string, 3*schedule.Window)
	for i := range paths {
		paths[i] = fmt.Sprint("testdata/gone-", i, ".txt")
	}
	paths[0] = "testdata/unicorn.txt"
	synctest.Test(t, func(t *testing.T) {
		for _, err := range Solve(t.Context(), Pool{Jobs: 3}, paths) {
			synctest.Wait()
			if err != nil {
				t.Error(err)
			}
			break
		}
	})
	synctest.Test(t, func(t *testing.T) {
		defer func() {
			if cause := recover(); cause != "in the loop" {
				t.Errorf("the panic became %v", cause)
			}
		}()
		for _, err := range Solve(t.Context(), Pool{Jobs: 3}, paths) {
			if err != nil {
				t.Error(err)
			}
			panic("in the loop")
		}
	})
}

func TestRowsTakeFoldersAndGlobs(t *testing.T) {
	var got []string
	for row := range Rows(t.Context(), Pool{}, Options{}, []string{"testdata/u*.txt", "testdata/*.nope", "testdata"}) {
		got = append(got, row.File+" "+string(row.Status))
	}
	want := []string{"testdata/unicorn.txt ok", "testdata/*.nope error", "testdata/letterboard.txt ok", "testdata/short-row.txt invalid"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
