package pipeline

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/disk"
	"github.com/batch/batch/pipeline/internal/text"
	"github.com/batch/batch/pipeline/puzzle"
)

// ParseCSV reads the rows of a results CSV, as batch wrote it or as a spreadsheet saved it again.
func ParseCSV(data []byte) ([]Row, error) {
	t, err := findTable(string(disk.Decode(data)))
	if err != nil {
		return nil, err
	}
	mark, because, err := t.findDecimalMark()
	if err != nil {
		return nil, err
	}
	rows := make([]Row, 0, min(strings.Count(t.content, "\n"), 1<<20)) // the lines may all be blank
	for l, err := range t.lines() {
		if err == nil {
			rows = append(rows, Row{})
			err = t.readRow(l, &rows[len(rows)-1], mark, because)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", l.number, err)
		}
	}
	return rows, nil
}

// A line is the cells of one row. They are valid until the next is read.
type line struct {
	number int
	cells  []string
}

// lines yields what is below the header, but for blank lines and a closing code fence.
func (t *table) lines() iter.Seq2[line, error] {
	hasQuotedCR := strings.Contains(t.content, quotedCR)
	return func(yield func(line, error) bool) {
		reader := t.newReader()
		_, _ = reader.Read() // the header, which has been read before
		for {
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
				yield(line{number: t.skipped + syntax.StartLine}, syntax.Err)
				return
			}
			if isBlank(cells) {
				continue
			}
			for i := 0; hasQuotedCR && i < len(cells); i++ {
				cells[i] = strings.ReplaceAll(cells[i], quotedCR, "\r")
			}
			number, _ := reader.FieldPos(0)
			if !yield(line{t.skipped + number, cells}, t.checkWidth(cells)) {
				return
			}
		}
	}
}

func isBlank(cells []string) bool {
	i := slices.IndexFunc(cells, func(cell string) bool { return text.Trim(cell) != "" })
	return i < 0 || text.Trim(cells[i]) == "```" && isBlank(cells[i+1:])
}

func (t *table) checkWidth(cells []string) error {
	if len(cells) < t.width {
		return fmt.Errorf("expected %d cells, found %d: is the file cut off?", t.width, len(cells))
	}
	// Decimal commas that are not quoted would shift every later cell.
	if len(cells) > t.named && text.Trim(strings.Join(cells[t.named:], "")) != "" {
		return fmt.Errorf("expected %d cells, found %d", t.named, len(cells))
	}
	return nil
}

func (l line) cell(c placedColumn) string {
	if c.place < len(l.cells) {
		return l.cells[c.place]
	}
	return ""
}

// findDecimalMark goes by the first number that can be read with only one of the marks, and says
// which that is. If there is none, no number may depend on the mark.
func (t *table) findDecimalMark() (mark decimalMark, because string, ambiguity error) {
	for l, err := range t.lines() {
		if err != nil {
			return decimalPoint, "", fmt.Errorf("line %d: %w", l.number, err)
		}
		for _, c := range t.known {
			cell := l.cell(c)
			if c.kind == textCell || !strings.ContainsAny(cell, ".,") {
				continue
			}
			var withPoint, withComma Row
			pointErr, commaErr := c.read(cell, decimalPoint, &withPoint), c.read(cell, decimalComma, &withComma)
			switch {
			case pointErr == nil && commaErr != nil:
				return decimalPoint, fmt.Sprintf("%s on line %d shows a decimal point", excerpt(cell), l.number), nil
			case pointErr != nil && commaErr == nil:
				return decimalComma, fmt.Sprintf("%s on line %d shows a decimal comma", excerpt(cell), l.number), nil
			case withPoint != withComma && ambiguity == nil:
				ambiguity = fmt.Errorf("line %d: %s for %s is ambiguous, since no other number shows whether the "+
					"mark starts decimals or groups thousands; save the file without grouped digits, and with one or "+
					"two decimals", l.number, excerpt(cell), c.name)
			}
		}
	}
	return decimalPoint, "", ambiguity
}

func (t *table) readRow(l line, row *Row, mark decimalMark, because string) error {
	for _, c := range t.known {
		cell := l.cell(c)
		if cell == "" {
			continue
		}
		if wanted := c.read(cell, mark, row); wanted != nil {
			err := fmt.Errorf("expected %w for %s, found %s", wanted, c.name, excerpt(cell))
			if because != "" && c.kind != textCell && strings.ContainsAny(cell, ".,") {
				err = fmt.Errorf("%w (%s)", err, because)
			}
			return err
		}
	}
	switch {
	case row.File == "" || row.Status == "":
		return errors.New("the row has no file or no status")
	case row.Status.Good() && row.Answer == "":
		return fmt.Errorf("the status is %s, but there is no answer", row.Status)
	// The dry run that wrote these rows was red, and so must be whatever is made of them.
	case row.Status == Created && strings.HasPrefix(row.Message, DryRun):
		row.Status = Missing
	case row.Status == Updated && strings.HasPrefix(row.Message, DryRun):
		row.Status = Wrong
	}
	return nil
}

func excerpt(cell string) string { return puzzle.Excerpt(cell, 60) }

// CheckCSVStart refuses a large file that is no results CSV from its first bytes. It looks for the
// header, and for rows of its width. The start may end anywhere, even inside quotes.
func CheckCSVStart(data []byte) error {
	start := string(disk.Decode(data))
	t, err := findTable(start[:strings.LastIndexAny(start, "\r\n")+1])
	if errors.Is(err, errNoHeader) {
		return fmt.Errorf("%w in its first %d MiB", err, len(data)>>20)
	}
	if err != nil {
		return err
	}
	const enoughLines = 100
	for l, err := range t.lines() {
		if l.number > t.skipped+enoughLines || errors.Is(err, csv.ErrQuote) {
			break
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", l.number, err)
		}
	}
	return nil
}
