package results

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus/disk"
	"github.com/batch/batch/pipeline"
)

const (
	// MaxFileSize is the largest results CSV that is read.
	MaxFileSize = 1 << 30
	// startSize is how much of a file must hold its header. A log may stand above that.
	startSize = 4 << 20
)

// ReadFile reads a results CSV, as batch wrote it or as a spreadsheet saved it again.
func ReadFile(path string) ([]pipeline.Row, error) {
	data, err := ReadBytes(path)
	if err != nil {
		return nil, err
	}
	rows, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rows, nil
}

// ReadBytes returns the content of a file or a pipe, for Parse. It refuses what is no results CSV
// from its start, without reading the rest. Its error names the file.
func ReadBytes(path string) ([]byte, error) {
	unreadable := func(err error) error { return fmt.Errorf("cannot read %s: %w", path, disk.CauseAt(path, err)) }
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(err)
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, startSize))
	if err != nil {
		return nil, unreadable(err)
	}
	if len(start) < startSize {
		return start, nil // and Parse will say what it is
	}
	if err := checkStart(text.Decode(start)); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	data, err := disk.ReadAll(io.MultiReader(bytes.NewReader(start), file), MaxFileSize)
	if err != nil {
		return nil, unreadable(err)
	}
	return data, nil
}

// checkStart looks for the header, and for rows of its width. The start may end anywhere, even inside quotes.
func checkStart(start string) error {
	t, err := findTable(start[:strings.LastIndexAny(start, "\r\n")+1])
	if errors.Is(err, errNoHeader) {
		return fmt.Errorf("%w in its first %d MiB", err, startSize>>20)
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
