package pipeline

import (
	"context"
	"io"
	"io/fs"
	"time"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/internal/await"
	"github.com/batch/batch/pipeline/internal/raw"
	"github.com/batch/batch/pipeline/puzzle"
)

// A Worker is a [Task]'s means to read and solve a puzzle within the pool's budgets.
// It belongs to the task until that returns.
type Worker struct {
	reader puzzle.Reader
	solver dp.Solver

	budget                   *budget
	granted                  int64 // of the memory budget; 0 when it holds no core either
	readerBytes, solverBytes int64
	alone                    bool // it holds the whole budget
	mustRepeat               bool // the task in hand must run again, alone
	nextYardstick            time.Duration

	smallFile [12 << 10]byte // room for the largest letter board of the statement
}

func newWorker(pool Pool, shared *budget) *Worker {
	w := &Worker{budget: shared}
	w.reader = puzzle.Reader{
		Kind: pool.Kind, Strict: pool.Strict,
		Reserve: func(total int64) error { return w.reserve(&w.readerBytes, total) },
	}
	w.solver = dp.Solver{
		Kernel: pool.Kernel, Stripes: pool.Stripes, MeasureCPU: pool.MeasureCPU, Cores: pool.Jobs, Idle: shared.cores,
		Reserve: func(total int64) error { return w.reserve(&w.solverBytes, total) },
	}
	return w
}

// Solver returns the worker's solver, whose settings must not be changed.
func (w *Worker) Solver() *dp.Solver { return &w.solver }

// ReadFile reads the puzzle in a regular file. It refuses a pipe or a device, without waiting
// for it. The board is valid until the next read.
func (w *Worker) ReadFile(ctx context.Context, path string) (puzzle.Reading, error) {
	file, err := raw.Open(ctx, path)
	if err != nil {
		return puzzle.Reading{}, err
	}
	defer file.Close()
	if content := file.PeekWhole(w.smallFile[:]); content != nil {
		if reading, err := w.reader.Parse(ctx, content, path); err == nil || w.mustRepeat {
			return reading, err
		}
	}
	size, err := file.RegularSize()
	if err != nil {
		return puzzle.Reading{}, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return w.reader.Read(ctx, file, size, path)
}

// readStream reads the puzzle in something that can be read only once, and may never end,
// such as a pipe. path is looked at only for the puzzle's name.
//
// Since the task could not be repeated afterwards, it runs alone, once all tasks before it have
// ended. So streams are opened in input order, and one writer can fill them in that order.
// On cancellation readStream returns at once, and leaves a goroutine behind until the stream's
// pending call returns.
func (w *Worker) readStream(
	ctx context.Context, open func() (io.ReadCloser, error), path string,
) (puzzle.Reading, error) {
	if !w.alone {
		w.mustRepeat = true
		return puzzle.Reading{}, errMustRunAlone
	}
	relay, feed := io.Pipe()
	defer relay.Close()
	go func() {
		_, err := await.Call(ctx, func() (int64, error) {
			stream, err := open()
			if err != nil {
				return 0, err
			}
			defer stream.Close()
			return io.Copy(feed, stream)
		})
		feed.CloseWithError(err)
	}()
	return w.reader.Read(ctx, relay, 0, path)
}
