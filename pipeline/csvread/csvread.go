// Package csvread reads a results CSV back into rows.
package csvread

import (
	"encoding/csv"
	"errors"
	"fmt"
	"strings"

	"github.com/batch/batch/pipeline"

	"github.com/batch/batch/pipeline/disk"
	"github.com/batch/batch/pipeline/internal/sheet"
	"github.com/batch/batch/pipeline/puzzle"
)

// Parse reads the rows of a results CSV, as batch wrote it or as a spreadsheet saved it again.
// Several such files may have been joined, each with its header.
func Parse(data []byte) ([]pipeline.Row, error) {
	table, err := findSheet(string(disk.Decode(data)))
	if err != nil {
		return nil, err
	}
	decimals, err := findDecimalMark(table)
	if err != nil {
		return nil, err
	}
	rows := make([]pipeline.Row, 0, min(table.CountLines(), 1<<20)) // the lines may all be blank
	for line, err := range table.Lines() {
		if err == nil {
			rows = append(rows, pipeline.Row{})
			err = readRow(line, decimals, &rows[len(rows)-1])
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", line.Number, err)
		}
	}
	return rows, nil
}

var errNoHeader = errors.New("not a results CSV: no header names the columns file, status and answer")

func findSheet(content string) (*sheet.Sheet, error) {
	names := sheet.Columns{Required: []string{"status", "file", "answer"}, OftenEmpty: "message"}
	for i := range columns {
		names.Wanted = append(names.Wanted, columns[i].name)
	}
	table, err := sheet.Find(content, names)
	switch {
	case errors.Is(err, sheet.ErrNoHeader):
		return nil, errNoHeader
	case err != nil:
		return nil, fmt.Errorf("not a results CSV: %w", err)
	}
	return table, nil
}

// A decimalStyle is a file's decimal mark, and the cell that shows it, if one does.
type decimalStyle struct {
	mark    sheet.DecimalMark
	because string
}

// findDecimalMark goes by the first number that can be read with only one of the marks. If there is
// none, no number may depend on the mark.
func findDecimalMark(table *sheet.Sheet) (_ decimalStyle, ambiguity error) {
	for line, err := range table.Lines() {
		if err != nil {
			return decimalStyle{}, fmt.Errorf("line %d: %w", line.Number, err)
		}
		for i := range columns {
			column, cell := &columns[i], line.Cell(i)
			if !column.dependsOnMark(cell) {
				continue
			}
			var withPoint, withComma pipeline.Row
			pointErr := column.read(cell, sheet.Point, &withPoint)
			commaErr := column.read(cell, sheet.Comma, &withComma)
			shows := fmt.Sprintf("%s on line %d shows a decimal", quoteCell(cell), line.Number)
			switch {
			case pointErr == nil && commaErr != nil:
				return decimalStyle{sheet.Point, shows + " point"}, nil
			case pointErr != nil && commaErr == nil:
				return decimalStyle{sheet.Comma, shows + " comma"}, nil
			case withPoint != withComma && ambiguity == nil:
				ambiguity = fmt.Errorf("line %d: %s for %s is ambiguous, since no other number shows whether the "+
					"mark starts decimals or groups thousands; save the file without grouped digits, and with one or "+
					"two decimals", line.Number, quoteCell(cell), column.name)
			}
		}
	}
	return decimalStyle{mark: sheet.Point}, ambiguity
}

func (c *column) dependsOnMark(cell string) bool {
	return c.isNumber && strings.ContainsAny(cell, ".,")
}

func readRow(line sheet.Line, decimals decimalStyle, row *pipeline.Row) error {
	for i := range columns {
		column, cell := &columns[i], line.Cell(i)
		if cell == "" {
			continue
		}
		wanted := column.read(cell, decimals.mark, row)
		if wanted == nil {
			continue
		}
		err := fmt.Errorf("expected %w for %s, found %s", wanted, column.name, quoteCell(cell))
		if decimals.because != "" && column.dependsOnMark(cell) {
			err = fmt.Errorf("%w (%s)", err, decimals.because)
		}
		return err
	}
	switch {
	case row.File == "" || row.Status == "":
		return errors.New("the row has no file or no status")
	case row.Status.Good() && row.Answer == "":
		return fmt.Errorf("the status is %s, but there is no answer", row.Status)
	}
	row.DecodeMessage()
	return nil
}

func quoteCell(cell string) string { return puzzle.Excerpt(cell, 60) }

// CheckStart refuses a large file that is no results CSV from its first bytes. It looks for the
// header, and for rows of its width. The start may end anywhere, even inside quotes.
func CheckStart(data []byte) error {
	start := string(disk.Decode(data))
	table, err := findSheet(start[:strings.LastIndexAny(start, "\r\n")+1])
	if errors.Is(err, errNoHeader) {
		return fmt.Errorf("%w in its first %d MiB", err, len(data)>>20)
	}
	if err != nil {
		return err
	}
	const enoughLines = 100
	for line, err := range table.Lines() {
		if line.Number > table.Skipped+enoughLines || errors.Is(err, csv.ErrQuote) {
			break
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", line.Number, err)
		}
	}
	return nil
}
