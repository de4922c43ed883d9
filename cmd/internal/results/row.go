// Package results writes and reads the results of a run: CSV, JSON Lines, JUnit XML and messages.
package results

import (
	"fmt"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/text"
)

// A Status is what became of a file.
type Status string

// The statuses. docs/csv.md says what each means.
const (
	OK        Status = "ok"
	Created   Status = "created"
	Updated   Status = "updated"
	Unchanged Status = "unchanged"
	Wrong     Status = "wrong"
	Missing   Status = "missing"
	Invalid   Status = "invalid"
	Error     Status = "error"
	Timeout   Status = "timeout"
	Crash     Status = "crash"
	Skipped   Status = "skipped"
	// Orphan is an expected file without an input. It has a message and a JUnit case, but no CSV row.
	Orphan Status = "orphan"
)

var (
	goodStatuses   = []Status{OK, Created, Updated, Unchanged}
	failedStatuses = []Status{Wrong, Missing, Invalid, Error, Timeout, Crash, Orphan, Skipped}
)

// Good reports whether nothing is amiss. A status from a later release is not good.
func (s Status) Good() bool { return s == OK || s == Created || s == Updated || s == Unchanged }

// IsStatus reports whether a word is a status.
func IsStatus(word string) bool {
	return Status(word).Good() || slices.Contains(failedStatuses, Status(word))
}

// Header is the first line of the CSV. Later releases may only append columns.
const Header = "file,status,answer,expected,solve_us,read_us,puzzle,move,modulus,rows,cols,word_length,stripes,message\n"

// A Row is the result for one file. A zero field is an empty cell.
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

	// These are not columns.
	Doubtful bool   // Message holds a doubt about which puzzle the file is
	Change   string // what update did to the expected file
}

// Fail sets a status, and puts the cause before whatever the message already says.
func (r *Row) Fail(status Status, cause string) {
	r.Status = status
	if r.Message != "" {
		cause += "; " + r.Message
	}
	r.Message = cause
}

// Line describes a row that is not good to a person. It starts with the status, so that no
// file name can be taken for a CI system's command.
func (r *Row) Line() string {
	if r.Message == "" {
		return text.Printable(fmt.Sprintf("%s: %s", r.Status, r.File))
	}
	return text.Printable(fmt.Sprintf("%s: %s: %s", r.Status, r.File, r.Message))
}

// OrphanRow reports an expected file whose input is gone.
func OrphanRow(name string) Row {
	return Row{File: name, Status: Orphan, Message: "its input is gone; restore that, or delete this file with batch update --prune"}
}
