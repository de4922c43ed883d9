package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/batch/batch/pipeline/internal/raw"
	"github.com/batch/batch/pipeline/schedule"
)

func collect[T any](ctx context.Context, t testing.TB, pool Pool, count int, task Task[T]) (all []Result[T], err error) {
	t.Helper()
	err = Run(ctx, pool, count, task, func(results []Result[T]) error {
		all = append(all, results...)
		return nil
	})
	if len(all) != count {
		t.Fatalf("%d results for %d files, %v", len(all), count, err)
	}
	for i, result := range all {
		if result.Index != i {
			t.Fatalf("result %d is for file %d", i, result.Index)
		}
	}
	return all, err
}

// writeBoard writes an all-A letter board with K = 1 and the word AA.
func writeBoard(t testing.TB, side int) (path, answer string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "letterboard.txt")
	text := fmt.Sprintf("%d %d 1\n%sAA\n", side, side, strings.Repeat(strings.Repeat("A", side)+"\n", side))
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path, fmt.Sprint(4 * side * (side - 1))
}

func solve(ctx context.Context, w *Worker, path string) (string, error) {
	reading, err := w.ReadFile(ctx, path)
	if err != nil {
		return "", err
	}
	result, err := w.Solver().Count(ctx, reading.Problem())
	return result.Count.String(), err
}

func TestResultsComeInOrder(t *testing.T) {
	for _, count := range []int{0, 1, 512, schedule.Window, schedule.Window + 1, 10 * schedule.Window} {
		results, err := collect(t.Context(), t, Pool{Jobs: 5}, count, func(_ context.Context, _ *Worker, i int) (int, error) { return i * i, nil })
		for i, result := range results {
			if result.Value != i*i || result.Err != nil || err != nil {
				t.Fatalf("file %d: %+v, %v", i, result, err)
			}
		}
	}
}

func TestWorkersStayWithinTheWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int64
		begun := time.Now()
		_, err := collect(t.Context(), t, Pool{Jobs: 3}, 3*schedule.Window, func(_ context.Context, w *Worker, i int) (int, error) {
			started.Add(1)
			if i == 0 {
				time.Sleep(time.Hour + time.Millisecond) // by then, the others are all blocked
				if n := started.Load(); n != schedule.Window || !w.Solver().Idle.TryAcquire(2) {
					t.Errorf("%d files started behind a slow one, or the waiting workers kept their cores", n)
				}
				w.Solver().Idle.Release(2)
			}
			return 0, nil
		})
		if err != nil || time.Since(begun) < time.Hour {
			t.Errorf("got %v", err)
		}
	})
}

func TestSlowFilesAreEmittedAsTheyFinish(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		calls := 0
		err := Run(t.Context(), Pool{Jobs: 1}, 5, func(context.Context, *Worker, int) (int, error) {
			time.Sleep(time.Second)
			return 0, nil
		}, func([]Result[int]) error { calls++; return nil })
		if err != nil || calls != 5 {
			t.Errorf("%d batches, %v", calls, err)
		}
	})
}

func TestFailuresAndPanicsStopNothing(t *testing.T) {
	path, answer := writeBoard(t, 4)
	results, err := collect(t.Context(), t, Pool{Jobs: 1}, 4, func(ctx context.Context, w *Worker, i int) (string, error) {
		if i == 0 {
			panic("boom")
		}
		return solve(ctx, w, []string{1: path + ".gone", 2: filepath.Dir(path), 3: path}[i])
	})
	if err != nil || !strings.Contains(results[0].Err.Error(), "panic: boom") || !errors.Is(results[1].Err, fs.ErrNotExist) ||
		!errors.Is(results[2].Err, raw.ErrNotRegular) || results[3].Value != answer {
		t.Errorf("got %+v, %v", results, err)
	}
}

