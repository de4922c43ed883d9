package schedule

import (
	"iter"
	"sync"
	"sync/atomic"
	"time"

	"github.com/batch/batch/pipeline/internal/clock"
)

const (
	// Window is how far workers may run ahead of the oldest result that the caller has not had.
	Window = 2048
	// The caller is woken once for every stretchSize results, since waking it costs more than a small
	// puzzle does, and after stretchDelay for slow ones.
	stretchSize  = 512
	stretchDelay = 50 * time.Millisecond
)

// A sequencer hands out indexes, learns in any order which are done, and gives those out in order.
// Their results are kept in a ring, at the index modulo its size. Nobody takes the lock except to
// wait, or to wake somebody who does.
type sequencer struct {
	count int
	done  []atomic.Int64 // for each place of the ring, one more than the last index that was done there
	wake  chan struct{}  // for the caller

	taken, released atomic.Int64 // each is the first index that is not so
	waiting         atomic.Int32

	mutex   sync.Mutex
	changed sync.Cond
	stopped atomic.Bool
}

// RingSize is how many places the ring of results needs.
func RingSize(count int) int { return min(count, Window) }

func newSequencer(count int) *sequencer {
	s := &sequencer{count: count, done: make([]atomic.Int64, RingSize(count)), wake: make(chan struct{}, 1)}
	s.changed.L = &s.mutex
	return s
}

// A claim is the indexes that one worker has taken, and is yet to work on.
type claim struct {
	next, end, size int
	takenAt         time.Duration
}

// Cores that take turns at neighbouring indexes keep taking the same memory from each other, which
// costs a tenth of a run over small files. So a worker claims more at a time while they are quick.
const largestClaim, quickClaim = 64, time.Millisecond

func (c *claim) isEmpty() bool { return c.next == c.end }

// take returns a worker's next index, or false if there is no more to do. While the ring is full
// it waits, and first calls beforeWaiting.
func (s *sequencer) take(c *claim, oneByOne bool, beforeWaiting func()) (index int, isLeft bool) {
	if c.isEmpty() {
		s.renew(c, oneByOne)
	}
	index = c.next
	if index >= s.count {
		return 0, false
	}
	c.next++
	hasPlace := func() bool { return index < int(s.released.Load())+Window }
	if !hasPlace() {
		beforeWaiting()
		s.wakeCaller()
		s.await(hasPlace)
	}
	return index, !s.isStopped()
}

func (s *sequencer) renew(c *claim, oneByOne bool) {
	now := clock.Now()
	c.size = min(2*c.size, largestClaim)
	if oneByOne || now-c.takenAt > quickClaim {
		c.size = 1
	}
	// The last indexes go one by one, so that nobody is left with several large boards.
	c.size = max(1, min(c.size, (s.count-int(s.taken.Load()))/largestClaim))
	c.end, c.takenAt = int(s.taken.Add(int64(c.size))), now
	c.next = c.end - c.size
}

func (s *sequencer) isAllTaken() bool { return int(s.taken.Load()) >= s.count }

// isStopped reports whether the caller has left its loop.
func (s *sequencer) isStopped() bool { return s.stopped.Load() }

func (s *sequencer) isDone(index int) bool { return int(s.done[index%Window].Load()) > index }

func (s *sequencer) markDone(index int) {
	s.done[index%Window].Store(int64(index) + 1)
	wereWaiting := s.wakeWorkers()
	if wereWaiting || (index+1)%stretchSize == 0 {
		s.wakeCaller()
	}
}

// awaitEarlier waits until every index before a taken one is done, or the caller has stopped. Those
// are all taken too, so this never waits for the caller.
func (s *sequencer) awaitEarlier(index int) {
	for earlier := int(s.released.Load()); earlier < index; earlier++ {
		s.await(func() bool { return s.isDone(earlier) })
	}
}

func (s *sequencer) await(holds func() bool) {
	s.waiting.Add(1)
	defer s.waiting.Add(-1)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for !holds() && !s.stopped.Load() {
		s.changed.Wait()
	}
}

// wakeWorkers reports whether any was waiting.
func (s *sequencer) wakeWorkers() bool {
	if s.waiting.Load() == 0 {
		return false
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.changed.Broadcast()
	return true
}

func (s *sequencer) wakeCaller() { signal(s.wake) }

// signal fills a channel with room for one value, unless it is full.
func signal(channel chan<- struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

// stretches yields the first index and the length of each stretch that is done, in order. A stretch
// never wraps around the ring, and its places are used again once the loop goes on.
func (s *sequencer) stretches() iter.Seq2[int, int] {
	return func(yield func(first, length int) bool) {
		defer s.wakeWorkers()
		defer s.stopped.Store(true)
		ticker := time.NewTicker(stretchDelay)
		defer ticker.Stop()
		for first := 0; first < s.count; {
			end, ringEnd := first, min(s.count, first-first%Window+Window)
			for end < ringEnd && s.isDone(end) {
				end++
			}
			if end > first && !yield(first, end-first) {
				return
			}
			first = end
			s.released.Store(int64(end))
			s.wakeWorkers()
			if end < ringEnd {
				select {
				case <-s.wake:
				case <-ticker.C:
				}
			}
		}
	}
}
