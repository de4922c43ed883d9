package history

import (
	"cmp"
	"context"
	"os"
	"runtime"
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
	// GitError is why git would not name the commit of a repository.
	GitError string `json:"git_error,omitempty"`
	// Flags are those that affect answers or time.
	Flags       []string `json:"flags"`
	MaxSlowdown *float64 `json:"max_slowdown,omitempty"`
	// BeganAfter is the last run that had finished when this one began.
	BeganAfter int `json:"began_after,omitempty"`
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
	start.Code, start.GitError = findCode(ctx, o.Dir)
	return start
}
