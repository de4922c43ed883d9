package pipeline

import (
	"context"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/corpus/search"
	"github.com/batch/batch/pipeline/internal/await"
	"github.com/batch/batch/pipeline/internal/clock"
	"github.com/batch/batch/pipeline/internal/raw"
	"github.com/batch/batch/pipeline/puzzle"
	"github.com/batch/batch/pipeline/schedule"
)

// A Worker is a [Task]'s means to read and solve a puzzle within the pool's budgets.
// It belongs to the task until that returns.
type Worker struct {
	scheduled   *schedule.Worker
	toolsBySeat []*tools

	smallFile [12 << 10]byte // room for the largest letter board of the statement
}

// tools belong to a seat, and keep their buffers from one puzzle to the next.
type tools struct {
	reader        puzzle.Reader
	solver        dp.Solver
	nextYardstick time.Duration
}

func newTools(pool Pool, seat *schedule.Seat) *tools {
	return &tools{
		reader: puzzle.Reader{Kind: pool.Kind, Strict: pool.Strict, Reserve: seat.NewAccount()},
		solver: dp.Solver{
			Kernel: pool.Kernel, Stripes: pool.Stripes, MeasureCPU: pool.MeasureCPU,
			Cores: pool.Jobs, Idle: seat.IdleCores(), Reserve: seat.NewAccount(),
		},
	}
}

func (t *tools) free() {
	t.reader.Free()
	t.solver.Free()
}

func (w *Worker) tools() *tools { return w.toolsBySeat[w.scheduled.Seat().Number] }

// Solver returns the worker's solver, whose settings must not be changed.
func (w *Worker) Solver() *dp.Solver { return &w.tools().solver }

// ReadFile reads the puzzle in a regular file. It refuses a pipe or a device, without waiting
// for it. The board is valid until the next read.
//
// While the task's first call on the worker waits for a slow disk, another task has the core.
func (w *Worker) ReadFile(ctx context.Context, path string) (puzzle.Reading, error) {
	var file openedFile
	defer file.close()
	_, err := w.scheduled.WaitForDisk(func() { file = w.open(ctx, path, 0) })
	if err != nil {
		return puzzle.Reading{}, err
	}
	return w.parse(ctx, &file, path)
}

// An openedFile is as far as reading gets without a core.
type openedFile struct {
	// whole is the content of a small file, which is closed again, since closing waits for the disk too.
	whole []byte
	// large is any other file, and is open.
	large  raw.File
	isOpen bool
	err    error
}

// openRaw is replaced in tests, which imitate a slow disk.
var openRaw = raw.Open

// open has no limit on its time if that is 0.
func (w *Worker) open(ctx context.Context, path string, limit time.Duration) openedFile {
	ctx, cancel := schedule.WithTimeout(ctx, limit)
	defer cancel()
	file, err := openRaw(ctx, path)
	if err != nil {
		return openedFile{err: err}
	}
	whole := file.PeekWhole(w.smallFile[:])
	if whole == nil {
		return openedFile{large: file, isOpen: true, err: ctx.Err()}
	}
	_ = file.Close() // it was only read
	return openedFile{whole: whole, err: ctx.Err()}
}

func (f *openedFile) close() {
	if f.isOpen {
		_ = f.large.Close() // it was only read
	}
}

func (w *Worker) parse(ctx context.Context, opened *openedFile, path string) (puzzle.Reading, error) {
	if opened.err != nil {
		return puzzle.Reading{}, opened.err
	}
	if opened.isOpen {
		return w.readLarge(ctx, opened.large, path)
	}
	reading, err := w.tools().reader.Parse(ctx, opened.whole, path)
	if err == nil || w.scheduled.Seat().MustRepeat() {
		return reading, err
	}
	// The short cut cannot tell a broken puzzle from a device, or from a read that stopped early.
	file, err := openRaw(ctx, path)
	if err != nil {
		return puzzle.Reading{}, err
	}
	defer file.Close()
	return w.readLarge(ctx, file, path)
}

func (w *Worker) readLarge(ctx context.Context, file raw.File, path string) (puzzle.Reading, error) {
	size, err := file.RegularSize()
	if err != nil {
		return puzzle.Reading{}, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return w.tools().reader.Read(ctx, file, size, path)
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
	if err := w.scheduled.Seat().RequireAlone(); err != nil {
		return puzzle.Reading{}, err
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
	return w.tools().reader.Read(ctx, relay, 0, path)
}

// Read reads an input, and fills in what the row says about the puzzle. The board is valid until
// the next read. An error is for [Row.FailWith].
func (w *Worker) Read(ctx context.Context, input *search.Input, o *Options, row *Row) (puzzle.Reading, error) {
	return w.ReadWith(ctx, input, o, row, func() {})
}

// ReadWith is Read for a task that needs another small file too, such as an expected file. It calls
// readOther first, and waits for a slow disk only once for the two. readOther must not use the worker.
func (w *Worker) ReadWith(
	ctx context.Context, input *search.Input, o *Options, row *Row, readOther func(),
) (reading puzzle.Reading, err error) {
	var file openedFile
	defer file.close()
	path := input.Path()
	var start time.Duration
	forSeat, err := w.scheduled.WaitForDisk(func() {
		readOther()
		start = clock.Now()
		if input.Err == nil && !input.IsStream {
			file = w.open(ctx, path, o.Timeout)
		}
	})
	if err != nil {
		return reading, err
	}

	// The wait for a core is over, and counts neither in the row's time nor against the timeout.
	ctx, cancel := schedule.WithTimeout(ctx, o.Timeout)
	defer cancel()
	w.tools().reader.KindComesLast = o.Only != 0 // or Kind would bring back the files that Only leaves out
	switch {
	case input.Err != nil:
		err = input.Err
	case input.IsStdin():
		reading, err = w.readStream(ctx, func() (io.ReadCloser, error) { return io.NopCloser(os.Stdin), nil }, "")
	case input.IsStream:
		reading, err = w.readStream(ctx, func() (io.ReadCloser, error) { return os.Open(path) }, path)
	default:
		reading, err = w.parse(ctx, &file, path)
	}
	row.Read = since(start + forSeat)
	if err != nil {
		return reading, o.reword(err)
	}
	problem := o.Problem(reading.Puzzle)
	row.Puzzle, row.Move, row.Modulus = reading.Kind.String(), problem.Move.String(), problem.Modulus
	row.Rows, row.Cols, row.WordLength = problem.Board.Rows(), problem.Board.Cols(), len(problem.Word)
	if o.Digest {
		row.Digest = reading.Digest()
	}
	return reading, o.reword(o.admit(ctx, w.Solver(), reading.Puzzle))
}
