//go:build unix

package program

import (
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"syscall"
	"time"
)

// A tree is a solver and the processes that it started. They form a process group, and on Linux
// they are also all the descendants of the supervisor.
type tree struct {
	leader int
	reaped usage // of the processes that have ended
}

func startTree(r request, files [3]*os.File) (*tree, error) {
	var stack syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_STACK, &stack) == nil {
		stack.Cur = atMost(r.Stack, stack.Max)
		_ = syscall.Setrlimit(syscall.RLIMIT_STACK, &stack) // most solvers do well without
	}
	descriptors := [3]uintptr{files[0].Fd(), files[1].Fd(), files[2].Fd()}
	leader, err := spawn(string(r.Path), convert[string](r.Words), convert[string](r.Environment), descriptors)
	return &tree{leader: leader}, err
}

// atMost takes either type, since the systems differ.
func atMost[T int64 | uint64](wanted int64, most T) T { return min(T(wanted), most) }

// processLimits returns those that a solver inherits, and the largest stack that it can be given.
func processLimits() capacity {
	limitOf := func(resource int) (limit syscall.Rlimit) {
		if syscall.Getrlimit(resource, &limit) != nil {
			limit.Cur, limit.Max = math.MaxInt64, math.MaxInt64
		}
		return limit
	}
	current := func(resource int) int64 { return int64(atMost(math.MaxInt64, limitOf(resource).Cur)) }
	return capacity{
		stack:      int64(atMost(math.MaxInt64, limitOf(syscall.RLIMIT_STACK).Max)),
		addresses:  min(current(addressLimit), current(syscall.RLIMIT_DATA)),
		cpuSeconds: current(syscall.RLIMIT_CPU), cpuSignals: []syscall.Signal{syscall.SIGXCPU, syscall.SIGKILL},
	}
}

// wait waits for the solver's first process.
func (t *tree) wait() ending {
	_, status, err := t.reap(t.leader, 0)
	switch {
	case err != nil:
		return ending{Failure: err.Error()}
	case status.Signaled():
		return ending{Failure: "signal: " + status.Signal().String(), Signal: status.Signal()}
	case status.ExitStatus() != 0:
		return ending{Failure: fmt.Sprint("exit code ", status.ExitStatus()), Code: int64(status.ExitStatus())}
	}
	return ending{}
}

// reap takes the usage of a child that has ended. That includes the children which it waited for.
func (t *tree) reap(pid, options int) (reaped int, status syscall.WaitStatus, err error) {
	var used syscall.Rusage
	for err = syscall.EINTR; errors.Is(err, syscall.EINTR); {
		reaped, err = syscall.Wait4(pid, &status, options, &used)
	}
	peak := used.Maxrss << 10
	if runtime.GOOS == "darwin" { // which counts bytes
		peak = used.Maxrss
	}
	t.reaped.CPU += time.Duration(used.Utime.Nano() + used.Stime.Nano())
	t.reaped.Peak = max(t.reaped.Peak, int64(peak)) //nolint:unconvert // it has 32 bits on some systems
	return reaped, status, err
}

// kill ends the solver's first process and its group. finish sees to the others.
func (t *tree) kill() {
	_ = syscall.Kill(-t.leader, syscall.SIGKILL) // they may be gone already
	_ = syscall.Kill(t.leader, syscall.SIGKILL)
}

// finish ends what the solver left behind, and returns the usage of the whole tree.
func (t *tree) finish() usage {
	_ = syscall.Kill(-t.leader, syscall.SIGKILL)
	for {
		reaped, _, noChildren := t.reap(-1, syscall.WNOHANG)
		if noChildren != nil || reaped == 0 && !killDescendants() {
			return t.reaped
		}
		if reaped == 0 {
			time.Sleep(100 * time.Microsecond)
		}
	}
}

// killDescendants reports whether there was any that could be killed.
func killDescendants() (killed bool) {
	for _, pid := range descendants() {
		killed = syscall.Kill(pid, syscall.SIGKILL) == nil || killed
	}
	return killed
}
