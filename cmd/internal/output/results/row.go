// Package results is the row that each file gets, and the ways to write and read rows: CSV,
// JSON Lines, JUnit XML, a table and lines for people. One table of columns drives them.
package results

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
)

// A Row is the result for one file, and one solver if there is any. A zero field is an empty cell.
type Row struct {
	File                            string
	Status                          Status
	Answer, Expected                string
	Solve, Read                     time.Duration
	Puzzle, Move                    string
	Modulus                         uint64
	Rows, Cols, WordLength, Stripes int
	// Message starts with batch's own words, so that a spreadsheet takes it as text.
	Message string

	// These are set only where somebody's solver was judged.
	Solver  string
	CPU     time.Duration
	PeakKiB int

	// These are not columns.
	Doubtful bool // Message holds a doubt about which puzzle the file is
	// Rounded is what a spreadsheet left of the answer, if it lost digits. Answer is then empty.
	Rounded string
}

// A Key tells a row from the others of its run.
type Key struct{ File, Solver string }

// Key returns the row's key.
func (r *Row) Key() Key { return Key{r.File, r.Solver} }

// String names the file, and the solver if there is one.
func (k Key) String() string {
	if k.Solver == "" {
		return k.File
	}
	return k.File + " (" + k.Solver + ")"
}

// Fail sets a status, and puts the cause before whatever the message already says.
func (r *Row) Fail(status Status, cause string) {
	r.Status = status
	if r.Message != "" {
		cause += "; " + r.Message
	}
	r.Message = cause
}

// Outcome returns the status, and the message if there is one.
func (r *Row) Outcome() string { return strings.TrimSuffix(string(r.Status)+": "+r.Message, ": ") }

// Printable returns a copy that neither a terminal nor a CI system's log acts on.
func (r *Row) Printable() *Row {
	shown := *r
	shown.File, shown.Message, shown.Solver = text.Printable(r.File), text.Printable(r.Message), text.Printable(r.Solver)
	if strings.HasPrefix(strings.TrimSpace(shown.File), "::") { // as a command to GitHub's runner starts
		shown.File = "./" + shown.File
	}
	return &shown
}

// RoundedMessage explains a rounded answer.
func (r *Row) RoundedMessage() string {
	return "a spreadsheet rounded the answer to " + r.Rounded + "; use the CSV that batch wrote, or import the column as text"
}

// DryRun starts the message of a row whose change update only reported.
const DryRun = "dry run: the expected file was not written"

// WouldPrune starts the message of the unchanged rows of a dry run that found orphans, which have no rows.
const WouldPrune = "dry run: there are orphans to prune"

// OrphanRow reports an expected file whose input is gone.
func OrphanRow(name string) Row {
	return Row{File: name, Status: Orphan, Message: "its input is gone; restore that, or delete this file with batch update --prune"}
}

// Solvers returns the solvers that have rows, in the order of their first. Rows without one count as "".
func Solvers(rows []Row) (solvers []string) {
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
func NameSolver(rows, others []Row) {
	named := slices.DeleteFunc(Solvers(others), func(solver string) bool { return solver == "" })
	for i := 0; i < len(rows) && len(named) == 1; i++ {
		if rows[i].Solver == "" && rows[i].Stripes == 0 && rows[i].Status != Orphan {
			rows[i].Solver = named[0]
		}
	}
}

// Rules reads as in: move rook:2, exact. It is empty if the row does not say.
func (r *Row) Rules() string {
	switch {
	case r.Move == "":
		return ""
	case r.Modulus == 0:
		return "move " + r.Move + ", exact"
	}
	return fmt.Sprintf("move %s, modulus %d", r.Move, r.Modulus)
}
