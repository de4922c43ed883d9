package results

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/batch/batch/cmd/internal/memory"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/csvread"
	"github.com/batch/batch/pipeline/disk"
)

const (
	// MaxFileSize is the largest results CSV that is read.
	MaxFileSize = 1 << 30
	// startSize is how much of a file must hold its header. A log may stand above that.
	startSize = 4 << 20
)

// ReadFile reads a results CSV, as batch wrote it or as a spreadsheet saved it again.
func ReadFile(ctx context.Context, path string) ([]pipeline.Row, error) {
	data, err := ReadBytes(ctx, path)
	if err != nil {
		return nil, err
	}
	rows, err := csvread.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rows, nil
}

// ReadBytes returns the content of a file or a pipe, for csvread.Parse. It refuses a large file
// that is no results CSV from its start, without reading the rest. Its error names the file.
func ReadBytes(ctx context.Context, path string) ([]byte, error) {
	limit := memory.Readable(MaxFileSize)
	if info, err := os.Stat(path); err == nil && info.Size() > startSize && info.Size() <= limit {
		if err := checkStart(path); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	data, err := disk.ReadFile(ctx, path, limit)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return data, nil
}

func checkStart(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return disk.Cause(err)
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, startSize))
	return cmp.Or(err, csvread.CheckStart(start))
}
