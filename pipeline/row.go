package pipeline

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/batch/batch/pipeline/internal/usertext"
	"github.com/batch/batch/pipeline/puzzle"
	"github.com/batch/batch/pipeline/schedule"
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

	// Digest is set if the options ask for it. See [puzzle.Puzzle.Digest].
	Digest string
	// These are not columns.
	OwnExpected bool // Expected is batch's own answer, since there is no expected file
	Line        int  // of the file, if Message is about one
	WouldPrune  bool // it is from a dry run of update that found orphans to delete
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

	// These have no line in a CSV. An input is LeftOut by a filter. The other two are for expected
	// files: an Orphan has no input, and one that is Unchecked has an input that was not searched for.
	LeftOut   Status = "left out"
	Orphan    Status = "orphan"
	Unchecked Status = "unchecked"
)

// Good reports whether nothing is amiss. A status from a later release is not good.
func (s Status) Good() bool { return s == OK || s == Created || s == Updated || s == Unchanged }

// Failed reports whether a row is to blame for a red run. One that was skipped or left out is not.
func (s Status) Failed() bool { return !s.Good() && s != Skipped && s != LeftOut }

// IsLeftover reports whether the row is about an expected file that no input was compared with.
func (s Status) IsLeftover() bool { return s == Orphan || s == Unchecked }

// HasLine reports whether the row is written to a CSV.
func (s Status) HasLine() bool { return s != LeftOut && !s.IsLeftover() }

// Fail sets a status, and puts the cause before whatever the message already says.
func (r *Row) Fail(status Status, cause string) {
	if r.Message != "" {
		cause += "; " + r.Message
	}
	r.Status, r.Message, r.Line = status, usertext.UTF8(cause), 0
}

// FailWith is Fail with the status that an error of a [Worker] stands for.
func (r *Row) FailWith(err error) {
	fault, isNoPuzzle := errors.AsType[*puzzle.Error](err)
	_, isTooLarge := errors.AsType[*schedule.MemoryError](err)
	cause := err.Error()
	switch {
	case errors.Is(err, ErrLeftOut):
		r.Status = LeftOut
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

// These messages are part of the stored format, since they are all that a CSV says of a dry run.
const (
	notWrittenMessage = "dry run: the expected file was not written"
	wouldPruneMessage = "dry run: there are orphans to prune"
)

// MarkNotWritten is for the row of a change that a dry run only reports.
func (r *Row) MarkNotWritten() { r.Message = notWrittenMessage }

// MarkWouldPrune is for the unchanged rows of a dry run that found orphans, which have no lines of their own.
func (r *Row) MarkWouldPrune() {
	r.WouldPrune = true
	r.Message = wouldPruneMessage
}

// DecodeMessage is for a row that was read from a CSV. It restores the facts that have no column, and that
// are stored only at the start of a message. Nothing else looks into a message.
func (r *Row) DecodeMessage() {
	if rest, namesLine := strings.CutPrefix(r.Message, "line "); namesLine {
		number, _, _ := strings.Cut(rest, ":")
		r.Line, _ = strconv.Atoi(number)
	}
	r.WouldPrune = strings.HasPrefix(r.Message, wouldPruneMessage)

	// The dry run that wrote such a row was red, and so must be whatever is made of it.
	wasNotWritten := strings.HasPrefix(r.Message, notWrittenMessage)
	switch {
	case wasNotWritten && r.Status == Created:
		r.Status = Missing
	case wasNotWritten && r.Status == Updated:
		r.Status = Wrong
	}
}

// IsOwnCount reports whether batch counted the answer itself, and not somebody's solver. It serves
// even for a CSV that has lost the column solver, because only batch's own counts have stripes.
func (r *Row) IsOwnCount() bool { return r.Stripes > 0 }
