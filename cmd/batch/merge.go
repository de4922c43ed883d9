package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/nightly/merge"
)

func newMergeCommand(streams *console.Console) *cobra.Command {
	var options merge.Options
	var checkArguments []string
	command := &cobra.Command{
		Use:   "merge CSV... --inputs PATH",
		Short: "Join the CSVs of shards, and make sure that they cover every input",
		Long: `Merge joins the CSVs of a sharded run in natural order. Run it in the folder that the
shards ran in, with each of their PATHs as --inputs, and with the flags that chose their files.` +
			exitCodes("each input has one row, and all are fine", "a row failed or was skipped, a file has two rows or none, or the shards were not run alike"),
		Example: `  batch merge shards/*.csv --inputs inputs -o tonight.csv --junit tonight.xml
  batch merge shards/*.csv --inputs inputs -o tonight.csv --history runs`,
		Args: arguments(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, shards []string) error {
			if err := adoptCheckArguments(command, newCheckCommand(streams), checkArguments, &options); err != nil {
				return usageError{fmt.Errorf("--check-arg: %w", err)}
			}
			options.Shards, options.Outputs.Rows = shards, cmp.Or(options.Outputs.Rows, "-")
			return outcome(merge.Run(command.Context(), streams, options))
		},
	}
	command.Flags().SortFlags = false
	command.Flags().StringArrayVar(&options.Inputs.Paths, "inputs", nil, "the `PATH` that the shards must cover; may be repeated")
	addListFlag(command, &options.Inputs)
	command.Flags().StringArrayVar(&checkArguments, "check-arg", nil, "one `WORD` of the shards' own command line, to take their paths and flags from; may be repeated")
	command.MarkFlagsOneRequired("inputs", "files-from", "check-arg")
	addExcludeFlag(command, &options.Inputs)
	addExpectedFlag(command, &options.Inputs)
	addOutputFlag(command, &options.Outputs.Rows, "write the CSV to this file")
	addJUnitFlag(command, &options.Outputs.JUnit)
	addFilterFlags(command, &options.Filter)
	addPuzzleFlag(command, &options.Pool.Kind, "read every file as this puzzle")
	addHistoryFlags(command, &options.History)
	addAllFlag(command, &options.Verbosity.All)
	command.Flags().BoolVarP(&options.Verbosity.Quiet, "quiet", "q", false, "leave out the closing summary")
	return command
}

// adoptCheckArguments reads words as check would. Its paths and the flags that chose its files
// become the merge's own, so that a script need not tell a path from a flag's value.
func adoptCheckArguments(command, check *cobra.Command, words []string, o *merge.Options) error {
	choosing := []string{"files-from", "exclude", "expected", "only", "within-limits", "puzzle"}
	err := check.Flags().ParseAll(words, func(flag *pflag.Flag, value string) error {
		if slices.Contains(recordedFlags, flag.Name) {
			o.History.Flags = append(o.History.Flags, spellFlag(flag, value))
		}
		if slices.Contains(choosing, flag.Name) {
			return command.Flags().Set(flag.Name, value)
		}
		return nil
	})
	o.Inputs.Paths = append(o.Inputs.Paths, check.Flags().Args()...)
	return err
}
