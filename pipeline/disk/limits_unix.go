//go:build unix

package disk

import (
	"math"
	"os"
	"syscall"
)

// OpenFileLimit is how many files the process may have open.
func OpenFileLimit() int {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}

func spareFiles() int {
	const fewest = 8 // the standard streams, the outputs and the runtime's own, which a system may not list
	open, _ := os.ReadDir("/dev/fd")
	return OpenFileLimit() - max(len(open), fewest)
}
