package results

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/batch/batch/cmd/internal/corpus/folder"
	"github.com/batch/batch/cmd/internal/text"
)

// A Record is a row that was read back.
type Record struct {
	Row
	// Rounded is what a spreadsheet left of the answer, if it lost digits. Answer is then empty.
	Rounded string
}

// RoundedMessage explains a rounded answer.
func (r *Record) RoundedMessage() string {
	return "a spreadsheet rounded the answer to " + r.Rounded + "; use the CSV that batch wrote, or import the column as text"
}

// A cellReader reads one row's cells by their columns' names, and keeps the first error.
type cellReader struct {
	*table
	cells []string
	err   error
}

func (t *table) record(cells []string) (Record, error) {
	if len(cells) < t.width {
		return Record{}, fmt.Errorf("expected %d cells, found %d: is the file cut off?", t.width, len(cells))
	}
	// Decimal commas that are not quoted would shift every later cell.
	if len(cells) > t.named && text.Trim(strings.Join(cells[t.named:], "")) != "" {
		return Record{}, fmt.Errorf("expected %d cells, found %d", t.named, len(cells))
	}
	c := cellReader{table: t, cells: cells}
	record := Record{Row: Row{
		File: folder.AsText(c.raw("file")), Status: Status(c.word("status")),
		Solve: c.microseconds("solve_us"), Read: c.microseconds("read_us"),
		Puzzle: c.word("puzzle"), Move: c.word("move"), Modulus: c.whole("modulus"),
		Rows: int(c.whole("rows")), Cols: int(c.whole("cols")), WordLength: int(c.whole("word_length")), Stripes: int(c.whole("stripes")),
		Message: text.Trim(c.raw("message")),
	}}
	record.Answer, record.Rounded = c.count("answer")
	record.Expected, _ = c.count("expected")
	if folder.AsText(record.Message) != record.Message {
		record.Message = "note: " + record.Message
	}
	switch {
	case c.err != nil:
		return record, c.err
	case record.File == "" || record.Status == "":
		return record, errors.New("the row has no file or no status")
	case record.Status.Good() && record.Answer == "" && record.Rounded == "":
		return record, fmt.Errorf("the status is %s, but there is no answer", record.Status)
	}
	return record, nil
}

func (c *cellReader) raw(column string) string {
	if i, has := c.columns[column]; has && i < len(c.cells) {
		return text.UTF8(strings.ReplaceAll(c.cells[i], quotedCR, "\r"))
	}
	return ""
}

func (c *cellReader) fail(column, want string) {
	if c.err == nil {
		c.err = fmt.Errorf("expected %s for %s, found %s", want, column, text.Excerpt(c.raw(column)))
	}
}

func (c *cellReader) word(column string) string {
	word := strings.ToLower(text.Trim(c.raw(column)))
	if word != "" && word[0]-'a' > 'z'-'a' {
		c.fail(column, "a word")
	}
	return word
}

// The ways in which spreadsheets write numbers.
var (
	scientific   = lazyPattern(`^\d([.,]\d+)?[eE]\+?\d+$`)
	zeroDecimals = lazyPattern(`[.,]00?$`)
	grouped      = lazyPattern(`^\d{1,3}([,.'’ \x{a0}\x{202f}]\d{3})+$`)
	groupMarks   = strings.NewReplacer(",", "", ".", "", "'", "", "’", "", " ", "", "\u00a0", "", "\u202f", "")
)

// lazyPattern keeps every command from paying for the pattern when it starts.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// count returns a whole number's digits, or else what a spreadsheet rounded it to.
func (c *cellReader) count(column string) (digits, rounded string) {
	cell := strings.TrimPrefix(text.Trim(c.raw(column)), "'") // as typed to keep a cell text
	if digits, ok := text.ParseNumber(cell); ok || cell == "" {
		return digits, ""
	}
	if scientific().MatchString(cell) {
		return "", cell
	}
	if cell = zeroDecimals().ReplaceAllString(cell, ""); grouped().MatchString(cell) {
		cell = groupMarks.Replace(cell)
	}
	digits, ok := text.ParseNumber(cell)
	if !ok {
		c.fail(column, "a whole number")
	}
	return digits, ""
}

// whole gives a rounded number as near as it can.
func (c *cellReader) whole(column string) uint64 {
	digits, rounded := c.count(column)
	if near, err := strconv.ParseFloat(strings.ReplaceAll(rounded, ",", "."), 64); err == nil {
		digits = strconv.FormatFloat(min(near, 1<<63-1024), 'f', 0, 64)
	}
	n, err := strconv.ParseUint(digits, 10, 63)
	if err != nil && digits != "" {
		c.fail(column, "a smaller number")
	}
	return n
}

func (c *cellReader) microseconds(column string) time.Duration {
	cell := text.Trim(c.raw(column))
	if cell == "" {
		return 0
	}
	// batch writes one decimal, so a mark before three digits groups thousands.
	if mark := strings.LastIndexAny(cell, ".,"); grouped().MatchString(cell) && !strings.HasSuffix(cell, "00") {
		cell = groupMarks.Replace(cell)
	} else if mark >= 0 {
		cell = groupMarks.Replace(cell[:mark]) + "." + cell[mark+1:]
	}
	value, err := strconv.ParseFloat(cell, 64)
	if err != nil || !(0 <= value && value < 1e15) {
		c.fail(column, "a time in microseconds")
		return 0
	}
	return time.Duration(value*1000 + 0.5)
}
