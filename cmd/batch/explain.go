package main

import (
	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/explain"
	"github.com/batch/batch/cmd/internal/memory"
)

func newExplainCommand(streams *console.Console) *cobra.Command {
	var options explain.Options
	command := &cobra.Command{
		Use:   "explain FILE",
		Short: "Show the counts letter by letter, and example paths",
		Long: `Explain says how a file was read, and shows how its answer builds up letter by letter.
FILE may be - for standard input. Colour follows the terminal and NO_COLOR.

Tables are drawn for up to 16 rows, 16 columns and 100 letters. A count of more than ten digits is
cut short in them, as in 1.234e14.

Paths are sorted by their cells, in reading order. The list stops at 10 million cells in all. Finding
paths takes one bit for each cell and letter, and none are listed if that comes to more than 1GiB.

A page may have up to 4.5 million cells times letters, a side of 2,000 cells, a word of 1,000 letters
and a size of 15MB. It offers at most the first 20 paths.

In the JSON, counts are strings, and rows, columns and positions start at 1. It has these keys:

  file, puzzle, reason         how the file was read, and why
  move, modulus, rows, cols    the problem; modulus is empty for an exact count
  word, answer, has_path       has_path says whether any walk spells the word
  dies_at                      if none does, the first letter that none reaches
  steps                        for each: position, letter, live_cells, total
  board, and counts in a step  the tables, with "" for a cell that is not live
  paths                        each as a list of [row, column]
  note                         why the paths were cut short, if they were`,
		Annotations: exitCodes("the puzzle was explained, even if it has no path",
			"the file is no puzzle, or cannot be read"),
		Example: `  batch explain inputs/unicorn-sample-1.txt
  batch explain --move king --paths 10 inputs/unicorn-sample-4.txt
  batch explain --html page.html inputs/unicorn-sample-7.txt`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: func(command *cobra.Command, paths []string) error {
			memory.LimitRuntime(options.Pool.MaxMemory)
			return outcome(explain.Run(command.Context(), streams, paths[0], options))
		},
	}
	command.Flags().SortFlags = false
	addFlag(command, &options.Paths, between(0, 1_000_000), flagSpec{
		name: "paths", kind: "N", shown: "3", usage: "list this many paths",
	})
	addChoice(command, &options.Format, "format", "how to write the explanation", "text", "json")
	addFlag(command, &options.HTML, parseOutput, flagSpec{
		name: "html", kind: "FILE", usage: "also write a page that steps through the word",
	})
	addPuzzleFlag(command, &options.Pool.Kind, "read the file as this puzzle")
	addRuleFlags(command, &options.Rules)
	addMemoryFlag(command, &options.Pool.MaxMemory)
	return command
}
