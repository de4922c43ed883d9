package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/command/merge"
	"github.com/batch/batch/cmd/internal/console"
)

func newMergeCommand(streams *console.Console) *cobra.Command {
	var options merge.Options
	command := &cobra.Command{
		Use:   "merge CSV... --inputs PATH",
		Short: "Join the CSVs of shards, and make sure that they cover every input",
		Long: `Merge joins the CSVs of a sharded run in natural order. Run it in the folder that the
shards ran in, with each of their PATHs as --inputs, and with the flags that chose their files.` +
			exitCodes("each input has one row, and all are fine", "a row failed or was skipped, a file has two rows or none, or the shards were not run alike"),
		Example: `  batch merge shards/*.csv --inputs inputs -o tonight.csv --junit tonight.xml`,
		Args:    arguments(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, shards []string) error {
			options.Shards, options.Outputs.Rows = shards, cmp.Or(options.Outputs.Rows, "-")
			return outcome(merge.Run(command.Context(), streams, options))
		},
	}
	command.Flags().SortFlags = false
	command.Flags().StringArrayVar(&options.Inputs.Paths, "inputs", nil, "the `PATH` that the shards must cover; may be repeated")
	addListFlag(command, &options.Inputs)
	command.MarkFlagsOneRequired("inputs", "files-from")
	addExcludeFlag(command, &options.Inputs)
	addExpectedFlag(command, &options.Inputs)
	addOutputFlag(command, &options.Outputs.Rows, "write the CSV to this file")
	addJUnitFlag(command, &options.Outputs.JUnit)
	addFilterFlags(command, &options.Filter)
	addPuzzleFlag(command, &options.Pool.Kind, "read every file as this puzzle")
	addAllFlag(command, &options.Verbosity)
	command.Flags().BoolVarP(&options.Verbosity.Quiet, "quiet", "q", false, "leave out the closing summary")
	return command
}
