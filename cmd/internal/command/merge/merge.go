// Package merge joins the CSVs of a sharded run, and makes sure that they cover every input.
package merge

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/batch/batch/cmd/internal/await"
	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/discover"
	"github.com/batch/batch/cmd/internal/results"
	"github.com/batch/batch/cmd/internal/text"
)

// Options are the arguments and flags of merge.
type Options struct {
	Shards  []string
	Inputs  corpus.Request
	Outputs results.Destinations
	Quiet   bool
}

// Run writes the merged rows, and reports whether each input has exactly one, and all are good.
func Run(ctx context.Context, c *console.Console, o Options) (green bool, err error) {
	rows, err := await.Call(ctx, func() ([]results.Row, error) { return gather(ctx, c, o) })
	if err != nil {
		return false, err
	}
	sink, err := results.OpenSink(ctx, c, o.Outputs)
	if err != nil {
		return false, err
	}
	defer sink.Discard()
	var tally results.Tally
	var failures []byte
	for i := range rows {
		sink.Add(&rows[i])
		if tally.Add(&rows[i]); !rows[i].Status.Good() {
			failures = results.AppendFailure(failures, &rows[i])
		}
	}
	if err := sink.Commit(); err != nil {
		return false, err
	}
	if !o.Quiet {
		failures = fmt.Appendln(failures, &tally)
	}
	_, _ = c.Err.Write(failures) // the exit code says as much
	return tally.Green(), nil
}

// gather returns the rows of all shards in order, with a failed row for whatever is amiss.
func gather(ctx context.Context, c *console.Console, o Options) ([]results.Row, error) {
	inputs, err := corpus.Find(o.Inputs, false, c.In)
	if err != nil {
		return nil, fmt.Errorf("--inputs: %w", err)
	}
	shards := expandGlobs(o.Shards)
	if err := inputs.Protect(ctx, o.Outputs, shards...); err != nil {
		return nil, err
	}
	var rows []results.Row
	source, checked := map[string]string{}, false
	for _, shard := range shards {
		records, err := results.ReadFile(shard)
		if err != nil {
			return nil, err
		}
		for _, record := range records {
			if first, repeated := source[record.File]; repeated {
				record.Fail(results.Error, text.UTF8(fmt.Sprintf("the file appears twice: in %s, and in %s as %s", first, shard, record.Status)))
			} else if source[record.File] = shard; record.Rounded != "" {
				record.Fail(results.Error, record.RoundedMessage())
			}
			rows, checked = append(rows, record.Row), checked || record.Expected != "" && record.Status == results.OK
		}
	}
	for i := range rows {
		if checked && rows[i].Status == results.OK && rows[i].Expected == "" {
			rows[i].Fail(results.Error, "it was solved but not checked, as the other shards' files were")
		}
	}
	for _, input := range inputs.Inputs {
		if _, covered := source[input.Name()]; !covered {
			rows = append(rows, results.Row{File: input.Name(), Status: results.Skipped, Message: "no shard has a row for this file"})
		}
	}
	// A check's CSV has no row for an orphan, so the shard that saw one cannot pass it on.
	if checked {
		orphans, err := inputs.Orphans(ctx)
		if err != nil {
			return nil, err
		}
		for _, orphan := range orphans {
			rows = append(rows, results.OrphanRow(orphan.Name()))
		}
	}
	slices.SortStableFunc(rows, func(a, b results.Row) int { return discover.CompareNames(a.File, b.File) })
	return rows, ctx.Err()
}

// expandGlobs is for shells that do not. What matches nothing is left to fail when it is read.
func expandGlobs(arguments []string) (paths []string) {
	for _, argument := range arguments {
		var matches []string
		if _, err := os.Lstat(argument); err != nil {
			matches, _ = doublestar.FilepathGlob(argument, doublestar.WithNoHidden(), doublestar.WithNoFollow())
		}
		if len(matches) == 0 {
			matches = []string{argument}
		}
		paths = append(paths, matches...)
	}
	return paths
}
