package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/pipeline/expected"
)

func newUpdateCommand(streams *console.Console) *cobra.Command {
	var settings job.Settings
	var options expected.UpdateOptions
	command := &cobra.Command{
		Use:   "update PATH...",
		Short: "Write the expected files that are new or differ",
		Long: `Update solves each puzzle, writes its expected file if that is new or differs, and
prints each change. An input that fails keeps its old expected file.` + pathsHelp,
		Annotations: exitCodes("every expected file is up to date",
			"a file failed or was kept, or --dry-run found a change"),
		Example: `  batch update inputs
  batch update --dry-run --prune inputs
  batch update --expected 'answers/{name}.ans' inputs`,
		RunE: func(command *cobra.Command, paths []string) error {
			return outcome(update(command.Context(), streams, completeSettings(&settings, paths, filesPerJob), options))
		},
	}
	addExpectedFlag(command, &settings.Files)
	flags := command.Flags()
	flags.BoolVar(&options.DryRun, "dry-run", false, "change no expected file, and exit with 1 if one would change")
	flags.BoolVar(&options.Missing, "missing", false,
		"write only the expected files that do not exist yet, and leave out the inputs whose file differs")
	flags.BoolVar(&options.Prune, "prune", false,
		"delete the orphans (expected files whose input is gone) in the folders that you name, and in their mirrors")
	flags.BoolVar(&options.Force, "force", false,
		"replace a file even after --move, --mod, --exact, or a --puzzle that its path contradicts")
	addJobFlags(command, &settings, &settings.FailFast)
	return command
}

// update writes the expected files that are new or differ. It reports whether every input was fine
// and, in a dry run, nothing would change.
func update(
	ctx context.Context, streams *console.Console, settings *job.Settings, o expected.UpdateOptions,
) (green bool, err error) {
	settings.Files.Paired = true
	j, err := settings.Find(ctx, streams)
	if err != nil {
		return false, err
	}
	updater, err := expected.NewUpdater(j, o)
	if err != nil {
		return false, err
	}
	out, err := settings.Open(ctx, streams, j, nil)
	if err != nil {
		return false, err
	}
	defer out.Discard()
	changes := job.NewChanges(out, updater)
	for block := range out.Blocks(ctx, updater.Work) {
		changes.List(block)
		if err := out.Write(block); err != nil {
			return false, err
		}
	}
	pruneErr := changes.HandleLeftovers(ctx)
	changes.Advise()
	green, err = out.Finish(ctx)
	return green && (!o.DryRun || !changes.Any()), cmp.Or(err, pruneErr)
}
