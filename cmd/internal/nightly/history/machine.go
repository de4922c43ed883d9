package history

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
)

// describeRun finds out where and when a run takes place.
func describeRun(ctx context.Context, o Options) Start {
	start := Start{
		format: format{formatVersion}, Time: cmp.Or(o.Time, time.Now()).Truncate(time.Second), Command: o.Command, Label: text.Printable(o.Label),
		Version: o.Version, Kernel: o.Kernel, CPU: cmp.Or(cpuModel(), runtime.GOARCH), Cores: runtime.NumCPU(), Flags: []string{},
	}
	for _, flag := range o.Flags {
		start.Flags = append(start.Flags, text.Printable(flag))
	}
	start.Machine = cmp.Or(text.Printable(o.Machine), start.CPU+", "+text.Plural(start.Cores, "core"))
	// Neither is needed for a verdict, and there may be no git or no repository.
	start.Host, _ = os.Hostname()
	commit, _ := exec.CommandContext(ctx, "git", "rev-parse", "--verify", "--quiet", "HEAD").Output()
	start.Commit = strings.TrimSpace(string(commit))
	return start
}
