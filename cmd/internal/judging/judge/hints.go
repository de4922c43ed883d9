package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline/puzzle"
)

// Ran reports whether a row holds a solver's own verdict. The others are about its input or its build.
func Ran(row *results.Row) bool { return row.CPU > 0 }

func rejects(row results.Row) bool { return Ran(&row) && !row.Status.Good() }

const pastLimitsAdvice = " (--within-limits leaves such files out)"

// markPastLimits says in each failure that no judge would give this input, if that is so.
func markPastLimits(ctx context.Context, task job.Task, p puzzle.Puzzle, rows []results.Row) error {
	if !slices.ContainsFunc(rows, rejects) {
		return nil
	}
	passed, err := job.PassedLimit(ctx, task.Worker.Solver(), p)
	for i := range rows {
		if passed != "" && rejects(rows[i]) {
			rows[i].Message += "; in this input " + passed + pastLimitsAdvice
		}
	}
	return err
}

// Hints looks through one solver's rows for failures that may not be its fault. The zero value is empty.
type Hints struct{ byPuzzle map[string]score }

type score struct {
	passed, failed int
	passedZeros    int // a solver for another puzzle often prints 0
	pastLimits     int // of the failures
}

// Add takes a row.
func (h *Hints) Add(row *results.Row) {
	if !Ran(row) {
		return
	}
	if h.byPuzzle == nil {
		h.byPuzzle = map[string]score{}
	}
	s := h.byPuzzle[row.Puzzle]
	switch {
	case row.Status.Good() && row.Expected == "0":
		s.passed, s.passedZeros = s.passed+1, s.passedZeros+1
	case row.Status.Good():
		s.passed++
	case strings.HasSuffix(row.Message, pastLimitsAdvice):
		s.failed, s.pastLimits = s.failed+1, s.pastLimits+1
	default:
		s.failed++
	}
	h.byPuzzle[row.Puzzle] = s
}

// Sentences returns the hints, each about "the solver".
func (h *Hints) Sentences() (hints []string) {
	var failed, pastLimits int
	var solved, foreign string
	for _, kind := range puzzle.Kinds() {
		s := h.byPuzzle[kind.String()]
		failed, pastLimits = failed+s.failed, pastLimits+s.pastLimits
		switch {
		case s.failed > s.pastLimits && 10*(s.passed-s.passedZeros) <= s.failed:
			foreign = fmt.Sprintf("%d of %d %v files", s.failed, s.failed+s.passed, kind)
		case s.passed > 0 && s.failed == s.pastLimits:
			solved = kind.String()
		}
	}
	if solved != "" && foreign != "" {
		hints = append(hints, fmt.Sprintf("the solver fails %s, and passes the legal %s ones; if it is for that puzzle alone, add --only %[2]s", foreign, solved))
	}
	if pastLimits > 0 {
		hints = append(hints, fmt.Sprintf("the statement's limits rule out %d of the %d that the solver fails; to leave such files out, add --within-limits", pastLimits, failed))
	}
	return hints
}
