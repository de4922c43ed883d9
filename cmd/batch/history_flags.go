package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline"
)

// addHistoryFlags lets a command record its run. Before the command runs, a hook checks those flags, and
// fills in the rest of the options with describeCommand.
func addHistoryFlags(command *cobra.Command, o *history.Options) {
	addFlag(command, &o.Dir, parsePath, flagSpec{
		name: "history", kind: "DIR",
		usage: "record the run in this folder, and compare it with the baseline there",
	})
	command.Flags().BoolVar(&o.NoRecord, "no-record", false,
		"compare the run with the history, but leave it out; for branches and pull requests")
	addRecordFlags(command, o)
	command.PreRunE = func(command *cobra.Command, _ []string) error {
		given := command.Flags().Changed
		if given("history") && given("shard") {
			return usageError{errors.New("a shard is not a run; write it with -o, and give --history to the merge")}
		}
		for _, name := range []string{"max-slowdown", "label", "machine", "no-record"} {
			if given(name) && !given("history") {
				return usageError{fmt.Errorf("--%s does nothing without --history DIR", name)}
			}
		}
		describeCommand(command, o)
		return nil
	}
}

func addCPUFlag(command *cobra.Command, pool *pipeline.Pool) {
	command.Flags().BoolVar(&pool.MeasureCPU, "cpu-time", false,
		"add the columns cpu_us and yardstick_us, by which history and compare judge time; --history turns it on")
}

func addRecordFlags(command *cobra.Command, o *history.Options) {
	addFlag(command, &o.MaxSlowdown, func(value string) (*float64, error) {
		percent, err := parsePercent(value)
		return &percent, err
	}, flagSpec{
		name: "max-slowdown", kind: "PERCENT",
		usage: "fail if the run is slower than the baseline by more than this and the noise",
	})
	command.Flags().StringVar(&o.Label, "label", "", "show this `TEXT` beside the run in reports")
	command.Flags().StringVar(&o.Machine, "machine", "",
		"compare times only with runs whose machine has this `NAME` (default: the CPU's model and cores)")
}

// recordedFlags are those that affect answers or time.
var recordedFlags = []string{
	"puzzle", "strict", "expected", "move", "mod", "exact", "verify", "only", "within-limits", "timeout",
	"exec", "source", "time-limit", "memory-limit", "jobs", "repeat", "max-memory", "stripes", "kernel",
}

// describeCommand fills in what a history keeps of the command that made a run.
func describeCommand(command *cobra.Command, o *history.Options) {
	o.Command, o.Version, o.Kernel = command.Name(), programVersion(), dp.Kernel{}.String()
	command.Flags().Visit(func(flag *pflag.Flag) {
		if slices.Contains(recordedFlags, flag.Name) {
			o.Flags = append(o.Flags, spellFlag(flag, flag.Value.String()))
		}
		if flag.Name == "kernel" && flag.Value.String() != "auto" {
			o.Kernel = flag.Value.String()
		}
	})
	slices.Sort(o.Flags)
}

func spellFlag(flag *pflag.Flag, value string) string {
	if value == flag.NoOptDefVal {
		return "--" + flag.Name
	}
	return "--" + flag.Name + "=" + value
}
