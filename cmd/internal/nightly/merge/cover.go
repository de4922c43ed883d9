package merge

import (
	"context"
	"errors"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// cover drops the rows of the files that the filter leaves out, and adds a skipped row for each
// other input that a solver has no row for.
func (m *merger) cover(ctx context.Context) error {
	leftOut, err := m.leftOut(ctx)
	if err != nil {
		return err
	}
	m.job.Tally.LeftOut = len(leftOut)
	if len(leftOut) == len(m.job.Corpus.Inputs) {
		return m.job.NothingLeft(len(leftOut))
	}
	solvers, covered, notInputs := results.Solvers(m.rows), map[results.Key]bool{}, map[string]bool{}
	if solvers == nil {
		solvers = []string{""}
	}
	kept := m.rows[:0]
	for _, row := range m.rows {
		if !leftOut[row.File] {
			kept, covered[results.KeyOf(&row)], notInputs[row.File] = append(kept, row), true, true
		}
	}
	m.rows = kept
	for _, input := range m.job.Corpus.Inputs {
		delete(notInputs, input.Name())
	}
	bySpelling := map[string]string{}
	for name := range notInputs {
		key := text.SpellingKey(name)
		bySpelling[key] = max(bySpelling[key], name)
	}
	for _, input := range m.job.Corpus.Inputs {
		name := input.Name()
		for _, solver := range solvers {
			if !leftOut[name] && !covered[results.Key{File: name, Solver: solver}] {
				lookalike := bySpelling[text.SpellingKey(name)]
				delete(notInputs, lookalike)
				m.rows = append(m.rows, uncovered(name, solver, len(solvers) > 1, lookalike))
			}
		}
	}
	if len(notInputs) > 0 {
		m.job.Console.Notef("note: the shards have rows for %s that --inputs does not name; give it every path that they had, or a dead shard can go unseen",
			text.Plural(len(notInputs), "file"))
	}
	return nil
}

func uncovered(file, solver string, amongOthers bool, lookalike string) pipeline.Row {
	row := pipeline.Row{File: file, Solver: solver, Status: pipeline.Skipped, Message: "no shard has a row for this file"}
	if amongOthers && solver == "" {
		row.Message += " with batch's own answer"
	} else if amongOthers {
		row.Message += " and the solver " + solver
	}
	if lookalike != "" {
		row.Message += "; there is one for " + lookalike + ", which differs only in " + text.SpellingDifference(file, lookalike)
	}
	return row
}

// leftOut returns the names of the inputs that the filter leaves out.
func (m *merger) leftOut(ctx context.Context) (map[string]bool, error) {
	names := map[string]bool{}
	if m.job.Filter == (pipeline.Filter{}) {
		return names, nil
	}
	return names, reread(ctx, m.job.Pool, m.job.Filter, m.job.Corpus.Inputs, func(row *pipeline.Row, err error) {
		if errors.Is(err, pipeline.ErrLeftOut) {
			names[row.File] = true
		}
	})
}

// reread calls look with what reading each input gives, in order.
func reread(ctx context.Context, pool pipeline.Pool, filter pipeline.Filter, inputs []corpus.Input, look func(*pipeline.Row, error)) error {
	return pipeline.Run(ctx, pool, len(inputs), func(ctx context.Context, worker *pipeline.Worker, i int) (row pipeline.Row, err error) {
		row.File = inputs[i].Name()
		if inputs[i].Stream {
			return row, errors.New("a shard has used up the stream")
		}
		_, err = worker.Read(ctx, inputs[i].Source(nil), pipeline.Options{Filter: filter}, &row)
		return row, err
	}, func(finished []pipeline.Result[pipeline.Row]) error {
		for i := range finished {
			look(&finished[i].Value, finished[i].Err)
		}
		return nil
	})
}
