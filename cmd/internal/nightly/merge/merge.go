// Package merge is the command that joins the CSVs of a sharded run, and makes sure that
// together they are as good as one run over every input.
package merge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/await"
	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// Options are the arguments and flags of merge.
type Options struct {
	Shards    []string
	Inputs    corpus.Request
	Filter    job.Filter
	Pool      pipeline.Pool // for the inputs that have to be read
	Outputs   output.Destinations
	History   history.Options
	Verbosity console.Verbosity
}

// A merger holds the rows of all shards, and fails those that are amiss.
type merger struct {
	Options
	console *console.Console
	corpus  *corpus.Corpus
	rows    []results.Row
	tally   results.Tally
}

// Run writes the merged rows, and reports whether each input has exactly one, and all are good.
func Run(ctx context.Context, c *console.Console, o Options) (green bool, err error) {
	m := &merger{Options: o, console: c}
	recording, err := history.BeginAround(ctx, o.History, func() error {
		_, err := await.Call(ctx, func() (bool, error) { return true, m.gather(ctx) })
		return err
	})
	if err != nil {
		return false, err
	}
	sink, err := output.OpenSink(ctx, c, o.Outputs, results.ColumnsFor(m.rows))
	if err != nil {
		return false, err
	}
	defer sink.Discard()
	failures := console.NewList(c.Err, o.Verbosity)
	if recording != nil {
		failures.Omit = history.Repeats
	}
	for i := range m.rows {
		row := &m.rows[i]
		sink.Add(row)
		m.tally.Add(row)
		if !row.Status.Good() {
			failures.Add(row.AnnotatedEntry())
		}
	}
	commitErr := sink.Commit()
	_ = failures.Close() // the exit code says as much
	green = m.tally.Green()
	if recording != nil {
		green, err = recording.FinishAndPrint(ctx, m.rows, o.Outputs.ForPeople(c), o.Verbosity)
	}
	if err := cmp.Or(commitErr, err); err != nil {
		return false, err
	}
	if !o.Verbosity.Quiet {
		c.Notef("%s", m.tally.Summary(c.Err.Screen, ""))
	}
	return green, nil
}

// gather reads the shards and the names of the inputs, and leaves the rows in order.
func (m *merger) gather(ctx context.Context) error {
	shards, err := corpus.ExpandGlobs(m.Shards)
	if err != nil {
		return err
	}
	if err := m.read(shards); err != nil {
		return err
	}
	// A check's CSV has no row for an orphan, so the shard that saw one cannot pass it on.
	strongest := m.failWeakerCommands()
	m.Inputs.Paired = strongest != solved
	if m.corpus, err = corpus.Find(ctx, m.Inputs, m.console.In); err != nil {
		return fmt.Errorf("--inputs: %w", err)
	}
	if err := (output.Policy{Corpus: m.corpus, Reads: shards}).Check(ctx, m.Outputs.Targets()...); err != nil {
		return err
	}
	if err := m.failMixedRules(ctx); err != nil {
		return err
	}
	if err := m.cover(ctx); err != nil {
		return err
	}
	wouldPrune := func(row results.Row) bool { return strings.HasPrefix(row.Message, results.WouldPrune) }
	if strongest == checked || slices.ContainsFunc(m.rows, wouldPrune) {
		for _, orphan := range m.corpus.Orphans {
			m.rows = append(m.rows, results.OrphanRow(orphan.Name()))
		}
	}
	slices.SortStableFunc(m.rows, func(a, b results.Row) int { return text.CompareNames(a.File, b.File) })
	return ctx.Err()
}

func (m *merger) read(shards []string) error {
	var sources []string // of each row
	for _, shard := range shards {
		rows, err := results.ReadFile(shard)
		if err != nil {
			return err
		}
		m.rows, sources = append(m.rows, rows...), append(sources, slices.Repeat([]string{shard}, len(rows))...)
	}
	results.NameSolver(m.rows, m.rows)
	firstSource := map[results.Key]string{}
	for i := range m.rows {
		row := &m.rows[i]
		if first, repeated := firstSource[row.Key()]; repeated {
			row.Fail(results.Error, text.UTF8(fmt.Sprintf("the file appears twice: in %s, and in %s as %s", first, sources[i], row.Status)))
			continue
		}
		firstSource[row.Key()] = sources[i]
		if row.Rounded != "" {
			row.Fail(results.Error, row.RoundedMessage())
		}
	}
	return nil
}
