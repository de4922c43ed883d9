package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/command/stress"
	"github.com/batch/batch/cmd/internal/console"
)

func newStressCommand(streams *console.Console) *cobra.Command {
	var options stress.Options
	command := &cobra.Command{
		Use:   "stress --exec CMD --puzzle NAME",
		Short: "Find the smallest puzzle that a solver gets wrong",
		Long: `Stress gives a solver legal puzzles, small ones first. At the first failure it shrinks the
puzzle for as long as it fails in the same way, and prints it with both answers.` +
			exitCodes("the solver was right every time", "it failed on the puzzle shown"),
		Example: `  batch stress --exec ./my-solver --puzzle unicorn
  batch stress --exec 'python3 solve.py' --puzzle letterboard -o failure.txt`,
		Args: arguments(cobra.NoArgs),
		RunE: func(command *cobra.Command, _ []string) error {
			options.Jobs, options.CommandLine = affordableJobs(options.Jobs, filesPerSolver), os.Args[1:]
			if options.Output == "-" { // where the puzzle is printed anyway
				options.Output = ""
			}
			return outcome(stress.Run(command.Context(), streams, options))
		},
	}
	addExecFlag(command, &options.Command)
	addPuzzleFlag(command, &options.Kind, "the puzzle that the solver is for")
	must(command.MarkFlagRequired("exec"))
	must(command.MarkFlagRequired("puzzle"))
	addFlag(command, &options.Timeout, parseDuration, flagSpec{name: "timeout", kind: "DURATION", shown: "2s", usage: "the solver's time for one puzzle"})
	addFlag(command, &options.ShrinkTime, parseDuration, flagSpec{name: "shrink-time", kind: "DURATION", shown: "15s", usage: "the most time to spend on shrinking"})
	addOutputFlag(command, &options.Output, "save the puzzle that fails to this file")
	addGenFlags(command, &options.Options, "500")
	return command
}
