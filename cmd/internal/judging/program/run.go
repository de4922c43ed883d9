package program

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/batch/batch/pipeline"
)

const (
	// mostOutput is several times the longest answer within batch's limits.
	mostOutput = 1 << 20
	// drainTime is how long to wait for the pipes, if a process outside the tree holds one.
	drainTime = 500 * time.Millisecond
)

var errFlood = errors.New("too much output")

// An outcome is what one run of a program did.
type outcome struct {
	usage
	stdout, stderr []byte
	stopped        error // errFlood or context.DeadlineExceeded, if it was stopped for one of them
}

// run runs the program once. readErrors chooses the part of standard error that is kept.
func (s *Solver) run(ctx context.Context, input []byte, readErrors func(io.Reader) []byte) (done outcome, err error) {
	var ours, theirs [3]*os.File
	defer closeAll(ours[:])
	defer closeAll(theirs[:])
	theirs[0], err = inputFile(input)
	for i := 1; i < len(ours) && err == nil; i++ {
		ours[i], theirs[i], err = os.Pipe()
	}
	if err != nil {
		return done, s.cannotRun(err)
	}
	wait, err := s.runner.launcher.start(s.request(), theirs)
	if err != nil {
		return done, s.cannotRun(err)
	}

	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	running, cancelTimeout := pipeline.WithTimeout(running, s.Limits.Wall)
	defer cancelTimeout()
	var pipes sync.WaitGroup
	pipes.Go(func() {
		if done.stdout, _ = io.ReadAll(io.LimitReader(ours[1], mostOutput+1)); len(done.stdout) > mostOutput {
			stop(errFlood)
		}
	})
	pipes.Go(func() { done.stderr = readErrors(ours[2]) })

	done.usage, err = wait(running)
	closeAll(theirs[:])
	draining, cancel := pipeline.WithTimeout(context.Background(), drainTime)
	defer cancel()
	defer context.AfterFunc(draining, func() { closeAll([]*os.File{ours[1], ours[2]}) })()
	pipes.Wait()

	switch {
	case ctx.Err() != nil:
		return done, ctx.Err()
	case err != nil:
		return done, s.cannotRun(err)
	case done.StartError != "":
		return done, s.cannotRun(errors.New(done.StartError))
	case len(done.stdout) > mostOutput:
		done.stopped = errFlood
	case done.Cancelled:
		done.stopped = context.DeadlineExceeded
	}
	return done, nil
}

// inputFile puts the input in a file, as judges do. Fast readers ask for the size of standard
// input, map it, or take it in one call, and a pipe allows none of that.
func inputFile(input []byte) (*os.File, error) {
	file, err := namelessFile()
	if err == nil {
		_, err = file.Write(input)
	}
	if err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	if err != nil {
		return file, fmt.Errorf("no place for its input: %w", err)
	}
	return file, nil
}

// keepStart is for a compiler, whose first error matters.
func keepStart(from io.Reader) []byte {
	start, _ := io.ReadAll(io.LimitReader(from, 16<<10))
	_, _ = io.Copy(io.Discard, from)
	return start
}

// keepEnd is for a solver, whose last words matter.
func keepEnd(from io.Reader) (end []byte) {
	const kept = 2 << 10
	buffer := make([]byte, 8<<10)
	for {
		n, err := from.Read(buffer)
		end = append(end, buffer[max(0, n-kept):n]...)
		if end = end[max(0, len(end)-kept):]; err != nil {
			return end
		}
	}
}

// closeAll takes files that are nil or closed already.
func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
