package results

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
)

// Columns are the columns of one CSV, or the keys of JSON Lines.
type Columns []column

// Later releases may only append columns. A new one needs a field of Row and a line here.
var (
	// OwnColumns are those of batch's own answers.
	OwnColumns = Columns{
		textColumn("file", func(r *Row) *string { return &r.File }, readPath),
		textColumn("status", func(r *Row) *Status { return &r.Status }, readWord),
		countColumn("answer", func(r *Row) *string { return &r.Answer }, func(r *Row) *string { return &r.Rounded }),
		countColumn("expected", func(r *Row) *string { return &r.Expected }, func(*Row) *string { return new(string) }),
		timeColumn("solve_us", func(r *Row) *time.Duration { return &r.Solve }),
		timeColumn("read_us", func(r *Row) *time.Duration { return &r.Read }),
		textColumn("puzzle", func(r *Row) *string { return &r.Puzzle }, readWord),
		textColumn("move", func(r *Row) *string { return &r.Move }, readWord),
		wholeColumn("modulus", func(r *Row) *uint64 { return &r.Modulus }),
		wholeColumn("rows", func(r *Row) *int { return &r.Rows }),
		wholeColumn("cols", func(r *Row) *int { return &r.Cols }),
		wholeColumn("word_length", func(r *Row) *int { return &r.WordLength }),
		wholeColumn("stripes", func(r *Row) *int { return &r.Stripes }),
		textColumn("message", func(r *Row) *string { return &r.Message }, readMessage),
	}
	// SolverColumns are those of a run that judged somebody's solver.
	SolverColumns = slices.Concat(OwnColumns, Columns{
		textColumn("solver", func(r *Row) *string { return &r.Solver }, readPath),
		timeColumn("cpu_us", func(r *Row) *time.Duration { return &r.CPU }),
		wholeColumn("peak_kib", func(r *Row) *int { return &r.PeakKiB }),
	})
)

// ColumnsFor returns the columns that the rows need.
func ColumnsFor(rows []Row) Columns {
	if slices.ContainsFunc(rows, func(r Row) bool { return r.Solver != "" }) {
		return SolverColumns
	}
	return OwnColumns
}

type column struct {
	name string
	kind cellKind
	// write appends the cell, without quotes.
	write func(b []byte, r *Row) []byte
	// read's error says what was expected.
	read func(cell string, mark decimalMark, r *Row) error
}

type cellKind int

const (
	textCell   cellKind = iota
	countCell           // digits that JSON gives as a string, since they pass 2⁵³
	numberCell          // JSON gives null for an empty one
)

func textColumn[T ~string](name string, field func(*Row) *T, read func(cell string) (string, error)) column {
	return column{
		name, textCell,
		func(b []byte, r *Row) []byte { return append(b, *field(r)...) },
		func(cell string, _ decimalMark, r *Row) error {
			value, err := read(text.UTF8(cell))
			*field(r) = T(value)
			return err
		},
	}
}

func readPath(cell string) (string, error) { return text.AsPath(cell), nil }

func readWord(cell string) (string, error) {
	word := strings.ToLower(text.Trim(cell))
	if word != "" && word[0]-'a' > 'z'-'a' {
		return "", errors.New("a word")
	}
	return word, nil
}

func readMessage(cell string) (string, error) {
	message := text.Trim(cell)
	if text.AsPath(message) != message { // it would be a formula when it is written again
		message = "note: " + message
	}
	return message, nil
}

func countColumn(name string, field, rounded func(*Row) *string) column {
	return column{
		name, countCell,
		func(b []byte, r *Row) []byte { return append(b, *field(r)...) },
		func(cell string, mark decimalMark, r *Row) error {
			n, err := readWhole(cell, mark)
			if n.exponent != "" {
				*rounded(r) = text.Trim(cell)
			} else {
				*field(r) = n.digits
			}
			return err
		},
	}
}

func wholeColumn[T int | uint64](name string, field func(*Row) *T) column {
	return column{
		name, numberCell,
		func(b []byte, r *Row) []byte {
			if *field(r) == 0 {
				return b
			}
			return strconv.AppendUint(b, uint64(*field(r)), 10)
		},
		func(cell string, mark decimalMark, r *Row) error {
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
		},
	}
}

func timeColumn(name string, field func(*Row) *time.Duration) column {
	return column{
		name, numberCell,
		func(b []byte, r *Row) []byte { return appendMicroseconds(b, *field(r)) },
		func(cell string, mark decimalMark, r *Row) error {
			n, ok := readNumber(cell, mark)
			microseconds := n.float()
			if !ok || microseconds >= 1e15 {
				return errors.New("a time in microseconds")
			}
			*field(r) = time.Duration(microseconds*1000 + 0.5)
			return nil
		},
	}
}

// appendMicroseconds gives one decimal, and never rounds a time to 0.
func appendMicroseconds(b []byte, d time.Duration) []byte {
	if d == 0 {
		return b
	}
	tenths := max(1, (d.Nanoseconds()+50)/100)
	return append(strconv.AppendInt(b, tenths/10, 10), '.', byte('0'+tenths%10))
}
