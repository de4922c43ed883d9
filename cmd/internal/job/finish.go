package job

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A Recorder takes a run into a history, which then has the last word on it.
type Recorder interface {
	// Begin is for once the outputs are open.
	Begin(context.Context) error
	// Record takes all rows, and the command's own advice by status.
	Record(ctx context.Context, rows []pipeline.Row, advice map[string]console.Advice) (Report, error)
}

// A Report is what a history says of a run.
type Report interface {
	IsGreen() bool
	Text(screen console.Screen, all bool) string
	// Failures returns a row for each reason that the run is red, apart from its own failed rows.
	Failures() []pipeline.Row
}

// Finish puts the rows in place, reaches the verdict, and writes the reports and the summary.
func (o *Output) Finish(ctx context.Context) (green bool, err error) {
	if err := o.CheckFilter(); err != nil {
		return false, err
	}
	// A file that cannot be finished does not cost the others.
	rowsErr := o.sink.CommitRows()
	green, historyErr := o.reachVerdict(ctx)
	hasPassed := green && rowsErr == nil && historyErr == nil && ctx.Err() == nil
	reportsErr := o.writeReports(hasPassed)
	return green, cmp.Or(rowsErr, historyErr, reportsErr, o.job.Err())
}

// FinishRows takes the place of Finish in a command that has its own verdict and its own report.
func (o *Output) FinishRows() error {
	if err := o.CheckFilter(); err != nil {
		return err
	}
	rowsErr := o.sink.CommitRows()
	return cmp.Or(rowsErr, o.job.Err())
}

// CheckFilter fails if the filter has left out every file. Finish asks that too.
func (o *Output) CheckFilter() error {
	files, flags := o.job.Corpus, filterFlags(o.job.Options.Filter)
	mayBeEmpty := files.Request.Shard.Count > 0 || files.Request.Failures != nil
	if flags == nil || mayBeEmpty || o.LeftOut() != len(files.Inputs) {
		return nil
	}
	return fmt.Errorf("no input is left: %s leaves out all %d", strings.Join(flags, " "), o.LeftOut())
}

// reachVerdict goes by the rows alone, unless there is a history. Then it records the run, and prints
// the history's report.
func (o *Output) reachVerdict(ctx context.Context) (green bool, err error) {
	if o.recorder == nil {
		return o.tally.Green(), nil
	}
	advice := map[string]console.Advice{}
	o.Results.Advice(advice)
	o.Notes.Advice(advice)
	report, err := o.recorder.Record(ctx, o.recorded, advice)
	if err != nil {
		return false, err
	}
	if o.sink.Cases != nil {
		for _, failure := range report.Failures() {
			o.sink.Cases.Add(&failure)
		}
	}
	_, err = io.WriteString(o.forPeople, report.Text(o.forPeople.Screen, o.verbosity.All))
	return report.IsGreen(), err
}

// writeReports writes the JUnit report and the rest of the lists, and prints the summary.
func (o *Output) writeReports(hasPassed bool) error {
	if o.sink.Cases != nil && !hasPassed {
		o.sink.Cases.Fail("the run failed: " + o.tally.Summary(console.Screen{}, ""))
	}
	_ = o.Notes.Close() // a closed standard error is no reason to fail
	junitErr := o.sink.CommitJUnit()
	listErr := o.Results.Close()
	err := cmp.Or(junitErr, listErr)
	if err != nil || o.verbosity.Quiet {
		return err
	}
	speed := ""
	if o.ranPool {
		speed = results.Speed(o.tally.Files-o.tally.Count(pipeline.Skipped), time.Since(o.started))
	}
	o.console.Notef("%s", o.tally.Summary(o.console.Err.Screen, speed))
	return nil
}
