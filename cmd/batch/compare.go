package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/nightly/compare"
)

func newCompareCommand(streams *console.Console) *cobra.Command {
	maxSlowdown, format := -1.0, ""
	command := &cobra.Command{
		Use:   "compare OLD.csv NEW.csv",
		Short: "List the answers, statuses, files and times that changed between two runs",
		Long: `Compare lists what changed between two results CSVs. Time is measured in two ways: the
geometric mean of the files' ratios, and the total. Either fails the job if its whole confidence
interval is past --max-slowdown.`,
		Annotations: exitCodes("no regression",
			"an answer changed, a file vanished, a row of NEW failed, or NEW is too slow"),
		Example: `  batch compare last-night.csv tonight.csv
  batch compare --max-slowdown 20 --format markdown last-night.csv tonight.csv`,
		Args: arguments(cobra.ExactArgs(2)),
		RunE: func(command *cobra.Command, paths []string) error {
			comparison, err := compare.Files(command.Context(), paths[0], paths[1], maxSlowdown)
			if err != nil {
				return err
			}
			if _, err := io.WriteString(streams.Out, comparison.Render(format == "markdown")); err != nil {
				return err
			}
			return outcome(comparison.Verdict())
		},
	}
	addFlag(command, &maxSlowdown, parsePercent, flagSpec{
		name: "max-slowdown", kind: "PERCENT", usage: "fail if NEW is surely slower by more than this",
	})
	addChoice(command, &format, "format", "how to write the report", "text", "markdown")
	return command
}
