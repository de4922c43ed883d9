package merge

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus/filetree"
)

// cover gives each input that the filter leaves out one row that says so, and adds a skipped row for
// each other input that a solver has no row for. It returns how many files that are no inputs have rows.
func (m *merger) cover(today map[string]pipeline.Row) (others int) {
	solvers := results.Solvers(m.rows)
	if solvers == nil {
		solvers = []string{""}
	}
	isLeftOut := func(name string) bool { return today[filetree.Key(name)].Status == pipeline.LeftOut }
	isInput := map[string]bool{}
	for _, input := range m.job.Corpus.Inputs {
		isInput[filetree.Key(input.Name())] = true
	}
	m.rows = slices.DeleteFunc(m.rows, func(row pipeline.Row) bool { return isLeftOut(row.File) })

	covered, notInputs := map[results.Key]bool{}, map[string]bool{}
	for i := range m.rows {
		row, key := &m.rows[i], results.KeyOf(&m.rows[i])
		covered[key] = true
		if isInput[key.File] {
			continue
		}
		_, err := os.Lstat(row.File)
		if row.Digest != "" && row.Status.Good() && errors.Is(err, fs.ErrNotExist) {
			row.Fail(pipeline.Error, "the input is gone since its shard ran, so the row is from another night")
		} else {
			notInputs[key.File] = true
		}
	}
	for _, input := range m.job.Corpus.Inputs {
		if isLeftOut(input.Name()) {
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
