package csvread

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/internal/sheet"
	"github.com/batch/batch/pipeline/internal/usertext"
)

// A column says how one cell of a row is read back. pipeline.CSV says how it is written.
type column struct {
	name     string
	isNumber bool
	// read's error says what was expected.
	read func(cell string, mark sheet.DecimalMark, r *pipeline.Row) error
}

var columns = []column{
	textColumn("file", func(r *pipeline.Row) *string { return &r.File }, readPath),
	textColumn("status", func(r *pipeline.Row) *pipeline.Status { return &r.Status }, readWord),
	{name: "answer", isNumber: true, read: readAnswer},
	{name: "expected", isNumber: true, read: readExpected},
	timeColumn("solve_us", func(r *pipeline.Row) *time.Duration { return &r.Solve }),
	timeColumn("read_us", func(r *pipeline.Row) *time.Duration { return &r.Read }),
	textColumn("puzzle", func(r *pipeline.Row) *string { return &r.Puzzle }, readWord),
	textColumn("move", func(r *pipeline.Row) *string { return &r.Move }, readWord),
	wholeColumn("modulus", func(r *pipeline.Row) *uint64 { return &r.Modulus }),
	wholeColumn("rows", func(r *pipeline.Row) *int { return &r.Rows }),
	wholeColumn("cols", func(r *pipeline.Row) *int { return &r.Cols }),
	wholeColumn("word_length", func(r *pipeline.Row) *int { return &r.WordLength }),
	wholeColumn("stripes", func(r *pipeline.Row) *int { return &r.Stripes }),
	{name: "message", read: readMessage},
	textColumn("solver", func(r *pipeline.Row) *string { return &r.Solver }, readPath),
	timeColumn("cpu_us", func(r *pipeline.Row) *time.Duration { return &r.CPU }),
	wholeColumn("peak_kib", func(r *pipeline.Row) *int { return &r.PeakKiB }),
	timeColumn("yardstick_us", func(r *pipeline.Row) *time.Duration { return &r.Yardstick }),
	textColumn("digest", func(r *pipeline.Row) *string { return &r.Digest }, readWord),
}

func textColumn[T ~string](name string, field func(*pipeline.Row) *T, parse func(cell string) (string, error)) column {
	read := func(cell string, _ sheet.DecimalMark, r *pipeline.Row) error {
		value, err := parse(usertext.UTF8(cell))
		*field(r) = T(value)
		return err
	}
	return column{name: name, read: read}
}

func readPath(cell string) (string, error) { return usertext.AsPath(cell), nil }

func readWord(cell string) (string, error) {
	word := strings.ToLower(usertext.Trim(cell))
	if word != "" && word[0]-'a' > 'z'-'a' {
		return "", errors.New("a word")
	}
	return word, nil
}

func readMessage(cell string, _ sheet.DecimalMark, r *pipeline.Row) error {
	r.Message = usertext.Trim(usertext.UTF8(cell))
	if usertext.AsPath(r.Message) != r.Message { // it would be a formula when it is written again
		r.Message = "note: " + r.Message
	}
	return nil
}

// readAnswer keeps a number that a spreadsheet rounded as it stands, so that the caller can refuse it.
func readAnswer(cell string, mark sheet.DecimalMark, r *pipeline.Row) error {
	n, err := sheet.ReadWhole(cell, mark)
	r.Answer = n.Digits
	if n.Exponent != "" {
		r.Answer = usertext.Trim(cell)
	}
	return err
}

func readExpected(cell string, mark sheet.DecimalMark, r *pipeline.Row) error {
	n, err := sheet.ReadWhole(cell, mark)
	if n.Exponent == "" {
		r.Expected = n.Digits
	}
	return err
}

func wholeColumn[T int | uint64](name string, field func(*pipeline.Row) *T) column {
	read := func(cell string, mark sheet.DecimalMark, r *pipeline.Row) error {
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
	return column{name: name, isNumber: true, read: read}
}

func timeColumn(name string, field func(*pipeline.Row) *time.Duration) column {
	read := func(cell string, mark sheet.DecimalMark, r *pipeline.Row) error {
		n, ok := sheet.ReadNumber(cell, mark)
		microseconds := n.Float()
		if !ok || microseconds >= 1e15 {
			return errors.New("a time in microseconds")
		}
		*field(r) = time.Duration(microseconds*1000 + 0.5)
		return nil
	}
	return column{name: name, isNumber: true, read: read}
}
