package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/memory"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/nightly/merge"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus"
)

func newMergeCommand(streams *console.Console) *cobra.Command {
	var settings job.Settings
	var historyOptions history.Options
	var checkArguments []string
	settings.Pool.MaxMemory = memory.DefaultBudget()
	command := &cobra.Command{
		Use:   "merge CSV... --inputs PATH",
		Short: "Join the CSVs of shards, and make sure that they cover every input",
		Long: `Merge joins the CSVs of a sharded run in natural order. Run it in the folder that the
shards ran in, with each of their PATHs as --inputs, and with the flags that chose their files and
expected files. It reads those files again, to make sure that no row is from an earlier night.`,
		Annotations: exitCodes("each input has one row, and all are fine",
			"a row failed or is from another night, a file has two rows or none, or the shards were not run alike"),
		Example: `  batch merge shards/*.csv --inputs inputs -o tonight.csv --junit tonight.xml
  batch merge shards/*.csv --inputs inputs -o tonight.csv --history runs`,
		Args: arguments(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, shards []string) error {
			err := adoptCheckArguments(command, newCheckCommand(streams), checkArguments, &settings.Files, &historyOptions)
			if err != nil {
				return usageError{fmt.Errorf("--check-arg: %w", err)}
			}
			if len(settings.Files.Paths) == 0 && settings.FilesFrom == "" {
				return usageError{errors.New("say which inputs the shards must cover: give each of their PATHs as " +
					"--inputs, as in: batch merge shards/*.csv --inputs inputs")}
			}
			settings.Outputs.Rows = cmp.Or(settings.Outputs.Rows, "-")
			completeSettings(&settings, settings.Files.Paths, filesPerJob)
			return outcome(mergeShards(command.Context(), streams, &settings, shards, historyOptions))
		},
	}
	command.Flags().SortFlags = false
	command.Flags().StringArrayVar(&settings.Files.Paths, "inputs", nil,
		"the `PATH` that the shards must cover; may be repeated")
	addListFlag(command, &settings.FilesFrom)
	command.Flags().StringArrayVar(&checkArguments, "check-arg", nil,
		"one `WORD` of the shards' own command line, to take their paths and flags from; may be repeated")
	addExcludeFlag(command, &settings.Files)
	addExpectedFlag(command, &settings.Files)
	addOutputFlag(command, &settings.Outputs.Rows, "write the CSV to this file")
	addJUnitFlag(command, &settings.Outputs.JUnit)
	addFilterFlags(command, &settings.Options.Filter)
	addPuzzleFlag(command, &settings.Pool.Kind, "read every file as this puzzle")
	addHistoryFlags(command, &historyOptions)
	addAllFlag(command, &settings.Verbosity.All)
	command.Flags().BoolVarP(&settings.Verbosity.Quiet, "quiet", "q", false, "leave out the closing summary")
	return command
}

// mergeShards writes the shards' rows as one run, and reports whether each input has exactly one, and all are good.
func mergeShards(
	ctx context.Context, streams *console.Console, settings *job.Settings, shards []string, historyOptions history.Options,
) (green bool, err error) {
	recorder, err := newRecorder(ctx, historyOptions)
	if err != nil {
		return false, err
	}
	j, rows, err := merge.Gather(ctx, streams, settings, shards)
	if err != nil {
		return false, err
	}
	settings.Outputs.Columns = results.ColumnsFor(rows)
	out, err := settings.Open(ctx, streams, j, recorder)
	if err != nil {
		return false, err
	}
	defer out.Discard()
	for i := range rows {
		if rows[i].Status.Failed() || rows[i].Status == pipeline.Skipped {
			out.Notes.Add(results.AnnotatedEntry(&rows[i]))
		}
	}
	if err := out.WriteRows(rows); err != nil {
		return false, err
	}
	out.AdviseUpdate(ctx, out.Notes)
	return out.Finish(ctx)
}

// adoptCheckArguments reads words as check would. Its paths and the flags that chose its files
// become the merge's own, so that a script need not tell a path from a flag's value.
func adoptCheckArguments(
	command, check *cobra.Command, words []string, files *corpus.Request, historyOptions *history.Options,
) error {
	choosing := []string{"files-from", "exclude", "expected", "only", "within-limits", "puzzle"}
	err := check.Flags().ParseAll(words, func(flag *pflag.Flag, value string) error {
		if flag.Name == "last-failed" {
			return errFailuresAreNoRun
		}
		if slices.Contains(recordedFlags, flag.Name) {
			historyOptions.Flags = append(historyOptions.Flags, spellFlag(flag, value))
		}
		if slices.Contains(choosing, flag.Name) {
			return command.Flags().Set(flag.Name, value)
		}
		return nil
	})
	files.Paths = append(files.Paths, check.Flags().Args()...)
	return err
}
