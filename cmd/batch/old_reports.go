package main

import (
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/pipeline/disk"
)

// oldReports makes sure that last night's verdict is never taken for tonight's.
type oldReports struct{ areWithdrawn bool }

// withdraw comes before anything that can fail. Only its first call does anything.
func (o *oldReports) withdraw(command *cobra.Command) error {
	if o.areWithdrawn {
		return nil
	}
	o.areWithdrawn = true
	var errs []error
	for _, target := range verdictsOf(command) {
		errs = append(errs, output.Withdraw(target))
	}
	return errors.Join(errs...)
}

// verdictsOf returns the files in which a command is to say whether all is well.
func verdictsOf(command *cobra.Command) []output.Target {
	targets := []output.Target{{Path: flagValue(command, "junit"), Format: output.JUnit}}
	if command.Name() != "explain" { // its page judges nothing
		targets = append(targets, output.Target{Path: flagValue(command, "html"), Format: output.HTML})
	}
	rows := flagValue(command, "output")
	isRead := func(flag string) bool { return disk.SameFile(rows, flagValue(command, flag)) }
	if flagValue(command, "shard") != "" && !isRead("last-failed") && !isRead("files-from") {
		targets = append(targets, output.Target{Path: rows, Format: "csv"}, output.Target{Path: rows, Format: "jsonl"})
	}
	return targets
}

// readReportFlags reads the flags that verdictsOf needs from a command line that has a mistake.
func readReportFlags(command *cobra.Command, arguments []string) {
	command.Flags().ParseErrorsAllowlist.UnknownFlags = true
	_ = command.Flags().ParseAll(arguments, func(flag *pflag.Flag, value string) error {
		_ = flag.Value.Set(value) // the first mistake has been found
		return nil
	})
}

// flagValue is empty for a flag that the command lacks.
func flagValue(command *cobra.Command, name string) string {
	if flag := command.Flags().Lookup(name); flag != nil {
		return flag.Value.String()
	}
	return ""
}
