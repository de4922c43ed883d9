package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"runtime"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
	"github.com/batch/batch/pipeline/schedule"
)

// DefaultMaxMemory is the budget of a [Pool] that sets none.
const DefaultMaxMemory = 4 << 30

// A Pool is the settings of the workers. The zero value is ready to use.
type Pool struct {
	// Jobs is the number of cores for files and stripes together. 0 takes all. It does not bound the
	// files that wait for a slow disk.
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
		ring := make([]Result[T], schedule.RingSize(count))
		plan := pool.plan(count, func(ctx context.Context, w *Worker, index int) (err error) {
			ring[index%schedule.Window].Value, err = task(ctx, w, index)
			return err
		})
		plan.Finish = func(index int, err error) {
			result := &ring[index%schedule.Window]
			result.Index, result.Err = index, err
		}
		for first, length := range plan.Run(ctx) {
			block := ring[first%schedule.Window:][:length]
			if !yield(block) {
				return
			}
			clear(block)
		}
	}
}

// plan gives each of the scheduler's seats the tools for puzzles. The caller must set its Finish.
func (p Pool) plan(count int, task func(context.Context, *Worker, int) error) *schedule.Plan {
	p.Jobs, p.MaxMemory = cmp.Or(p.Jobs, runtime.GOMAXPROCS(0)), cmp.Or(p.MaxMemory, DefaultMaxMemory)
	plan := &schedule.Plan{Count: count, Cores: p.Jobs, Memory: p.MaxMemory}
	var bySeat []*tools
	plan.Equip = func(seat *schedule.Seat) (free func()) {
		bySeat = append(bySeat, newTools(p, seat))
		return bySeat[seat.Number].free
	}
	plan.Hire = func(scheduled *schedule.Worker) schedule.Task {
		w := &Worker{scheduled: scheduled, toolsBySeat: bySeat}
		return func(ctx context.Context, index int) error { return task(ctx, w, index) }
	}
	return plan
}
