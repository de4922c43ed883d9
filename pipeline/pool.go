// Package pipeline works through many puzzle files at once, and hands back the results in order.
//
// [Run] calls a [Task] for each file on a pool of workers. Files and row stripes draw on the
// same cores, so many files use one core each, while a large board or the last file takes
// the idle ones. The puzzles in flight also share one budget of memory.
package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

// DefaultMaxMemory is the budget of a [Pool] that sets none.
const DefaultMaxMemory = 4 << 30

// A Pool is the settings of a [Run]. The zero value is ready to use.
type Pool struct {
	// Jobs is the number of cores for files and stripes together. 0 takes all.
	Jobs int
	// MaxMemory is the bytes that all puzzles in flight may hold.
	MaxMemory int64

	// Kind and Strict are as in [puzzle.Reader].
	Kind   puzzle.Kind
	Strict bool
	// Kernel and Stripes are as in [dp.Solver].
	Kernel  dp.Kernel
	Stripes int
}

// A Task is the caller's work on the file with the given index.
//
// A task whose worker is refused memory is run again, alone. So it should return when a call
// on the worker fails, and change nothing outside before its last such call. What it returns
// must not point into the worker's buffers, as a puzzle's board does.
type Task[T any] func(ctx context.Context, worker *Worker, index int) (T, error)

// A Result is what a [Task] returned. A task that panicked has an error that says so,
// and one that never ran has the context's.
type Result[T any] struct {
	Index int
	Value T
	Err   error
}

// Run calls task for each index from 0 to count-1, and emit with the results in that order,
// a few at a time, from the calling goroutine. emit must not keep the slice.
//
// A task's error stops nothing. Once the context is cancelled no task starts, but every
// index still gets a result. Run's error is emit's, which ends it, or else the context's.
func Run[T any](ctx context.Context, pool Pool, count int, task Task[T], emit func([]Result[T]) error) error {
	if pool.Jobs < 0 || pool.MaxMemory < 0 || count < 0 {
		return fmt.Errorf("%d jobs, %d bytes, %d files: none may be negative", pool.Jobs, pool.MaxMemory, count)
	}
	pool.Jobs, pool.MaxMemory = cmp.Or(pool.Jobs, runtime.GOMAXPROCS(0)), cmp.Or(pool.MaxMemory, DefaultMaxMemory)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var (
		workers errgroup.Group
		next    atomic.Int64
		shared  = newBudget(pool, count)
		results = newSequencer[T](count)
	)
	for range min(pool.Jobs, count) {
		workers.Go(func() error {
			worker := newWorker(pool, shared)
			defer results.nudge()
			defer worker.leave()
			for {
				index := int(next.Add(1) - 1)
				if index >= count || !results.admit(index, worker.leave) {
					return nil
				}
				value, err := perform(ctx, worker, task, index)
				results.put(Result[T]{index, value, err})
			}
		})
	}
	err := cmp.Or(results.drain(emit), ctx.Err())
	cancel()
	return cmp.Or(err, workers.Wait())
}

// perform runs a task beside the others, and then alone if they left it too little memory.
func perform[T any](ctx context.Context, w *Worker, task Task[T], index int) (value T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: panic: %v", cause)
			w.leave()
		}
	}()
	if err := w.enter(ctx); err != nil {
		return value, err
	}
	if first, err := task(ctx, w, index); !w.crowded {
		return first, err
	}
	if err := w.enterAlone(ctx); err != nil {
		return value, err
	}
	return task(ctx, w, index)
}
