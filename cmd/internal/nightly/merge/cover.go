package merge

import (
	"context"
	"errors"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

// cover drops the rows of the files that the filter leaves out, and adds a skipped row for each
// other input that a solver has no row for.
func (m *merger) cover(ctx context.Context) error {
	leftOut, err := m.leftOut(ctx)
	if err != nil {
		return err
	}
	m.tally.LeftOut = len(leftOut)
	if len(leftOut) == len(m.corpus.Inputs) {
		return m.Filter.NothingLeft(len(leftOut))
	}
	solvers, covered, notInputs := results.Solvers(m.rows), map[results.Key]bool{}, map[string]bool{}
	if solvers == nil {
		solvers = []string{""}
	}
	kept := m.rows[:0]
	for _, row := range m.rows {
		if !leftOut[row.File] {
			kept, covered[row.Key()], notInputs[row.File] = append(kept, row), true, true
		}
	}
	m.rows = kept
	for _, input := range m.corpus.Inputs {
		name := input.Name()
		delete(notInputs, name)
		for _, solver := range solvers {
			if !leftOut[name] && !covered[results.Key{File: name, Solver: solver}] {
				m.rows = append(m.rows, uncovered(name, solver, len(solvers) > 1))
			}
		}
	}
	if len(notInputs) > 0 {
		m.console.Notef("note: the shards have rows for %s that --inputs does not name; give it every path that they had, or a dead shard can go unseen",
			text.Plural(len(notInputs), "file"))
	}
	return nil
}

func uncovered(file, solver string, amongOthers bool) results.Row {
	row := results.Row{File: file, Solver: solver, Status: results.Skipped, Message: "no shard has a row for this file"}
	if amongOthers && solver == "" {
		row.Message += " with batch's own answer"
	} else if amongOthers {
		row.Message += " and the solver " + solver
	}
	return row
}

// leftOut returns the names of the inputs that the filter leaves out.
func (m *merger) leftOut(ctx context.Context) (map[string]bool, error) {
	names := map[string]bool{}
	if m.Filter == (job.Filter{}) {
		return names, nil
	}
	verdicts, err := inspect(ctx, m.Pool, m.corpus.Inputs, func(ctx context.Context, worker *pipeline.Worker, p puzzle.Puzzle) bool {
		return errors.Is(m.Filter.Admit(ctx, worker.Solver(), p), job.ErrLeftOut)
	})
	for name, isLeftOut := range verdicts {
		if isLeftOut {
			names[name] = true
		}
	}
	return names, err
}

// inspect returns what look makes of each input that is a readable file, by its name.
func inspect[T any](ctx context.Context, pool pipeline.Pool, inputs []corpus.Input, look func(context.Context, *pipeline.Worker, puzzle.Puzzle) T) (map[string]T, error) {
	seen := map[string]T{}
	err := pipeline.Run(ctx, pool, len(inputs), func(ctx context.Context, worker *pipeline.Worker, i int) (value T, err error) {
		if inputs[i].Stream {
			return value, errors.New("a shard has used up the stream")
		}
		reading, err := job.ReadInput(ctx, worker, &inputs[i], nil)
		if err != nil {
			return value, err
		}
		return look(ctx, worker, reading.Puzzle), nil
	}, func(finished []pipeline.Result[T]) error {
		for _, result := range finished {
			if result.Err == nil {
				seen[inputs[result.Index].Name()] = result.Value
			}
		}
		return nil
	})
	return seen, err
}
