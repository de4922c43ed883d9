package main

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/making/generate"
)

func newGenCommand(streams *console.Console) *cobra.Command {
	var options generate.Options
	var name string
	command := &cobra.Command{
		Use:   "gen DIR",
		Short: "Write seeded puzzles",
		Long: `Gen writes DIR/PUZZLE-NNNNN.txt, within the statements' limits unless the flags go beyond
them. The same seed and flags give the same bytes everywhere, in every release and
whatever the count. The two puzzles take turns, unless --puzzle names one. The styles are:

  random    a random board and a random word
  planted   a word that is read off a real walk
  uniform   one letter everywhere
  dead-end  huge counts that die on the last letter
  edge      one row, one column, tiny boards and the largest
  mixed     those five, mostly with answers above 0
  boundary  the cases that audit looks for; it takes no flags for sizes

To keep a letter board's answer below 2^31, gen cuts its word short. With a fixed --word-length it
tries 40 boards instead, and then keeps the last. If a file exists and holds something else, gen
writes nothing without --force.`,
		Annotations: exitCodes("every file is written, or was there already", ""),
		Example: `  batch gen corpus --count 1000 --seed 7
  batch gen tests --style boundary --name '{puzzle}/{style}-{index}.in'
  batch gen large --count 2 --rows 1000 --cols 1000 --letters 2-4`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: func(command *cobra.Command, dirs []string) error {
			dir, err := parsePath(dirs[0])
			if err != nil {
				return usageError{err}
			}
			options.Jobs = affordableJobs(options.Jobs, filesPerJob)
			return generate.Write(command.Context(), streams, dir, name, options)
		},
	}
	addPuzzleFlag(command, &options.Kind, "make only this puzzle")
	addFlag(command, &name, parsePath, flagSpec{name: "name", kind: "TEMPLATE", shown: generate.DefaultName, usage: "the files' names, with {puzzle}, {style} and a five-digit {index}; they may hold folders"})
	addGenFlags(command, &options, "100")
	return command
}

// addGenFlags adds the flags that gen and stress share.
func addGenFlags(command *cobra.Command, o *generate.Options, count string) {
	flags := command.Flags()
	flags.SortFlags = false
	addFlag(command, &o.Count, between(1, 100_000_000), flagSpec{name: "count", kind: "N", shown: count, usage: "how many puzzles"})
	addFlag(command, &o.Seed, between[uint64](0, math.MaxUint64), flagSpec{name: "seed", kind: "N", shown: "1", usage: "another seed gives other puzzles"})
	addChoice(command, &o.Style, "style", "what kind", generate.Styles...)
	addRange := func(target *generate.Range, name, usage string) {
		flags.Var(target, name, usage)
		completeWith(command, name)
	}
	addRange(&o.Rows, "rows", "the board's height")
	addRange(&o.Cols, "cols", "the board's width")
	addRange(&o.Letters, "letters", "the size of the board's alphabet, up to 26")
	addRange(&o.WordLength, "word-length", "the word's length")
	addRange(&o.Reach, "reach", "a letter board's K")
	flags.BoolVar(&o.Force, "force", false, "replace a file that is different")
	addJobsFlag(command, &o.Jobs)
	addVerbosityFlags(command, &o.Verbosity)
}
