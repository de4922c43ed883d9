package program

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"syscall"
	"time"

	"github.com/batch/batch/pipeline/disk"
	"github.com/batch/batch/pipeline/schedule"
)

const (
	// MostOutput is several times the longest answer within batch's limits.
	MostOutput = 1 << 20
	// sampleEvery is how often a running solver is held against its limits.
	sampleEvery = 10 * time.Millisecond
	// drainTime is how long to wait for the pipes, if a process outside the tree holds one.
	drainTime = 500 * time.Millisecond
)

// A request asks for one run.
type request struct {
	// These are bytes, since JSON would alter a string that is not UTF-8.
	Path               []byte
	Words, Environment [][]byte

	Limits     Limits
	Stack      int64
	InputSize  int64
	IsCompiler bool
}

func convert[To, From string | []byte](texts []From) []To {
	converted := make([]To, len(texts))
	for i, text := range texts {
		converted[i] = To(text)
	}
	return converted
}

// An outcome is what one run of a program did.
type outcome struct {
	usage
	ending
	Stdout, Stderr []byte
	StartError     string // why it never ran
	OutOfTime      bool   // it was stopped at the limit on wall time
}

// usage is what a run took.
type usage struct {
	Wall, CPU time.Duration
	Peak      int64 // resident bytes
}

// exceeds reports whether the CPU time or the memory is past its limit.
func (u usage) exceeds(l Limits) (cpu, memory bool) {
	return l.CPU > 0 && u.CPU > l.CPU, l.Memory > 0 && u.Peak > l.Memory
}

// An ending is how a process failed. It is zero for exit code 0.
type ending struct {
	Failure string // as in "exit code 3"
	Code    int64
	Signal  syscall.Signal
}

// run runs the program once.
func (s *Solver) run(ctx context.Context, input []byte) (outcome, error) {
	r := request{Limits: s.enforced(), Stack: s.Limits.stack(), InputSize: int64(len(input)), IsCompiler: s.isCompiler}
	s.runner.environmentOnce.Do(func() { s.runner.environment = judgesEnvironment() })
	r.Path = []byte(s.path)
	r.Words = convert[[]byte](s.words)
	r.Environment = convert[[]byte](s.runner.environment)
	done, err := s.runner.launcher.run(ctx, r, input)
	if done.StartError != "" {
		err = errors.New(done.StartError)
	}
	if err != nil && ctx.Err() == nil {
		return done, s.cannotRun(err)
	}
	return done, ctx.Err()
}

// supervise runs a program until it ends, exceeds a limit or is cancelled. It then ends every
// process that the program started.
func supervise(ctx context.Context, r request, input *os.File) (done outcome) {
	ours, theirs := [3]*os.File{}, [3]*os.File{input}
	defer closeAll(ours[:])
	defer closeAll(theirs[:])
	for i := 1; i < len(ours); i++ {
		var err error
		ours[i], theirs[i], err = os.Pipe()
		if err != nil {
			return outcome{StartError: err.Error()}
		}
	}
	start := time.Now()
	t, err := startTree(r, theirs)
	if err != nil {
		return outcome{StartError: disk.Cause(err).Error()}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var pipes sync.WaitGroup
	pipes.Go(func() {
		done.Stdout, _ = io.ReadAll(io.LimitReader(ours[1], MostOutput+1))
		if len(done.Stdout) > MostOutput {
			stop()
		}
	})
	pipes.Go(func() { done.Stderr = readErrors(ours[2], r.IsCompiler) })
	exited := make(chan struct{})
	go func() {
		done.ending = t.wait()
		done.Wall = time.Since(start)
		close(exited)
	}()

	sampled, cancelled := watch(ctx, t, r.Limits, exited)
	<-exited
	total := t.finish()
	closeAll(theirs[:])
	draining, cancel := schedule.WithTimeout(context.Background(), drainTime)
	defer cancel()
	defer context.AfterFunc(draining, func() { closeAll(ours[:]) })()
	pipes.Wait()
	done.CPU, done.Peak = max(total.CPU, sampled.CPU), max(total.Peak, sampled.Peak)
	done.OutOfTime = cancelled && len(done.Stdout) <= MostOutput
	return done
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
			if cpu, memory := highest.exceeds(limits); cpu || memory {
				t.kill()
				return highest, false
			}
		}
	}
}

// inputFile puts the input in a file, as judges do. Fast readers ask for the size of standard
// input, map it, or take it in one call, and a pipe allows none of that.
func inputFile(input io.Reader, size int64) (*os.File, error) {
	file, err := namelessFile()
	if err == nil {
		_, err = io.CopyN(file, input, size)
	}
	if err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	if err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("no place for its input: %w", err)
	}
	return file, nil
}

// readErrors keeps a compiler's first errors, or an excerpt of what a solver prints.
func readErrors(from io.Reader, isCompiler bool) []byte {
	if !isCompiler {
		return readExcerpt(from)
	}
	const most = 16 << 10
	kept, _ := io.ReadAll(io.LimitReader(from, most))
	_, _ = io.Copy(io.Discard, from)
	return kept
}

// closeAll takes files that are nil or closed already.
func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
