package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/expected"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/program"
)

func newCheckCommand(streams *console.Console) *cobra.Command {
	var settings job.Settings
	var solvers solverFlags
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Compare answers with the expected files",
		Long: `Check compares each answer with its expected file, and prints the failures. With --exec
or --source the answers are your solver's, and batch's own stand in for missing expected files.` + pathsHelp +
			exitCodes("every answer is as expected", "a file failed, or an expected file is missing or has no input"),
		Example: `  batch check inputs
  batch check inputs --shard 2/8 -o shard-2.csv --junit shard-2.xml
  batch check --source solve.cpp --time-limit 2s --only unicorn inputs`,
		RunE: func(command *cobra.Command, paths []string) error {
			if len(solvers.specs) == 0 {
				if solvers.limits != (program.Limits{}) {
					return usageError{errors.New("--time-limit and --memory-limit are for a solver; give --exec or --source, or limit batch itself with --timeout and --max-memory")}
				}
				return outcome(expected.Check(command.Context(), streams, completeSettings(&settings, paths, filesPerJob)))
			}
			solver, err := solvers.one(command)
			if err != nil {
				return err
			}
			limits := solvers.withTimeout(command, settings.Timeout)
			return outcome(expected.CheckSolver(command.Context(), streams, completeSettings(&settings, paths, filesPerSolver), solver, limits))
		},
	}
	addExpectedFlag(command, &settings.Files)
	addJUnitFlag(command, &settings.Outputs.JUnit)
	solvers.add(command, oneSourceUsage, "")
	addJobFlags(command, &settings)
	addHistoryFlags(command, &settings.History)
	command.Flags().Lookup("timeout").Usage = "give up on a file after this long (default: never, or for a solver " + usualWall + ")"
	return command
}
