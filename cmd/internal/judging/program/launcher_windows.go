package program

import (
	"bytes"
	"context"
	"crypto/rand"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"

	"github.com/batch/batch/pipeline/schedule"
)

// A launcher needs no helper process here, since a job object does that work.
type launcher struct{}

// run stops the program at its limit on wall time, or when the context ends.
func (launcher) run(ctx context.Context, r request, input []byte) (outcome, error) {
	file, err := inputFile(bytes.NewReader(input), r.InputSize)
	if err != nil {
		return outcome{}, err
	}
	ctx, cancel := schedule.WithTimeout(ctx, r.Limits.Wall)
	defer cancel()
	return supervise(ctx, r, file), nil
}

func (launcher) close() {}

func namelessFile() (*os.File, error) {
	path := filepath.Join(os.TempDir(), "batch-input-"+rand.Text())
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
