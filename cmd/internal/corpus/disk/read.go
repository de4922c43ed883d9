package disk

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/batch/batch/pipeline"
)

// ReadStart returns up to limit bytes of a regular file. Its error does not name the file.
func ReadStart(path string, limit int64) ([]byte, error) {
	content, err := pipeline.ReadStart(context.Background(), path, limit)
	return content, Cause(err)
}

// ReadFile returns the whole of a file, which may be a pipe. It fails past limit bytes.
func ReadFile(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, CauseAt(path, err)
	}
	defer file.Close()
	return ReadAll(file, limit)
}

// ReadAll returns the whole of a stream. It fails past limit bytes.
func ReadAll(stream io.Reader, limit int64) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(stream, limit+1))
	if int64(len(content)) > limit {
		return nil, fmt.Errorf("it is past the limit of %d MiB", limit>>20)
	}
	return content, Cause(err)
}
