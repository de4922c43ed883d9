// Package sheet reads a CSV as spreadsheets and shells leave it: with any separator, line ends and
// decimal mark, below a title, and joined to others. It knows nothing of what the cells mean.
package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/internal/usertext"
)

// Columns are the names that a reader looks for, in lower case.
type Columns struct {
	// Wanted are those that [Line.Cell] gives, by their index here.
	Wanted []string
	// Required are those that make a line a header. The first should be rare as a cell's text.
	Required []string
	// OftenEmpty is a last column whose cell an editor may have dropped.
	OftenEmpty string
}

// A Sheet is a CSV whose first header has been found.
type Sheet struct {
	// Skipped is the number of lines above that header.
	Skipped int

	columns   Columns
	content   string // from the header on
	separator rune
}

// These errors of Find say that the text is some other kind of file.
var (
	ErrNoHeader = errors.New("there is no header")
	errBinary   = errors.New("it is binary, or UTF-16 without a byte order mark")
)

// Find looks for the first header, which also shows the separator.
func Find(content string, columns Columns) (*Sheet, error) {
	if strings.Contains(content, quotedCR) {
		return nil, errBinary
	}
	content = unifyLineEnds(content)
	content = strings.ReplaceAll(content, "\n\ufeff", "\n") // each of several joined files may have a byte order mark
	s := &Sheet{columns: columns, content: content}
	for line := range strings.Lines(content) {
		if strings.Contains(strings.ToLower(line), columns.Required[0]) && s.findSeparator(line) {
			return s, nil
		}
		s.content = s.content[len(line):]
		s.Skipped++
	}
	return nil, ErrNoHeader
}

// findSeparator reports whether some separator makes a header of the content's first line.
func (s *Sheet) findSeparator(line string) bool {
	for _, s.separator = range ",;\t|" {
		if !strings.ContainsRune(line, s.separator) {
			continue
		}
		cells, err := s.newReader().Read()
		if err == nil && s.isHeader(cells) {
			return true
		}
	}
	return false
}

func (s *Sheet) newReader() *csv.Reader {
	reader := csv.NewReader(strings.NewReader(s.content))
	reader.Comma = s.separator
	reader.FieldsPerRecord = -1
	reader.ReuseRecord = true
	return reader
}

func (s *Sheet) isHeader(cells []string) bool {
	for _, name := range s.columns.Required {
		isName := func(cell string) bool { return len(cell) >= len(name) && strings.EqualFold(usertext.Trim(cell), name) }
		if !slices.ContainsFunc(cells, isName) {
			return false
		}
	}
	return true
}

// A header says where the cells of the lines below it are.
type header struct {
	places []int // of each wanted column, or -1
	// A line has at least this many cells, and has nothing in those past the most.
	least, most int
}

var underscores = strings.NewReplacer(" ", "_", "-", "_")

func (s *Sheet) readHeader(cells []string) (*header, error) {
	h := &header{places: slices.Repeat([]int{-1}, len(s.columns.Wanted)), most: len(cells)}
	for place, cell := range cells {
		name := underscores.Replace(strings.ToLower(usertext.Trim(cell)))
		if name != "" && name != s.columns.OftenEmpty {
			h.least = place + 1
		}
		column := slices.Index(s.columns.Wanted, name)
		if column < 0 {
			continue
		}
		if h.places[column] >= 0 && slices.Contains(s.columns.Required, name) {
			return nil, fmt.Errorf("there are two columns named %s", name)
		}
		h.places[column] = place
	}
	return h, nil
}

func (h *header) checkWidth(cells []string) error {
	if len(cells) < h.least {
		return fmt.Errorf("expected %d cells, found %d: is the file cut off?", h.least, len(cells))
	}
	// Decimal commas that are not quoted would shift every later cell.
	if len(cells) > h.most && usertext.Trim(strings.Join(cells[h.most:], "")) != "" {
		return fmt.Errorf("expected %d cells, found %d", h.most, len(cells))
	}
	return nil
}

// A Line is the cells of one row. They are valid until the next is read.
type Line struct {
	Number int
	cells  []string
	header *header
}

// Cell returns the cell of a wanted column. It is empty if the line has no such column.
func (l Line) Cell(column int) string {
	if place := l.header.places[column]; place >= 0 && place < len(l.cells) {
		return l.cells[place]
	}
	return ""
}

// CountLines returns the most lines that Lines can yield.
func (s *Sheet) CountLines() int { return strings.Count(s.content, "\n") }

// Lines yields all but the headers, the blank lines and a closing code fence. Each header holds for
// the lines below it. An error comes with its line's number, and is the last thing that is yielded.
func (s *Sheet) Lines() iter.Seq2[Line, error] {
	hasQuotedCR := strings.Contains(s.content, quotedCR)
	return func(yield func(Line, error) bool) {
		var current *header
		reader := s.newReader()
		for {
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
				yield(Line{Number: s.Skipped + syntax.StartLine}, syntax.Err)
				return
			}
			for i := 0; hasQuotedCR && i < len(cells); i++ {
				cells[i] = strings.ReplaceAll(cells[i], quotedCR, "\r")
			}
			number, _ := reader.FieldPos(0)
			line := Line{s.Skipped + number, cells, current}

			switch {
			case s.isHeader(cells):
				current, err = s.readHeader(cells)
				if err == nil {
					continue
				}
			case isBlank(cells):
				continue
			default:
				err = current.checkWidth(cells)
			}
			if !yield(line, err) || err != nil {
				return
			}
		}
	}
}

func isBlank(cells []string) bool {
	i := slices.IndexFunc(cells, func(cell string) bool { return usertext.Trim(cell) != "" })
	return i < 0 || usertext.Trim(cells[i]) == "```" && isBlank(cells[i+1:])
}

// quotedCR stands in for a CR inside a cell, which encoding/csv would drop before an LF.
// No path can hold it.
const quotedCR = "\x00"

func unifyLineEnds(content string) string {
	if !strings.Contains(content, "\r") {
		return content
	}
	lineEnds := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
	parts := strings.Split(content, `"`)
	for i, part := range parts {
		if i%2 == 0 {
			parts[i] = lineEnds.Replace(part)
		} else {
			parts[i] = strings.ReplaceAll(part, "\r", quotedCR)
		}
	}
	return strings.Join(parts, `"`)
}
