package pipeline

import (
	"iter"
	"sync"
	"sync/atomic"
	"time"

	"github.com/batch/batch/pipeline/internal/clock"
)

const (
	// window is how far workers may run ahead of the oldest result that the caller has not had.
	window = 2048
	// The caller is woken once for every blockSize results, since waking it costs more than a small
	// puzzle does, and after blockDelay for slow ones.
	blockSize  = 512
	blockDelay = 50 * time.Millisecond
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

func ringSize(count int) int { return min(count, window) }

func newSequencer(count int) *sequencer {
	s := &sequencer{count: count, done: make([]atomic.Int64, ringSize(count)), wake: make(chan struct{}, 1)}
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

// take returns a worker's next index, or false if there is no more to do. While the ring is full
// it waits, and first calls beforeWaiting.
func (s *sequencer) take(c *claim, beforeWaiting func()) (index int, ok bool) {
	if c.next == c.end {
		now := clock.Now()
		if c.size = min(2*c.size, largestClaim); now-c.takenAt > quickClaim {
			c.size = 1
		}
		// The last indexes go one by one, so that nobody is left with several large boards.
		c.size = max(1, min(c.size, (s.count-int(s.taken.Load()))/largestClaim))
		c.end, c.takenAt = int(s.taken.Add(int64(c.size))), now
		c.next = c.end - c.size
	}
	if index = c.next; index >= s.count {
		s.wakeCaller()
		return 0, false
	}
	c.next++
	hasPlace := func() bool { return index < int(s.released.Load())+window }
	if !hasPlace() {
		beforeWaiting()
		s.wakeCaller()
		s.await(hasPlace)
	}
	return index, !s.stopped.Load()
}

func (s *sequencer) isDone(index int) bool { return int(s.done[index%window].Load()) > index }

func (s *sequencer) markDone(index int) {
	s.done[index%window].Store(int64(index) + 1)
	if s.wakeWorkers() || (index+1)%blockSize == 0 {
		s.wakeCaller()
	}
}

// awaitEarlier waits until every index before a taken one is done. Those are all taken too, so
// this never waits for the caller. It reports false once the caller has stopped.
func (s *sequencer) awaitEarlier(index int) bool {
	for earlier := int(s.released.Load()); earlier < index; earlier++ {
		s.await(func() bool { return s.isDone(earlier) })
	}
	return !s.stopped.Load()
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

func (s *sequencer) wakeCaller() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// blocks yields the first index and the length of each stretch that is done, in order. A stretch
// never wraps around the ring, and its places are used again once the loop goes on.
func (s *sequencer) blocks() iter.Seq2[int, int] {
	return func(yield func(first, length int) bool) {
		defer s.wakeWorkers()
		defer s.stopped.Store(true)
		ticker := time.NewTicker(blockDelay)
		defer ticker.Stop()
		for first := 0; first < s.count; {
			end, ringEnd := first, min(s.count, first-first%window+window)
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
