package main

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/judging/stress"
)

func newStressCommand(streams *console.Console) *cobra.Command {
	var (
		options stress.Options
		solvers solverFlags
		timeout time.Duration
	)
	command := &cobra.Command{
		Use:   "stress --exec CMD --puzzle NAME",
		Short: "Find the smallest puzzle that a solver gets wrong",
		Long: `Stress makes legal puzzles and runs a solver on them until it fails: first small ones, then
the edge cases that audit calls boundaries, and then many with huge counts. It makes the failing
puzzle as small as it can while the solver still fails in the same way, and prints it with both
answers. Any failure counts, even if it happens only once, except a timeout that does not repeat.`,
		Annotations: exitCodes("the solver passed every puzzle", "it failed the puzzle shown, or does not compile"),
		Example: `  batch stress --exec ./my-solver --puzzle unicorn
  batch stress --source solve.py --puzzle letterboard -o failure.txt
  batch stress --source solve.cpp --from tests/unicorn-00042.txt`,
		Args: arguments(cobra.NoArgs),
		RunE: func(command *cobra.Command, _ []string) (err error) {
			given := command.Flags().Changed
			options.Solver, err = solvers.one(command)
			if err != nil {
				return err
			}
			if !given("puzzle") && !given("from") {
				choices := strings.Join(puzzleNames(), " or --puzzle ")
				return usageError{errors.New("say which puzzle the solver is for, with --puzzle " + choices)}
			}
			if given("count") {
				options.Duration = 0
			}
			if options.Output == "-" {
				options.Output, options.PrintsWhole = "", true
			}
			options.Limits = solvers.withTimeout(command, timeout)
			options.Puzzles.Jobs = affordableJobs(options.Puzzles.Jobs, filesPerSolver)
			return outcome(stress.Run(command.Context(), streams, options))
		},
	}
	solvers.add(command, oneSourceUsage, "2s and more for slow languages, or none with --timeout")
	addPuzzleFlag(command, &options.Puzzles.Spec.Kind, "the puzzle that the solver is for")
	addFlag(command, &timeout, parseDuration, flagSpec{name: "timeout", kind: "DURATION",
		usage: "the wall time for one puzzle (default: " + usualWall + ")"})
	addFlag(command, &options.Duration, parseDuration, flagSpec{name: "duration", kind: "DURATION", shown: "20s",
		usage: "keep searching past the default count until this much time is up; --count turns this off"})
	addFlag(command, &options.From, parsePath, flagSpec{name: "from", kind: "FILE",
		usage: "do not search, but shrink the failure on this puzzle"})
	addFlag(command, &options.ShrinkTime, parseDuration, flagSpec{name: "shrink-time", kind: "DURATION", shown: "15s",
		usage: "the most time to spend on shrinking"})
	addOutputFlag(command, &options.Output, "save the failing puzzle here (default: a temporary file, if large)")
	addGenFlags(command, &options.Puzzles, "500")
	return command
}
