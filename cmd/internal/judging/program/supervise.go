package program

import (
	"context"
	"os"
	"syscall"
	"time"

	"github.com/batch/batch/pipeline/disk"
)

// sampleEvery is how often a running solver is held against its limits.
const sampleEvery = 10 * time.Millisecond

// A request asks for one run.
type request struct {
	// Words are the program's path and then its command line. JSON would alter a string that is not UTF-8.
	Words  [][]byte
	Limits Limits
	Stack  int64
}

func (s *Solver) request() request {
	r := request{Words: [][]byte{[]byte(s.path)}, Limits: s.enforced(), Stack: s.Limits.stack()}
	for _, word := range s.words {
		r.Words = append(r.Words, []byte(word))
	}
	return r
}

func (r request) command() (path string, words []string) {
	for _, word := range r.Words[1:] {
		words = append(words, string(word))
	}
	return string(r.Words[0]), words
}

// usage is what a run took, and how it ended.
type usage struct {
	Wall, CPU time.Duration
	Peak      int64 // resident bytes

	StartError string // why it never ran
	Cancelled  bool
	ending
}

// An ending is how a process failed. It is zero for exit code 0.
type ending struct {
	Failure string // as in "exit code 3"
	Code    int64
	Signal  syscall.Signal
}

// passes reports whether the CPU time or the memory is past its limit.
func (u usage) passes(l Limits) (cpu, memory bool) {
	return l.CPU > 0 && u.CPU > l.CPU, l.Memory > 0 && u.Peak > l.Memory
}

// supervise runs a program until it ends, passes a limit or is cancelled. It then ends every
// process that the program started.
func supervise(ctx context.Context, r request, files [3]*os.File) usage {
	start := time.Now()
	t, err := startTree(r, files)
	if err != nil {
		return usage{StartError: disk.Cause(err).Error()}
	}
	var u usage
	exited := make(chan struct{})
	go func() {
		u.ending = t.wait()
		u.Wall = time.Since(start)
		close(exited)
	}()
	sampled, cancelled := watch(ctx, t, r.Limits, exited)
	<-exited
	total := t.finish()
	u.CPU, u.Peak, u.Cancelled = max(total.CPU, sampled.CPU), max(total.Peak, sampled.Peak), cancelled
	return u
}

// watch returns once the program has exited or has been killed, with the highest figures that it saw.
func watch(ctx context.Context, t *tree, limits Limits, exited <-chan struct{}) (highest usage, cancelled bool) {
	ticker := time.NewTicker(sampleEvery)
	defer ticker.Stop()
	for {
		select {
		case <-exited:
			return highest, false
		case <-ctx.Done():
			t.kill()
			return highest, true
		case <-ticker.C:
			now := t.sample(limits)
			highest.CPU, highest.Peak = max(highest.CPU, now.CPU), max(highest.Peak, now.Peak)
			if cpu, memory := highest.passes(limits); cpu || memory {
				t.kill()
				return highest, false
			}
		}
	}
}
