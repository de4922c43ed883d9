package main

import (
	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/expected"
	"github.com/batch/batch/cmd/internal/job"
)

func newUpdateCommand(streams *console.Console) *cobra.Command {
	var settings job.Settings
	var options expected.UpdateOptions
	command := &cobra.Command{
		Use:   "update PATH...",
		Short: "Write the expected files that are new or differ",
		Long: `Update solves each puzzle, writes its expected file if that is new or differs, and
prints each change. An input that fails keeps its old expected file.` + pathsHelp,
		Annotations: exitCodes("every expected file is up to date", "a file failed or was kept, or --dry-run found a change"),
		Example: `  batch update inputs
  batch update --dry-run --prune inputs
  batch update --expected 'answers/{name}.ans' inputs`,
		RunE: func(command *cobra.Command, paths []string) error {
			return outcome(expected.Update(command.Context(), streams, completeSettings(&settings, paths, filesPerJob), options))
		},
	}
	addExpectedFlag(command, &settings.Files)
	flags := command.Flags()
	flags.BoolVar(&options.DryRun, "dry-run", false, "change no expected file, and exit with 1 if one would change")
	flags.BoolVar(&options.Missing, "missing", false, "write only the expected files that do not exist yet, and leave out the inputs whose file differs")
	flags.BoolVar(&options.Prune, "prune", false, "delete the expected files whose input is gone")
	flags.BoolVar(&options.Force, "force", false, "replace a file even after a doubtful reading, --move, --mod, --exact, or a --puzzle that its path contradicts")
	addJobFlags(command, &settings, &settings.FailFast)
	return command
}
