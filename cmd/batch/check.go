package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/expected"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/judge"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/cmd/internal/nightly/history"
)

func newCheckCommand(streams *console.Console) *cobra.Command {
	var settings job.Settings
	var record history.Options
	var solvers solverFlags
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Compare answers with the expected files",
		Long: `Check compares each answer with its expected file, and prints the failures. With --exec
or --source the answers are your solver's, and batch's own stand in for missing expected files.` + pathsHelp,
		Annotations: exitCodes("every answer is as expected", "a file failed, or an expected file is missing or has no input"),
		Example: `  batch check inputs
  batch check inputs --shard 2/8 -o shard-2.csv --junit shard-2.xml
  batch check --source solve.cpp --time-limit 2s --only unicorn inputs`,
		RunE: func(command *cobra.Command, paths []string) error {
			settings.Pool.MeasureCPU = settings.Pool.MeasureCPU || record.Dir != ""
			if len(solvers.specs) == 0 {
				if solvers.limits != (program.Limits{}) {
					return usageError{errors.New("--time-limit and --memory-limit are for a solver; give --exec or --source, or limit batch itself with --timeout and --max-memory")}
				}
				return outcome(check(command.Context(), streams, completeSettings(&settings, paths, filesPerJob), record))
			}
			solver, err := solvers.one(command)
			if err != nil {
				return err
			}
			limits := solvers.withTimeout(command, settings.Timeout)
			return outcome(checkSolver(command.Context(), streams, completeSettings(&settings, paths, filesPerSolver), record, solver, limits))
		},
	}
	addExpectedFlag(command, &settings.Files)
	addJUnitFlag(command, &settings.Outputs.JUnit)
	solvers.add(command, oneSourceUsage, "")
	addJobFlags(command, &settings, &settings.FailFast)
	addHistoryFlags(command, &record)
	addCPUFlag(command, &settings.Pool)
	command.Flags().Lookup("timeout").Usage = timeoutUsage + " (default: never, or for a solver " + usualWall + ")"
	return command
}

func check(ctx context.Context, streams *console.Console, settings job.Settings, record history.Options) (green bool, err error) {
	recording, err := expectRun(ctx, record)
	if err != nil {
		return false, err
	}
	settings.Files.Paired = true
	j, err := job.Find(ctx, streams, settings)
	if err != nil {
		return false, err
	}
	return expected.Check(ctx, j, recording, nil)
}

// checkSolver is check with the answers of somebody's solver.
func checkSolver(ctx context.Context, streams *console.Console, settings job.Settings, record history.Options, spec program.Spec, limits program.Limits) (green bool, err error) {
	recording, err := expectRun(ctx, record)
	if err != nil {
		return false, err
	}
	referee, err := judge.NewReferee(ctx, streams, settings, []program.Spec{spec}, limits)
	if err != nil {
		return false, err
	}
	defer referee.Close()
	solver := referee.Entrants[0]
	if solver.Unbuilt != nil {
		if solver.Unbuilt.Missing != "" {
			return false, solver.Unbuilt
		}
		streams.Notef("%s", solver.Unbuilt.Report()) // the job goes on, so that its results say so too
	}
	green, err = expected.Check(ctx, referee.Job, recording, &expected.Solver{Name: solver.Name, Judge: referee.JudgeOne, Unbuilt: solver.Unbuilt != nil})
	for _, hint := range solver.Hints.Sentences() {
		streams.Notef("%s", streams.Err.Wrap("hint: "+hint, "  "))
	}
	return green, err
}
