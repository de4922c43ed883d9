package pipeline

import (
	"sync"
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

// A sequencer hands out indexes, takes their results in any order, and gives those out in order.
type sequencer[T any] struct {
	count int
	wake  chan struct{} // for the emitting goroutine

	mutex   sync.Mutex
	changed sync.Cond
	ring    []Result[T]
	isPut   []bool
	// Each of these is the first index that is not so. An index is ready once it and all before it are put.
	emitted, ready, taken int
	stopped               bool
}

func newSequencer[T any](count int) *sequencer[T] {
	size := min(count, window)
	s := &sequencer[T]{count: count, wake: make(chan struct{}, 1), ring: make([]Result[T], size), isPut: make([]bool, size)}
	s.changed.L = &s.mutex
	return s
}

// take returns the next index, or false if there is no more to do. While the ring is full it
// waits, and first calls beforeWaiting.
func (s *sequencer[T]) take(beforeWaiting func()) (index int, ok bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	isFull := func() bool { return s.taken == s.emitted+len(s.ring) && s.taken < s.count && !s.stopped }
	if isFull() {
		s.mutex.Unlock()
		beforeWaiting()
		s.mutex.Lock()
	}
	for isFull() {
		s.changed.Wait()
	}
	if s.taken == s.count || s.stopped {
		return 0, false
	}
	s.taken++
	return s.taken - 1, true
}

// awaitEarlier waits until every index before a taken one has its result. Those are all taken
// too, so this never waits for emit. It reports false once nothing more will be emitted.
func (s *sequencer[T]) awaitEarlier(index int) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for s.ready < index && !s.stopped {
		s.changed.Wait()
	}
	return !s.stopped
}

func (s *sequencer[T]) put(result *Result[T]) {
	place := result.Index % len(s.ring)
	s.ring[place] = *result // the place is this worker's alone, so the copy needs no lock
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.isPut[place] = true
	if result.Index != s.ready {
		return
	}
	for ; s.isPut[s.ready%len(s.ring)]; s.ready++ {
		s.isPut[s.ready%len(s.ring)] = false
	}
	s.changed.Broadcast()
	if s.ready/batchSize > result.Index/batchSize || s.ready == s.count {
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}
}

// drain emits every result, or stops at emit's error.
func (s *sequencer[T]) drain(emit func([]Result[T]) error) error {
	defer s.stop()
	ticker := time.NewTicker(batchDelay)
	defer ticker.Stop()
	for batch, more := s.advance(0); more; batch, more = s.advance(len(batch)) {
		if len(batch) == 0 {
			select {
			case <-s.wake:
			case <-ticker.C:
			}
		} else if err := emit(batch); err != nil {
			return err
		}
		clear(batch)
	}
	return nil
}

// advance frees the places of some emitted results, and returns the ready ones that follow them.
func (s *sequencer[T]) advance(emitted int) (batch []Result[T], more bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.emitted += emitted
	s.changed.Broadcast()
	if s.emitted == s.count {
		return nil, false
	}
	batch = s.ring[s.emitted%len(s.ring):]
	return batch[:min(len(batch), s.ready-s.emitted)], true
}

func (s *sequencer[T]) stop() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.stopped = true
	s.changed.Broadcast()
}
