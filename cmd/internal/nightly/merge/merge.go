// Package merge is the command that joins the CSVs of a sharded run, and makes sure that
// together they are as good as one run over every input.
package merge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/corpus/disk"
	"github.com/batch/batch/cmd/internal/expected"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A merger holds the rows of all shards, and fails those that are amiss.
type merger struct {
	job  *job.Job
	rows []pipeline.Row
}

// Run writes the merged rows, and reports whether each input has exactly one, and all are good.
func Run(ctx context.Context, c *console.Console, s job.Settings, shards []string, history job.History) (green bool, err error) {
	m, err := console.Await(ctx, func() (*merger, error) { return gather(ctx, c, s, shards) })
	if err != nil {
		return false, err
	}
	j := m.job
	j.Outputs.Columns = results.ColumnsFor(m.rows)
	if err := j.Open(ctx, history); err != nil {
		return false, err
	}
	defer j.Discard()
	for _, row := range m.rows {
		j.Write(&row)
		if !row.Status.Good() {
			j.Notes.Add(results.AnnotatedEntry(&row))
		}
	}
	if slices.ContainsFunc(j.Corpus.Orphans, func(orphan disk.File) bool { return j.Corpus.Misspelling(orphan) == "" }) {
		expected.AdvisePruning(j, j.Notes, "--missing")
	}
	return j.Close(ctx)
}

// gather reads the shards and the names of the inputs, and leaves the rows in order.
func gather(ctx context.Context, c *console.Console, s job.Settings, shards []string) (m *merger, err error) {
	if s.Reads, err = corpus.ExpandGlobs(shards); err != nil {
		return nil, err
	}
	m = new(merger)
	if err := m.read(s.Reads); err != nil {
		return nil, err
	}
	// A check's CSV has no row for an orphan, so the shard that saw one cannot pass it on.
	strongest := m.failWeakerCommands()
	s.Files.Paired = strongest != solved
	if m.job, err = job.Find(ctx, c, s); err != nil {
		if m.job.Corpus == nil { // and so it was not an output that was refused
			err = fmt.Errorf("--inputs: %w", err)
		}
		return nil, err
	}
	if err := m.failMixedRules(ctx); err != nil {
		return nil, err
	}
	if err := m.cover(ctx); err != nil {
		return nil, err
	}
	wouldPrune := func(row pipeline.Row) bool { return strings.HasPrefix(row.Message, results.WouldPrune) }
	if strongest == checked || slices.ContainsFunc(m.rows, wouldPrune) {
		m.rows = append(m.rows, m.job.OrphanRows()...)
	}
	slices.SortStableFunc(m.rows, func(a, b pipeline.Row) int { return text.CompareNames(a.File, b.File) })
	return m, ctx.Err()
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
		if first, repeated := firstSource[results.KeyOf(row)]; repeated {
			row.Fail(pipeline.Error, pipeline.UTF8(fmt.Sprintf("the file appears twice: in %s, and in %s as %s", first, sources[i], row.Status)))
		} else {
			firstSource[results.KeyOf(row)] = sources[i]
		}
		if results.IsRounded(row) {
			row.Fail(pipeline.Error, results.RoundedMessage(row))
			row.Answer = ""
		}
	}
	return nil
}
