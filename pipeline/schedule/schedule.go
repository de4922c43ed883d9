// Package schedule runs numbered tasks on the workers of an errgroup, within a number of cores and a budget
// of memory, and says in order which are done. It knows nothing of puzzles or rows.
//
//	schedule.go   the workers, and how one waits for a slow disk
//	seats.go      the cores and the memory, with garbage.go for the buffers that were dropped
//	sequencer.go  hands out the indexes, and puts them back in order
//	cutoff.go     stops after the first failure
//	timeout.go    limits a task's time
package schedule

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/batch/batch/pipeline/disk"
	"github.com/batch/batch/pipeline/internal/clock"
)

// A Plan is the tasks with the indexes from 0 to Count-1, and the means to do them.
type Plan struct {
	Count, Cores int
	Memory       int64 // bytes
	// Cutoff, if set, says which tasks are no longer wanted.
	Cutoff *Cutoff

	// Equip is called for each seat at the start. It returns what drops that seat's buffers.
	Equip func(*Seat) (free func())
	// Hire is called for each worker, and returns how that does a task.
	Hire func(*Worker) Task
	// Finish is called for each index, even if its task panicked or never started, with the error that it ended in.
	Finish func(index int, err error)
}

// A Task does the work of one index. It keeps its result in a ring, at the index modulo [Window].
type Task func(ctx context.Context, index int) error

// A run is what the workers of one plan share.
type run struct {
	plan  *Plan
	seats *seats
	order *sequencer
	group errgroup.Group

	disk         disk.Gauge
	readers      readerQueue
	extraWorkers atomic.Int64
}

// Run does the tasks, and yields the first index and the length of each stretch of them that is finished,
// in order. A stretch never wraps around the ring. Once the context is done no task starts. Leaving the
// loop stops the workers, and they have all ended by the time that it has.
func (p *Plan) Run(ctx context.Context) iter.Seq2[int, int] {
	return func(yield func(first, length int) bool) {
		r := &run{plan: p, seats: newSeats(p), order: newSequencer(p.Count)}
		ctx, cancel := context.WithCancel(ctx)
		defer func() {
			cancel()
			_ = r.group.Wait() // a failed task is a result, so no worker fails
			r.seats.freeIdle()
		}()
		for range r.seats.count {
			r.start(ctx, false, claim{})
		}
		r.order.stretches()(yield)
	}
}

// A Worker does one task after another. There is one for each seat, and some more while the disk is slow.
type Worker struct {
	run     *run
	ctx     context.Context // of the run
	isExtra bool
	claim   claim

	index int   // of the task in hand
	seat  *Seat // nil while it waits
	// keepsSeat says that the task may point into the seat's buffers.
	keepsSeat bool
}

// start makes the worker in its own goroutine, so that no two share a line of the cache.
func (r *run) start(ctx context.Context, isExtra bool, c claim) {
	r.group.Go(func() error {
		w := &Worker{run: r, ctx: ctx, isExtra: isExtra, claim: c}
		w.work()
		return nil
	})
}

func (w *Worker) work() {
	r := w.run
	defer r.order.wakeCaller()
	defer w.leaveSeat()
	task := r.plan.Hire(w)
	for {
		isSlow := r.disk.IsSlow()
		if w.isExtra && !isSlow && w.claim.isEmpty() {
			r.extraWorkers.Add(-1)
			return
		}
		index, isLeft := r.order.take(&w.claim, isSlow, w.leaveSeat)
		if !isLeft {
			return
		}
		w.index = index
		w.finish(task)
	}
}

// ErrGoexit is the end of a task that neither returned nor panicked.
var ErrGoexit = errors.New("internal error: the task called runtime.Goexit")

// finish gives the index in hand its result, however the task ends.
func (w *Worker) finish(task Task) {
	err, hasReturned := ErrGoexit, false
	defer func() {
		cause := recover()
		if cause != nil {
			err = fmt.Errorf("internal error: panic: %v", cause)
		}
		if !hasReturned && w.seat != nil { // its buffers may be in any state
			w.seat.free()
		}
		if !hasReturned && cause == nil { // this goroutine is ending
			w.run.start(w.ctx, w.isExtra, w.claim)
		}
		w.run.plan.Finish(w.index, err)
		w.run.order.markDone(w.index)
	}()
	err = w.try(task)
	hasReturned = true
}

