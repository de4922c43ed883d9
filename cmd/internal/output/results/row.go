// Package results is what commands do with rows beyond their CSV: it writes them as JUnit XML, a
// table, lines for people and a summary.
package results

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/puzzle"
)

// A Key tells a row from the others of its run.
type Key struct{ File, Solver string }

// KeyOf returns the row's key, which is the same for two spellings of a name.
func KeyOf(r *pipeline.Row) Key { return NewKey(r.File, r.Solver) }

// NewKey returns the key of a row with these names.
func NewKey(file, solver string) Key { return Key{filetree.Key(file), SolverKey(solver)} }

// SolverKey is equal for two spellings of a solver's path, such as ./a.cpp and a.cpp.
func SolverKey(solver string) string {
	if solver == "" {
		return ""
	}
	return path.Clean(filepath.ToSlash(filetree.Key(solver)))
}

// Name returns the file and the solver as the row spells them.
func Name(r *pipeline.Row) string { return Key{r.File, r.Solver}.String() }

// String names the file, and the solver if there is one.
func (k Key) String() string {
	if k.Solver == "" {
		return k.File
	}
	return k.File + " (" + k.Solver + ")"
}

// Outcome returns the status, and the message if there is one.
func Outcome(r *pipeline.Row) string {
	// A CSV may lack the column for messages.
	if r.Status == pipeline.Wrong && r.Message == "" && r.Expected != "" && r.Answer != "" {
		return fmt.Sprintf("%s: expected %s, got %s", r.Status, r.Expected, r.Answer)
	}
	return strings.TrimSuffix(string(r.Status)+": "+r.Message, ": ")
}

// Printable returns a copy that neither a terminal nor a CI system's log acts on.
func Printable(r *pipeline.Row) *pipeline.Row {
	shown := *r
	shown.File, shown.Solver = text.Printable(r.File), text.Printable(r.Solver)
	shown.Message = text.Printable(r.Message)
	if strings.HasPrefix(strings.TrimSpace(shown.File), "::") { // as a command to GitHub's runner starts
		shown.File = "./" + shown.File
	}
	return &shown
}

// IsRounded reports whether a spreadsheet has lost digits of the answer, which is then as in 1.2E+17.
func IsRounded(r *pipeline.Row) bool { return strings.ContainsAny(r.Answer, "eE") }

// RoundedMessage explains a rounded answer.
func RoundedMessage(r *pipeline.Row) string {
	return "a spreadsheet rounded the answer to " + r.Answer +
		"; use the CSV that batch wrote, or import the column as text"
}

// Solvers returns the solvers that have rows, as their first rows spell them. Rows without one count as "".
func Solvers(rows []pipeline.Row) (solvers []string) {
	seen := map[string]bool{}
	for i := range rows {
		if solver := rows[i].Solver; !seen[SolverKey(solver)] {
			seen[SolverKey(solver)] = true
			solvers = append(solvers, solver)
		}
	}
	return solvers
}

// NameSolver is for the rows of a solver in a CSV that lacks the column for its name. If the other
// rows name just one solver, it gives them that name.
func NameSolver(rows, others []pipeline.Row) {
	named := slices.DeleteFunc(Solvers(others), func(solver string) bool { return solver == "" })
	for i := 0; i < len(rows) && len(named) == 1; i++ {
		if rows[i].Solver == "" && !rows[i].IsOwnCount() && rows[i].Status.HasLine() {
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

// RuleFlags returns the --move, --mod or --exact that rows were counted with. A letter board's own reach
// is in no column, so a reach that all rows share is only possibly a flag's.
func RuleFlags(rows []pipeline.Row) (certain, possible []string) {
	var last *pipeline.Row
	isOneMove, isOneModulus, isOtherMove, isOtherModulus := true, true, false, false
	for _, kind := range puzzle.Kinds() {
		own := puzzle.Puzzle{Kind: kind, Param: 1}.Problem()
		ownMove := strings.TrimSuffix(own.Move.String(), "1") // with any reach
		for i := range rows {
			if row := &rows[i]; row.Move != "" && row.Puzzle == kind.String() {
				isOneMove = isOneMove && (last == nil || row.Move == last.Move)
				isOneModulus = isOneModulus && (last == nil || row.Modulus == last.Modulus)
				isOtherMove = isOtherMove || !strings.HasPrefix(row.Move, ownMove)
				isOtherModulus, last = isOtherModulus || row.Modulus != own.Modulus, row
			}
		}
	}
	switch {
	case last == nil || !isOneMove:
	case isOtherMove:
		certain = []string{"--move=" + last.Move}
	case last.Puzzle == puzzle.LetterBoard.String():
		possible = []string{"--move=" + last.Move}
	}
	switch {
	case !isOneModulus || !isOtherModulus:
		return certain, possible
	case last.Modulus == 0:
		return append(certain, "--exact"), possible
	}
	return append(certain, fmt.Sprint("--mod=", last.Modulus)), possible
}
