package puzzle

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/batch/batch/dp"
)

// ReadFile reads the puzzle in a file. The reading owns its memory, so it can be kept, and
// shared between goroutines. An error names the file, and wraps an [*Error] if the file could
// be read but holds no puzzle.
func ReadFile(path string) (Reading, error) {
	file, err := os.Open(path)
	if err != nil {
		return Reading{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return Reading{}, err
	}
	var size int64
	if info.Mode().IsRegular() {
		size = info.Size()
	}
	reading, err := new(Reader).Read(context.Background(), file, size, path)
	if fault, ok := errors.AsType[*Error](err); ok {
		err = fmt.Errorf("%s: %w", path, fault)
	}
	return reading, err
}

// Clone returns a copy that owns its memory. It stays valid when the [Reader] that made the
// reading is used again, or the bytes that were parsed are changed.
func (r Reading) Clone() Reading {
	rows, cols := r.Board.Rows(), r.Board.Cols()
	cells := make([]byte, 0, rows*cols)
	for row := range rows {
		cells = append(cells, r.Board.Row(row)...)
	}
	// If the reading has no board, or one that is already overwritten, the copy has none.
	r.Board, _ = dp.NewBoard(cells, rows, cols, cols)
	return r
}

// IsPuzzle reports whether a file's content can be read as any of the puzzles.
func IsPuzzle(data []byte) bool {
	return slices.ContainsFunc(kinds, func(kind Kind) bool {
		_, err := (&Reader{Kind: kind}).Parse(context.Background(), data, "")
		return err == nil
	})
}
