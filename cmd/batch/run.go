package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output/results"
)

func newRunCommand(streams *console.Console) *cobra.Command {
	var settings job.Settings
	var historyOptions history.Options
	command := &cobra.Command{
		Use:         "run PATH...",
		Short:       "Solve puzzles, and print answers and timings",
		Long:        "Run solves each puzzle, and prints one CSV row for each file, in input order." + pathsHelp,
		Annotations: exitCodes("every file was solved", "a file failed; the others are still solved"),
		Example: `  batch run inputs/*.txt
  batch run inputs -o results.csv
  batch run --format table inputs
  batch run --format plain --puzzle unicorn - < inputs/unicorn-sample-1.txt
  batch run --move knight --exact 'inputs/**/unicorn-sample-*.txt'`,
		RunE: func(command *cobra.Command, paths []string) error {
			settings.Pool.MeasureCPU = settings.Pool.MeasureCPU || historyOptions.Dir != ""
			settings.Outputs.Rows = cmp.Or(settings.Outputs.Rows, "-")
			return outcome(run(command.Context(), streams, completeSettings(&settings, paths, filesPerJob), historyOptions))
		},
	}
	addChoice(command, &settings.Outputs.Format, "format", "how to write the results", results.Formats...)
	addJobFlags(command, &settings, &settings.FailFast)
	addHistoryFlags(command, &historyOptions)
	addCPUFlag(command, &settings.Pool)
	return command
}

// run is the main job: it finds the files, solves them on the pool, and writes the rows.
func run(
	ctx context.Context, streams *console.Console, settings *job.Settings, historyOptions history.Options,
) (green bool, err error) {
	recorder, err := newRecorder(ctx, historyOptions)
	if err != nil {
		return false, err
	}
	j, err := settings.Find(ctx, streams)
	if err != nil {
		return false, err
	}
	out, err := settings.Open(ctx, streams, j, recorder)
	if err != nil {
		return false, err
	}
	defer out.Discard()
	for block := range out.Blocks(ctx, j.Solve) {
		for _, row := range block.Failures() {
			out.Notes.Add(results.Entry(row))
		}
		if err := out.Write(block); err != nil {
			return false, err
		}
	}
	return out.Finish(ctx)
}
