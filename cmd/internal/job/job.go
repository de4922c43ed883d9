package job

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/batch/batch/cmd/internal/await"
	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A Command is what one of the commands that count does differently from the others.
type Command interface {
	// Process works on one input, beside others. It may be run again, as a pipeline.Task may.
	// An error becomes the row's status, unless it is ErrLeftOut or comes from Fatal.
	Process(ctx context.Context, task Task) (Outcome, error)
	// Report gets the rows in input order, but for skipped ones, and lists what a person should read.
	Report(outcome *Outcome)
	// Finish is called after the last row, even after an interrupt.
	Finish(ctx context.Context) error
}

// An Outcome is what became of one input.
type Outcome struct {
	results.Row
	// Remark is for the command's own Report.
	Remark string
	// BySolver, if set, takes the place of Row with a row for each of Settings.Solvers.
	BySolver []results.Row
}

// A Job is one run of a Command over a corpus.
type Job struct {
	Settings
	Console *console.Console
	Corpus  *corpus.Corpus
	// Findings are for standard output, unless the rows go there. Notes are for standard error.
	Findings, Notes *console.List
	Tally           results.Tally

	started      time.Time
	sink         *output.Sink
	recording    *history.Recording // nil without a history
	rows         []results.Row      // for the history
	firstFailure atomic.Int64       // the index after which files are skipped
	fatal        error
}

// NewJob finds the corpus, makes sure that the outputs would destroy nothing, and starts the run
// in the history if there is one.
func NewJob(ctx context.Context, c *console.Console, s Settings) (j *Job, err error) {
	j = &Job{Settings: s, Console: c, started: time.Now()}
	j.Findings, j.Notes = console.NewList(s.Outputs.ForPeople(c), s.Verbosity), console.NewList(c.Err, s.Verbosity)
	if s.History.Dir != "" {
		j.Findings.Omit, j.Notes.Omit = history.Repeats, history.Repeats
	}
	j.recording, err = history.BeginAround(ctx, s.History, func() (err error) {
		j.Corpus, err = await.Call(ctx, func() (*corpus.Corpus, error) {
			found, err := corpus.Find(ctx, s.Files, c.In)
			if err != nil {
				return nil, err
			}
			return found, output.Policy{Corpus: found, Reads: s.Reads}.Check(ctx, append(s.Outputs.Targets(), s.Pages...)...)
		})
		return err
	})
	return j, err
}

// Run processes every input, completes the outputs, and reports whether the run is green. Even
// after an interrupt each input has a row.
func (j *Job) Run(ctx context.Context, command Command) (green bool, err error) {
	columns := results.OwnColumns
	if len(j.Solvers) > 0 {
		columns = results.SolverColumns
	}
	if j.sink, err = output.OpenSink(ctx, j.Console, j.Outputs, columns); err != nil {
		return false, err
	}
	defer j.sink.Discard()
	if err := j.processAll(ctx, command); err != nil {
		return false, err
	}
	if j.Tally.Files == 0 && j.Tally.LeftOut > 0 && j.Files.Shard.Count == 0 {
		return false, j.Filter.NothingLeft(j.Tally.LeftOut)
	}
	j.fatal = cmp.Or(j.fatal, command.Finish(ctx))
	if err := j.Findings.Flush(); err != nil {
		return false, err
	}
	commitErr := j.sink.Commit()
	green = j.Tally.Green()
	if j.recording != nil {
		green, err = j.recording.FinishAndPrint(ctx, j.rows, j.Outputs.ForPeople(j.Console), j.Verbosity)
	}
	_ = j.Notes.Close() // a closed standard error is no reason to fail
	if err := cmp.Or(commitErr, err, j.Findings.Close()); err != nil {
		return false, err
	}
	if !j.Verbosity.Quiet {
		j.Console.Notef("%s", j.Tally.Summary(j.Console.Err.Screen, results.Pace(j.Tally.Files-j.Tally.Count(results.Skipped), time.Since(j.started))))
	}
	return green, j.fatal
}

func (j *Job) processAll(ctx context.Context, command Command) error {
	inputs := j.Corpus.Inputs
	progress := j.Console.StartProgress(j.Verbosity, len(inputs), "files")
	defer progress.Stop()
	work, stop := context.WithCancel(ctx)
	defer stop()
	j.firstFailure.Store(int64(len(inputs)))

	task := func(work context.Context, worker *pipeline.Worker, index int) (outcome Outcome, err error) {
		if int64(index) > j.firstFailure.Load() {
			return outcome, errStoppedEarly
		}
		outcome, err = command.Process(work, Task{j, worker, index})
		switch {
		case worker.WillRepeat() || errors.Is(err, context.Canceled):
		case errors.Is(err, ErrLeftOut) || err == nil && outcome.good():
			progress.Add()
		default:
			progress.AddFailure()
			if j.FailFast || isFatal(err) {
				j.firstFailure.Store(min(j.firstFailure.Load(), int64(index)))
			}
		}
		return outcome, err
	}
	err := pipeline.Run(work, j.Pool, len(inputs), task, func(finished []pipeline.Result[Outcome]) error {
		for i := range finished {
			j.take(ctx, command, &finished[i])
		}
		// Files in flight are stopped only now, so that those before the failure finish.
		if j.fatal != nil || j.FailFast && !j.Tally.Green() {
			stop()
		}
		if err := j.sink.Flush(); err != nil {
			return err
		}
		_ = j.Notes.Flush()
		return j.Findings.Flush()
	})
	if errors.Is(err, context.Canceled) {
		return nil // the rows say so
	}
	return err
}

func (o *Outcome) good() bool {
	for i := range o.BySolver {
		if !o.BySolver[i].Status.Good() {
			return false
		}
	}
	return o.BySolver != nil || o.Status.Good()
}

// take turns what a task returned into its rows.
func (j *Job) take(ctx context.Context, command Command, result *pipeline.Result[Outcome]) {
	outcome, name := &result.Value, j.Corpus.Inputs[result.Index].Name()
	if errors.Is(result.Err, ErrLeftOut) {
		j.Tally.LeftOut++
		return
	}
	if result.Err != nil {
		j.fail(ctx, &outcome.Row, result.Err)
	}
	if outcome.Doubtful && outcome.good() {
		brief := name + ": " + outcome.Message
		j.Notes.Add(console.Entry{Kind: "doubtful", Style: console.Yellow, Line: text.Printable("doubtful: " + brief), Brief: brief})
	}
	for i := range max(1, len(j.Solvers)) {
		if outcome.BySolver != nil && result.Err == nil {
			outcome.Row = outcome.BySolver[i]
		}
		if j.Solvers != nil {
			outcome.Solver = text.AsPath(text.UTF8(j.Solvers[i]))
		}
		outcome.File = name
		j.Record(&outcome.Row)
		if outcome.Status != results.Skipped {
			command.Report(outcome)
		}
	}
}

// Record counts a row, and adds it to the outputs. A command calls it for rows that are no input's.
func (j *Job) Record(row *results.Row) {
	if j.recording != nil {
		j.rows = append(j.rows, *row)
	}
	j.Tally.Add(row)
	j.sink.Add(row)
}
