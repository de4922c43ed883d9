package main

import (
	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/judge"
)

func newJudgeCommand(streams *console.Console) *cobra.Command {
	var (
		settings job.Settings
		options  judge.Options
		solvers  solverFlags
	)
	command := &cobra.Command{
		Use:   "judge PATH...",
		Short: "Run several solvers on a corpus, and compare them",
		Long: `Judge builds the solvers, runs them in turn on each file, and prints a table with a line for
each. A solver must pass every file, unless a folder in its path is named wrong_answer,
time_limit_exceeded, run_time_error, brute_force or rejected. Then it must fail as the Kattis
problem package format says. Nothing is expected of a solver in partially_accepted.` + pathsHelp,
		Annotations: exitCodes("every solver did what was expected of it", "a solver did not, or a file could not be judged"),
		Example: `  batch judge tests --source submissions --time-limit 2s --html board.html
  batch judge inputs --only unicorn --exec ./old --exec ./new -o both.csv`,
		RunE: func(command *cobra.Command, paths []string) error {
			if len(solvers.specs) == 0 {
				return errNoSolver
			}
			options.Solvers, options.Limits = solvers.specs, solvers.withTimeout(command, settings.Timeout)
			return outcome(judge.Run(command.Context(), streams, completeSettings(&settings, paths, filesPerSolver), options))
		},
	}
	solvers.add(command, oneSourceUsage+", or each in it; this and --exec may be repeated", "")
	addExpectedFlag(command, &settings.Files)
	addChoice(command, &options.Format, "format", "how to print the report", judge.Formats...)
	addFlag(command, &options.HTML, parseOutput, flagSpec{name: "html", kind: "FILE", usage: "also write a page, with a grid of solver by file"})
	addJUnitFlag(command, &options.JUnit)
	addJobFlags(command, &settings, &options.FailFast)
	command.Flags().Lookup("fail-fast").Usage = "stop each solver at the first failure that settles its verdict"
	command.Flags().Lookup("timeout").Usage = "the wall time for one run (default: " + usualWall + ")"
	return command
}
