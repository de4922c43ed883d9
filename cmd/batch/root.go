package main

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/dp"
)

// version is set by the release script. Other builds take it from the module.
var version string

// A usageError is a mistake on the command line.
type usageError struct{ error }

func newRootCommand(streams *console.Console) *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "batch",
		Short: "Solve thousands of word-path puzzles in parallel",
		Long: `Batch counts the ways in which a piece can walk a grid of letters to spell a word.
It reads Unicorn (Baekjoon 1048) and letter board (Baekjoon 2186) files.`,
		Annotations: exitCodes("every file is fine", "a file failed, or a regression was found"),
		Example: `  batch run inputs/*.txt
  batch update inputs && batch check inputs
  batch stress --exec ./my-solver --puzzle unicorn`,
		Version:                    fmt.Sprintf("%s (kernel %v)", programVersion(), dp.Kernel{}),
		SilenceUsage:               true,
		SilenceErrors:              true,
		Args:                       arguments(unknownCommand),
		RunE:                       needsCommand(streams),
		SuggestionsMinimumDistance: 2,
	}
	root.SetOut(streams.Out)
	root.SetErr(streams.Err)
	root.SetHelpFunc(func(command *cobra.Command, _ []string) {
		_, _ = io.WriteString(streams.Out, help(command, streams.Out.Screen))
	})
	addGroup(root, "Solve puzzles", newRunCommand(streams), newExplainCommand(streams))
	addGroup(root, "Keep expected answers", newUpdateCommand(streams), newCheckCommand(streams))
	addGroup(root, "Run a nightly job", newHistoryCommand(streams), newMergeCommand(streams),
		newCompareCommand(streams))
	addGroup(root, "Make tests, and judge solvers", newGenCommand(streams), newAuditCommand(streams),
		newJudgeCommand(streams), newStressCommand(streams))
	return root
}

// addGroup adds commands that help lists together, under what people come to do.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
	}
	root.AddCommand(commands...)
}

// needsCommand is for a bare "batch" or "batch history", which did nothing and must not look green to a script.
func needsCommand(streams *console.Console) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, _ []string) error {
		streams.Notef("%s", help(command, streams.Err.Screen))
		return usageError{errors.New("no command given")}
	}
}

func unknownCommand(root *cobra.Command, words []string) error {
	if len(words) == 0 {
		return nil
	}
	if similar := root.SuggestionsFor(words[0]); len(similar) > 0 {
		return fmt.Errorf("unknown command %q; did you mean %s?", words[0], similar[0])
	}
	return fmt.Errorf("unknown command %q", words[0])
}

func programVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

// arguments makes a check's failure a usage error.
func arguments(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, words []string) error {
		if err := check(command, words); err != nil {
			return usageError{err}
		}
		return nil
	}
}
