// Package expected has the two commands on expected files: check compares answers with them, and
// update writes them.
package expected

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A Solver stands in for batch's own answers in a check.
type Solver struct {
	Name string
	// Judge gives a row its verdict.
	Judge job.Work
	// Unbuilt says that each row is an error, whose cause has been told once.
	Unbuilt bool
}

// Check compares answers with the expected files, and reports whether all agree and no expected
// file is left over. The job's files must be paired. The answers are batch's own if solver is nil.
func Check(ctx context.Context, j *job.Job, history job.History, solver *Solver) (green bool, err error) {
	isOwn := solver == nil
	if isOwn {
		if j.Corpus.HasStdin() {
			return false, errors.New("standard input has no expected file to check against")
		}
		solver = &Solver{Judge: ownAnswers(j)}
	}
	if err := j.Open(ctx, history); err != nil {
		return false, err
	}
	defer j.Discard()
	updateMends := map[pipeline.Status]bool{}
	list := func(row *pipeline.Row, misspelled bool) {
		entry := results.AnnotatedEntry(row)
		if (row.Status == pipeline.Missing || row.Status == results.Orphan) && !misspelled {
			entry.Brief, updateMends[row.Status] = row.File, true // the advice says the rest, once
		}
		j.Findings.Add(entry)
	}
	for i, row := range j.Rows(ctx, solver.Judge) {
		row.Solver = solver.Name
		j.Write(row)
		if results.Failed(row) && (!solver.Unbuilt || row.Status != pipeline.Error) {
			list(row, j.Corpus.Misspelling(j.Corpus.Expected[i]) != "")
		}
	}
	for i, row := range j.OrphanRows() {
		j.Write(&row)
		list(&row, j.Corpus.Misspelling(j.Corpus.Orphans[i]) != "")
	}
	adviseUpdate(j, isOwn, updateMends)
	return j.Close(ctx)
}

func ownAnswers(j *job.Job) job.Work {
	return func(ctx context.Context, task job.Task, row *pipeline.Row) error {
		err := cmp.Or(job.Solve(ctx, task, row), task.ReadExpected(row))
		switch _, misspelled := errors.AsType[job.MisspelledError](err); {
		case misspelled:
			row.Fail(pipeline.Missing, err.Error())
		case err != nil:
			return err
		case row.Expected == "":
			row.Fail(pipeline.Missing, fmt.Sprintf("there is no expected file %s; to make it, run: %s", task.ExpectedFile().Name(), updateCommandFor(j, task.Input())))
		case row.Expected != row.Answer:
			row.Fail(pipeline.Wrong, fmt.Sprintf("expected %s, got %s", row.Expected, row.Answer))
		}
		return nil
	}
}

func adviseUpdate(j *job.Job, isOwn bool, mends map[pipeline.Status]bool) {
	// The command for one kind of failure must not replace an answer that differs.
	var careful []string
	if !isOwn || j.Tally.Files > j.Tally.Count(pipeline.OK)+j.Tally.Count(pipeline.Missing) {
		careful = []string{"--missing"}
	}
	if mends[pipeline.Missing] {
		j.Findings.Advise(string(pipeline.Missing), "They have no expected files. To write those, run:",
			func() string { return updateCommand(j, careful...) })
	}
	if mends[results.Orphan] {
		AdvisePruning(j, j.Findings, careful...)
	}
	if isOwn && j.Rules == (pipeline.Rules{}) { // with other rules, update would keep the files
		j.Findings.Advise(string(pipeline.Wrong), "If it is the expected files that are out of date, replace them with:",
			func() string { return updateCommand(j, "--verify") })
	}
}

// AdvisePruning gives a list's orphans the update that deletes them, with some more flags.
func AdvisePruning(j *job.Job, list *console.List, flags ...string) {
	list.Advise(string(results.Orphan), "Their inputs are gone. Restore those, or delete these files with:",
		func() string { return updateCommand(j, append(flags, "--prune")...) })
}
