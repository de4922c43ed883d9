package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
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
	for block := range results(ctx, pool, count, task) {
		if err := emit(block); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// results yields what a task returns for each index, in order.
func results[T any](ctx context.Context, pool Pool, count int, task Task[T]) iter.Seq[[]Result[T]] {
	return func(yield func([]Result[T]) bool) {
		ring := make([]Result[T], ringSize(count))
		start := func(ctx context.Context, w *Worker, index int) (err error) {
			ring[index%window].Value, err = task(ctx, w, index)
			return err
		}
		finish := func(index int, err error) { ring[index%window].Index, ring[index%window].Err = index, err }
		for first, length := range runWorkers(ctx, pool, count, start, finish) {
			block := ring[first%window:][:length]
			if !yield(block) {
				return
			}
			clear(block)
		}
	}
}

// runWorkers is the pool. For each index a worker calls start, unless the context is cancelled, and
// then finish with the error that it ended in. Both keep their results in a ring. runWorkers yields
// the stretches of indexes that are finished, as [sequencer.blocks] does.
func runWorkers(
	ctx context.Context, pool Pool, count int, start func(context.Context, *Worker, int) error, finish func(int, error),
) iter.Seq2[int, int] {
	return func(yield func(first, length int) bool) {
		pool.Jobs, pool.MaxMemory = cmp.Or(pool.Jobs, runtime.GOMAXPROCS(0)), cmp.Or(pool.MaxMemory, DefaultMaxMemory)
		workers := min(pool.Jobs, count)
		r := &run{pool: pool, start: start, finish: finish, budget: newBudget(pool, workers),
			order: newSequencer(count)}
		defer func() { _ = r.workers.Wait() }() // a failed file is a result, so no worker fails
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		for range workers {
			r.startWorker(ctx, new(claim))
		}
		r.order.blocks()(yield)
	}
}

// A run is what the workers of one pool share.
type run struct {
	pool    Pool
	start   func(context.Context, *Worker, int) error
	finish  func(int, error)
	budget  *budget
	order   *sequencer
	workers errgroup.Group
}

func (r *run) startWorker(ctx context.Context, c *claim) {
	r.workers.Go(func() error {
		w := newWorker(r.pool, r.budget)
		defer w.leave()
		for {
			index, ok := r.order.take(c, w.leave)
			if !ok {
				return nil
			}
			r.finishTask(ctx, w, c, index)
		}
	})
}

var errGoexit = errors.New("internal error: the task called runtime.Goexit")

// finishTask gives an index its result, however the task ends.
func (r *run) finishTask(ctx context.Context, w *Worker, c *claim, index int) {
	err, returned := errGoexit, false
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: panic: %v", cause)
			w.leave()
		} else if !returned {
			r.startWorker(ctx, c) // in place of this one, whose goroutine is ending
		}
		r.finish(index, err)
		r.order.markDone(index)
	}()
	err = r.runTask(ctx, w, index)
	returned = true
}

// runTask runs a task beside the others, and then alone if it needs their memory or reads a stream.
func (r *run) runTask(ctx context.Context, w *Worker, index int) error {
	if err := w.enter(ctx); err != nil {
		return err
	}
	if err := r.start(ctx, w, index); !w.mustRepeat {
		return err
	}
	// Tasks run alone in input order, because one writer may be filling their pipes in that order.
	w.leave()
	if !r.order.awaitEarlier(index) {
		return context.Canceled
	}
	if err := w.enterAlone(ctx); err != nil {
		return err
	}
	return r.start(ctx, w, index)
}
