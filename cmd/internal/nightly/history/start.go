package history

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
)

// A Start is what is known of a run before it has any result.
type Start struct {
	format
	Time    time.Time `json:"time"`
	Command string    `json:"command"`
	Label   string    `json:"label"`
	Version string    `json:"batch_version"`
	Kernel  string    `json:"kernel"`
	Host    string    `json:"host"`
	CPU     string    `json:"cpu"`
	Cores   int       `json:"cores"`
	// Machine is the name under which times are compared.
	Machine string `json:"machine"`
	Code
	// Flags are those that affect answers or time.
	Flags       []string `json:"flags"`
	MaxSlowdown *float64 `json:"max_slowdown,omitempty"`
	// BeganAfter is the last run that had finished when this one began.
	BeganAfter int `json:"began_after,omitempty"`
}

// Code is what git says of a run's working folder. It is empty outside a repository.
//
// A State stores it too, by the Go names of its fields and not by their tags: see State.
type Code struct {
	Commit string `json:"commit"`
	// Uncommitted says that tracked files had changes.
	Uncommitted bool `json:"uncommitted,omitempty"`
}

func (c Code) differsFrom(other Code) bool {
	return c.Commit != "" && other.Commit != "" && (c != other || c.Uncommitted)
}

// describeCode reads as in: commit 1a2b3c4 with uncommitted changes.
func (c Code) describeCode() string {
	if c.Uncommitted {
		return fmt.Sprintf("commit %.7s with uncommitted changes", c.Commit)
	}
	return fmt.Sprintf("commit %.7s", c.Commit)
}

// newStart finds out where and when a run takes place.
func newStart(ctx context.Context, o Options) Start {
	start := Start{
		format: format{formatVersion}, Time: cmp.Or(o.Time, time.Now()).Truncate(time.Second),
		Command: o.Command, Label: o.Label, Version: o.Version, Kernel: o.Kernel, MaxSlowdown: o.MaxSlowdown,
		CPU: cmp.Or(cpuModel(), runtime.GOARCH), Cores: runtime.NumCPU(), Flags: append([]string{}, o.Flags...),
	}
	// The name is a key in the stored state, so it must come back from JSON unchanged.
	start.Machine = cmp.Or(text.Printable(o.Machine), start.CPU+", "+text.Plural(start.Cores, "core"))
	start.Host, _ = os.Hostname()
	if start.Commit = git(ctx, "rev-parse", "--verify", "--quiet", "HEAD"); start.Commit != "" {
		start.Uncommitted = git(ctx, "--no-optional-locks", "status", "--porcelain", "--untracked-files=no") != ""
	}
	return start
}

// git returns nothing if there is no git or no repository, since a verdict needs neither.
func git(ctx context.Context, arguments ...string) string {
	output, _ := exec.CommandContext(ctx, "git", arguments...).Output()
	return strings.TrimSpace(string(output))
}
