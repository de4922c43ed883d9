package disk

import (
	"errors"
	"math"
	"syscall"
)

// spareThreads is how many more threads fit under ulimit -v. With the C library, each takes a stack of the
// size of ulimit -s, and a program that cannot start a thread dies.
func spareThreads() int {
	const (
		kept       = 2 << 30 // for the runtime, which reserves over half of that at once
		usualStack = 8 << 20
		unlimited  = math.MaxUint64
	)
	var addresses, stack syscall.Rlimit
	err := errors.Join(syscall.Getrlimit(syscall.RLIMIT_AS, &addresses), syscall.Getrlimit(syscall.RLIMIT_STACK, &stack))
	if err != nil || addresses.Cur == unlimited {
		return math.MaxInt32
	}
	if stack.Cur == unlimited {
		stack.Cur = usualStack
	}
	room := (addresses.Cur - min(addresses.Cur, kept)) / 4 // the rest is for puzzles
	return int(min(room/max(stack.Cur, usualStack), math.MaxInt32))
}
