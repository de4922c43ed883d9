package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/nightly/show"
)

func newHistoryCommand(streams *console.Console) *cobra.Command {
	command := &cobra.Command{
		Use:   "history",
		Short: "Show a job's runs, accept a change, or add older results",
		Long: `A history is a folder that remembers every run of one job. Run, check and merge record in it
with --history, and compare each run with a baseline: each file's first good answer, and its first times.`,
		Annotations: exitCodes("the latest run is green", "it is red or unfinished"),
		Example: `  batch check inputs --history runs --max-slowdown 10
  batch history show runs --html report.html
  batch history accept runs --note "removed the old set"`,
		Args:                       arguments(unknownCommand),
		RunE:                       needsCommand(streams),
		SuggestionsMinimumDistance: 2,
	}
	command.AddCommand(newHistoryShowCommand(streams), newHistoryAcceptCommand(streams), newHistoryAddCommand(streams))
	return command
}

func newHistoryShowCommand(streams *console.Console) *cobra.Command {
	var options show.Options
	command := &cobra.Command{
		Use:   "show DIR",
		Short: "Report on the latest run, and on those before it",
		Long: `Show prints the latest run's verdict, and each finding with the run in which it began.
It changes nothing in the history.`,
		Annotations: exitCodes("the latest run is green, or was accepted", "it is red, unfinished or damaged"),
		Example: `  batch history show runs
  batch history show runs --last 10
  batch history show runs --html report.html --format markdown`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: func(command *cobra.Command, dirs []string) error {
			return outcome(show.Run(command.Context(), streams, dirs[0], options))
		},
	}
	command.Flags().SortFlags = false
	addChoice(command, &options.Format, "format", "how to write the report", "text", "markdown", "json")
	addFlag(command, &options.HTML, parseOutput, flagSpec{
		name: "html", kind: "FILE", usage: "also write a page with charts",
	})
	addFlag(command, &options.Last, atLeast(1), flagSpec{
		name: "last", kind: "N", usage: "show only this many runs, and list them in a table",
	})
	addAllFlag(command, &options.All)
	return command
}

func newHistoryAcceptCommand(streams *console.Console) *cobra.Command {
	var request history.AcceptRequest
	command := &cobra.Command{
		Use:   "accept DIR",
		Short: "Make the latest run the baseline",
		Long: `Accept says that the latest run's answers, files and time are as they should be. It refuses a
run that is unfinished, or has a failed or skipped row. With --finding it accepts only those
findings, even if files failed, and the others stay red.`,
		Annotations: exitCodes("the run, or its findings of those kinds, are accepted", ""),
		Example: `  batch history accept runs --note "removed the old set"
  batch history accept runs --run 7 --finding slower`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: func(command *cobra.Command, dirs []string) error {
			h, err := history.Open(command.Context(), dirs[0])
			if err != nil {
				return err
			}
			said, err := h.Accept(command.Context(), request)
			for i := 0; i < len(said) && err == nil; i++ {
				_, err = fmt.Fprintln(streams.Out, streams.Out.Wrap(text.Printable(said[i]), ""))
			}
			return err
		},
	}
	addFlag(command, &request.Run, atLeast(1), flagSpec{
		name: "run", kind: "N", usage: "refuse unless this is the latest finished run, so that nothing unread is accepted",
	})
	command.Flags().StringVar(&request.Note, "note", "", "the `TEXT` that says why, for later readers")
	var kinds []string
	for _, kind := range history.Acceptable {
		kinds = append(kinds, string(kind))
	}
	addFlag(command, &request.Only, func(kind string) ([]history.FindingKind, error) {
		if !slices.Contains(kinds, kind) {
			return nil, errors.New("expected one of " + strings.Join(kinds, ", "))
		}
		return append(request.Only, history.FindingKind(kind)), nil
	}, flagSpec{
		name: "finding", kind: "KIND",
		usage: "accept only this kind of finding: " + strings.Join(kinds, ", ") + "; may be repeated", completions: kinds,
	})
	return command
}

func newHistoryAddCommand(streams *console.Console) *cobra.Command {
	var options history.Options
	var all bool
	command := &cobra.Command{
		Use:   "add DIR CSV...",
		Short: "Record results that were made elsewhere, oldest first",
		Long: `Add records a run for each results CSV, in the order given, and reports on the last. In place of
a CSV it takes a folder that nightly.sh wrote. It records nothing if any of them cannot be read.`,
		Annotations: exitCodes("the last run is green", "it is red"),
		Example: `  batch history add runs night-1.csv night-2.csv
  batch history add runs tonight.csv --machine build-3 --max-slowdown 10`,
		Args: arguments(cobra.MinimumNArgs(2)),
		RunE: func(command *cobra.Command, paths []string) (err error) {
			options.Dir, err = parsePath(paths[0])
			if err != nil {
				return usageError{err}
			}
			describeCommand(command, &options)
			return outcome(history.Add(command.Context(), streams, paths[1:], options, all))
		},
	}
	command.Flags().SortFlags = false
	addRecordFlags(command, &options)
	addFlag(command, &options.Time, parseTime, flagSpec{
		name: "time", kind: "RFC3339", usage: "when the run took place (default: when its CSV was last changed)",
	})
	addAllFlag(command, &all)
	return command
}

func parseTime(value string) (time.Time, error) {
	when, err := time.Parse(time.RFC3339, value)
	if err != nil {
		return when, errors.New("expected a date and a time with its zone, as in 2026-03-01T03:17:00Z")
	}
	return when, nil
}
