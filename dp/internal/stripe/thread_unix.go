//go:build linux || darwin || freebsd

package stripe

import "golang.org/x/sys/unix"

// threadTime returns the nanoseconds for which this thread has run.
func threadTime() int64 {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // these systems all have this clock
	return now.Nano()
}

// leastTime keeps a count from having no time at all, as a virtual machine's clock can say.
const leastTime = 1
