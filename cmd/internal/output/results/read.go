package results

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
)

// Parse is ReadFile for a file's content.
func Parse(data []byte) ([]pipeline.Row, error) {
	t, err := findTable(text.Decode(data))
	if err != nil {
		return nil, err
	}
	mark, because, err := t.findDecimalMark()
	if err != nil {
		return nil, err
	}
	rows := make([]pipeline.Row, 0, min(strings.Count(t.content, "\n"), 1<<20)) // the lines may all be blank
	for l, err := range t.lines() {
		if err == nil {
			rows = append(rows, pipeline.Row{})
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
			var withPoint, withComma pipeline.Row
			pointErr, commaErr := c.read(cell, decimalPoint, &withPoint), c.read(cell, decimalComma, &withComma)
			switch {
			case pointErr == nil && commaErr != nil:
				return decimalPoint, fmt.Sprintf("%s on line %d shows a decimal point", text.Excerpt(cell), l.number), nil
			case pointErr != nil && commaErr == nil:
				return decimalComma, fmt.Sprintf("%s on line %d shows a decimal comma", text.Excerpt(cell), l.number), nil
			case withPoint != withComma && ambiguity == nil:
				ambiguity = fmt.Errorf("line %d: %s for %s is ambiguous, since no other number shows whether the mark starts decimals or groups thousands; "+
					"save the file without grouped digits, and with one or two decimals", l.number, text.Excerpt(cell), c.name)
			}
		}
	}
	return decimalPoint, "", ambiguity
}

func (t *table) readRow(l line, row *pipeline.Row, mark decimalMark, because string) error {
	for _, c := range t.known {
		cell := l.cell(c)
		if cell == "" {
			continue
		}
		if wanted := c.read(cell, mark, row); wanted != nil {
			err := fmt.Errorf("expected %w for %s, found %s", wanted, c.name, text.Excerpt(cell))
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
	case row.Status == pipeline.Created && strings.HasPrefix(row.Message, DryRun):
		row.Status = pipeline.Missing
	case row.Status == pipeline.Updated && strings.HasPrefix(row.Message, DryRun):
		row.Status = pipeline.Wrong
	}
	return nil
}
