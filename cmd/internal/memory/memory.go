// Package memory fits batch into the memory that its process may use.
package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/batch/batch/pipeline"
)

// DefaultBudget is the default of --max-memory.
var DefaultBudget = sync.OnceValue(func() int64 {
	container, _ := memlimit.FromCgroup() // 0 where there is no such limit
	// The heap never gives addresses back, and a larger buffer cannot use those of a smaller one.
	return budgetWithin(container, slurmMemory(os.Getenv), addressRoom()/2)
})

// budgetWithin returns the default budget under some limits on the whole process, of which 0
// is none. It leaves room for the program itself, the list of paths and other people's solvers.
func budgetWithin(limits ...uint64) int64 {
	const leastRoom, leastBudget = 32 << 20, 1 << 20
	budget := uint64(pipeline.DefaultMaxMemory)
	for _, limit := range limits {
		if limit > 0 {
			room := min(limit, max(limit/4, leastRoom))
			budget = min(budget, max(limit-room, leastBudget))
		}
	}
	return int64(budget)
}

// slurmMemory returns the bytes that Slurm gave this job on this node, or 0. A cluster may
// enforce that by watching the job, with no cgroup to show it.
func slurmMemory(getenv func(string) string) uint64 {
	number := func(name string) uint64 {
		n, _ := strconv.ParseUint(getenv(name), 10, 32) // 0 if it is not set
		return n
	}
	if mebibytes := number("SLURM_MEM_PER_NODE"); mebibytes > 0 {
		return mebibytes << 20
	}
	return number("SLURM_MEM_PER_CPU") * number("SLURM_CPUS_ON_NODE") << 20
}

// LimitRuntime makes the garbage collector work harder as the heap nears the budget.
// The pool clears away the puzzles' buffers by itself, so this is for all other garbage.
func LimitRuntime(budget int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		followLiveHeap(budget, 0)
	}
}

// followLiveHeap sets the runtime's limit, and again after each collection. A list of paths can
// be larger than a small budget, and under a fixed limit the collector would then never rest.
func followLiveHeap(budget, live int64) {
	const runtimeOverhead = 12 << 20
	debug.SetMemoryLimit(budget + runtimeOverhead + 2*max(0, live-budget))
	runtime.AddCleanup(new([64]byte), func(budget int64) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		followLiveHeap(budget, int64(sample[0].Value.Uint64()))
	}, budget)
}

// Readable lowers the limit on a file that is read whole, so that what is made of it fits the address space.
func Readable(limit int64) int64 {
	const copies = 16 // the text, decoded and split up, and a row or an input for each short line
	if room := int64(addressRoom() / copies); room > 0 {
		return min(limit, room)
	}
	return limit
}
