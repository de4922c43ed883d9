package pipeline

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/internal/text"
)

// A table is a CSV whose header has been found.
type table struct {
	content   string // from the header on
	skipped   int    // lines above the header
	separator rune
	places    map[string]int // of the columns, by name
	known     []placedColumn // those of them that are read
	width     int            // the cells that a row must have
	named     int            // the cells that the header has
}

type placedColumn struct {
	*column
	place int
}

var requiredColumns = []string{"file", "status", "answer"}

var errNoHeader = errors.New("not a results CSV: no header names the columns file, status and answer")

// findTable looks for the header, which also shows the separator.
func findTable(content string) (*table, error) {
	if strings.Contains(content, quotedCR) {
		return nil, errors.New("not a results CSV: it is binary, or UTF-16 without a byte order mark")
	}
	content = unifyLineEnds(content)
	skipped := 0
	for line := range strings.Lines(content) {
		if strings.Contains(strings.ToLower(line), "status") {
			for _, separator := range ",;\t|" {
				if !strings.ContainsRune(line, separator) {
					continue
				}
				t := &table{content: content, skipped: skipped, separator: separator, places: map[string]int{}}
				if found, err := t.readHeader(); found || err != nil {
					return t, err
				}
			}
		}
		content, skipped = content[len(line):], skipped+1
	}
	return nil, errNoHeader
}

func (t *table) newReader() *csv.Reader {
	reader := csv.NewReader(strings.NewReader(t.content))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = t.separator, -1, true
	return reader
}

var underscores = strings.NewReplacer(" ", "_", "-", "_")

func (t *table) readHeader() (found bool, err error) {
	header, syntaxErr := t.newReader().Read()
	t.named = len(header)
	for i, name := range header {
		name = underscores.Replace(strings.ToLower(text.Trim(name)))
		if !t.lacks(name) && slices.Contains(requiredColumns, name) {
			return false, fmt.Errorf("line %d: there are two columns named %s", t.skipped+1, name)
		}
		t.places[name] = i
		if name != "" && name != "message" { // an empty last cell may have been dropped
			t.width = i + 1
		}
	}
	for i := range columns {
		if place, has := t.places[columns[i].name]; has {
			t.known = append(t.known, placedColumn{&columns[i], place})
		}
	}
	return syntaxErr == nil && !slices.ContainsFunc(requiredColumns, t.lacks), nil
}

func (t *table) lacks(column string) bool {
	_, has := t.places[column]
	return !has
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
