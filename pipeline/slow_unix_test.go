//go:build unix

package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/internal/raw"
)

// These tests run in the time of synctest, which passes only while every goroutine waits.

// slowDisk makes each open take some time, during which the file is open.
func slowDisk(t *testing.T, delay func(path string) time.Duration) (opening *peak) {
	opening = new(peak)
	t.Cleanup(func() { openRaw = raw.Open })
	openRaw = func(ctx context.Context, path string) (raw.File, error) {
		defer opening.enter()()
		file, err := raw.Open(ctx, path)
		time.Sleep(delay(path))
		return file, err
	}
	return opening
}

func oneMillisecond(string) time.Duration { return time.Millisecond }

// A peak is how many goroutines were somewhere at once.
type peak struct {
	mutex     sync.Mutex
	now, most int
}

func (p *peak) enter() (leave func()) {
	p.add(1)
	return func() { p.add(-1) }
}

func (p *peak) add(change int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.now += change
	p.most = max(p.most, p.now)
}

func jobOn(t *testing.T, pool Pool, o Options, count int) *Job {
	t.Chdir(t.TempDir())
	for i := range count {
		board := fmt.Sprintf("1 %d 1\n%s\nA\n", i%50+1, strings.Repeat("A", i%50+1))
		if err := os.WriteFile(fmt.Sprintf("letterboard-%d.txt", i), []byte(board), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	job, err := NewJob(t.Context(), pool, o, corpus.Request{Paths: []string{"."}})
	if err != nil {
		t.Fatal(err)
	}
	return job
}

func TestJobsBoundTheComputingAndNotTheWaiting(t *testing.T) {
	const count, limit = 3000, 64 << 10
	path, answer := writeBoard(t, 4)
	for _, jobs := range []int{1, 3} {
		for delay, mostOpening := range map[time.Duration]int{0: jobs, time.Millisecond: jobs + 32} {
			opening := slowDisk(t, func(string) time.Duration { return delay })
			var computing, memory peak
			synctest.Test(t, func(t *testing.T) {
				results, _ := collect(t.Context(), t, Pool{Jobs: jobs, MaxMemory: limit}, count, func(ctx context.Context, w *Worker, i int) (string, error) {
					leave := computing.enter() // a task may compute before it reads, too
					time.Sleep(time.Microsecond)
					leave()
					answer, err := solve(ctx, w, path)
					defer computing.enter()()
					if err == nil && i%100 == 0 {
						err = w.Solver().Reserve(limit * 3 / 4)
					}
					held := int(w.scheduled.Seat().Held())
					memory.add(held)
					defer memory.add(-held)
					time.Sleep(time.Microsecond)
					return answer, err
				})
				if i := slices.IndexFunc(results, func(r Result[string]) bool { return r.Value != answer || r.Err != nil }); i >= 0 {
					t.Errorf("%+v", results[i])
				}
			})
			if computing.most != jobs || memory.most > limit || opening.most > mostOpening || opening.most < mostOpening-2 {
				t.Errorf("%d jobs, opens of %v: %d computed, %d opened and %d bytes were held at once", jobs, delay, computing.most, opening.most, memory.most)
			}
		}
	}
}

func TestWaitingForACoreIsInNoTime(t *testing.T) {
	job := jobOn(t, Pool{Jobs: 1}, Options{Timeout: 20 * time.Millisecond}, 100)
	opening := slowDisk(t, oneMillisecond)
	synctest.Test(t, func(t *testing.T) {
		work := func(ctx context.Context, w *Worker, i int, row *Row) error {
			defer time.Sleep(time.Second) // as a solver would
			return job.Solve(ctx, w, i, row)
		}
		i := 0
		for row := range job.Rows(t.Context(), work) {
			if row.Answer != fmt.Sprint(i%50+1) || row.Solve > time.Microsecond || row.Read > 2*time.Millisecond {
				t.Errorf("%+v", row)
			}
			i++
		}
	})
	if opening.most < 2 {
		t.Error("no file had to wait")
	}
}

// The failing file opens last, and every file after it would take a day.
func TestAFailureOrAnInterruptEndsASlowRunAtOnce(t *testing.T) {
	const failing = 150
	for _, jobs := range []int{1, 2} {
		for _, interrupts := range []bool{false, true} {
			job := jobOn(t, Pool{Jobs: jobs}, Options{}, 400)
			job.FailFast = !interrupts
			slowDisk(t, func(path string) time.Duration {
				if strings.HasSuffix(path, fmt.Sprint("-", failing, ".txt")) {
					return 20 * time.Millisecond
				}
				return time.Millisecond
			})
			synctest.Test(t, func(t *testing.T) {
				ctx, interrupt := context.WithCancel(t.Context())
				defer interrupt()
				var later atomic.Int64
				work := func(ctx context.Context, w *Worker, i int, row *Row) error {
					switch err := job.Solve(ctx, w, i, row); {
					case err != nil || i < failing:
						return err
					case i == failing && interrupts:
						interrupt()
						return ctx.Err()
					case i == failing:
						return errors.New("it fails")
					}
					later.Add(1)
					select {
					case <-time.After(24 * time.Hour):
					case <-ctx.Done():
					}
					return ctx.Err()
				}
				start := time.Now()
				rows := slices.Collect(job.Rows(ctx, work))
				isSkipped := func(row Row) bool { return row.Status == Skipped }
				if took := time.Since(start); took > time.Second || int(later.Load()) >= jobs || len(rows) != 400 ||
					!isSkipped(rows[399]) || !interrupts && slices.IndexFunc(rows, isSkipped) != failing+1 {
					t.Errorf("%d jobs, interrupted %v: it took %v, and %d later files began", jobs, interrupts, took, later.Load())
				}
			})
		}
	}
}

func TestASlowDiskKeepsToTheLimitOnOpenFiles(t *testing.T) {
	job := jobOn(t, Pool{Jobs: 1}, Options{}, 300)
	opening := slowDisk(t, oneMillisecond)
	var usual syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &usual); err != nil {
		t.Fatal(err)
	}
	low := usual
	low.Cur = 30
	if err := syscall.Setrlimit(syscall.RLIMIT_NOFILE, &low); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Setrlimit(syscall.RLIMIT_NOFILE, &usual) }()
	synctest.Test(t, func(t *testing.T) {
		for row := range job.Rows(t.Context(), job.Solve) {
			if row.Status != OK {
				t.Fatalf("%+v", row)
			}
		}
	})
	if opening.most < 2 {
		t.Error("it gained nothing")
	}
}

