// Package output writes a command's files. One Policy decides which files may be replaced.
package output

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/memory"
	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/corpus/pairing"
	"github.com/batch/batch/pipeline/disk"
	"github.com/batch/batch/pipeline/puzzle"
)

// A Policy decides which files a command may replace, so that a slip such as
// "batch run -o inputs/*.txt" destroys nothing.
//
//   - Nothing replaces a folder, a read-only file, a history's file, or one that the command reads or runs.
//   - A report replaces only a file that is empty, or that has its format's extension or start. Even
//     then it replaces no puzzle and no expected file.
//   - A puzzle replaces only an empty file or itself, unless it is forced.
type Policy struct {
	// Corpus is the puzzles that the command reads, if it reads any.
	Corpus *corpus.Corpus
	// Reads lists the other files that the command reads or runs.
	Reads []string
	Force bool
}

// A Target is a file that a flag asks for. Its path may be empty for none, or - for standard output.
type Target struct {
	Flag, Path string
	Format     Format
}

// Check fails if one of the targets may not be written, or cannot be. It is for before the
// work starts, and touches nothing.
func (p Policy) Check(targets ...Target) error {
	flagOf := map[string]string{}
	for _, target := range targets {
		if target.Path == "" || target.Path == "-" || isWrittenThrough(target.Path) {
			continue
		}
		resolved, _ := disk.Resolve(target.Path)
		resolved, _ = filepath.Abs(resolved)
		if other, taken := flagOf[resolved]; taken {
			return fmt.Errorf("%s and %s both name %s", other, target.Flag, target.Path)
		}
		flagOf[resolved] = target.Flag
		if info, err := os.Stat(target.Path); err == nil && info.IsDir() {
			return fmt.Errorf("cannot write %s: it is a folder", target.Path)
		}
		if what := p.reasonToKeep(target); what != "" {
			return fmt.Errorf("refusing to write to %s: it is %s", target.Path, what)
		}
		// A rename would replace even a file that its owner has made read-only.
		if err := disk.CheckWritable(target.Path); err != nil {
			return err
		}
	}
	return nil
}

// SavePuzzle writes a puzzle, unless the file holds it already. A pipe or a device is written
// through only if a flag names it.
func (p Policy) SavePuzzle(target Target, content []byte) (written bool, err error) {
	if target.Flag != "" && isWrittenThrough(target.Path) {
		return true, disk.Write(target.Path, content)
	}
	var old []byte
	info, err := os.Stat(target.Path)
	if err == nil && info.Mode().IsRegular() && info.Size() == int64(len(content)) {
		old, err = os.ReadFile(target.Path)
	}
	switch {
	case err == nil && bytes.Equal(old, content):
		return false, nil
	case p.Force || errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0:
		return true, disk.Write(target.Path, content)
	case err != nil:
		return false, fmt.Errorf("cannot read %s: %w", target.Path, disk.Cause(err))
	}
	return false, fmt.Errorf("%s exists and is different; --force replaces it", target.Path)
}

func isWrittenThrough(path string) bool {
	_, isDescriptor := disk.Resolve(path)
	info, err := os.Stat(path)
	return isDescriptor || err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// reasonToKeep says what the target is, if it is something that must stay.
func (p Policy) reasonToKeep(target Target) string {
	if slices.ContainsFunc(p.Reads, func(path string) bool { return disk.SameFile(path, target.Path) }) {
		return "a file that this command reads or runs"
	}
	if target.Format == Puzzle {
		return "" // SavePuzzle compares the two
	}
	if isInHistory(target.Path) {
		return "part of a history, where nothing is rewritten"
	}
	role := ""
	if p.Corpus != nil {
		role = p.Corpus.RoleOf(target.Path)
	}
	return cmp.Or(role, p.describeContent(target))
}

// describeContent says what a file holds, if a report must not replace it.
func (p Policy) describeContent(target Target) string {
	start, err := startOf(target.Path)
	_, isNumber := pairing.ParseAnswer(start)
	switch {
	case errors.Is(err, fs.ErrPermission) && disk.CheckWritable(target.Path) == nil:
		return "a file that cannot be read, and so may be a puzzle"
	case isNumber && (target.Format != "plain" || p.Corpus.IsPlaceOfAnswer(target.Path)):
		return "an expected file"
	case strings.TrimSpace(start) == "" || target.Format.begins(start):
		return ""
	}
	content, _ := disk.ReadFile(context.Background(), target.Path, memory.Readable(puzzle.MaxFileSize))
	if puzzle.IsPuzzle(content) {
		return "a puzzle"
	}
	if target.Format.hasExtensionOf(target.Path) {
		return ""
	}
	return fmt.Sprintf("no earlier %s output; delete it first, or choose another name", target.Format)
}

// HistoryMarker is the file that makes a folder a history.
const HistoryMarker = "batch-history.json"

// isInHistory leaves the top of a history's folder free, as for its page.
func isInHistory(path string) bool {
	resolved, _ := disk.Resolve(path)
	_, err := os.Stat(filepath.Join(filepath.Dir(resolved), "..", HistoryMarker))
	return err == nil || filepath.Base(resolved) == HistoryMarker
}
