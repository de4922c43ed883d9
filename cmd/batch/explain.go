package main

import (
	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/explain"
)

func newExplainCommand(streams *console.Console) *cobra.Command {
	var options explain.Options
	command := &cobra.Command{
		Use:   "explain FILE",
		Short: "Show the counts letter by letter, and example paths",
		Long: `Explain says how a file was read, and shows how its answer builds up letter by letter.
FILE may be - for standard input. Colour follows the terminal and NO_COLOR.`,
		Annotations: exitCodes("the puzzle was explained, even if it has no path", "the file is no puzzle, or cannot be read"),
		Example: `  batch explain inputs/unicorn-sample-1.txt
  batch explain --move king --paths 10 inputs/unicorn-sample-4.txt
  batch explain --html page.html inputs/unicorn-sample-7.txt`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: func(command *cobra.Command, paths []string) error {
			limitRuntimeMemory(options.Pool.MaxMemory)
			return outcome(explain.Run(command.Context(), streams, paths[0], options))
		},
	}
	command.Flags().SortFlags = false
	addFlag(command, &options.Paths, between(0, 1_000_000), flagSpec{name: "paths", kind: "N", shown: "3", usage: "list this many paths"})
	addChoice(command, &options.Format, "format", "how to write the explanation", "text", "json")
	addFlag(command, &options.HTML, parseOutput, flagSpec{name: "html", kind: "FILE", usage: "also write a page that steps through the word"})
	addPuzzleFlag(command, &options.Pool.Kind, "read the file as this puzzle")
	addRuleFlags(command, &options.Rules)
	addMemoryFlag(command, &options.Pool.MaxMemory)
	return command
}
