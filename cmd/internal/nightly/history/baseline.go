package history

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A baseline is rows that runs are compared with. It is kept apart from the runs, so that any of
// them can be deleted, and is stored anew under another name when files join it.
type baseline struct {
	rows    []pipeline.Row
	index   map[results.Key]int
	changed bool // since it was read
}

func (b *baseline) row(key results.Key) *pipeline.Row {
	if i, has := b.index[key]; has {
		return &b.rows[i]
	}
	return nil
}

// join adds the good rows of new files, with their times divided by slowdown. Otherwise files that
// join during a slow run would make that the usual speed.
func (b *baseline) join(rows []pipeline.Row, slowdown float64) {
	if b.index == nil {
		b.index = make(map[results.Key]int, len(rows))
	}
	for i := range rows {
		if r := &rows[i]; r.Status.Good() && b.row(results.KeyOf(r)) == nil {
			b.index[results.KeyOf(r)], b.changed = len(b.rows), true
			b.rows = append(b.rows, pipeline.Row{
				File: r.File, Solver: r.Solver, Status: pipeline.OK, Answer: r.Answer, Move: r.Move, Modulus: r.Modulus,
				Solve: scaled(r.Solve, 1/slowdown), Read: r.Read, Stripes: r.Stripes,
			})
		}
	}
}

func (h *History) baselinePath(name string) string {
	return filepath.Join(h.Dir, baselinesFolder, filepath.Base(name))
}

// readBaseline returns an empty one for an empty name. It is for comparing with the given rows.
func (h *History) readBaseline(name string, others []pipeline.Row) (*baseline, error) {
	b := &baseline{}
	if name == "" {
		return b, nil
	}
	table, err := readCompressed(h.baselinePath(name))
	if err != nil {
		return b, err
	}
	rows, err := results.Parse(table)
	solvers := results.Solvers(rows)
	results.NameSolver(rows, others)
	results.NameSolver(others, rows)
	b.join(rows, 1)
	b.changed = !slices.Equal(solvers, results.Solvers(rows))
	return b, unreadable(h.baselinePath(name), err)
}

// storeBaseline returns the name that b is kept under: the old one, unless b has changed.
func (h *History) storeBaseline(b *baseline, oldName, kind, version string) (string, error) {
	if !b.changed {
		return oldName, nil
	}
	name := kind + "-" + version + ".csv.gz"
	_, err := writeCompressed(h.baselinePath(name), results.CSV(b.rows))
	return name, err
}

// The kinds of file in the folder of baselines.
const answersKind, goodRowsKind, timesKind = "answers", "good", "times"

// lastAnswers returns the newest file of the baseline's answers, if any, and the run that stored it.
func (h *History) lastAnswers() (name string, storedBy int) {
	entries, _ := os.ReadDir(filepath.Join(h.Dir, baselinesFolder))
	for _, entry := range slices.Backward(entries) {
		if _, err := fmt.Sscanf(entry.Name(), answersKind+"-%d", &storedBy); err == nil {
			return entry.Name(), storedBy
		}
	}
	return "", 0
}

// verifyBaseline fails if the answers that a state names cannot be read.
func (h *History) verifyBaseline(s state) error {
	if s.BaselineRun == 0 {
		return nil
	}
	_, err := readCompressed(h.baselinePath(s.Answers))
	return err
}