func TestExtraWorkersEndWhenTheDiskIsQuickAgain(t *testing.T) {
	path, _ := writeBoard(t, 4)
	var opens atomic.Int64
	slowDisk(t, func(string) time.Duration {
		if opens.Add(1) < 200 {
			return time.Millisecond
		}
		return 0
	})
	var late peak
	synctest.Test(t, func(t *testing.T) {
		_, _ = collect(t.Context(), t, Pool{Jobs: 2}, 1000, func(ctx context.Context, w *Worker, i int) (string, error) {
			if i > 600 {
				defer late.enter()()
			}
			defer time.Sleep(time.Microsecond)
			return solve(ctx, w, path)
		})
	})
	if late.most != 2 {
		t.Errorf("%d tasks were under way at once", late.most)
	}
}

func TestPipesAreReadInOrderOnASlowDisk(t *testing.T) {
	path, _ := writeBoard(t, 4)
	slowDisk(t, oneMillisecond)
	synctest.Test(t, func(t *testing.T) {
		openers, _ := oneWriter([]int{40, 41, 60, 199})
		results, _ := collect(t.Context(), t, Pool{Jobs: 2}, 200, func(ctx context.Context, w *Worker, i int) (string, error) {
			if openers[i] == nil {
				return solve(ctx, w, path)
			}
			reading, err := w.readStream(ctx, openers[i], "")
			return reading.Word, err
		})
		if i := slices.IndexFunc(results, func(r Result[string]) bool { return r.Err != nil }); i >= 0 {
			t.Errorf("%+v", results[i])
		}
	})
}
