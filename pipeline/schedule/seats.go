package schedule

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// A worker computes only in a seat, which is one core, a share of the memory, and the buffers in that
// share. There are as many seats as cores, however many workers there are.
//
// Nobody waits for memory, so there is no deadlock. A seat grows past its share only if that much is spare
// at once. Otherwise its worker leaves it, waits for the tasks before its own, and then takes all seats.

// largestShare is what a seat may keep from one task to the next.
const largestShare = 32 << 20

// seats are the cores and the memory that the workers of one run share.
type seats struct {
	count int64
	// vacant has a permit for each seat, and cores one for each core. Stripes borrow idle cores, but no seats.
	vacant, cores *semaphore.Weighted
	waiting       atomic.Int32 // for a seat

	limit, share int64
	spare        *semaphore.Weighted // the bytes outside the shares
	garbage      garbageMeter

	mutex sync.Mutex
	idle  []*Seat // the last is the warmest
}

// A Seat is the place of one task at a time.
type Seat struct {
	// Number counts the seats of a run from 0, in the order in which they were equipped.
	Number int

	all         *seats
	freeBuffers func()
	accounts    []int64 // the bytes that each set of buffers holds
	borrowed    int64   // of the spare bytes
	isAlone     bool    // no other seat is in use, so it has the whole budget
	mustRepeat  bool    // its task must run again, alone
}

func newSeats(plan *Plan) *seats {
	count := int64(min(plan.Cores, plan.Count))
	share := max(1, min(largestShare, plan.Memory/(2*max(1, count))))
	all := &seats{
		count: count, vacant: semaphore.NewWeighted(count), cores: semaphore.NewWeighted(int64(plan.Cores)),
		limit: plan.Memory, share: share, spare: semaphore.NewWeighted(max(0, plan.Memory-count*share)),
		garbage: garbageMeter{limit: plan.Memory},
	}
	for number := range int(count) {
		seat := &Seat{Number: number, all: all}
		seat.freeBuffers = plan.Equip(seat)
		all.idle = append(all.idle, seat)
	}
	return all
}

// take waits for a seat. That needs no context, since the tasks in the seats end when theirs is done.
func (all *seats) take() *Seat { return all.takeWith(1) }

// takeAlone waits until no other seat is in use, and keeps them so until this one is given back.
func (all *seats) takeAlone() *Seat {
	seat := all.takeWith(all.count)
	all.freeIdle()
	seat.isAlone = true
	return seat
}

func (all *seats) takeWith(permits int64) *Seat {
	if !all.vacant.TryAcquire(permits) {
		all.waiting.Add(1)
		_ = all.vacant.Acquire(context.Background(), permits)
		all.waiting.Add(-1)
	}
	_ = all.cores.Acquire(context.Background(), 1)
	all.mutex.Lock()
	defer all.mutex.Unlock()
	seat := all.idle[len(all.idle)-1]
	all.idle = all.idle[:len(all.idle)-1]
	return seat
}

// giveBack leaves the seat's buffers to its next task, if they are within its share.
func (all *seats) giveBack(seat *Seat) {
	permits := int64(1)
	if seat.isAlone {
		permits = all.count
	}
	if seat.isOverShare() {
		seat.free()
	}
	seat.isAlone, seat.mustRepeat = false, false
	all.mutex.Lock()
	all.idle = append(all.idle, seat)
	all.mutex.Unlock()
	all.cores.Release(1)
	all.vacant.Release(permits)
}

func (all *seats) freeIdle() {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	for _, seat := range all.idle {
		seat.free()
	}
}

// isOverShare reports whether the seat has more than it may keep for another task.
func (s *Seat) isOverShare() bool { return s.isAlone || s.borrowed > 0 }

// Held returns the bytes in the seat's buffers.
func (s *Seat) Held() (bytes int64) {
	for _, account := range s.accounts {
		bytes += account
	}
	return bytes
}

func (s *Seat) free() {
	s.freeBuffers()
	held := s.Held()
	s.all.garbage.resize(held, 0)
	if held > largestShare {
		runtime.GC() // so that the next large puzzle reuses these pages, even far below the limit
	}
	s.all.spare.Release(s.borrowed)
	s.borrowed = 0
	clear(s.accounts)
}

// IdleCores is where the seat's task may borrow more cores.
func (s *Seat) IdleCores() *semaphore.Weighted { return s.all.cores }

// NewAccount is for one set of the seat's buffers. It returns what they must call before they change their
// total size. If that fails, the task should end, and unless the error is a [MemoryError] it is run again.
func (s *Seat) NewAccount() (reserve func(total int64) error) {
	account := len(s.accounts)
	s.accounts = append(s.accounts, 0)
	return func(total int64) error {
		if err := s.growTo(s.Held() - s.accounts[account] + total); err != nil {
			return err
		}
		s.all.garbage.resize(s.accounts[account], total)
		s.accounts[account] = total
		return nil
	}
}

func (s *Seat) growTo(need int64) error {
	lacking := need - s.all.share - s.borrowed
	switch {
	case s.isAlone && need > s.all.limit:
		return &MemoryError{need, s.all.limit}
	case s.isAlone || lacking <= 0:
		return nil
	case !s.all.spare.TryAcquire(lacking):
		return s.RequireAlone()
	}
	s.borrowed += lacking
	return nil
}

var errMustRunAlone = errors.New("the puzzle must wait until it can run alone")

// RequireAlone fails unless the task runs alone. The task should then end, and is run again: alone, and
// after all tasks before it.
func (s *Seat) RequireAlone() error {
	if s.isAlone {
		return nil
	}
	s.mustRepeat = true
	return errMustRunAlone
}

// MustRepeat reports whether the task is to be run again, so that it need not go on.
func (s *Seat) MustRepeat() bool { return s.mustRepeat }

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
