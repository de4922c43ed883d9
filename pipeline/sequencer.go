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
	filled  []atomic.Bool
	emitted atomic.Int64
	stopped atomic.Bool
	wake    chan struct{}
	moved   *sync.Cond // signals a change of emitted or stopped
}

func newSequencer[T any](count int) *sequencer[T] {
	size := min(count, window)
	return &sequencer[T]{
		count: count, ring: make([]Result[T], size), filled: make([]atomic.Bool, size),
		wake: make(chan struct{}, 1), moved: sync.NewCond(new(sync.Mutex)),
	}
}

// admit waits until index has a place in the ring, and calls beforeWaiting if it has to.
// It reports false once nothing more will be emitted.
func (s *sequencer[T]) admit(index int, beforeWaiting func()) bool {
	mustWait := func() bool { return index >= int(s.emitted.Load())+len(s.ring) && !s.stopped.Load() }
	if mustWait() {
		beforeWaiting()
		s.nudge()
		s.moved.L.Lock()
		for mustWait() {
			s.moved.Wait()
		}
		s.moved.L.Unlock()
	}
	return !s.stopped.Load()
}

func (s *sequencer[T]) put(result Result[T]) {
	place := result.Index % len(s.ring)
	s.ring[place] = result
	s.filled[place].Store(true)
	isOldest, newestPlace := result.Index == int(s.emitted.Load()), (place+len(s.ring)-1)%len(s.ring)
	if freesFullRing := isOldest && s.filled[newestPlace].Load(); freesFullRing || result.Index%batchSize == batchSize-1 {
		s.nudge()
		runtime.Gosched() // every core has a worker, so one must make way
	}
}

func (s *sequencer[T]) nudge() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// drain emits every result, or stops at emit's error.
func (s *sequencer[T]) drain(emit func([]Result[T]) error) error {
	defer s.announce(func() { s.stopped.Store(true) })
	ticker := time.NewTicker(batchDelay)
	defer ticker.Stop()
	for emitted := 0; emitted < s.count; {
		from := emitted % len(s.ring)
		to := from
		for to < len(s.ring) && s.filled[to].Swap(false) {
			to++
		}
		if to > from {
			if err := emit(s.ring[from:to]); err != nil {
				return err
			}
			clear(s.ring[from:to])
			emitted += to - from
			s.announce(func() { s.emitted.Store(int64(emitted)) })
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

func (s *sequencer[T]) announce(change func()) {
	s.moved.L.Lock()
	change()
	s.moved.L.Unlock()
	s.moved.Broadcast()
}
