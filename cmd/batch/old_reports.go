package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/pipeline/disk"
)

// clearOldReports comes before anything that can fail, so that last night's JUnit report or shard
// is never taken for tonight's.
func clearOldReports(command *cobra.Command) error {
	output.StartJUnit(flagValue(command, "junit"))
	rows := flagValue(command, "output")
	isRead := func(flag string) bool { return disk.SameFile(rows, flagValue(command, flag)) }
	if flagValue(command, "shard") == "" || isRead("last-failed") || isRead("files-from") {
		return nil
	}
	return output.RemoveOldRows(rows)
}

// readReportFlags reads the flags that clearOldReports needs from a command line that has a mistake.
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
