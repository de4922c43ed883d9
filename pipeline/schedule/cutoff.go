package schedule

import "sync/atomic"

// A Cutoff stops parallel work after its first failure in input order. The work before that still
// runs, so which failure is the first does not depend on the number of workers. The zero value excludes nothing.
type Cutoff struct {
	end atomic.Int64 // the first index that is excluded, or 0 for none
}

// StopAfter excludes every later index.
func (c *Cutoff) StopAfter(index int) {
	for {
		end := c.end.Load()
		if end != 0 && end <= int64(index) || c.end.CompareAndSwap(end, int64(index)+1) {
			return
		}
	}
}

// Excludes reports whether the work on an index need not start.
func (c *Cutoff) Excludes(index int) bool {
	end := c.end.Load()
	return end != 0 && int64(index) >= end
}