func TestTaskThatExitsItsGoroutineStopsNothing(t *testing.T) {
	results, err := collect(t.Context(), t, Pool{Jobs: 2}, 10, func(_ context.Context, _ *Worker, i int) (int, error) {
		if i%3 == 0 {
			runtime.Goexit()
		}
		return i, nil
	})
	for i, result := range results {
		if errors.Is(result.Err, schedule.ErrGoexit) != (i%3 == 0) || result.Err == nil && result.Value != i || err != nil {
			t.Errorf("file %d: %+v, %v", i, result, err)
		}
	}
}

func TestCancellationStillGivesEveryResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	results, err := collect(ctx, t, Pool{Jobs: 1}, 3*schedule.Window, func(_ context.Context, _ *Worker, i int) (bool, error) {
		if i == 9 {
			cancel()
		}
		return true, nil
	})
	for i, result := range results {
		if result.Value != (i <= 9) || errors.Is(result.Err, context.Canceled) != (i > 9) || !errors.Is(err, context.Canceled) {
			t.Fatalf("file %d: %+v, %v", i, result, err)
		}
	}
}

func TestEmitsErrorEndsTheRun(t *testing.T) {
	var started atomic.Int64
	full := errors.New("full")
	err := Run(t.Context(), Pool{Jobs: 4}, 100*schedule.Window, func(context.Context, *Worker, int) (int64, error) { return started.Add(1), nil },
		func([]Result[int64]) error { return full })
	if !errors.Is(err, full) || started.Load() > schedule.Window {
		t.Errorf("got %v after %d files", err, started.Load())
	}
}

func TestOneCoreRunsManyStripes(t *testing.T) {
	path, answer := writeBoard(t, 100)
	results, _ := collect(t.Context(), t, Pool{Jobs: 1, Stripes: 64}, 1, func(ctx context.Context, w *Worker, _ int) (string, error) { return solve(ctx, w, path) })
	if results[0].Value != answer {
		t.Errorf("got %+v, want %s", results[0], answer)
	}
}

func TestPuzzlesShareTheMemoryBudget(t *testing.T) {
	const limit = 2 << 20 // one board of 300 by 300 fits, and two do not
	var paths, answers [3]string
	for i, side := range []int{300, 5, 400} {
		paths[i], answers[i] = writeBoard(t, side)
	}
	var mu sync.Mutex
	var held, most int64
	results, _ := collect(t.Context(), t, Pool{Jobs: 4, MaxMemory: limit}, 90, func(ctx context.Context, w *Worker, i int) (string, error) {
		answer, err := solve(ctx, w, paths[i%3])
		hold := func(sign int64) {
			mu.Lock()
			defer mu.Unlock()
			held += sign * w.scheduled.Seat().Held()
			most = max(most, held)
		}
		hold(1)
		time.Sleep(time.Millisecond)
		hold(-1)
		return answer, err
	})
	if most > limit || most < limit/2 {
		t.Errorf("%d bytes were held at once", most)
	}
	for i, result := range results {
		refusal, refused := errors.AsType[*schedule.MemoryError](result.Err)
		if refused != (i%3 == 2) || refused && refusal.Need <= limit || !refused && result.Value != answers[i%3] {
			t.Fatalf("file %d: %+v", i, result)
		}
	}

	refusal, _ := errors.AsType[*schedule.MemoryError](results[2].Err)
	need := refusal.Need
	results, _ = collect(t.Context(), t, Pool{MaxMemory: need}, 1, func(ctx context.Context, w *Worker, _ int) (string, error) { return solve(ctx, w, paths[2]) })
	if results[0].Value != answers[2] {
		t.Errorf("with the %d bytes that it asked for: %+v", need, results[0])
	}
}

func BenchmarkPool(b *testing.B) {
	path, _ := writeBoard(b, 10)
	for name, task := range map[string]Task[string]{
		"hand-off":   func(context.Context, *Worker, int) (string, error) { return "", nil },
		"small-file": func(ctx context.Context, w *Worker, _ int) (string, error) { return solve(ctx, w, path) },
	} {
		b.Run(name, func(b *testing.B) {
			if err := Run(b.Context(), Pool{}, b.N, task, func(results []Result[string]) error { return results[0].Err }); err != nil {
				b.Fatal(err)
			}
		})
	}
}
