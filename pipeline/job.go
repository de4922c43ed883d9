package pipeline

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync/atomic"

	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/schedule"
)

// A Job makes a row for each input of a corpus. Every command over many files is one, and so is [Rows].
type Job struct {
	Pool    Pool
	Options Options
	Corpus  *corpus.Corpus
	// Solver is the name that every row gets, where the answers are not batch's own.
	Solver string
	// FailFast skips the files after the first that fails.
	FailFast bool
	// Encode, if set, appends a row's line of output. The workers call it, so that the caller only has to write.
	Encode func(b []byte, row *Row) []byte
	// Progress, if set, is called by the workers as each file ends, with whether it failed.
	Progress func(failed bool)

	cutoff schedule.Cutoff
	fatal  atomic.Pointer[fatalError]
}

// NewJob finds the files of a request.
func NewJob(ctx context.Context, pool Pool, o Options, request corpus.Request) (*Job, error) {
	if err := pool.validate(); err != nil {
		return nil, err
	}
	files, err := corpus.Find(ctx, request)
	if err != nil {
		return nil, err
	}
	return &Job{Pool: pool, Options: o, Corpus: files}, nil
}

// Work fills in the row of the input with the given index. It may be run again, as a [Task] may.
// An error becomes the row's status.
type Work func(ctx context.Context, w *Worker, index int, row *Row) error

// Solve is the Work of counting an input's answer.
func (j *Job) Solve(ctx context.Context, w *Worker, index int, row *Row) error {
	return j.SolveWith(ctx, w, index, row, func() {})
}

// SolveWith is Solve for work that reads another small file too, as [Worker.ReadWith] does.
func (j *Job) SolveWith(ctx context.Context, w *Worker, index int, row *Row, readOther func()) error {
	reading, err := w.ReadWith(ctx, &j.Corpus.Inputs[index], &j.Options, row, readOther)
	if err != nil {
		return err
	}
	_, err = w.Count(ctx, reading.Puzzle, &j.Options, row)
	return err
}

// A Block is the rows of some inputs that follow each other. It is valid until the next.
type Block struct {
	First int // the index of the first input
	Rows  []Row
	Text  []byte // their lines, if the job encodes them
}

// Failures yields the index of each input that failed, and its row.
func (b Block) Failures() iter.Seq2[int, *Row] {
	return func(yield func(int, *Row) bool) {
		for i := range b.Rows {
			if b.Rows[i].Status.Failed() && !yield(b.First+i, &b.Rows[i]) {
				return
			}
		}
	}
}

// Blocks works on the inputs in parallel, and yields their rows in order, as soon as they are done.
// Each input has a row, even one that is left out or skipped. Leaving the loop stops the workers.
func (j *Job) Blocks(ctx context.Context, work Work) iter.Seq[Block] {
	return func(yield func(Block) bool) {
		count := len(j.Corpus.Inputs)
		rows, lines := make([]Row, schedule.RingSize(count)), make([][]byte, schedule.RingSize(count))
		working, stop := context.WithCancel(ctx)
		defer stop()

		plan := j.Pool.plan(count, func(ctx context.Context, w *Worker, index int) error {
			row := &rows[index%schedule.Window]
			*row = Row{} // the work may be running for the second time
			return work(ctx, w, index, row)
		})
		plan.Cutoff = &j.cutoff
		plan.Finish = func(index int, err error) {
			row, line := &rows[index%schedule.Window], &lines[index%schedule.Window]
			j.finishRow(ctx, index, row, err)
			*line = (*line)[:0]
			if j.Encode != nil && row.Status.HasLine() {
				*line = j.Encode(slices.Grow(*line, usualLine), row)
			}
		}
		var text []byte
		for first, length := range plan.Run(working) {
			// Files in flight are stopped only now, so that those before the failure finish.
			if j.cutoff.Excludes(first + length) {
				stop()
			}
			text = text[:0]
			for _, line := range lines[first%schedule.Window:][:length] {
				text = append(text, line...)
			}
			block := Block{first, rows[first%schedule.Window:][:length], text}
			if !yield(block) {
				return
			}
			clear(block.Rows)
		}
	}
}

// usualLine is the bytes that nearly every line fits in.
const usualLine = 128

// finishRow names a row, and gives it the status of the error that its work ended with.
func (j *Job) finishRow(ctx context.Context, index int, row *Row, err error) {
	if err != nil {
		row.FailWith(err)
	}
	row.File, row.Solver = j.Corpus.Inputs[index].Name(), j.Solver
	if err != nil && errors.Is(err, context.Canceled) {
		if ctx.Err() == nil {
			row.Message = "an earlier file failed"
		}
		return
	}
	fatal, isFatal := errors.AsType[*fatalError](err)
	if isFatal {
		j.fatal.CompareAndSwap(nil, fatal)
	}
	failed := row.Status.Failed()
	if isFatal || failed && j.FailFast {
		j.cutoff.StopAfter(index)
	}
	if j.Progress != nil {
		j.Progress(failed)
	}
}

// Rows is Blocks for a caller that takes one row at a time. Files that are left out have none.
func (j *Job) Rows(ctx context.Context, work Work) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for block := range j.Blocks(ctx, work) {
			for _, row := range block.Rows {
				if row.Status != LeftOut && !yield(row) {
					return
				}
			}
		}
	}
}

type fatalError struct{ error }

// Fatal marks an error of some Work as one that ends the whole job, and not just one file.
func Fatal(err error) error { return &fatalError{err} }

// Err returns the error that ended the job, if one did.
func (j *Job) Err() error {
	if fatal := j.fatal.Load(); fatal != nil {
		return fatal
	}
	return nil
}
