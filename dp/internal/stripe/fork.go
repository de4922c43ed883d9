package stripe

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// pollTime is how long a goroutine polls before it sleeps or ends. Waking a sleeping core takes
// as long as a whole step on a board of 500×500, while the next phase is microseconds away.
const pollTime = 300 * time.Microsecond

// helpers is the goroutines that work for one group beside the caller.
type helpers struct {
	current atomic.Pointer[phase]
	size    atomic.Int64
	stopped atomic.Bool
	running sync.WaitGroup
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
func (g *Group) Run(run func(stripe int)) error {
	if g.Count == 1 {
		run(0)
	} else {
		g.forkJoin(run)
	}
	return g.Context.Err()
}

func (g *Group) forkJoin(run func(stripe int)) {
	g.Meter.Stop()
	defer g.Meter.Start()
	if g.helpers == nil {
		g.helpers = new(helpers)
	}
	p := &phase{run: run, joined: make(chan struct{}), panicked: make(chan any, 1)}
	p.left.Store(int64(g.Count))
	g.helpers.current.Store(p)
	for g.helpers.size.Load() < int64(min(g.MaxHelpers, g.Count-1)) && g.borrow() {
		g.helpers.size.Add(1)
		g.helpers.running.Go(g.help)
	}
	g.work(p)
	if !poll(func() bool { return p.left.Load() == 0 }) {
		<-p.joined
	}
	select {
	case cause := <-p.panicked:
		panic(cause)
	default:
	}
}

// Stop ends the helpers, so that their cores are idle again.
func (g *Group) Stop() {
	if g.helpers != nil {
		g.helpers.stopped.Store(true)
		g.helpers.running.Wait()
		g.helpers = nil
	}
}

// help works on phase after phase with a borrowed core, and offers that back after each.
func (g *Group) help() {
	defer g.helpers.size.Add(-1)
	for more := true; more; more = more && g.borrow() {
		p := g.helpers.current.Load()
		g.work(p)
		more = poll(func() bool { return g.helpers.current.Load() != p || g.helpers.stopped.Load() }) && !g.helpers.stopped.Load()
		if g.Idle != nil {
			g.Idle.Release(1)
		}
	}
}

func (g *Group) borrow() bool { return g.Idle == nil || g.Idle.TryAcquire(1) }

func (g *Group) work(p *phase) {
	for stripe := p.next.Add(1) - 1; stripe < int64(g.Count); stripe = p.next.Add(1) - 1 {
		if !g.Cancelled() {
			g.Meter.Start()
			p.try(int(stripe))
			g.Meter.Stop()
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

// poll reports whether done became true within pollTime.
func poll(done func() bool) bool {
	for start := time.Now(); !done(); runtime.Gosched() {
		if time.Since(start) > pollTime {
			return false
		}
	}
	return true
}
