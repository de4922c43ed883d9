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
shards ran in, with their PATH as --inputs, and with their --exclude and --expected.` +
			exitCodes("each input has one row, and all are fine", "a row failed or was skipped, or a file has two rows or none"),
		Example: `  batch merge shards/*.csv --inputs inputs -o tonight.csv --junit tonight.xml`,
		Args:    arguments(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, shards []string) error {
			options.Shards, options.Outputs.Rows, options.Outputs.Format = shards, cmp.Or(options.Outputs.Rows, "-"), "csv"
			return outcome(merge.Run(command.Context(), streams, options))
		},
	}
	command.Flags().StringArrayVar(&options.Inputs.Paths, "inputs", nil, "the `PATH` that the shards must cover; required, and may be repeated")
	must(command.MarkFlagRequired("inputs"))
	addExcludeFlag(command, &options.Inputs)
	addExpectedFlag(command, &options.Inputs)
	addOutputFlag(command, &options.Outputs.Rows, "write the CSV to this file")
	addJUnitFlag(command, &options.Outputs.JUnit)
	command.Flags().BoolVarP(&options.Quiet, "quiet", "q", false, "leave out the closing summary")
	return command
}
