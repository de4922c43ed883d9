package pipeline

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/batch/batch/pipeline/internal/sheet"
	"github.com/batch/batch/pipeline/internal/text"
)

// A column says how one cell of a row is written, and how it is read back.
type column struct {
	name string
	kind cellKind
	// write adds no quotes.
	write func(b []byte, r *Row) []byte
	// read's error says what was expected.
	read func(cell string, mark sheet.DecimalMark, r *Row) error
	// only, if set, says which CSVs have the column.
	only func(CSV) bool
}

func (c *column) isIn(csv CSV) bool { return c.only == nil || c.only(csv) }

func (c column) onlyIf(only func(CSV) bool) column {
	c.only = only
	return c
}

type cellKind int

const (
	textCell   cellKind = iota
	countCell           // digits that JSON gives as a string, since they pass 2⁵³
	numberCell          // JSON gives null for an empty one
)

// Later releases may only append columns.
var columns = []column{
	textColumn("file", func(r *Row) *string { return &r.File }, readPath),
	textColumn("status", func(r *Row) *Status { return &r.Status }, readWord),
	{name: "answer", kind: countCell, write: writeAnswer, read: readAnswer},
	{name: "expected", kind: countCell, write: writeExpected, read: readExpected},
	timeColumn("solve_us", func(r *Row) *time.Duration { return &r.Solve }),
	timeColumn("read_us", func(r *Row) *time.Duration { return &r.Read }),
	textColumn("puzzle", func(r *Row) *string { return &r.Puzzle }, readWord),
	textColumn("move", func(r *Row) *string { return &r.Move }, readWord),
	wholeColumn("modulus", func(r *Row) *uint64 { return &r.Modulus }),
	wholeColumn("rows", func(r *Row) *int { return &r.Rows }),
	wholeColumn("cols", func(r *Row) *int { return &r.Cols }),
	wholeColumn("word_length", func(r *Row) *int { return &r.WordLength }),
	wholeColumn("stripes", func(r *Row) *int { return &r.Stripes }),
	{name: "message", kind: textCell, write: writeMessage, read: readMessage},
	textColumn("solver", func(r *Row) *string { return &r.Solver }, readPath).onlyIf(hasSolver),
	timeColumn("cpu_us", func(r *Row) *time.Duration { return &r.CPU }).onlyIf(hasSolverOrCPU),
	wholeColumn("peak_kib", func(r *Row) *int { return &r.PeakKiB }).onlyIf(hasSolver),
	timeColumn("yardstick_us", func(r *Row) *time.Duration { return &r.Yardstick }).onlyIf(hasCPU),
	textColumn("digest", func(r *Row) *string { return &r.Digest }, readWord).onlyIf(hasDigest),
}

func hasSolver(c CSV) bool      { return c.Solver }
func hasCPU(c CSV) bool         { return c.CPU }
func hasSolverOrCPU(c CSV) bool { return c.Solver || c.CPU }
func hasDigest(c CSV) bool      { return c.Digest }

func writeAnswer(b []byte, r *Row) []byte   { return append(b, r.Answer...) }
func writeExpected(b []byte, r *Row) []byte { return append(b, r.Expected...) }
func writeMessage(b []byte, r *Row) []byte  { return append(b, r.Message...) }

func textColumn[T ~string](name string, field func(*Row) *T, parse func(cell string) (string, error)) column {
	write := func(b []byte, r *Row) []byte { return append(b, *field(r)...) }
	read := func(cell string, _ sheet.DecimalMark, r *Row) error {
		value, err := parse(text.UTF8(cell))
		*field(r) = T(value)
		return err
	}
	return column{name: name, kind: textCell, write: write, read: read}
}

func readPath(cell string) (string, error) { return text.AsPath(cell), nil }

func readWord(cell string) (string, error) {
	word := strings.ToLower(text.Trim(cell))
	if word != "" && word[0]-'a' > 'z'-'a' {
		return "", errors.New("a word")
	}
	return word, nil
}

func readMessage(cell string, _ sheet.DecimalMark, r *Row) error {
	r.Message = text.Trim(text.UTF8(cell))
	if text.AsPath(r.Message) != r.Message { // it would be a formula when it is written again
		r.Message = "note: " + r.Message
	}
	return nil
}

// readAnswer keeps a number that a spreadsheet rounded as it stands, so that the caller can refuse it.
func readAnswer(cell string, mark sheet.DecimalMark, r *Row) error {
	n, err := sheet.ReadWhole(cell, mark)
	r.Answer = n.Digits
	if n.Exponent != "" {
		r.Answer = text.Trim(cell)
	}
	return err
}

func readExpected(cell string, mark sheet.DecimalMark, r *Row) error {
	n, err := sheet.ReadWhole(cell, mark)
	if n.Exponent == "" {
		r.Expected = n.Digits
	}
	return err
}

func wholeColumn[T int | uint64](name string, field func(*Row) *T) column {
	write := func(b []byte, r *Row) []byte {
		if n := *field(r); n != 0 {
			return strconv.AppendUint(b, uint64(n), 10)
		}
		return b
	}
	read := func(cell string, mark sheet.DecimalMark, r *Row) error {
		n, err := sheet.ReadWhole(cell, mark)
		if err != nil || n.Digits == "" {
			return err
		}
		if n.Exponent != "" { // as near as a rounded number can be given
			*field(r) = T(min(n.Float(), 1<<63-1024))
			return nil
		}
		value, err := strconv.ParseUint(n.Digits, 10, 63)
		if err != nil {
			return errors.New("a smaller number")
		}
		*field(r) = T(value)
		return nil
	}
	return column{name: name, kind: numberCell, write: write, read: read}
}

func timeColumn(name string, field func(*Row) *time.Duration) column {
	write := func(b []byte, r *Row) []byte { return appendMicroseconds(b, *field(r)) }
	read := func(cell string, mark sheet.DecimalMark, r *Row) error {
		n, ok := sheet.ReadNumber(cell, mark)
		microseconds := n.Float()
		if !ok || microseconds >= 1e15 {
			return errors.New("a time in microseconds")
		}
		*field(r) = time.Duration(microseconds*1000 + 0.5)
		return nil
	}
	return column{name: name, kind: numberCell, write: write, read: read}
}

// appendMicroseconds gives one decimal, and never rounds a time to 0.
func appendMicroseconds(b []byte, d time.Duration) []byte {
	if d == 0 {
		return b
	}
	tenths := max(1, (d.Nanoseconds()+50)/100)
	return append(strconv.AppendInt(b, tenths/10, 10), '.', byte('0'+tenths%10))
}
