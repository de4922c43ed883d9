package results

import (
	"slices"

	"github.com/batch/batch/cmd/internal/console"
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
	Memory    Status = "memory"
	Crash     Status = "crash"
	Skipped   Status = "skipped"
	// Orphan is an expected file without an input. It has a message and a JUnit case, but no CSV row.
	Orphan Status = "orphan"
)

var (
	goodStatuses   = []Status{OK, Created, Updated, Unchanged}
	failedStatuses = []Status{Wrong, Missing, Invalid, Error, Timeout, Memory, Crash, Orphan, Skipped}
)

// Good reports whether nothing is amiss. A status from a later release is not good.
func (s Status) Good() bool { return slices.Contains(goodStatuses, s) }

// Style returns the status's colour on a terminal.
func (s Status) Style() console.Style {
	switch {
	case s.Good():
		return console.Green
	case s == Skipped || s == Missing || s == Orphan:
		return console.Yellow
	}
	return console.Red
}

// IsStatus reports whether a word is a status.
func IsStatus(word string) bool {
	return Status(word).Good() || slices.Contains(failedStatuses, Status(word))
}
