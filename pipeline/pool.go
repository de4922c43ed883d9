package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

// DefaultMaxMemory is the budget of a [Pool] that sets none.
const DefaultMaxMemory = 4 << 30

// A Pool is the settings of the workers. The zero value is ready to use.
type Pool struct {
	// Jobs is the number of cores for files and stripes together. 0 takes all.
	Jobs int
	// MaxMemory is the bytes that all puzzles in flight may hold.
	MaxMemory int64

	// Kind and Strict are as in [puzzle.Reader]. With Strict, an answer that is past its
	// statement's limit is refused too.
	Kind   puzzle.Kind
	Strict bool
	// Kernel, Stripes and MeasureCPU are as in [dp.Solver].
	Kernel     dp.Kernel
	Stripes    int
	MeasureCPU bool
}

func (p Pool) validate() error {
	if p.Jobs < 0 || p.MaxMemory < 0 {
		return fmt.Errorf("the pool has %d jobs and %d bytes, but neither may be negative", p.Jobs, p.MaxMemory)
	}
	return nil
}

// A Task is the caller's work on the file with the given index.
//
// A task whose worker is refused memory is run again, alone. So it should return when a call
// on the worker fails, and change nothing outside before its last such call. What it returns
// must not point into the worker's buffers, as a puzzle's board does.
type Task[T any] func(ctx context.Context, worker *Worker, index int) (T, error)

// A Result is what a [Task] returned. A task that panicked or called [runtime.Goexit] has
// an error that says so, and one that never ran has the context's.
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
	if err := pool.validate(); err != nil {
		return err
	}
	if count < 0 {
		return fmt.Errorf("the number of files is %d, but may not be negative", count)
	}
	pool.Jobs, pool.MaxMemory = cmp.Or(pool.Jobs, runtime.GOMAXPROCS(0)), cmp.Or(pool.MaxMemory, DefaultMaxMemory)
	workers := min(pool.Jobs, count)
	r := &run[T]{pool: pool, task: task, budget: newBudget(pool, workers), results: newSequencer[T](count)}
	defer func() { _ = r.workers.Wait() }() // a failed file is a result, so no worker fails
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for range workers {
		r.startWorker(ctx)
	}
	return cmp.Or(r.results.drain(emit), ctx.Err())
}

// A run is what the workers of one call of [Run] share.
type run[T any] struct {
	pool    Pool
	task    Task[T]
	budget  *budget
	results *sequencer[T]
	workers errgroup.Group
}

func (r *run[T]) startWorker(ctx context.Context) {
	r.workers.Go(func() error {
		w := newWorker(r.pool, r.budget)
		defer w.leave()
		for {
			index, ok := r.results.take(w.leave)
			if !ok {
				return nil
			}
			r.finishTask(ctx, w, index)
		}
	})
}

var errGoexit = errors.New("internal error: the task called runtime.Goexit")

// finishTask gives an index its result, however the task ends.
func (r *run[T]) finishTask(ctx context.Context, w *Worker, index int) {
	result, returned := Result[T]{Index: index}, false
	defer func() {
		if cause := recover(); cause != nil {
			result.Err = fmt.Errorf("internal error: panic: %v", cause)
			w.leave()
		} else if !returned {
			result.Err = errGoexit
			r.startWorker(ctx) // in place of this one, whose goroutine is ending
		}
		r.results.put(&result)
	}()
	result.Value, result.Err = r.runTask(ctx, w, index)
	returned = true
}

// runTask runs a task beside the others, and then alone if it needs their memory or reads a stream.
func (r *run[T]) runTask(ctx context.Context, w *Worker, index int) (none T, _ error) {
	if err := w.enter(ctx); err != nil {
		return none, err
	}
	if value, err := r.task(ctx, w, index); !w.mustRepeat {
		return value, err
	}
	// Tasks run alone in input order, because one writer may be filling their pipes in that order.
	w.leave()
	if !r.results.awaitEarlier(index) {
		return none, context.Canceled
	}
	if err := w.enterAlone(ctx); err != nil {
		return none, err
	}
	return r.task(ctx, w, index)
}
