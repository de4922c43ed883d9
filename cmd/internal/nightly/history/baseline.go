package history

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A baseline is rows that runs are compared with: the known files with their answers, or one
// machine's reference times. It is kept apart from the runs, so that any of them can be deleted,
// and is stored anew under another name when it changes.
type baseline struct {
	rows    []pipeline.Row
	index   map[results.Key]int
	changed bool // since it was read
}

func newBaseline(rows []pipeline.Row, room int) *baseline {
	b := &baseline{rows: slices.Grow(rows, max(0, room-len(rows))), index: make(map[results.Key]int, max(len(rows), room))}
	for i := range rows {
		b.index[results.KeyOf(&rows[i])] = i
	}
	return b
}

func (b *baseline) row(key results.Key) *pipeline.Row {
	if i, has := b.index[key]; has {
		return &b.rows[i]
	}
	return nil
}

// put adds or replaces a file's row, without its times, and returns it. One that is not good has no answer.
func (b *baseline) put(r *pipeline.Row) *pipeline.Row {
	kept := b.row(results.KeyOf(r))
	if kept == nil {
		b.index[results.KeyOf(r)], b.rows = len(b.rows), append(b.rows, pipeline.Row{})
		kept = &b.rows[len(b.rows)-1]
	}
	*kept, b.changed = pipeline.Row{
		File: r.File, Solver: r.Solver, Status: r.Status, Puzzle: r.Puzzle, Move: r.Move, Modulus: r.Modulus,
		Rows: r.Rows, Cols: r.Cols, WordLength: r.WordLength, Stripes: r.Stripes,
	}, true
	if r.Status.Good() {
		kept.Status, kept.Answer = pipeline.OK, r.Answer
	}
	return kept
}

// join puts in rows, but replaces no answer: a run that overlapped may have been first.
func (b *baseline) join(rows []*pipeline.Row) {
	for _, row := range rows {
		if old := b.row(results.KeyOf(row)); old == nil || row.Status.Good() && (!old.Status.Good() || old.Answer == row.Answer) {
			b.put(row)
		}
	}
}

func (h *History) baselinePath(name string) string {
	return filepath.Join(h.Dir, baselinesFolder, filepath.Base(name))
}

// readBaseline returns an empty one for an empty name. It is for comparing with the given rows.
func (h *History) readBaseline(name string, others []pipeline.Row) (*baseline, error) {
	if name == "" {
		return newBaseline(nil, len(others)), nil
	}
	rows, err := h.takeRows(name)
	solvers := results.Solvers(rows)
	results.NameSolver(rows, others)
	results.NameSolver(others, rows)
	b := newBaseline(rows, 0)
	b.changed = !slices.Equal(solvers, results.Solvers(rows))
	return b, err
}

// readAhead reads baselines while the job looks for its files, which keeps only one core busy.
func (h *History) readAhead(names []string) {
	h.ahead = map[string]func() ([]pipeline.Row, error){}
	for _, name := range names {
		read := sync.OnceValues(func() ([]pipeline.Row, error) { return h.parseBaseline(name) })
		h.ahead[name] = read
		go read() //nolint:errcheck // the next call returns it
	}
}

// takeRows gives out rows that were read ahead only once, since the caller may change them.
func (h *History) takeRows(name string) ([]pipeline.Row, error) {
	if read, isAhead := h.ahead[name]; isAhead {
		delete(h.ahead, name)
		return read()
	}
	return h.parseBaseline(name)
}

func (h *History) parseBaseline(name string) ([]pipeline.Row, error) {
	table, err := readCompressed(h.baselinePath(name))
	if err != nil {
		return nil, err
	}
	rows, err := pipeline.ParseCSV(table)
	return rows, unreadable(h.baselinePath(name), err)
}

// storeBaseline returns the name that b is kept under: the old one, unless b has changed. version
// is the run's number, and for an acceptance a letter too.
func (h *History) storeBaseline(b *baseline, oldName, kind, version string) (string, error) {
	if !b.changed {
		return oldName, nil
	}
	name := kind + "-" + version + baselineEnding
	_, err := writeCompressed(h.baselinePath(name), results.CSV(b.rows))
	return name, err
}

// The kinds of file in the folder of baselines. A file of times has its clock in its name too.
const answersKind, timesKind, baselineEnding = "answers", "times", ".csv.gz"

// A storedAnswers is a file of the baseline's answers.
type storedAnswers struct {
	name       string
	run        int
	acceptance int // which of the run's, from 1, or 0 if the run itself stored it
}

// allAnswers returns those files, oldest first.
func (h *History) allAnswers() (all []storedAnswers) {
	entries, _ := os.ReadDir(filepath.Join(h.Dir, baselinesFolder))
	for _, entry := range entries {
		stored := storedAnswers{name: entry.Name()}
		var letter rune
		if _, err := fmt.Sscanf(stored.name, answersKind+"-%d%c", &stored.run, &letter); err == nil {
			stored.acceptance = max(0, int(letter-'a')+1)
			all = append(all, stored)
		}
	}
	return all
}
