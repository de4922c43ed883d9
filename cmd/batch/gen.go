package main

import (
	"cmp"
	"math"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/making/generate"
)

func newGenCommand(streams *console.Console) *cobra.Command {
	var options generate.Options
	var names generate.Names
	command := &cobra.Command{
		Use:   "gen DIR",
		Short: "Write seeded puzzles",
		Long: `Gen writes puzzles to a folder, as PUZZLE-00001.txt and so on, or as .in files inside a
Kattis package. They keep to the statements' limits unless the flags go beyond them. The same seed
and flags give the same bytes everywhere, in every release and whatever the count. The two puzzles
take turns, unless --puzzle names one. The styles are:

  random    a random board and a random word
  planted   a word that is read off a real walk
  uniform   one letter everywhere
  dead-end  very many walks that all fail at the last letter
  edge      one row, one column, tiny boards and the largest
  mixed     those five, mostly with answers above 0
  boundary  the edge cases that audit looks for, in sizes of their own

In --name, {puzzle} and {style} stand for those names, and {index} for the file's number in five
digits. {index:2} pads it to two digits, and {index:1} does not pad it. A name may hold folders.

To keep a letter board's answer below 2^31, gen cuts its word short. With a fixed --word-length it
tries 40 boards instead, and then keeps the last. If a file exists and holds something else, gen
writes nothing without --force.`,
		Annotations: exitCodes("every file is written, or was there already", ""),
		Example: `  batch gen corpus --count 1000 --seed 7
  batch gen tests --style boundary --name '{puzzle}/{style}-{index}.in'
  batch gen tests --puzzle unicorn --name '{index:1}.in' --start 11
  batch gen large --count 2 --rows 1000 --cols 1000 --letters 2-4`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: func(command *cobra.Command, dirs []string) error {
			dir, err := parsePath(dirs[0])
			if err != nil {
				return usageError{err}
			}
			options.Jobs = affordableJobs(options.Jobs, filesPerJob)
			usual := "{puzzle}-{index}.txt"
			if root, _ := kattis.Locate(dir); root != "" { // whose judges run only .in files
				usual = "{puzzle}-{index}.in"
			}
			names.Template = cmp.Or(names.Template, usual)
			return generate.Write(command.Context(), streams, dir, names, options)
		},
	}
	addPuzzleFlag(command, &options.Spec.Kind, "make only this puzzle")
	addFlag(command, &names.Template, parsePath, flagSpec{name: "name", kind: "TEMPLATE",
		usage: "the files' names (default: {puzzle}-{index}.txt, or .in inside a package)"})
	addFlag(command, &names.Start, between(0, 1_000_000_000), flagSpec{name: "start", kind: "N", shown: "1",
		usage: "the number in the first file's name; it does not change the puzzles"})
	addGenFlags(command, &options, "100")
	return command
}

// addGenFlags adds the flags that gen and stress share.
func addGenFlags(command *cobra.Command, o *generate.Options, count string) {
	flags := command.Flags()
	flags.SortFlags = false
	addFlag(command, &o.Count, between(1, 100_000_000), flagSpec{name: "count", kind: "N", shown: count,
		usage: "how many puzzles"})
	addFlag(command, &o.Spec.Seed, between[uint64](0, math.MaxUint64), flagSpec{name: "seed", kind: "N", shown: "1",
		usage: "another seed gives other puzzles"})
	addChoice(command, &o.Spec.Style, "style", "how to draw the puzzles", generate.Styles...)
	addRange := func(target *generate.Range, name, usage string) {
		flags.Var(target, name, usage)
		completeWith(command, name)
	}
	addRange(&o.Spec.Rows, "rows", "the board's height")
	addRange(&o.Spec.Cols, "cols", "the board's width")
	addRange(&o.Spec.Letters, "letters", "the size of the board's alphabet, up to 26")
	addRange(&o.Spec.WordLength, "word-length", "the word's length")
	addRange(&o.Spec.Reach, "reach", "a letter board's K")
	flags.BoolVar(&o.Force, "force", false, "replace a file that is different")
	addJobsFlag(command, &o.Jobs)
	addVerbosityFlags(command, &o.Verbosity)
}
