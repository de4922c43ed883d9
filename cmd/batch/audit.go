package main

import (
	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/making/audit"
)

func newAuditCommand(streams *console.Console) *cobra.Command {
	var settings job.Settings
	var format string
	command := &cobra.Command{
		Use:   "audit PATH...",
		Short: "Show which edge cases your tests reach",
		Long: `Audit looks through your tests for boundaries: the kinds of legal puzzle at which solutions
tend to break. For each, it shows how many files reach it, and the first that does. If some are
missing, it prints a command that adds them. It also lists duplicates, and files that are past
their statement's limits. Neither fails the audit, but a file past the limits reaches no boundary,
since no judge would use it.` + pathsHelp + `

The JSON has these keys:

  green        whether the audit passed
  puzzles      for each: puzzle, files, reached and boundaries, each of which
               has name, about, files and first
  duplicates   each file, and the earlier one that it is the same_as
  past_limits  each file, and a message
  unread       each file, and a message
  left_out     how many files --only and --within-limits left out`,
		Annotations: exitCodes("each puzzle's boundaries are all reached", "one is not, or a file is no puzzle"),
		Example: `  batch audit tests
  batch audit inputs --only unicorn --format json`,
		RunE: func(command *cobra.Command, paths []string) error {
			complete := completeSettings(&settings, paths, filesPerJob)
			return outcome(audit.Run(command.Context(), streams, complete, format))
		},
	}
	command.Flags().SortFlags = false
	addListFlag(command, &settings.FilesFrom)
	addExcludeFlag(command, &settings.Files)
	addFilterFlags(command, &settings.Options.Filter)
	addPuzzleFlag(command, &settings.Pool.Kind, "read every file as this puzzle")
	addChoice(command, &format, "format", "how to print the report", audit.Formats...)
	addVerbosityFlags(command, &settings.Verbosity)
	addJobsFlag(command, &settings.Pool.Jobs)
	addMemoryFlag(command, &settings.Pool.MaxMemory)
	return command
}
