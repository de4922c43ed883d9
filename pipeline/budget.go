package pipeline

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// Nobody waits for memory while holding memory or a core, so there is no deadlock. A worker
// enters with a small share, and grows only if that needs no waiting. If it cannot, it lets
// go of everything, waits for the tasks before its own, and then takes the whole budget.

// largestShare is what a worker may keep from one file to the next.
const largestShare = 32 << 20

// A budget is the cores and the memory that the workers of one [Run] share.
type budget struct {
	cores, memory *semaphore.Weighted
	limit, share  int64
	waiting       atomic.Int32 // for memory
	garbage       garbageMeter
}

func newBudget(pool Pool, workers int) *budget {
	return &budget{
		cores:   semaphore.NewWeighted(int64(pool.Jobs)),
		memory:  semaphore.NewWeighted(pool.MaxMemory),
		limit:   pool.MaxMemory,
		share:   max(1, min(largestShare, pool.MaxMemory/int64(2*max(1, workers)))),
		garbage: garbageMeter{limit: pool.MaxMemory},
	}
}

// A MemoryError says that a puzzle cannot fit the pool's budget, even alone.
type MemoryError struct {
	Need  int64 // bytes; a later stage of the work may need more
	Limit int64
}

func (e *MemoryError) Error() string {
	// The need is rounded up and the limit down, so that they never look equal.
	unit, name := int64(1), "B"
	if e.Limit >= 1<<20 {
		unit, name = 1<<20, "MiB"
	} else if e.Limit >= 1<<10 {
		unit, name = 1<<10, "KiB"
	}
	return fmt.Sprintf("the puzzle needs at least %d %s of memory, past the --max-memory limit of %d %[2]s",
		(e.Need-1)/unit+1, name, e.Limit/unit)
}

var errMustRunAlone = errors.New("the puzzle must wait until it can run alone")

// enter makes sure that the worker holds a core and its share of memory.
func (w *Worker) enter(ctx context.Context) error {
	if w.alone || w.granted > w.budget.share || w.budget.waiting.Load() > 0 {
		w.leave()
	}
	if err := ctx.Err(); err != nil || w.granted > 0 {
		return err
	}
	return w.acquire(ctx, w.budget.share)
}

// enterAlone gives a worker that holds nothing the whole budget.
func (w *Worker) enterAlone(ctx context.Context) error {
	w.alone = true
	return w.acquire(ctx, w.budget.limit)
}

func (w *Worker) acquire(ctx context.Context, bytes int64) error {
	b := w.budget
	if !b.memory.TryAcquire(bytes) {
		b.waiting.Add(1)
		err := b.memory.Acquire(ctx, bytes)
		b.waiting.Add(-1)
		if err != nil {
			return err
		}
	}
	if err := b.cores.Acquire(ctx, 1); err != nil {
		b.memory.Release(bytes)
		return err
	}
	w.granted = bytes
	return nil
}

// leave gives back the worker's core and memory, and drops its buffers.
func (w *Worker) leave() {
	w.alone, w.mustRepeat = false, false
	if w.granted == 0 {
		return
	}
	w.reader.Free()
	w.solver.Free()
	w.budget.cores.Release(1)
	held := w.readerBytes + w.solverBytes
	w.budget.garbage.resize(held, 0)
	if held > largestShare {
		runtime.GC() // so that the next large puzzle reuses these pages, even far below the limit
	}
	w.budget.memory.Release(w.granted)
	w.granted, w.readerBytes, w.solverBytes = 0, 0, 0
}

// reserve lets the worker's reader or solver, which holds *held bytes, hold total instead.
func (w *Worker) reserve(held *int64, total int64) error {
	need := w.readerBytes + w.solverBytes - *held + total
	if need > w.granted {
		if w.alone {
			return &MemoryError{need, w.budget.limit}
		}
		if !w.budget.memory.TryAcquire(need - w.granted) {
			w.mustRepeat = true
			return errMustRunAlone
		}
		w.granted = need
	}
	w.budget.garbage.resize(*held, total)
	*held = total
	return nil
}
