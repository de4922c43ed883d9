// Package history remembers every run of one job in a folder of plain files, and gives each a
// verdict against a baseline. docs/nightly.md has the rules and the format.
//
// No file is ever rewritten. A run takes its number by making its folder, and is finished once
// its record is there. Each record carries all that the next run needs to know, so recording
// reads only the last few runs, and old ones can be deleted.
//
//	recording.go  starts and finishes a run, and accept.go makes one the baseline
//	judgement.go  gives a run its verdict, with the help of the next three
//	baseline.go   the answers that runs are compared with
//	trouble.go    what is amiss with each file, and since when
//	timing.go     whether a run is slower
//	report.go     a run's findings, which describe.go puts in words and render.go prints
package history

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/corpus/disk"
	"github.com/batch/batch/cmd/internal/output"
)

// The files of a history.
const (
	markerFile      = output.HistoryMarker
	lockFile        = "lock"
	baselinesFolder = "baselines"
	// These are in each run's folder.
	startFile      = "started.json"
	resultsFile    = "results.csv"
	troublesFile   = "troubles.csv.gz"
	recordFile     = "run.json"
	acceptanceFile = "accepted.json"
)

// A History is a folder that is known to be one.
type History struct{ Dir string }

// errNone says that there is no history in a folder, and nothing else either.
var errNone = errors.New("there is no history there yet")

// Open opens a history that exists, and writes nothing.
func Open(dir string) (*History, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot open the history %s: %w", dir, disk.Cause(err))
	}
	if !slices.ContainsFunc(entries, isContent) {
		return nil, fmt.Errorf("%s: %w", dir, errNone)
	}
	err = readJSON(filepath.Join(dir, markerFile), &format{})
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s is not a history: it holds other files, and no %s; name a new or empty folder", dir, markerFile)
	case errors.Is(err, errNewerFormat):
		return nil, fmt.Errorf("cannot open the history %s: %w", dir, err)
	case err != nil:
		return nil, fmt.Errorf(`cannot open the history %s: %w; that file should hold {"format_version": %d}`, dir, err, formatVersion)
	}
	return &History{dir}, nil
}

// isContent passes over what a folder that people call empty may hold.
func isContent(entry fs.DirEntry) bool {
	return !disk.IsTemporary(entry.Name()) && !slices.Contains([]string{".git", ".gitkeep", ".DS_Store", "lost+found"}, entry.Name())
}

// openOrCreate makes a history in a folder that is new or empty.
func openOrCreate(dir string) (*History, error) {
	h, err := Open(dir)
	if !errors.Is(err, errNone) {
		return h, err
	}
	if err := writeJSON(filepath.Join(dir, markerFile), format{formatVersion}); err != nil {
		return nil, err
	}
	// Git must not change line ends, or the results would no longer match their checksums.
	return &History{dir}, output.Write(filepath.Join(dir, ".gitattributes"), []byte("* -text\n"))
}

// path returns where one of a run's files is.
func (h *History) path(id int, file string) string {
	return filepath.Join(h.Dir, runName(id), file)
}

func runName(id int) string { return fmt.Sprintf("%06d", id) }

// ids returns the numbers of the runs, in order.
func (h *History) ids() (ids []int, err error) {
	entries, err := os.ReadDir(h.Dir)
	if err != nil {
		return nil, fmt.Errorf("cannot open the history %s: %w", h.Dir, disk.Cause(err))
	}
	for _, entry := range entries {
		if id, err := strconv.Atoi(entry.Name()); err == nil && id > 0 && entry.Name() == runName(id) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids, nil
}

// claimID makes the folder of a new run. Of two writers that try one number, only one succeeds.
func (h *History) claimID() (int, error) {
	ids, err := h.ids()
	if err != nil {
		return 0, err
	}
	for id := slices.Max(append(ids, 0)) + 1; ; id++ {
		switch err := os.Mkdir(h.path(id, ""), 0o777); {
		case err == nil:
			return id, nil
		case !errors.Is(err, fs.ErrExist):
			return 0, fmt.Errorf("cannot write to the history %s: %w", h.Dir, disk.Cause(err))
		}
	}
}

// lock makes writers give their verdicts one at a time, so that each builds on the one before.
// The system lets go of the lock of a writer that is killed.
func (h *History) lock(ctx context.Context) (unlock func(), err error) {
	unlock, err = console.Await(ctx, lockedfile.MutexAt(filepath.Join(h.Dir, lockFile)).Lock)
	if err != nil {
		return nil, fmt.Errorf("cannot lock the history %s: %w", h.Dir, disk.Cause(err))
	}
	return unlock, nil
}
