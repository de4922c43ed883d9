package results

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
)

// A column says how to read what pipeline.CSV writes under a name.
type column struct {
	name string
	kind cellKind
	// read's error says what was expected.
	read func(cell string, mark decimalMark, r *pipeline.Row) error
}

type cellKind int

const (
	textCell   cellKind = iota
	countCell           // digits that JSON gives as a string, since they pass 2⁵³
	numberCell          // JSON gives null for an empty one
)

var columns = []column{
	textColumn("file", func(r *pipeline.Row) *string { return &r.File }, readPath),
	textColumn("status", func(r *pipeline.Row) *pipeline.Status { return &r.Status }, readWord),
	{"answer", countCell, readAnswer},
	{"expected", countCell, readExpected},
	timeColumn("solve_us", func(r *pipeline.Row) *time.Duration { return &r.Solve }),
	timeColumn("read_us", func(r *pipeline.Row) *time.Duration { return &r.Read }),
	textColumn("puzzle", func(r *pipeline.Row) *string { return &r.Puzzle }, readWord),
	textColumn("move", func(r *pipeline.Row) *string { return &r.Move }, readWord),
	wholeColumn("modulus", func(r *pipeline.Row) *uint64 { return &r.Modulus }),
	wholeColumn("rows", func(r *pipeline.Row) *int { return &r.Rows }),
	wholeColumn("cols", func(r *pipeline.Row) *int { return &r.Cols }),
	wholeColumn("word_length", func(r *pipeline.Row) *int { return &r.WordLength }),
	wholeColumn("stripes", func(r *pipeline.Row) *int { return &r.Stripes }),
	{"message", textCell, readMessage},
	textColumn("solver", func(r *pipeline.Row) *string { return &r.Solver }, readPath),
	timeColumn("cpu_us", func(r *pipeline.Row) *time.Duration { return &r.CPU }),
	wholeColumn("peak_kib", func(r *pipeline.Row) *int { return &r.PeakKiB }),
	timeColumn("yardstick_us", func(r *pipeline.Row) *time.Duration { return &r.Yardstick }),
}

func columnNamed(name string) *column {
	return &columns[slices.IndexFunc(columns, func(c column) bool { return c.name == name })]
}

func textColumn[T ~string](name string, field func(*pipeline.Row) *T, read func(cell string) (string, error)) column {
	return column{name, textCell, func(cell string, _ decimalMark, r *pipeline.Row) error {
		value, err := read(pipeline.UTF8(cell))
		*field(r) = T(value)
		return err
	}}
}

func readPath(cell string) (string, error) { return pipeline.AsPath(cell), nil }

func readWord(cell string) (string, error) {
	word := strings.ToLower(text.Trim(cell))
	if word != "" && word[0]-'a' > 'z'-'a' {
		return "", errors.New("a word")
	}
	return word, nil
}

func readMessage(cell string, _ decimalMark, r *pipeline.Row) error {
	r.Message = text.Trim(pipeline.UTF8(cell))
	if pipeline.AsPath(r.Message) != r.Message { // it would be a formula when it is written again
		r.Message = "note: " + r.Message
	}
	if rest, namesLine := strings.CutPrefix(r.Message, "line "); namesLine {
		number, _, _ := strings.Cut(rest, ":")
		r.Line, _ = strconv.Atoi(number)
	}
	return nil
}

// readAnswer keeps a number that a spreadsheet rounded as it stands, for IsRounded to find.
func readAnswer(cell string, mark decimalMark, r *pipeline.Row) error {
	n, err := readWhole(cell, mark)
	if r.Answer = n.digits; n.exponent != "" {
		r.Answer = text.Trim(cell)
	}
	return err
}

func readExpected(cell string, mark decimalMark, r *pipeline.Row) error {
	n, err := readWhole(cell, mark)
	if n.exponent == "" {
		r.Expected = n.digits
	}
	return err
}

func wholeColumn[T int | uint64](name string, field func(*pipeline.Row) *T) column {
	return column{name, numberCell, func(cell string, mark decimalMark, r *pipeline.Row) error {
		n, err := readWhole(cell, mark)
		if err != nil || n.digits == "" {
			return err
		}
		if n.exponent != "" { // as near as a rounded number can be given
			*field(r) = T(min(n.float(), 1<<63-1024))
			return nil
		}
		value, err := strconv.ParseUint(n.digits, 10, 63)
		if err != nil {
			return errors.New("a smaller number")
		}
		*field(r) = T(value)
		return nil
	}}
}

func timeColumn(name string, field func(*pipeline.Row) *time.Duration) column {
	return column{name, numberCell, func(cell string, mark decimalMark, r *pipeline.Row) error {
		n, ok := readNumber(cell, mark)
		microseconds := n.float()
		if !ok || microseconds >= 1e15 {
			return errors.New("a time in microseconds")
		}
		*field(r) = time.Duration(microseconds*1000 + 0.5)
		return nil
	}}
}
