package results

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/text"
)

const maxCSVSize = 1 << 30

// ReadFile reads a results CSV, as batch wrote it or as a spreadsheet saved it again.
func ReadFile(path string) ([]Record, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, output.Cause(err))
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxCSVSize+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, output.Cause(err))
	}
	if len(data) > maxCSVSize {
		return nil, fmt.Errorf("%s is past the limit of %d MiB", path, maxCSVSize>>20)
	}
	records, err := parse(text.Decode(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return records, nil
}

func parse(content string) ([]Record, error) {
	if strings.Contains(content, quotedCR) {
		return nil, errors.New("not a results CSV: it is binary, or UTF-16 without a byte order mark")
	}
	table, err := findTable(content)
	if err != nil {
		return nil, err
	}
	var records []Record
	for {
		cells, err := table.reader.Read()
		if errors.Is(err, io.EOF) {
			return records, nil
		}
		if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, fmt.Errorf("line %d: %w", table.skipped+syntax.StartLine, syntax.Err)
		}
		if content := text.Trim(strings.Join(cells, "")); content == "" || content == "```" {
			continue
		}
		record, err := table.record(cells)
		if err != nil {
			line, _ := table.reader.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", table.skipped+line, err)
		}
		records = append(records, record)
	}
}

// A table is a CSV from its header on.
type table struct {
	reader  *csv.Reader
	columns map[string]int
	width   int // the cells that a row must have
	named   int // the cells that the header has
	skipped int // lines above the header
}

var requiredColumns = []string{"file", "status", "answer"}

// findTable looks for the header, which also shows the separator.
func findTable(content string) (*table, error) {
	content = unifyLineEnds(content)
	skipped := 0
	for line := range strings.Lines(content) {
		for _, separator := range ",;\t|" {
			if !strings.Contains(strings.ToLower(line), "status") {
				break
			}
			t := &table{reader: csv.NewReader(strings.NewReader(content)), columns: map[string]int{}, skipped: skipped}
			t.reader.Comma, t.reader.FieldsPerRecord = separator, -1
			header, err := t.reader.Read()
			t.named = len(header)
			for i, name := range header {
				name = strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(text.Trim(name)))
				if _, repeated := t.columns[name]; repeated && slices.Contains(requiredColumns, name) {
					return nil, fmt.Errorf("line %d: there are two columns named %s", skipped+1, name)
				}
				t.columns[name] = i
				if name != "" && name != "message" { // an empty last cell may have been dropped
					t.width = i + 1
				}
			}
			if err == nil && !slices.ContainsFunc(requiredColumns, t.lacks) {
				return t, nil
			}
		}
		content, skipped = content[len(line):], skipped+1
	}
	return nil, errors.New("not a results CSV: no header names the columns file, status and answer")
}

func (t *table) lacks(column string) bool {
	_, has := t.columns[column]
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
