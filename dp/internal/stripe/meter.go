package stripe

import (
	"runtime"
	"sync/atomic"
	"time"
)

// A Meter adds up the CPU time of one count, on whichever threads it runs. The time for which
// they poll for each other is left out, since that grows on a busy machine. A nil Meter measures nothing.
type Meter struct{ total atomic.Int64 }

// Start holds the goroutine to its thread until Stop, and counts that thread's time.
func (m *Meter) Start() {
	if m != nil {
		runtime.LockOSThread()
		m.total.Add(-threadTime())
	}
}

// Stop must follow each Start, in the same goroutine.
func (m *Meter) Stop() {
	if m != nil {
		m.total.Add(threadTime())
		runtime.UnlockOSThread()
	}
}

// Total returns the time so far, once every Start has had its Stop.
func (m *Meter) Total() time.Duration {
	if m == nil {
		return 0
	}
	return max(time.Duration(m.total.Load()), leastTime)
}
