package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/command/check"
	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/program"
	"github.com/batch/batch/cmd/internal/solve"
)

const checkTimeout = 10 * time.Second

func newCheckCommand(streams *console.Console) *cobra.Command {
	var settings solve.Settings
	var solverCommand string
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Compare answers with the expected files",
		Long: `Check compares each answer with its expected file, and prints the failures. With --exec
the answers are your solver's, and batch's own stand in for missing expected files.` + pathsHelp +
			exitCodes("every answer is as expected", "a file failed, or an expected file is missing or has no input"),
		Example: `  batch check inputs
  batch check inputs --shard 2/8 -o shard-2.csv --junit shard-2.xml
  batch check --exec 'python3 solve.py' --timeout 2s --only unicorn inputs`,
		RunE: func(command *cobra.Command, paths []string) error {
			if !command.Flags().Changed("exec") {
				return outcome(check.Run(command.Context(), streams, completeSettings(&settings, paths, filesPerJob), nil))
			}
			if !command.Flags().Changed("timeout") {
				settings.Timeout = checkTimeout
			}
			solver, err := program.NewSolver(solverCommand, settings.Timeout)
			if err != nil {
				return err
			}
			settings.Solvers = []string{solverCommand}
			return outcome(check.Run(command.Context(), streams, completeSettings(&settings, paths, filesPerSolver), solver))
		},
	}
	addExpectedFlag(command, &settings.Files)
	addJUnitFlag(command, &settings.Outputs.JUnit)
	addExecFlag(command, &solverCommand)
	addJobFlags(command, &settings)
	return command
}

func addExecFlag(command *cobra.Command, solver *string) {
	command.Flags().StringVar(solver, "exec", "", "judge the solver `CMD`, which reads standard input; no shell runs")
}
