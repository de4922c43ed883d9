package output

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/corpus/disk"
	"github.com/batch/batch/cmd/internal/output/results"
)

// A Policy decides which files a command may replace, so that a slip such as
// "batch run -o inputs/*.txt" destroys nothing.
//
//   - Nothing replaces a folder, a read-only file, a history's file, or one that the command reads or runs.
//   - A report replaces an earlier report, but no puzzle and no expected file.
//   - A puzzle replaces only an empty file or itself, unless it is forced.
type Policy struct {
	// Corpus is the puzzles that the command reads, if it reads any.
	Corpus *corpus.Corpus
	// Reads lists the other files that the command reads or runs.
	Reads []string
	Force bool
}

// A Content is what kind of thing is written to a file.
type Content int

// The kinds of content.
const (
	Report  Content = iota // a CSV, JSON Lines, JUnit or a page
	Answers                // a report of bare answers, which looks like an expected file
	Puzzle
)

// A Target is a file that a flag asks for. Its path may be empty for none, or - for standard output.
type Target struct {
	Flag, Path string
	Content    Content
}

// Check fails if one of the targets may not be written, or cannot be. It is for before the
// work starts, and touches nothing.
func (p Policy) Check(ctx context.Context, targets ...Target) error {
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
		if what := p.reasonToKeep(ctx, target); what != "" {
			return fmt.Errorf("refusing to write to %s: it is %s", target.Path, what)
		}
		// A rename would replace even a file that its owner has made read-only.
		if err := CheckWritable(target.Path); err != nil {
			return err
		}
	}
	return nil
}

// SavePuzzle writes a puzzle, unless the file holds it already. A pipe or a device is written
// through only if a flag names it.
func (p Policy) SavePuzzle(target Target, content []byte) (written bool, err error) {
	if target.Flag != "" && isWrittenThrough(target.Path) {
		return true, Write(target.Path, content)
	}
	old, err := disk.ReadStart(target.Path, int64(len(content))+1)
	switch {
	case err == nil && bytes.Equal(old, content):
		return false, nil
	case p.Force || errors.Is(err, fs.ErrNotExist) || err == nil && len(old) == 0:
		return true, Write(target.Path, content)
	case err != nil:
		return false, fmt.Errorf("cannot read %s: %w", target.Path, err)
	}
	return false, fmt.Errorf("%s exists and is different; --force replaces it", target.Path)
}

func isWrittenThrough(path string) bool {
	_, isDescriptor := disk.Resolve(path)
	info, err := os.Stat(path)
	return isDescriptor || err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// reasonToKeep says what the target is, if it is something that must stay.
func (p Policy) reasonToKeep(ctx context.Context, target Target) string {
	if slices.ContainsFunc(p.Reads, func(path string) bool { return disk.SameFile(path, target.Path) }) {
		return "a file that this command reads or runs"
	}
	if target.Content == Puzzle {
		return "" // SavePuzzle compares the two
	}
	if isInHistory(target.Path) {
		return "part of a history, where nothing is rewritten"
	}
	if p.Corpus == nil {
		return p.describeContent(ctx, target)
	}
	if role := p.Corpus.RoleOf(target.Path); role != "" {
		return role
	}
	return p.describeContent(ctx, target)
}

// HistoryMarker is the file that makes a folder a history.
const HistoryMarker = "batch-history.json"

// isInHistory leaves the top of a history's folder free, as for its page.
func isInHistory(path string) bool {
	resolved, _ := disk.Resolve(path)
	_, err := os.Stat(filepath.Join(filepath.Dir(resolved), "..", HistoryMarker))
	return err == nil || filepath.Base(resolved) == HistoryMarker
}

// describeContent says what a file looks like, if a report must not replace it.
func (p Policy) describeContent(ctx context.Context, target Target) string {
	const enough = 128 << 10
	data, err := disk.ReadStart(target.Path, enough)
	if _, statErr := os.Lstat(target.Path); errors.Is(err, fs.ErrPermission) && statErr == nil {
		return "a file that cannot be read, and so may be a puzzle"
	}
	content := text.Trim(text.Decode(data))
	_, isNumber := text.ParseNumber(content)
	switch {
	case isNumber && (target.Content != Answers || p.Corpus.IsPlaceOfAnswer(ctx, target.Path)):
		return "an expected file"
	case content == "" || isReport(content):
		return ""
	case isAnswers(content) && (target.Content == Answers || !corpus.HasInputExtension(target.Path)):
		return ""
	case corpus.HoldsPuzzle(ctx, target.Path):
		return "a puzzle"
	case p.Corpus != nil && p.Corpus.IsLikeAnInput(target.Path) || regexp.MustCompile(`(?m)^\s*\d+[ \t,;]+\d+[ \t,;]+\d+\s+[A-Za-z]`).MatchString(content):
		return "perhaps a broken puzzle, and holds no results"
	}
	return ""
}

func isReport(content string) bool {
	starts := []string{"file,status,", "FILE ", `{"file":`, "<?xml", "<!DOCTYPE html>"}
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(content, start) })
}

func isAnswers(content string) bool {
	for line := range strings.Lines(content) {
		if _, isNumber := text.ParseNumber(line); !isNumber && !results.IsStatus(text.Trim(line)) {
			return false
		}
	}
	return true
}
