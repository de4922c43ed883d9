package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/command/run"
	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/output/results"
)

func newRunCommand(streams *console.Console) *cobra.Command {
	var settings job.Settings
	command := &cobra.Command{
		Use:   "run PATH...",
		Short: "Solve puzzles, and print answers and timings",
		Long: "Run solves each puzzle, and prints one CSV row for each file, in input order." + pathsHelp +
			exitCodes("every file was solved", "a file failed; the others are still solved"),
		Example: `  batch run inputs/*.txt
  batch run inputs -o results.csv
  batch run --format table inputs
  batch run --format plain --puzzle unicorn - < inputs/unicorn-sample-1.txt
  batch run --move knight --exact 'inputs/**/unicorn-sample-*.txt'`,
		RunE: func(command *cobra.Command, paths []string) error {
			settings.Outputs.Rows = cmp.Or(settings.Outputs.Rows, "-")
			return outcome(run.Run(command.Context(), streams, completeSettings(&settings, paths, filesPerJob)))
		},
	}
	addChoice(command, &settings.Outputs.Format, "format", "how to write the results", results.Formats...)
	addJobFlags(command, &settings)
	addHistoryFlags(command, &settings.History)
	return command
}
