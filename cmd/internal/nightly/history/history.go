// Package history remembers every run of one job in a folder of plain files, and gives each a
// verdict against a baseline. docs/histories.md has the rules and the format.
//
// All that a history knows is one State. To record a run, a writer takes the lock, makes sure that it has
// the newest state, takes that one Step on, and writes the run's folder with the new state in it. No file is
// ever rewritten, and old runs can be deleted.
//
//	recording.go  begins and finishes a run. add.go records CSVs, and accept.go makes a run the baseline.
//	state.go      Step and Accept. file.go has the rules for one file, and overtaken.go for a late run.
//	time.go       a machine's times. time_run.go follows the whole run, and time_file.go one file.
//	finding.go    the kinds of finding, and the verdict that follows from them
//	report.go     a run's findings, which describe.go and advice.go put in words, and render.go lays out
//	run.go        what is stored of a run. code.go asks git for its commit.
//	read.go       reads runs and the newest state. storage.go has the encodings, and import.go formats 1 and 2.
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
	"github.com/batch/batch/pipeline/disk"
)

// The files of a history.
const (
	markerFile = output.HistoryMarker
	lockFile   = "lock"
	// These are in each run's folder.
	startFile    = "started.json"
	resultsFile  = "results.csv"
	findingsFile = "findings.json.gz"
	recordFile   = "run.json"
)

// acceptanceFile names a run's first acceptance, or a later one.
func acceptanceFile(nth int) string {
	if nth == 1 {
		return "accepted.json"
	}
	return fmt.Sprintf("accepted-%d.json", nth)
}

// stateFile names the state after a run and some of its acceptances.
func stateFile(acceptances int) string {
	if acceptances == 0 {
		return "state.gob.gz"
	}
	return fmt.Sprintf("state-accepted-%d.gob.gz", acceptances)
}

// A History is a folder that is known to be one.
type History struct{ Dir string }

// errNone says that there is no history in a folder, and nothing else either.
var errNone = errors.New("there is no history there yet")

// Open opens a history that exists, and writes nothing.
func Open(ctx context.Context, dir string) (*History, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot open the history %s: %w", dir, disk.Cause(err))
	}
	if isEmpty(dir, entries) {
		return nil, fmt.Errorf("%s: %w", dir, errNone)
	}
	isRun := func(entry fs.DirEntry) bool {
		return readJSON(ctx, filepath.Join(dir, entry.Name(), startFile), &format{}) == nil
	}
	marker := fmt.Sprintf(`{"format_version": %d}`, formatVersion)
	err = readJSON(ctx, filepath.Join(dir, markerFile), &format{})
	switch {
	case errors.Is(err, fs.ErrNotExist) && slices.ContainsFunc(entries, isRun):
		return nil, fmt.Errorf("the history %s has lost its file %s; restore that, or make it with the line %s",
			dir, markerFile, marker)
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s is not a history: it holds other files, and no %s; name a new or empty folder",
			dir, markerFile)
	case errors.Is(err, errNewerFormat):
		return nil, fmt.Errorf("cannot open the history %s: %w", dir, err)
	case err != nil:
		return nil, fmt.Errorf("cannot open the history %s: %w; that file should hold %s", dir, err, marker)
	}
	return &History{Dir: dir}, nil
}

// isEmpty passes over what a folder that people call empty may hold. It also passes over a JUnit report
// of batch's own, which a first night leaves there if it fails before its run has begun.
func isEmpty(dir string, entries []fs.DirEntry) bool {
	litter := []string{".git", ".gitkeep", ".DS_Store", "lost+found"}
	for _, entry := range entries {
		name := entry.Name()
		isLitter := disk.IsTemporary(name) || slices.Contains(litter, name)
		if !isLitter && !output.JUnit.IsReportAt(filepath.Join(dir, name)) {
			return false
		}
	}
	return true
}

// openOrCreate makes a history in a folder that is new or empty.
func openOrCreate(ctx context.Context, dir string) (*History, error) {
	h, err := Open(ctx, dir)
	if errors.Is(err, errNone) {
		h, err = &History{Dir: dir}, writeJSON(filepath.Join(dir, markerFile), format{formatVersion})
	}
	if err != nil {
		return nil, err
	}
	// Git must not change line ends, or the results would no longer match their checksums. A copy
	// of a history may have left this hidden file behind.
	attributes := filepath.Join(dir, ".gitattributes")
	_, missing := os.Stat(attributes)
	if missing != nil {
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
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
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
		err := disk.MakeFolderDurably(h.path(id, ""))
		switch {
		case err == nil:
			return id, nil
		case !errors.Is(err, fs.ErrExist):
			return 0, fmt.Errorf("cannot write to the history %s: %w", h.Dir, disk.Cause(err))
		}
	}
}

// lock makes writers give their verdicts one at a time, so that each builds on the one before.
// The system lets go of the lock of a writer that is killed.
func (h *History) lock() (unlock func(), err error) {
	unlock, err = lockedfile.MutexAt(filepath.Join(h.Dir, lockFile)).Lock()
	if err != nil {
		return nil, fmt.Errorf("cannot lock the history %s: %w", h.Dir, disk.Cause(err))
	}
	return unlock, nil
}
