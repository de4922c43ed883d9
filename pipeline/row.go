package pipeline

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/batch/batch/pipeline/puzzle"
)

// A Row is the result for one file, as in a line of the [CSV]. A zero field is an empty cell.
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

	// CPU is set if the pool measures it, or where somebody's solver was judged. Such a pool also
	// gives some rows a [Worker.Yardstick].
	CPU, Yardstick time.Duration
	// These are a solver's alone.
	Solver  string
	PeakKiB int

	// These are not columns.
	Doubtful    bool // Message holds a doubt about which puzzle the file is
	OwnExpected bool // Expected is batch's own answer, since there is no expected file
	Line        int  // of the file, if Message is about one
}

// A Status is what became of a file.
type Status string

// The statuses. The manual says what each means.
const (
	OK        Status = "ok"
	Created   Status = "created"
	Updated   Status = "updated"
	Unchanged Status = "unchanged"

	Wrong   Status = "wrong"
	Missing Status = "missing"
	Invalid Status = "invalid"
	Error   Status = "error"
	Timeout Status = "timeout"
	Memory  Status = "memory"
	Crash   Status = "crash"
	Skipped Status = "skipped"
)

// Good reports whether nothing is amiss. A status from a later release is not good.
func (s Status) Good() bool { return s == OK || s == Created || s == Updated || s == Unchanged }

// Fail sets a status, and puts the cause before whatever the message already says.
func (r *Row) Fail(status Status, cause string) {
	if r.Message != "" {
		cause += "; " + r.Message
	}
	r.Status, r.Message, r.Line = status, cause, 0
}

// FailWith is Fail with the status that an error of a [Worker] stands for.
func (r *Row) FailWith(err error) {
	fault, isNoPuzzle := errors.AsType[*puzzle.Error](err)
	_, isTooLarge := errors.AsType[*MemoryError](err)
	switch cause := UTF8(err.Error()); {
	case errors.Is(err, context.Canceled):
		*r = Row{File: r.File, Status: Skipped, Message: "interrupted"}
	case errors.Is(err, context.DeadlineExceeded):
		r.Fail(Timeout, cause)
	case isNoPuzzle:
		r.Fail(Invalid, cause)
		r.Line = fault.Line
	case isTooLarge:
		r.Fail(Invalid, cause)
	default:
		r.Fail(Error, cause)
	}
}

// AsPath keeps a path from being taken as a formula by a spreadsheet, or as a flag by a command.
func AsPath(path string) string {
	if path != "" && strings.IndexByte("=+-@\t\r", path[0]) >= 0 {
		return "./" + path
	}
	return path
}

// UTF8 makes text fit for a row. It escapes the bytes that are not UTF-8, so that different names stay different.
func UTF8(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	var escaped strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&escaped, `\x%02x`, s[0])
		} else {
			escaped.WriteRune(r)
		}
		s = s[size:]
	}
	return escaped.String()
}
