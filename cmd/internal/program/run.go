package program

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/batch/batch/cmd/internal/output"
)

const (
	// mostOutput is several times the longest answer within batch's limits.
	mostOutput = 1 << 20
	stderrTail = 300
	// drainTime is how long to wait for the pipes, if a process outside the tree holds one.
	drainTime = 500 * time.Millisecond
)

var errFlood = errors.New("too much output")

// An outcome is what one run of a solver did.
type outcome struct {
	stdout, stderr []byte // the start of one, and the end of the other
	state          *os.ProcessState
	stopped        error // why it was killed, if it was
	wall           time.Duration
}

// run uses pipes of its own: with os/exec's, Wait would go on for as long as a child holds one.
func (s *Solver) run(ctx context.Context, input []byte) (result outcome, err error) {
	var ours, theirs [3]*os.File
	defer closeAll(ours[:])
	defer closeAll(theirs[:])
	for i := 0; i < len(ours) && err == nil; i++ {
		ours[i], theirs[i], err = os.Pipe()
	}
	if err != nil {
		return result, err
	}
	ours[0], theirs[0] = theirs[0], ours[0]

	command := &exec.Cmd{Path: s.program, Args: s.words, Stdin: theirs[0], Stdout: theirs[1], Stderr: theirs[2]}
	start := time.Now()
	tree, err := startTree(command)
	if err != nil {
		return result, fmt.Errorf("cannot run %s: %w", s.words[0], output.Cause(err))
	}
	defer tree.release()
	closeAll(theirs[:])

	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if s.timeout > 0 {
		defer time.AfterFunc(s.timeout, func() { stop(context.DeadlineExceeded) }).Stop()
	}
	var pipes sync.WaitGroup
	pipes.Go(func() {
		_, _ = ours[0].Write(input) // a solver need not read it all
		_ = ours[0].Close()
	})
	pipes.Go(func() {
		if result.stdout, _ = io.ReadAll(io.LimitReader(ours[1], mostOutput+1)); len(result.stdout) > mostOutput {
			stop(errFlood)
		}
	})
	pipes.Go(func() { result.stderr = readTail(ours[2]) })

	exited := make(chan struct{})
	go func() {
		_ = command.Wait() // ProcessState says how it ended
		close(exited)
	}()
	select {
	case <-exited:
	case <-running.Done():
		result.stopped = context.Cause(running)
		tree.killRunning()
		<-exited
	}
	result.wall, result.state = time.Since(start), command.ProcessState
	tree.killLeftovers()

	_ = ours[0].Close()
	giveUp := time.AfterFunc(drainTime, func() { closeAll(ours[:]) })
	pipes.Wait()
	giveUp.Stop()
	if result.stopped == nil && len(result.stdout) > mostOutput {
		result.stopped = errFlood
	}
	return result, ctx.Err()
}

func readTail(from io.Reader) (tail []byte) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		tail = append(tail, buffer[max(0, n-stderrTail):n]...)
		if tail = tail[max(0, len(tail)-stderrTail):]; err != nil {
			return tail
		}
	}
}

// closeAll takes files that are nil or closed already.
func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
