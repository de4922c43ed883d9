package schedule

import (
	"runtime/debug"
	"sync"
)

// toleratedGarbage keeps a small budget from causing a collection for every file.
const toleratedGarbage = 4 << 20

// A garbageMeter keeps dropped buffers within the budget too. They stay in memory until they
// are collected, and the runtime starts a collection only after it has allocated the next.
// Their pages are also of no use to a larger buffer, so they must go back to the system.
type garbageMeter struct {
	limit int64

	mutex   sync.Mutex
	held    int64 // by all workers
	garbage int64 // the most that can have been dropped since the last collection
}

// resize notes that a set of buffers is about to go from one total size to another, and makes
// room for that. Even if the total shrinks, each of the buffers may be replaced by a new one.
func (m *garbageMeter) resize(from, to int64) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.held += to - from
	m.garbage += from
	if to > 0 && m.garbage-toleratedGarbage > m.limit-m.held {
		debug.FreeOSMemory()
		m.garbage = 0
	}
}
