package stripe

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// linger is how long a goroutine polls before it sleeps or ends. Waking a sleeping core takes
// as long as a whole step on a board of 500×500, while the next phase is microseconds away.
const linger = 300 * time.Microsecond

// A crew is the helpers of one team.
type crew struct {
	current   atomic.Pointer[phase]
	size      atomic.Int64
	dismissed atomic.Bool
	helpers   sync.WaitGroup
}

// A phase is one fork and join.
type phase struct {
	run        func(stripe int)
	next, left atomic.Int64
	joined     chan struct{}
	panicked   chan any
}

// Run calls run once for each stripe, on the caller's core and on those it can borrow.
// After an error, which is the context's, the phase may be half done.
func (t *Team) Run(run func(stripe int)) error {
	if t.Stripes == 1 {
		run(0)
	} else {
		t.forkJoin(run)
	}
	return t.Context.Err()
}

func (t *Team) forkJoin(run func(stripe int)) {
	if t.crew == nil {
		t.crew = new(crew)
	}
	p := &phase{run: run, joined: make(chan struct{}), panicked: make(chan any, 1)}
	p.left.Store(int64(t.Stripes))
	t.crew.current.Store(p)
	for t.crew.size.Load() < int64(min(t.Helpers, t.Stripes-1)) && t.borrow() {
		t.crew.size.Add(1)
		t.crew.helpers.Go(t.help)
	}
	t.work(p)
	if !poll(func() bool { return p.left.Load() == 0 }) {
		<-p.joined
	}
	select {
	case cause := <-p.panicked:
		panic(cause)
	default:
	}
}

// Dismiss ends the helpers, so that their cores are idle again.
func (t *Team) Dismiss() {
	if t.crew != nil {
		t.crew.dismissed.Store(true)
		t.crew.helpers.Wait()
		t.crew = nil
	}
}

// help works on phase after phase with a borrowed core, and offers that back after each.
func (t *Team) help() {
	defer t.crew.size.Add(-1)
	for more := true; more; more = more && t.borrow() {
		p := t.crew.current.Load()
		t.work(p)
		more = poll(func() bool { return t.crew.current.Load() != p || t.crew.dismissed.Load() }) && !t.crew.dismissed.Load()
		if t.Idle != nil {
			t.Idle.Release(1)
		}
	}
}

func (t *Team) borrow() bool { return t.Idle == nil || t.Idle.TryAcquire(1) }

func (t *Team) work(p *phase) {
	for stripe := p.next.Add(1) - 1; stripe < int64(t.Stripes); stripe = p.next.Add(1) - 1 {
		if !t.Cancelled() {
			p.try(int(stripe))
		}
		if p.left.Add(-1) == 0 {
			close(p.joined)
		}
	}
}

// try keeps a panic for the caller's goroutine, and for when all stripes have stopped.
func (p *phase) try(stripe int) {
	defer func() {
		if cause := recover(); cause != nil {
			select {
			case p.panicked <- cause:
			default:
			}
		}
	}()
	p.run(stripe)
}

// poll reports whether done became true while it lingered.
func poll(done func() bool) bool {
	for start := time.Now(); !done(); runtime.Gosched() {
		if time.Since(start) > linger {
			return false
		}
	}
	return true
}
