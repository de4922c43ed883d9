// Package merge joins the CSVs of a sharded run, and makes sure that together they are as good as
// one run over every input, made tonight.
package merge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/expected"
	"github.com/batch/batch/pipeline/puzzle"
)

// A merger holds the rows of all shards, and fails those that are amiss.
type merger struct {
	*pipeline.Job
	rows []pipeline.Row
}

// Gather reads the shards and finds the inputs. It returns the rows in order, with one more for each
// input that has none or is left out, and for each leftover.
func Gather(
	ctx context.Context, c *console.Console, s *job.Settings, shards []string,
) (*pipeline.Job, []pipeline.Row, error) {
	var m merger
	var err error
	if s.Reads, err = corpus.ExpandGlobs(ctx, shards); err != nil {
		return nil, nil, err
	}
	if err := m.read(ctx, s.Reads); err != nil {
		return nil, nil, err
	}
	// A check's CSV has no row for a leftover, so the shard that saw one cannot pass it on.
	command := m.failWeakerCommands()
	// If every row has failed, only their statuses show that they were compared.
	isCheck := command == checked || slices.ContainsFunc(m.rows, func(row pipeline.Row) bool {
		return row.Status == pipeline.Missing || row.Status == pipeline.Wrong
	})
	s.Files.Paired = isCheck || command == updated
	if m.Job, err = s.Find(ctx, c); err != nil && m.Job == nil { // and so it was not an output that was refused
		err = fmt.Errorf("--inputs: %w", err)
	}
	if err == nil && slices.ContainsFunc(m.rows, func(row pipeline.Row) bool { return row.Solver != "" }) {
		_, err = kattis.KeepTests(m.Corpus)
	}
	if err != nil {
		return nil, nil, err
	}

	for _, kind := range puzzle.Kinds() {
		m.compareWithDisk(ctx, kind, command == checked)
	}
	if others := m.cover(ctx); others > 0 {
		c.Notef("note: the shards have rows for %s that --inputs does not name; give it every path that they had, "+
			"or a dead shard can go unseen", text.Plural(others, "file"))
	}
	wouldPrune := func(row pipeline.Row) bool { return strings.HasPrefix(row.Message, expected.WouldPrune) }
	if isCheck || slices.ContainsFunc(m.rows, wouldPrune) {
		m.rows = append(m.rows, expected.LeftoverRows(m.Corpus)...)
	}
	slices.SortStableFunc(m.rows, func(a, b pipeline.Row) int { return corpus.Compare(a.File, b.File) })
	return m.Job, m.rows, ctx.Err()
}

func (m *merger) read(ctx context.Context, shards []string) error {
	var sources []string // of each row
	for _, shard := range shards {
		rows, err := results.ReadFile(ctx, shard)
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
			row.Fail(pipeline.Error,
				fmt.Sprintf("the file appears twice: in %s, and in %s as %s", first, sources[i], row.Status))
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
