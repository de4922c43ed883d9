package job

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// An Output is all that a command makes of a job's rows: the files, the lines about failures, the
// bar and the summary. It must be discarded in the end.
type Output struct {
	*Settings
	*output.Sink
	Job     *pipeline.Job
	Console *console.Console
	// Findings are for standard output, unless the rows go there. Notes are for standard error.
	Findings, Notes *console.List
	Tally           results.Tally
	// Kept has every row, once KeepRows is called.
	Kept []pipeline.Row

	stopBar func() // nil unless the rows are the pool's
	// toMend are the rows that an update may mend: those of wrong answers, and those without an expected file.
	toMend []pipeline.Row
}

// Open opens the outputs, so that one that cannot be written is found before any solving.
func (s *Settings) Open(c *console.Console, j *pipeline.Job) (*Output, error) {
	sink, err := output.OpenSink(c, s.Outputs)
	if err != nil {
		return nil, err
	}
	o := &Output{Settings: s, Sink: sink, Job: j, Console: c}
	o.Findings, o.Notes = console.NewList(s.Outputs.ForPeople(c), s.Verbosity), console.NewList(c.Err, s.Verbosity)
	return o, nil
}

// KeepRows is for a run that a history reports on. The lists then leave out what that report says.
// Under GitHub Actions they do not, since their lines annotate the files.
func (o *Output) KeepRows() {
	o.Kept = make([]pipeline.Row, 0, len(o.Job.Corpus.Inputs)+len(o.Job.Corpus.Leftovers))
	isInReport := func(entry console.Entry) bool { return results.IsStatus(entry.Kind) && !console.UnderGitHub() }
	o.Findings.Omit, o.Notes.Omit = isInReport, isInReport
}

// Follow has the job's workers encode their rows and move the bar. Call it before they start.
func (o *Output) Follow() {
	o.Job.Encode, o.stopBar = o.Encode, func() {}
	if o.Console.Err.IsTerminal() {
		o.Tally.Timings = new(results.Timings)
	}
	if !AskForPuzzle(o.Console, o.Job.Corpus) && o.Console.WantsBar(o.Verbosity) {
		bar := o.Console.StartProgress(o.Verbosity, len(o.Job.Corpus.Inputs), "files")
		o.Job.Progress, o.stopBar = bar.Count, bar.Stop
	}
}

// Write counts a block's rows and writes them, and the lines that the lists have been given.
func (o *Output) Write(block pipeline.Block) error {
	for i := range block.Rows {
		row := &block.Rows[i]
		o.Tally.Add(row)
		if o.Kept != nil && row.Status != pipeline.LeftOut {
			o.Kept = append(o.Kept, *row)
		}
		if row.Status == pipeline.Wrong || row.Status == pipeline.Missing || row.OwnExpected {
			o.toMend = append(o.toMend, *row)
		}
	}
	if err := o.Sink.Write(block); err != nil {
		return err
	}
	_ = o.Notes.Flush() // a closed standard error is no reason to fail
	return o.Findings.Flush()
}

// WriteRows is Write for rows that no worker has encoded.
func (o *Output) WriteRows(rows []pipeline.Row) error {
	block := pipeline.Block{Rows: rows}
	for i := 0; i < len(rows) && o.Encode != nil; i++ {
		if rows[i].Status.HasLine() {
			block.Text = o.Encode(block.Text, &rows[i])
		}
	}
	return o.Write(block)
}

// EndRows takes away the bar. It fails if the filter has left out every file.
func (o *Output) EndRows() error {
	if o.stopBar != nil {
		o.stopBar()
	}
	leftOut := o.Tally.Count(pipeline.LeftOut)
	mayBeEmpty := o.Files.Shard.Count > 0 || o.Files.Failures != nil
	if flags := o.filterFlags(); flags != nil && leftOut == len(o.Job.Corpus.Inputs) && !mayBeEmpty {
		return fmt.Errorf("no input is left: %s leaves out all %d", strings.Join(flags, " "), leftOut)
	}
	return nil
}

// Close writes the JUnit report and the rest of the lists, and prints the summary. It returns the
// error that ended the job, if one did.
func (o *Output) Close(green bool) error {
	if o.Cases != nil && !green {
		o.Cases.Fail("the run failed: " + o.Tally.Summary(console.Screen{}, ""))
	}
	_ = o.Notes.Close()
	if err := cmp.Or(o.CommitJUnit(), o.Findings.Close()); err != nil {
		return err
	}
	speed := ""
	if o.stopBar != nil {
		speed = results.Speed(o.Tally.Files-o.Tally.Count(pipeline.Skipped), time.Since(o.started))
	}
	if !o.Verbosity.Quiet {
		o.Console.Notef("%s", o.Tally.Summary(o.Console.Err.Screen, speed))
	}
	return o.Job.Err()
}

// Discard takes away the bar, and leaves the files that were not committed as they were.
func (o *Output) Discard() {
	if o.stopBar != nil {
		o.stopBar()
	}
	o.Sink.Discard()
}
