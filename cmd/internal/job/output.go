package job

import (
	"context"
	"iter"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// An Output is all that a command makes of a job's rows: the files, the lines about failures, the
// bar, the run in a history and the summary. It must be discarded in the end.
type Output struct {
	// Results is the list on standard output, unless the rows go there. Notes is on standard error.
	Results, Notes *console.List

	job       *pipeline.Job
	console   *console.Console
	forPeople *console.Stream // where Results goes
	verbosity console.Verbosity
	sink      *output.Sink
	recorder  Recorder // nil without --history
	started   time.Time

	tally results.Tally
	// ranPool says that the rows were made by Blocks, and not read from shards.
	ranPool bool
	// recorded has every row, if there is a recorder.
	recorded []pipeline.Row
	// mendable are the rows that an update may mend.
	mendable []pipeline.Row
}

// Open opens the outputs, so that one that cannot be written is found before any solving. It begins
// the recorder, unless that is nil.
func (s *Settings) Open(
	ctx context.Context, c *console.Console, j *pipeline.Job, recorder Recorder,
) (*Output, error) {
	sink, err := output.OpenSink(c, s.Outputs)
	if err != nil {
		return nil, err
	}
	forPeople := s.Outputs.ForPeople(c)
	o := &Output{
		Results: console.NewList(forPeople, s.Verbosity), Notes: console.NewList(c.Err, s.Verbosity),
		job: j, console: c, forPeople: forPeople, verbosity: s.Verbosity,
		sink: sink, recorder: recorder, started: s.started,
	}
	if recorder == nil {
		return o, nil
	}
	if err := recorder.Begin(ctx); err != nil {
		sink.Discard()
		return nil, err
	}
	o.recorded = make([]pipeline.Row, 0, len(j.Corpus.Inputs)+len(j.Corpus.Leftovers))
	o.Results.Omit, o.Notes.Omit = isInHistoryReport, isInHistoryReport
	return o, nil
}

// isInHistoryReport is false under GitHub Actions, where the lists' own lines annotate the files.
func isInHistoryReport(entry console.Entry) bool {
	return results.IsStatus(entry.Kind) && !console.UnderGitHub()
}

// Blocks does some work on each of the job's inputs, and yields the rows in order, ready for Write. It
// shows the bar for as long as the loop runs.
func (o *Output) Blocks(ctx context.Context, work pipeline.Work) iter.Seq[pipeline.Block] {
	return func(yield func(pipeline.Block) bool) {
		o.ranPool = true
		o.job.Encode = o.sink.Encode
		if o.console.Err.IsTerminal() {
			o.tally.Timings = new(results.Timings)
		}
		isTyped := AskForPuzzle(o.console, o.job.Corpus)
		if !isTyped && o.console.WantsBar(o.verbosity) {
			bar := o.console.StartProgress(o.verbosity, len(o.job.Corpus.Inputs), "files")
			defer bar.Stop()
			o.job.Progress = bar.Count
		}
		o.job.Blocks(ctx, work)(yield)
	}
}

// Write counts a block's rows and writes them, and the lines that the lists have been given.
func (o *Output) Write(block pipeline.Block) error {
	for i := range block.Rows {
		row := &block.Rows[i]
		o.tally.Add(row)
		if o.recorder != nil && row.Status != pipeline.LeftOut {
			o.recorded = append(o.recorded, *row)
		}
		if isMendable(row) {
			o.mendable = append(o.mendable, *row)
		}
	}
	if err := o.sink.Write(block); err != nil {
		return err
	}
	_ = o.Notes.Flush() // a closed standard error is no reason to fail
	return o.Results.Flush()
}

// WriteRows is Write for rows that no worker has encoded.
func (o *Output) WriteRows(rows []pipeline.Row) error {
	block := pipeline.Block{Rows: rows}
	for i := range rows {
		if o.sink.Encode != nil && rows[i].Status.HasLine() {
			block.Text = o.sink.Encode(block.Text, &rows[i])
		}
	}
	return o.Write(block)
}

// LeftOut returns how many of the inputs the filter has left out so far.
func (o *Output) LeftOut() int { return o.tally.Count(pipeline.LeftOut) }

// Discard leaves the files that were not finished as they were.
func (o *Output) Discard() { o.sink.Discard() }
