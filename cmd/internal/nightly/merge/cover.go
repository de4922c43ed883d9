package merge

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus"
)

// cover gives each input that the filter leaves out one row that says so, and adds a skipped row for
// each other input that a solver has no row for. It returns how many files that are no inputs have rows.
func (m *merger) cover(ctx context.Context) (others int) {
	solvers := results.Solvers(m.rows)
	if solvers == nil {
		solvers = []string{""}
	}
	isInput, leftOut := map[string]bool{}, m.leftOut(ctx)
	for _, input := range m.Corpus.Inputs {
		isInput[corpus.Key(input.Name())] = true
	}
	m.rows = slices.DeleteFunc(m.rows, func(row pipeline.Row) bool { return leftOut[corpus.Key(row.File)] })

	covered, notInputs := map[results.Key]bool{}, map[string]bool{}
	for i := range m.rows {
		row, key := &m.rows[i], results.KeyOf(&m.rows[i])
		if covered[key] = true; isInput[key.File] {
			continue
		}
		if _, err := os.Lstat(row.File); row.Digest != "" && row.Status.Good() && errors.Is(err, fs.ErrNotExist) {
			row.Fail(pipeline.Error, "the input is gone since its shard ran, so the row is from another night")
		} else {
			notInputs[key.File] = true
		}
	}
	for _, input := range m.Corpus.Inputs {
		if leftOut[corpus.Key(input.Name())] {
			m.rows = append(m.rows, pipeline.Row{File: input.Name(), Status: pipeline.LeftOut})
			continue
		}
		for _, solver := range solvers {
			if row := uncovered(input.Name(), solver, len(solvers) > 1); !covered[results.KeyOf(&row)] {
				m.rows = append(m.rows, row)
			}
		}
	}
	return len(notInputs)
}

func uncovered(file, solver string, amongOthers bool) pipeline.Row {
	row := pipeline.Row{File: file, Solver: solver, Status: pipeline.Skipped,
		Message: "no shard has a row for this file"}
	if amongOthers && solver == "" {
		row.Message += " with batch's own answer"
	} else if amongOthers {
		row.Message += " and the solver " + solver
	}
	return row
}

// leftOut returns the keys of the inputs that the filter leaves out.
func (m *merger) leftOut(ctx context.Context) map[string]bool {
	keys := map[string]bool{}
	if m.Options.Filter == (pipeline.Filter{}) {
		return keys
	}
	read := func(ctx context.Context, w *pipeline.Worker, index int, row *pipeline.Row) (err error) {
		if input := &m.Corpus.Inputs[index]; !input.IsStream { // a shard has used that up
			_, err = w.Read(ctx, input, &m.Options, row)
		}
		return err
	}
	for block := range m.Blocks(ctx, read) {
		for _, row := range block.Rows {
			if row.Status == pipeline.LeftOut {
				keys[corpus.Key(row.File)] = true
			}
		}
	}
	return keys
}
