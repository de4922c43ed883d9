package solve

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/batch/batch/cmd/internal/await"
	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/results"
	"github.com/batch/batch/cmd/internal/text"
	"github.com/batch/batch/pipeline"
)

// A job takes a corpus through the pool. The commands differ in its two functions.
type job struct {
	Settings
	// process makes the row of one input. An error becomes the row's status.
	process pipeline.Task[results.Row]
	// tell adds what a person should read about a row to findings or notes.
	tell func(row *results.Row)

	console *console.Console
	corpus  *corpus.Corpus
	started time.Time

	writing sync.Mutex // guards these, and fatal
	sink    *results.Sink
	tally   results.Tally
	// findings are for standard output, and notes for standard error.
	findings, notes []byte

	firstFailure atomic.Int64 // the index after which files are skipped
	fatal        error
}

// A fatalError ends the whole job, not just one file.
type fatalError struct{ error }

var errStoppedEarly = errors.New("an earlier file failed")

func newJob(ctx context.Context, c *console.Console, s Settings, paired bool, alsoRead ...string) (*job, error) {
	j := &job{Settings: s, console: c, started: time.Now()}
	var err error
	j.corpus, err = await.Call(ctx, func() (*corpus.Corpus, error) {
		found, err := corpus.Find(s.Files, paired, c.In)
		if err != nil {
			return nil, err
		}
		return found, found.Protect(ctx, s.Outputs, alsoRead...)
	})
	return j, err
}

// run solves every input, calls finish, and completes the outputs. Even after an interrupt
// each input has a row.
func (j *job) run(ctx context.Context, finish func()) (green bool, err error) {
	if j.sink, err = results.OpenSink(ctx, j.console, j.Outputs); err != nil {
		return false, err
	}
	defer j.sink.Discard()
	if err := j.solveAll(ctx); err != nil {
		return false, err
	}
	finish()
	if err = j.flush(); err == nil {
		err = j.sink.Commit()
	}
	if err != nil {
		return false, err
	}
	if !j.Verbosity.Quiet {
		j.console.Notef("%v %s", &j.tally, results.Pace(j.tally.Files-j.tally.Count(results.Skipped), time.Since(j.started)))
	}
	return j.tally.Green(), j.fatal
}

func (j *job) solveAll(ctx context.Context) error {
	inputs := j.corpus.Inputs
	progress := j.console.StartProgress(j.Verbosity, len(inputs), "files")
	defer progress.Stop()
	work, stop := context.WithCancel(ctx)
	defer stop()
	if j.Files.Presume {
		defer j.endHoldOnTime(stop)()
	}
	j.firstFailure.Store(int64(len(inputs)))

	task := func(work context.Context, worker *pipeline.Worker, index int) (row results.Row, err error) {
		if int64(index) > j.firstFailure.Load() {
			return row, errStoppedEarly
		}
		row, err = j.process(work, worker, index)
		if worker.WillRepeat() || errors.Is(err, context.Canceled) {
			return row, err
		}
		progress.Add()
		if _, fatal := errors.AsType[fatalError](err); fatal || j.FailFast && (err != nil || !row.Status.Good()) {
			j.firstFailure.Store(min(j.firstFailure.Load(), int64(index)))
		}
		return row, err
	}
	err := pipeline.Run(work, j.Pool, len(inputs), task, func(results []pipeline.Result[results.Row]) error {
		j.writing.Lock()
		defer j.writing.Unlock()
		for i := range results {
			row, err := &results[i].Value, results[i].Err
			if row.File = inputs[results[i].Index].Name(); err != nil {
				j.explain(ctx, row, err)
			}
			j.record(row)
			// Files in flight are stopped only now, so that those before the failure finish.
			if j.fatal != nil || j.FailFast && !row.Status.Good() {
				stop()
			}
		}
		return j.flush()
	})
	if errors.Is(err, context.Canceled) {
		return nil // the rows say so
	}
	return err
}

func (j *job) record(row *results.Row) {
	j.tally.Add(row)
	j.sink.Add(row)
	if row.Doubtful && row.Status.Good() {
		j.notes = appendLine(j.notes, text.Printable("doubtful: "+row.File+": "+row.Message))
	}
	if row.Status != results.Skipped {
		j.tell(row)
	}
}

func (j *job) flush() error {
	if held, err := j.holdsOutput(); held {
		return err
	}
	if err := j.sink.Flush(); err != nil {
		return err
	}
	findingsTo := j.console.Out
	if j.Outputs.UsesStdout() {
		findingsTo = j.console.Err
	}
	err := drain(findingsTo, &j.findings)
	_ = drain(j.console.Err, &j.notes) // a closed standard error is no reason to lose the results
	return err
}

func drain(to io.Writer, lines *[]byte) (err error) {
	if len(*lines) > 0 {
		_, err = to.Write(*lines)
	}
	*lines = (*lines)[:0]
	return err
}

func appendLine(lines []byte, line string) []byte { return append(append(lines, line...), '\n') }
