//go:build linux || darwin || freebsd

package stripe

import "golang.org/x/sys/unix"

// threadTime returns the nanoseconds for which this thread has run.
func threadTime() int64 {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // these systems all have this clock
	return now.Nano()
}
