// Package results is what commands do with rows beyond their CSV: it writes them as JUnit XML, a
// table, lines for people and a summary.
package results

import (
	"fmt"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus"
)

// A Key tells a row from the others of its run.
type Key struct{ File, Solver string }

// KeyOf returns the row's key, which is the same for two spellings of a name.
func KeyOf(r *pipeline.Row) Key { return Key{corpus.Key(r.File), corpus.Key(r.Solver)} }

// String names the file, and the solver if there is one.
func (k Key) String() string {
	if k.Solver == "" {
		return k.File
	}
	return k.File + " (" + k.Solver + ")"
}

// Outcome returns the status, and the message if there is one.
func Outcome(r *pipeline.Row) string {
	if r.Status == pipeline.Wrong && r.Message == "" && r.Expected != "" && r.Answer != "" { // as in a CSV without that column
		return fmt.Sprintf("%s: expected %s, got %s", r.Status, r.Expected, r.Answer)
	}
	return strings.TrimSuffix(string(r.Status)+": "+r.Message, ": ")
}

// Printable returns a copy that neither a terminal nor a CI system's log acts on.
func Printable(r *pipeline.Row) *pipeline.Row {
	shown := *r
	shown.File, shown.Message, shown.Solver = text.Printable(r.File), text.Printable(r.Message), text.Printable(r.Solver)
	if strings.HasPrefix(strings.TrimSpace(shown.File), "::") { // as a command to GitHub's runner starts
		shown.File = "./" + shown.File
	}
	return &shown
}

// IsRounded reports whether a spreadsheet has lost digits of the answer, which is then as in 1.2E+17.
func IsRounded(r *pipeline.Row) bool { return strings.ContainsAny(r.Answer, "eE") }

// RoundedMessage explains a rounded answer.
func RoundedMessage(r *pipeline.Row) string {
	return "a spreadsheet rounded the answer to " + r.Answer + "; use the CSV that batch wrote, or import the column as text"
}

// Solvers returns the solvers that have rows, in the order of their first. Rows without one count as "".
func Solvers(rows []pipeline.Row) (solvers []string) {
	seen := map[string]bool{}
	for i := range rows {
		if solver := rows[i].Solver; !seen[solver] {
			seen[solver] = true
			solvers = append(solvers, solver)
		}
	}
	return solvers
}

// NameSolver is for the rows of a solver in a CSV that lacks the column for its name. If the other
// rows name just one solver, it gives them that name. batch's own counts are known by their stripes.
func NameSolver(rows, others []pipeline.Row) {
	named := slices.DeleteFunc(Solvers(others), func(solver string) bool { return solver == "" })
	for i := 0; i < len(rows) && len(named) == 1; i++ {
		if rows[i].Solver == "" && rows[i].Stripes == 0 && rows[i].Status.HasLine() {
			rows[i].Solver = named[0]
		}
	}
}

// Rules reads as in: move rook:2, exact. It is empty if the row does not say.
func Rules(r *pipeline.Row) string {
	switch {
	case r.Move == "":
		return ""
	case r.Modulus == 0:
		return "move " + r.Move + ", exact"
	}
	return fmt.Sprintf("move %s, modulus %d", r.Move, r.Modulus)
}
