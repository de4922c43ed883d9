package memory

import (
	"fmt"
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

// addressRoom is the address space that ulimit -v leaves at the start, or 0 if there is no such
// limit. The runtime has reserved more than a gigabyte by then.
var addressRoom = sync.OnceValue(func() uint64 {
	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_AS, &limit); err != nil || limit.Cur == unix.RLIM_INFINITY {
		return 0
	}
	var pages uint64
	status, _ := os.ReadFile("/proc/self/statm") // without it, the limit alone has to do
	_, _ = fmt.Sscan(string(status), &pages)
	const least = 16 << 20 // the heap has that much room in what is reserved
	return max(least, limit.Cur-min(limit.Cur, pages*uint64(os.Getpagesize())))
})
