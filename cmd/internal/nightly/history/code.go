package history

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// Code is what git says of a run's working folder. It is empty outside a repository.
//
// A State stores it too, by the Go names of its fields and not by their tags: see State.
type Code struct {
	Commit string `json:"commit"`
	// Uncommitted says that tracked files had changes.
	Uncommitted bool `json:"uncommitted,omitempty"`
	// Tracked is what the commit holds. It is zero in a run of an earlier release.
	Tracked trackedFiles `json:"tracked,omitzero"`
}

// trackedFiles has one hash of a commit's files in the history's folder, and one of all the others. With
// those, two commits can be compared even in a shallow clone that has only one of them.
//
// Its fields are a stored format: see State.
type trackedFiles struct {
	History string `json:"history"`
	Others  string `json:"others"`
}

func (c Code) differsFrom(other Code) bool {
	switch {
	case c.Commit == "" || other.Commit == "":
		return false
	case c.Uncommitted || other.Uncommitted:
		return true
	}
	onlyHistoryDiffers := c.Tracked.Others == other.Tracked.Others && c.Tracked.History != other.Tracked.History
	return c.Commit != other.Commit && !onlyHistoryDiffers
}

// describeCode reads as in: commit 1a2b3c4 with uncommitted changes.
func (c Code) describeCode() string {
	if c.Uncommitted {
		return fmt.Sprintf("commit %.7s with uncommitted changes", c.Commit)
	}
	return fmt.Sprintf("commit %.7s", c.Commit)
}

// findCode asks git about the working folder. A verdict needs neither git nor a repository, so
// refusal is empty unless there are both.
func findCode(ctx context.Context, historyDir string) (code Code, refusal string) {
	commit, complaint := git(ctx, "rev-parse", "--verify", "--quiet", "HEAD")
	if commit == "" {
		if strings.Contains(complaint, "not a git repository (or any") {
			return Code{}, ""
		}
		return Code{}, complaint
	}
	code.Commit = strings.TrimSpace(commit)
	folder := pathInRepository(ctx, historyDir)
	isInHistory := func(path string) bool { return strings.HasPrefix(path+"/", folder+"/") }

	changes, _ := git(ctx, "--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "--untracked-files=no")
	for change := range entriesOf(changes) {
		path := change[len("XY "):]
		code.Uncommitted = code.Uncommitted || !isInHistory(path)
	}

	tree, _ := git(ctx, "ls-tree", "-r", "-z", "--full-tree", code.Commit)
	history, others := xxhash.New(), xxhash.New()
	for entry := range entriesOf(tree) {
		hash := others
		if _, path, _ := strings.Cut(entry, "\t"); isInHistory(path) {
			hash = history
		}
		_, _ = hash.WriteString(entry) // a hash takes everything
	}
	code.Tracked = trackedFiles{fmt.Sprintf("%016x", history.Sum64()), fmt.Sprintf("%016x", others.Sum64())}
	return code, ""
}

// pathInRepository names a folder as git's lists do. Outside the repository, it matches nothing in them.
func pathInRepository(ctx context.Context, dir string) string {
	top, _ := git(ctx, "rev-parse", "--show-toplevel")
	dir, _ = filepath.Abs(dir)
	dir, _ = filepath.EvalSymlinks(dir)
	path, _ := filepath.Rel(strings.TrimSuffix(top, "\n"), dir)
	return filepath.ToSlash(path)
}

// entriesOf splits what git prints with -z.
func entriesOf(list string) iter.Seq[string] {
	return strings.FieldsFuncSeq(list, func(letter rune) bool { return letter == 0 })
}

// git returns what a command prints, or if that fails the first line of its complaint.
func git(ctx context.Context, arguments ...string) (printed, complaint string) {
	command := exec.CommandContext(ctx, "git", arguments...)
	command.Env = append(os.Environ(), "LC_ALL=C") // findCode must know one complaint by its words
	stdout, err := command.Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		line, _, _ := strings.Cut(string(exit.Stderr), "\n")
		return "", strings.TrimPrefix(line, "fatal: ")
	}
	return string(stdout), ""
}
