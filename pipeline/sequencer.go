package pipeline

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// window is how far workers may run ahead of the oldest result not yet emitted.
	window = 2048
	// The emitting goroutine is woken once for every batchSize results, since waking it costs
	// more than a small puzzle does, and after batchDelay for slow ones.
	batchSize  = 256
	batchDelay = 50 * time.Millisecond
)

// A sequencer takes results in any order and gives them out in order, from a ring.
type sequencer[T any] struct {
	count   int
	ring    []Result[T]
	latest  []atomic.Int64 // for each place in the ring, 1 + the last index that was put there
	emitted atomic.Int64
	stopped atomic.Bool
	wake    chan struct{}

	changed *sync.Cond   // signals a change of latest, emitted or stopped
	waiters atomic.Int32 // in awaitEarlier; it spares put the lock when there are none
}

func newSequencer[T any](count int) *sequencer[T] {
	size := min(count, window)
	return &sequencer[T]{
		count: count, ring: make([]Result[T], size), latest: make([]atomic.Int64, size),
		wake: make(chan struct{}, 1), changed: sync.NewCond(new(sync.Mutex)),
	}
}

// admit waits until index has a place in the ring, and calls beforeWaiting if it has to.
// It reports false once nothing more will be emitted.
func (s *sequencer[T]) admit(index int, beforeWaiting func()) bool {
	hasPlace := func() bool { return index < int(s.emitted.Load())+len(s.ring) }
	if !hasPlace() {
		beforeWaiting()
		s.wakeEmitter()
		s.await(hasPlace)
	}
	return !s.stopped.Load()
}

// awaitEarlier waits until every index before an admitted one has its result. Those are all
// admitted too, so this never waits for emit. It reports false once nothing more will be emitted.
func (s *sequencer[T]) awaitEarlier(index int) bool {
	s.waiters.Add(1)
	defer s.waiters.Add(-1)
	oldest := int(s.emitted.Load())
	s.await(func() bool {
		for oldest < index && s.wasPut(oldest) {
			oldest++
		}
		return oldest == index
	})
	return !s.stopped.Load()
}

func (s *sequencer[T]) await(done func() bool) {
	s.changed.L.Lock()
	defer s.changed.L.Unlock()
	for !done() && !s.stopped.Load() {
		s.changed.Wait()
	}
}

// signalChange takes the lock, so that no waiter is between its check and its wait.
func (s *sequencer[T]) signalChange() {
	s.changed.L.Lock()
	defer s.changed.L.Unlock()
	s.changed.Broadcast()
}

func (s *sequencer[T]) wasPut(index int) bool {
	return s.latest[index%len(s.ring)].Load() > int64(index)
}

func (s *sequencer[T]) put(result Result[T]) {
	place := result.Index % len(s.ring)
	s.ring[place] = result
	s.latest[place].Store(int64(result.Index) + 1)
	if s.waiters.Load() > 0 {
		s.signalChange()
	}
	freesFullRing := result.Index == int(s.emitted.Load()) && s.wasPut(result.Index+len(s.ring)-1)
	if freesFullRing || result.Index%batchSize == batchSize-1 {
		s.wakeEmitter()
		runtime.Gosched() // every core has a worker, so one must make way
	}
}

func (s *sequencer[T]) wakeEmitter() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// drain emits every result, or stops at emit's error.
func (s *sequencer[T]) drain(emit func([]Result[T]) error) error {
	defer s.signalChange()
	defer s.stopped.Store(true)
	ticker := time.NewTicker(batchDelay)
	defer ticker.Stop()
	for emitted := 0; emitted < s.count; {
		from := emitted % len(s.ring)
		to := from
		for to < len(s.ring) && s.wasPut(emitted+to-from) {
			to++
		}
		if to > from {
			if err := emit(s.ring[from:to]); err != nil {
				return err
			}
			clear(s.ring[from:to])
			emitted += to - from
			s.emitted.Store(int64(emitted))
			s.signalChange()
		}
		if to < len(s.ring) && emitted < s.count {
			select {
			case <-s.wake:
			case <-ticker.C:
			}
		}
	}
	return nil
}