// try runs a task beside the others, and then alone if it asks for that.
func (w *Worker) try(task Task) error {
	all := w.run.seats
	if w.seat != nil && (w.seat.isOverShare() || w.seat.mustRepeat || all.waiting.Load() > 0) {
		w.leaveSeat()
	}
	if w.seat == nil {
		w.seat = all.take()
	}
	w.keepsSeat = false
	if err := w.checkWanted(); err != nil {
		return err
	}
	err := task(w.ctx, w.index)
	if !w.seat.mustRepeat {
		return err
	}

	// Tasks run alone in input order, because one writer may be filling their pipes in that order.
	w.leaveSeat()
	w.run.order.awaitEarlier(w.index)
	if err := w.checkWanted(); err != nil {
		return err
	}
	w.seat, w.keepsSeat = all.takeAlone(), true
	if err := w.checkWanted(); err != nil {
		return err
	}
	return task(w.ctx, w.index)
}

// checkWanted fails if the task in hand should not start or go on.
func (w *Worker) checkWanted() error {
	if err := w.ctx.Err(); err != nil {
		return err
	}
	if cutoff := w.run.plan.Cutoff; w.run.order.isStopped() || cutoff != nil && cutoff.Excludes(w.index) {
		return context.Canceled
	}
	return nil
}

func (w *Worker) leaveSeat() {
	if w.seat != nil {
		w.run.seats.giveBack(w.seat)
		w.seat = nil
	}
}

// Seat returns the worker's seat, which it then keeps until its task ends.
func (w *Worker) Seat() *Seat {
	w.keepsSeat = true
	return w.seat
}

// WaitForDisk calls read, which should open small files and compute little. If the disk is slow and the task
// has not yet asked for its seat, another worker has the seat meanwhile, and is started if need be. It then
// returns how long it waited for a seat after the read, and fails if the task is no longer wanted.
func (w *Worker) WaitForDisk(read func()) (forSeat time.Duration, err error) {
	r := w.run
	if w.keepsSeat || !r.disk.IsSlow() {
		r.disk.Time(read)
		return 0, nil
	}
	turn := r.readers.join(w.index)
	defer r.readers.leave(w.index)
	w.leaveSeat()
	r.addWorker(w.ctx)
	r.disk.Time(read)

	start := clock.Now()
	<-turn
	w.seat = r.seats.take()
	return clock.Now() - start, w.checkWanted()
}

// addWorker starts one more, unless there are enough.
func (r *run) addWorker(ctx context.Context) {
	extra := r.extraWorkers.Load()
	isNeeded := extra < int64(r.disk.ExtraReads(r.plan.Cores)) && !r.order.isAllTaken()
	if isNeeded && r.extraWorkers.CompareAndSwap(extra, extra+1) {
		r.start(ctx, true, claim{})
	}
}

// A readerQueue lets the workers that wait for the disk go back to the seats in the order of their tasks.
// Otherwise long tasks could fill the seats, and keep out an earlier one whose failure would end the run.
type readerQueue struct {
	mutex   sync.Mutex
	readers []reader // by index
}

type reader struct {
	index int
	turn  chan struct{}
}

// join returns a channel that gives a value once the index has been the lowest in the queue.
func (q *readerQueue) join(index int) <-chan struct{} {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	turn := make(chan struct{}, 1)
	q.readers = slices.Insert(q.readers, q.placeOf(index), reader{index, turn})
	q.callFirst()
	return turn
}

func (q *readerQueue) leave(index int) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	place := q.placeOf(index)
	q.readers = slices.Delete(q.readers, place, place+1)
	q.callFirst()
}

func (q *readerQueue) placeOf(index int) int {
	place, _ := slices.BinarySearchFunc(q.readers, index, func(r reader, index int) int { return r.index - index })
	return place
}

func (q *readerQueue) callFirst() {
	if len(q.readers) > 0 {
		signal(q.readers[0].turn)
	}
}
