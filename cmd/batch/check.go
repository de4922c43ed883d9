package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/judge"
	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/expected"
)

func newCheckCommand(streams *console.Console) *cobra.Command {
	var settings job.Settings
	var record history.Options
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
			settings.Pool.MeasureCPU = settings.Pool.MeasureCPU || record.Dir != ""
			var solver program.Spec
			var err error
			if len(solvers.specs) > 0 {
				solver, err = solvers.one(command)
			} else if solvers.limits != (program.Limits{}) {
				err = usageError{errors.New("--time-limit and --memory-limit are for a solver; give --exec or " +
					"--source, or limit batch itself with --timeout and --max-memory")}
			}
			switch {
			case err != nil || lastFailed == "":
			case record.Dir != "":
				err = usageError{errFailuresAreNoRun}
			default:
				err = selectLastFailed(command.Context(), streams, &settings, lastFailed, solver.Name())
			}
			if err != nil {
				return err
			}
			nothingFailed := lastFailed != "" && len(settings.Files.Failures.Names) == 0 // so no solver need be built
			settings.Outputs.Columns.Solver = len(solvers.specs) > 0
			if len(solvers.specs) == 0 || nothingFailed {
				completeSettings(&settings, paths, filesPerJob)
				return outcome(check(command.Context(), streams, &settings, record))
			}
			limits := solvers.withTimeout(command, settings.Timeout)
			completeSettings(&settings, paths, filesPerSolver)
			return outcome(checkSolver(command.Context(), streams, &settings, record, solver, limits))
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
	addHistoryFlags(command, &record)
	addCPUFlag(command, &settings.Pool)
	command.Flags().Lookup("timeout").Usage = timeoutUsage + " (default: never, or for a solver " + usualWall + ")"
	return command
}

// check compares batch's own answers with the expected files.
func check(
	ctx context.Context, streams *console.Console, settings *job.Settings, record history.Options,
) (green bool, err error) {
	recording, err := expectRun(ctx, record)
	if err != nil {
		return false, err
	}
	settings.Files.Paired = true
	j, err := settings.Find(ctx, streams)
	if err != nil {
		return false, err
	}
	if j.Corpus.HasStdin() {
		return false, expected.ErrStdin
	}
	out, err := openOutput(ctx, streams, settings, j, recording)
	if err != nil {
		return false, err
	}
	defer out.Discard()
	if err := checkFiles(ctx, out, expected.Checker{Job: j, HowToMake: out.HowToMake}.Work, false); err != nil {
		return false, err
	}
	out.AdviseUpdate(ctx, out.Findings, true)
	return conclude(ctx, out, recording)
}

// checkSolver is check with the answers of somebody's solver.
func checkSolver(
	ctx context.Context, streams *console.Console, settings *job.Settings, record history.Options,
	spec program.Spec, limits kattis.Flags,
) (green bool, err error) {
	recording, err := expectRun(ctx, record)
	if err != nil {
		return false, err
	}
	referee, err := judge.NewReferee(ctx, streams, settings, []program.Spec{spec}, limits)
	if err != nil {
		return false, err
	}
	defer referee.Close()
	for _, sentence := range referee.Unfollowed {
		streams.Notef("%s", streams.Err.Wrap(text.Printable(sentence), "  "))
	}
	solver := referee.Entrants[0]
	if solver.Unbuilt != nil {
		if solver.Unbuilt.SetUp != "" {
			return false, solver.Unbuilt
		}
		streams.Notef("%s", solver.Unbuilt.Report()) // the job goes on, so that its results say so too
	}

	referee.Job.Solver = solver.Name
	out, err := openOutput(ctx, streams, settings, referee.Job, recording)
	if err != nil {
		return false, err
	}
	defer out.Discard()
	for i := range referee.PassedOver {
		out.Notes.Add(results.Entry(&referee.PassedOver[i]))
	}
	if err := checkFiles(ctx, out, referee.Work, solver.Unbuilt != nil); err != nil {
		return false, err
	}
	out.AdviseUpdate(ctx, out.Findings, false)
	green, err = conclude(ctx, out, recording)
	for _, hint := range solver.Hints.Sentences() {
		streams.Notef("%s", streams.Err.Wrap("hint: "+hint, "  "))
	}
	return green, err
}

// checkFiles writes a row for each input and each leftover, and lists those that failed.
// errorsAreTold says that each row is an error, whose cause has been told once.
func checkFiles(ctx context.Context, out *job.Output, work pipeline.Work, errorsAreTold bool) error {
	write := func(block pipeline.Block) error {
		for _, row := range block.Failures() {
			entry := results.AnnotatedEntry(row)
			if row.Status == pipeline.Missing || row.Status == pipeline.Orphan {
				entry.Brief = row.File // the advice says the rest, once
			}
			if !errorsAreTold || row.Status != pipeline.Error {
				out.Findings.Add(entry)
			}
		}
		return out.Write(block)
	}
	out.Follow()
	for block := range out.Job.Blocks(ctx, work) {
		if err := write(block); err != nil {
			return err
		}
	}
	return write(pipeline.Block{Rows: expected.LeftoverRows(out.Job.Corpus)})
}
