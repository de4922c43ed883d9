package program

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// A launcher needs no helper process here, since a job object does that work.
type launcher struct{}

// start prepares a run. wait carries it out, and stops it if its context ends first.
func (launcher) start(r request, files [3]*os.File) (wait func(context.Context) (usage, error), err error) {
	return func(ctx context.Context) (usage, error) { return supervise(ctx, r, files), nil }, nil
}

func (launcher) close() {}

func namelessFile() (*os.File, error) {
	path := filepath.Join(os.TempDir(), "batch-input-"+rand.Text())
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
