// Package merge joins the CSVs of a sharded run, and makes sure that together they are as good as
// one run over every input, made tonight.
package merge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/disk"
	"github.com/batch/batch/pipeline/expected"
)

// A merger holds the rows of all shards, and fails those that are amiss.
type merger struct {
	job  *pipeline.Job
	rows []pipeline.Row
}

// Gather reads the shards and finds the inputs. It returns the rows in order, with one more for each
// input that has none or is left out, and for each leftover.
func Gather(
	ctx context.Context, c *console.Console, s *job.Settings, shards []string,
) (*pipeline.Job, []pipeline.Row, error) {
	var m merger
	shards, err := filetree.ExpandGlobs(ctx, shards)
	if err != nil {
		return nil, nil, err
	}
	if err := m.read(ctx, shards); err != nil {
		return nil, nil, err
	}
	done := m.failWeakerCommands()
	// If every row has failed, only their statuses show that they were compared.
	isCheck := done == checked || slices.ContainsFunc(m.rows, func(row pipeline.Row) bool {
		return row.Status == pipeline.Missing || row.Status == pipeline.Wrong
	})
	s.Reads = shards
	s.Files.Paired = isCheck || done == updated
	if err := m.findInputs(ctx, c, s); err != nil {
		return nil, nil, err
	}

	today := m.readInputs(ctx, done)
	if ctx.Err() != nil {
		return nil, nil, ctx.Err()
	}
	withoutDigest := m.compareWithDisk(today, done)
	if withoutDigest > 0 {
		c.Notef("note: there is no digest in %s, so an input that has changed since would go unseen; "+
			"--shard adds that column", text.Plural(withoutDigest, "row"))
	}
	others := m.cover(today)
	if others > 0 {
		c.Notef("note: the shards have rows for %s that --inputs does not name; give it every path that they had, "+
			"or a dead shard can go unseen", text.Plural(others, "file"))
	}
	// A CSV has no row for a leftover, so the shard that saw one cannot pass it on.
	if isCheck || slices.ContainsFunc(m.rows, func(row pipeline.Row) bool { return row.WouldPrune }) {
		m.rows = append(m.rows, expected.LeftoverRows(m.job.Corpus)...)
	}
	slices.SortStableFunc(m.rows, func(a, b pipeline.Row) int { return filetree.Compare(a.File, b.File) })
	return m.job, m.rows, nil
}

func (m *merger) findInputs(ctx context.Context, c *console.Console, s *job.Settings) (err error) {
	m.job, err = s.Find(ctx, c)
	if _, isRefusedOutput := errors.AsType[job.OutputError](err); err != nil && !isRefusedOutput {
		return fmt.Errorf("--inputs: %w", err)
	}
	if err == nil && slices.ContainsFunc(m.rows, func(row pipeline.Row) bool { return row.Solver != "" }) {
		_, err = kattis.KeepTests(m.job.Corpus)
	}
	return err
}

func (m *merger) read(ctx context.Context, shards []string) error {
	var sources []string // of each row
	readers := readAhead(ctx, shards)
	for i, shard := range shards {
		rows, err := readers[i]()
		if err != nil {
			return err
		}
		m.rows = append(m.rows, rows...)
		sources = append(sources, slices.Repeat([]string{shard}, len(rows))...)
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

// readAhead returns what gives the rows of each shard. It has read the regular files, several at once if
// the disk is slow. It leaves the pipes, since one writer may fill those in order.
func readAhead(ctx context.Context, shards []string) []func() ([]pipeline.Row, error) {
	readers := make([]func() ([]pipeline.Row, error), len(shards))
	for i, shard := range shards {
		readers[i] = sync.OnceValues(func() ([]pipeline.Row, error) { return results.ReadFile(ctx, shard) })
	}
	new(disk.Gauge).Each(ctx, len(shards), func(i int) {
		if info, err := os.Stat(shards[i]); err == nil && info.Mode().IsRegular() {
			_, _ = readers[i]() // it gives the same again
		}
	})
	return readers
}
