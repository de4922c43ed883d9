package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/judge"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/pipeline/expected"
)

func newCheckCommand(streams *console.Console) *cobra.Command {
	var settings job.Settings
	var historyOptions history.Options
	var solvers solverFlags
	var lastFailed string
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Compare answers with the expected files",
		Long: `Check compares each answer with its expected file, and prints the failures. With --exec
or --source it checks your solver's answers instead. Where there is no expected file, your solver
must then give the same answer as batch.` + pathsHelp,
		Annotations: exitCodes("every answer is as expected",
			"a file failed, or an expected file is missing or unused"),
		Example: `  batch check inputs
  batch check inputs --shard 2/8 -o shard-2.csv --junit shard-2.xml
  batch check --last-failed results.csv
  batch check --source solve.cpp --time-limit 2s --only unicorn inputs`,
		RunE: func(command *cobra.Command, paths []string) error {
			settings.Pool.MeasureCPU = settings.Pool.MeasureCPU || historyOptions.Dir != ""
			solver, err := solvers.oneOrNone(command)
			if err != nil {
				return err
			}
			hasSolver := len(solvers.specs) > 0
			settings.Outputs.Columns.Solver = hasSolver
			if lastFailed != "" {
				if historyOptions.Dir != "" {
					return usageError{errFailuresAreNoRun}
				}
				if err := selectLastFailed(command.Context(), streams, &settings, lastFailed, solver.Name()); err != nil {
					return err
				}
			}
			nothingFailed := lastFailed != "" && len(settings.Files.Failures.Names) == 0 // so no solver need be built
			recorder, err := newRecorder(command.Context(), historyOptions)
			if err != nil {
				return err
			}
			if !hasSolver || nothingFailed {
				completeSettings(&settings, paths, filesPerJob)
				return outcome(check(command.Context(), streams, &settings, recorder))
			}
			limits := solvers.withTimeout(command, settings.Options.Timeout)
			completeSettings(&settings, paths, filesPerSolver)
			return outcome(judge.Check(command.Context(), streams, &settings, recorder, solver, limits))
		},
	}
	addExpectedFlag(command, &settings.Files)
	addFlag(command, &lastFailed, parsePath, flagSpec{
		name: "last-failed", kind: "PATH",
		usage: "check only the files that were not good in this results CSV, or in this history's last finished run; " +
			"other paths are optional, and narrow the choice",
	})
	addJUnitFlag(command, &settings.Outputs.JUnit)
	solvers.add(command, oneSourceUsage, "")
	addJobFlags(command, &settings, &settings.FailFast)
	addHistoryFlags(command, &historyOptions)
	addCPUFlag(command, &settings.Pool)
	command.Flags().Lookup("timeout").Usage = timeoutUsage + " (default: never, or for a solver " + usualWall + ")"
	return command
}

// check compares batch's own answers with the expected files.
func check(
	ctx context.Context, streams *console.Console, settings *job.Settings, recorder job.Recorder,
) (green bool, err error) {
	settings.Files.Paired = true
	j, err := settings.Find(ctx, streams)
	if err != nil {
		return false, err
	}
	if j.Corpus.HasStdin() {
		return false, expected.ErrStdin
	}
	out, err := settings.Open(ctx, streams, j, recorder)
	if err != nil {
		return false, err
	}
	defer out.Discard()
	checker := expected.Checker{Job: j, HowToMake: job.CommandsFor(j).HowToMake}
	if err := out.Check(ctx, checker.Work, job.ListAll); err != nil {
		return false, err
	}
	return out.Finish(ctx)
}
