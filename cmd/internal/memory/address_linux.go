package memory

import (
	"fmt"
	"os"
	"runtime"
	"sync"

	"golang.org/x/sys/unix"
)

// addressLimit is that of ulimit -v, or 0 if there is none.
func addressLimit() uint64 {
	var limit unix.Rlimit
	err := unix.Getrlimit(unix.RLIMIT_AS, &limit)
	if err != nil || limit.Cur == unix.RLIM_INFINITY {
		return 0
	}
	return limit.Cur
}

// SaveAddresses starts the program again under ulimit -v, with one arena for the C library. That
// would otherwise take 64 MiB for each new thread, out of the room that the budget has counted on.
func SaveAddresses() {
	if _, isSet := os.LookupEnv(arenas); isSet || addressLimit() == 0 {
		return
	}
	if program, err := os.Executable(); err == nil {
		_ = unix.Exec(program, os.Args, append(os.Environ(), arenas+"=1", arenasAreOurs+"=1")) // or go on as we are
	}
}

// arenas is the C library's variable, and arenasAreOurs is set beside it unless it is the user's own.
const arenas, arenasAreOurs = "MALLOC_ARENA_MAX", "BATCH_SET_MALLOC_ARENA_MAX"

// OwnVariables names the environment variables that batch has set for itself.
func OwnVariables() []string {
	if os.Getenv(arenasAreOurs) == "" {
		return nil
	}
	return []string{arenas, arenasAreOurs}
}

// addressRoom is the address space that is left at the start, or 0 if there is no limit. The
// runtime has reserved more than a gigabyte by then, and may not start at all under 1.7 GB.
var addressRoom = sync.OnceValue(func() uint64 {
	const stack, least = 8 << 20, 16 << 20 // the heap has that much room in what is reserved
	limit := addressLimit()
	if limit == 0 {
		return 0
	}
	var pages uint64
	status, _ := os.ReadFile("/proc/self/statm") // without it, the limit alone has to do
	_, _ = fmt.Sscan(string(status), &pages)
	taken := pages*uint64(os.Getpagesize()) + stack*uint64(runtime.GOMAXPROCS(0))
	return max(least, limit-min(limit, taken))
})
