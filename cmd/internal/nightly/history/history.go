// Package history remembers every run of one job in a folder of plain files, and gives each a
// verdict against a baseline. docs/nightly.md has the rules and the format.
//
// No file is ever rewritten. A run takes its number by making its folder, and is finished once
// its record is there. Each record carries all that the next run needs to know, so recording
// reads only the last few runs, and old ones can be deleted.
//
//	recording.go   starts and finishes a run, and accept.go makes one the baseline
//	standing.go    what the runs so far have left
//	judgement.go   gives a run its verdict by the rules of protect.go, and judgetime.go by its time
//	series.go      whether the whole run is slower, and filelevels.go whether one file is
//	report.go      a run's findings, which describe.go and advice.go put in words
//	upgrade.go     reads format 1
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

	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/disk"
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
	fileLevelsFile = "levels.csv.gz"
)

// acceptanceFile names a run's first acceptance, or a later one.
func acceptanceFile(nth int) string {
	if nth == 1 {
		return "accepted.json"
	}
	return fmt.Sprintf("accepted-%d.json", nth)
}

// A History is a folder that is known to be one.
type History struct {
	Dir string
	// ahead has the baselines that are being read in the background, by name.
	ahead map[string]func() ([]pipeline.Row, error)
}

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
	case errors.Is(err, fs.ErrNotExist) && slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return isRun(dir, entry) }):
		return nil, fmt.Errorf(`the history %s has lost its file %s; restore that, or make it with the line {"format_version": %d}`, dir, markerFile, formatVersion)
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s is not a history: it holds other files, and no %s; name a new or empty folder", dir, markerFile)
	case errors.Is(err, errNewerFormat):
		return nil, fmt.Errorf("cannot open the history %s: %w", dir, err)
	case err != nil:
		return nil, fmt.Errorf(`cannot open the history %s: %w; that file should hold {"format_version": %d}`, dir, err, formatVersion)
	}
	return &History{Dir: dir}, nil
}

// isContent passes over what a folder that people call empty may hold.
func isContent(entry fs.DirEntry) bool {
	return !disk.IsTemporary(entry.Name()) && !slices.Contains([]string{".git", ".gitkeep", ".DS_Store", "lost+found"}, entry.Name())
}

func isRun(dir string, entry fs.DirEntry) bool {
	return readJSON(filepath.Join(dir, entry.Name(), startFile), &format{}) == nil
}

// openOrCreate makes a history in a folder that is new or empty.
func openOrCreate(dir string) (*History, error) {
	h, err := Open(dir)
	if errors.Is(err, errNone) {
		h, err = &History{Dir: dir}, writeJSON(filepath.Join(dir, markerFile), format{formatVersion})
	}
	if err != nil {
		return nil, err
	}
	// Git must not change line ends, or the results would no longer match their checksums. A copy
	// of a history may have left this hidden file behind.
	attributes := filepath.Join(dir, ".gitattributes")
	if _, missing := os.Stat(attributes); missing != nil {
		err = disk.Write(attributes, []byte("* -text\n"))
	}
	return h, err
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
		switch err := disk.MakeFolderDurably(h.path(id, "")); {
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
	unlock, err = lockedfile.MutexAt(filepath.Join(h.Dir, lockFile)).Lock()
	if err != nil {
		return nil, fmt.Errorf("cannot lock the history %s: %w", h.Dir, disk.Cause(err))
	}
	return unlock, nil
}
