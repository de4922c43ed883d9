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
		Short: "Run several solvers on your tests, and compare them",
		Long: `Judge builds the solvers, runs each on every file, and prints a table with a line for each
solver. A solver must pass every file, unless it lies in a folder called wrong_answer,
time_limit_exceeded, run_time_error, brute_force or rejected. Then it must fail in that way, as in
a Kattis problem package. Nothing is expected of a solver in partially_accepted. In a package, the
tests are the .in files under data/sample and data/secret.` + pathsHelp,
		Annotations: exitCodes("every solver did what was expected", "one did not, or a file could not be judged"),
		Example: `  batch judge tests --source submissions --time-limit 2s --html board.html
  batch judge inputs --only unicorn --exec ./old --exec ./new -o both.csv`,
		RunE: func(command *cobra.Command, paths []string) error {
			if len(solvers.specs) == 0 {
				return errNoSolver
			}
			options.Solvers, options.Limits = solvers.specs, solvers.withTimeout(command, settings.Options.Timeout)
			complete := completeSettings(&settings, paths, filesPerSolver)
			return outcome(judge.Run(command.Context(), streams, complete, options))
		},
	}
	solvers.add(command, oneSourceUsage+", or every program in it; this and --exec may be repeated", "")
	addExpectedFlag(command, &settings.Files)
	addChoice(command, &options.Format, "format", "how to print the report", judge.Formats...)
	addFlag(command, &options.HTML, parseOutput, flagSpec{name: "html", kind: "FILE",
		usage: "also write a web page that shows each solver's verdict on each file"})
	addJUnitFlag(command, &options.JUnit)
	addJobFlags(command, &settings, &options.FailFast)
	command.Flags().Lookup("fail-fast").Usage = "stop each solver at the first failure that settles its verdict"
	command.Flags().Lookup("timeout").Usage = "the wall time for one run (default: " + usualWall + ")"
	return command
}
