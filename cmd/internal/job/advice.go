package job

import (
	"context"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus"
)

// AdviseUpdate ends each kind of failure in a list of a check with the command that mends it.
// isOwn says that the answers are those that batch has just counted.
func (o *Output) AdviseUpdate(ctx context.Context, list *console.List, isOwn bool) {
	// The command for one kind of failure must not replace an answer that differs.
	var careful []string
	if !isOwn || o.Tally.Files > o.Tally.Count(pipeline.OK)+o.Tally.Count(pipeline.Missing) {
		careful = []string{"--missing"}
	}
	list.Advise(string(pipeline.Missing), "They have no expected files. To write those, run:",
		func() string { return o.UpdateCommand(careful...) })
	list.Advise(string(pipeline.Orphan), "Restore their inputs, or delete these files with:",
		func() string { return o.PruneCommand(o.Job.Corpus.Orphans(), careful...) })
	if moves := o.findMoves(); moves != nil {
		for _, status := range []pipeline.Status{pipeline.Missing, pipeline.Orphan} {
			list.Advise(string(status), "Inputs have moved without their answers. Move those too:", moves.command)
		}
	}

	switch {
	case o.Rules != pipeline.Rules{}: // update would keep the files
	case isOwn:
		list.Advise(string(pipeline.Wrong), "If it is the expected files that are out of date, replace them with:",
			func() string { return o.UpdateCommand("--verify") })
	default:
		if paths := o.confirmedPaths(ctx); paths != nil {
			const sentence = "Where batch gives the same answer, the expected file may be out of date. To replace it:"
			list.Advise(string(pipeline.Wrong), sentence,
				func() string { return commandOn(append(o.updateWords(), "--verify"), paths) })
		}
	}
}

// confirmedPaths counts the files that had wrong answers, and returns those on which batch gives the same.
func (o *Output) confirmedPaths(ctx context.Context) (paths []string) {
	answers := map[string]string{}
	for _, row := range o.toMend {
		if row.Status == pipeline.Wrong && row.Answer != "" && !row.OwnExpected {
			answers[corpus.Key(row.File)] = row.Answer
		}
	}
	if len(answers) == 0 {
		return nil
	}
	wrong := slices.DeleteFunc(slices.Clone(o.Job.Corpus.Inputs), func(input corpus.Input) bool {
		return input.IsStream || answers[corpus.Key(input.Name())] == ""
	})
	const patience = 10 * time.Second // for each file, since this is only advice
	again := pipeline.Job{Pool: o.Pool, Options: pipeline.Options{Timeout: patience},
		Corpus: &corpus.Corpus{Inputs: wrong}}
	for block := range again.Blocks(ctx, again.Solve) {
		for i, row := range block.Rows {
			if row.Answer == answers[corpus.Key(row.File)] {
				paths = append(paths, wrong[block.First+i].Path())
			}
		}
	}
	return paths
}
