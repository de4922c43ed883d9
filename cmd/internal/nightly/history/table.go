package history

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/batch/batch/cmd/internal/output/results"
)

// What a history keeps for each file is in compressed CSV, which a page of a year's runs reads
// several times as fast as JSON. The first two cells are the file and the solver. They are quoted
// as in Go, since encoding/csv would drop a CR.

func encodeTable[T any](header []string, items []T, cellsOf func(T) (results.Key, []string)) []byte {
	var table bytes.Buffer
	writer := csv.NewWriter(&table)
	_ = writer.Write(header) // a buffer takes everything
	var line []string
	for _, item := range items {
		key, cells := cellsOf(item)
		line = append(append(line[:0], strconv.Quote(key.File), strconv.Quote(key.Solver)), cells...)
		_ = writer.Write(line)
	}
	writer.Flush()
	return table.Bytes()
}

// readTable calls take for each row, of which there must be at least some cells. It checks no
// cell: the checksum shows that they are those that were written.
func readTable(path string, width int, take func(key results.Key, cells []string)) error {
	table, err := readCompressed(path)
	if err != nil {
		return err
	}
	reader := csv.NewReader(bytes.NewReader(table))
	reader.ReuseRecord = true
	cells, err := reader.Read()
	if err == nil && len(cells) < width {
		err = csv.ErrFieldCount
	}
	for err == nil {
		if cells, err = reader.Read(); err == nil {
			file, _ := strconv.Unquote(cells[0])
			solver, _ := strconv.Unquote(cells[1])
			take(results.Key{File: file, Solver: solver}, cells[2:])
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return unreadable(path, err)
}

// number is 0 for an empty cell.
func number(cell string) (n int) {
	if cell != "" {
		n, _ = strconv.Atoi(cell)
	}
	return n
}

// cell is empty for 0.
func cell(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func joinNumbers(numbers []int, separator string) string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = strconv.Itoa(n)
	}
	return strings.Join(words, separator)
}
