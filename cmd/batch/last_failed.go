package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus/search"
)

var errFailuresAreNoRun = errors.New(
	"the files of --last-failed are not a whole run, so they cannot go into a history or a merge")

// selectLastFailed narrows a check to the files that were not good in a results CSV or in a history.
// The solver's name is empty for batch's own answers.
func selectLastFailed(
	ctx context.Context, streams *console.Console, settings *job.Settings, source, solver string,
) error {
	rows, err := readLastRun(ctx, source)
	if err != nil {
		return fmt.Errorf("--last-failed: %w", err)
	}
	note := func(sentence string) { streams.Notef("note: %s", text.Printable(sentence)) }
	solvers, failed, whose := results.Solvers(rows), results.FilesNotGood(rows), ""
	isOwn := func(name string) bool { return results.SolverKey(name) == results.SolverKey(solver) }
	switch hasRows := slices.ContainsFunc(solvers, isOwn); {
	case len(solvers) > 1 && hasRows:
		rows = slices.DeleteFunc(rows, func(row pipeline.Row) bool { return !isOwn(row.Solver) })
		failed, whose = results.FilesNotGood(rows), " for this solver"
	case len(failed) == 0, hasRows:
	case solver == "":
		note("the files failed for " + strings.Join(solvers, ", ") + ", but this checks batch's own answers; " +
			"name a solver with --exec or --source")
	case len(solvers) > 1:
		note(source + " has no row for " + solver + ", so it gets the files that failed for any solver")
	}
	if len(failed) == 0 {
		streams.Notef("No file failed%s in %s, so there is nothing to check. "+
			"Only a check of the whole folder finds orphans.", whose, text.Printable(source))
		settings.Verbosity.Quiet = true
	}
	settings.Files.Failures = &search.Failures{Source: source, Names: failed}
	settings.Reads = append(settings.Reads, source)
	return nil
}

func readLastRun(ctx context.Context, source string) ([]pipeline.Row, error) {
	if info, err := os.Stat(source); err != nil || !info.IsDir() {
		return results.ReadFile(ctx, source)
	}
	h, err := history.Open(ctx, source)
	if err != nil {
		return nil, err
	}
	return h.LastRows(ctx)
}
