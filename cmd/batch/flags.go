package main

import (
	"cmp"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/solve"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

const pathsHelp = `

A PATH is a file, a folder (searched at any depth for *.txt and *.in), a glob
(** too), or - for one puzzle on standard input.`

// addJobFlags adds the flags that run, update and check share.
func addJobFlags(command *cobra.Command, s *solve.Settings) {
	flags := command.Flags()
	flags.SortFlags = false
	addOutputFlag(command, &s.Outputs.Rows, "write the results to this file, or with - to standard output")
	addFlag(command, &s.Files.FilesFrom, parsePath, flagSpec{name: "files-from", kind: "FILE", usage: "read more paths from this file, one a line; - is standard input"})
	addExcludeFlag(command, &s.Files)
	flags.Var(&s.Files.Shard, "shard", "take only part I of N, by a fixed hash of each file's name")
	completeWith(command, "shard")

	addPuzzleFlag(command, &s.Pool.Kind, "read every file as this puzzle")
	flags.BoolVar(&s.Pool.Strict, "strict", false, "refuse a file that is unnamed, past its statement's limits, or not canonical")
	addRuleFlags(command, &s.Rules)
	flags.BoolVar(&s.Verify, "verify", false, "count again with a plain engine, and fail where they differ")
	flags.BoolVar(&s.FailFast, "fail-fast", false, "skip the files after the first that fails")

	addJobsFlag(command, &s.Pool.Jobs)
	addFlag(command, &s.Pool.Stripes, atLeast(0), flagSpec{name: "stripes", kind: "N", usage: "cut each board into this many row stripes (default: by its size)"})
	kernels := []string{"auto"}
	for _, kernel := range dp.Kernels() {
		kernels = append(kernels, kernel.String())
	}
	addFlag(command, &s.Pool.Kernel, dp.ParseKernel, flagSpec{name: "kernel", kind: "NAME", shown: "auto", usage: "instruction set: auto, portable, avx2, avx512", completions: kernels})
	addFlag(command, &s.Repeat, between(1, 1_000_000), flagSpec{name: "repeat", kind: "N", shown: "1", usage: "solve each file this many times; solve_us is the median"})
	addFlag(command, &s.Timeout, parseDuration, flagSpec{name: "timeout", kind: "DURATION", usage: "give up on a file after this long (default: never, or 10s with --exec)"})
	addMemoryFlag(command, &s.Pool.MaxMemory)
	addVerbosityFlags(command, &s.Verbosity)
}

func addOutputFlag(command *cobra.Command, path *string, usage string) {
	addFlag(command, path, parseOutput, flagSpec{name: "output", short: "o", kind: "FILE", usage: usage})
}

func addJUnitFlag(command *cobra.Command, path *string) {
	addFlag(command, path, parseOutput, flagSpec{name: "junit", kind: "FILE", usage: "write a JUnit XML report to this file"})
}

func addExcludeFlag(command *cobra.Command, files *corpus.Request) {
	command.Flags().Var(&files.Exclude, "exclude", "leave out the files and folders that match; may be repeated")
}

func addExpectedFlag(command *cobra.Command, files *corpus.Request) {
	command.Flags().StringVar(&files.Expected, "expected", "", "the `PLACE` of the expected files: a folder, or a template with {dir} and {name}")
}

func addPuzzleFlag(command *cobra.Command, kind *puzzle.Kind, usage string) {
	addFlag(command, kind, puzzle.ParseKind, flagSpec{name: "puzzle", kind: "NAME", usage: usage + ": unicorn, letterboard", completions: []string{"unicorn", "letterboard"}})
}

func addRuleFlags(command *cobra.Command, rules *solve.Rules) {
	addFlag(command, &rules.Move, dp.ParseMove, flagSpec{
		name: "move", kind: "MOVE", usage: "another piece: unicorn, king, knight, rook[:K], bishop[:K], queen[:K], leaper:A,B",
		completions: []string{"unicorn", "king", "knight", "rook", "bishop", "queen", "rook:", "bishop:", "queen:", "leaper:"},
	})
	addFlag(command, &rules.Modulus, between[uint64](1, dp.MaxModulus), flagSpec{name: "mod", kind: "M", usage: "count modulo this, from 1 to 2^63-1", completions: []string{"1000000007", "998244353"}})
	command.Flags().BoolVar(&rules.Exact, "exact", false, "give the whole count, with no modulus")
	command.MarkFlagsMutuallyExclusive("mod", "exact")
}

func addJobsFlag(command *cobra.Command, jobs *int) {
	addFlag(command, jobs, between(0, 4096), flagSpec{name: "jobs", short: "j", kind: "N", usage: "use this many cores (default: all)"})
}

func addMemoryFlag(command *cobra.Command, limit *int64) {
	addFlag(command, limit, parseSize, flagSpec{name: "max-memory", kind: "SIZE", shown: "4GiB", usage: "memory for all puzzles in flight"})
}

func addVerbosityFlags(command *cobra.Command, v *console.Verbosity) {
	addChoice(command, &v.Progress, "progress", "when to draw the progress bar", "auto", "always", "never")
	command.Flags().BoolVarP(&v.Quiet, "quiet", "q", false, "leave out the progress bar and the closing summary")
}

// The files that one job holds open: a puzzle or an expected file, or a solver's pipes.
const filesPerJob, filesPerSolver = 1, 10

// affordableJobs keeps the jobs within the limit on open files.
func affordableJobs(jobs, filesEach int) int {
	const reserved = 12 // the standard streams, the outputs and the runtime's own
	return max(1, min(cmp.Or(jobs, runtime.GOMAXPROCS(0)), (openFileLimit()-reserved)/filesEach))
}

// settle completes the settings once the command line is read.
func settle(s *solve.Settings, paths []string, filesEach int) solve.Settings {
	s.Files.Paths, s.Pool.Jobs = paths, affordableJobs(s.Pool.Jobs, filesEach)
	s.Outputs.Format = cmp.Or(s.Outputs.Format, "csv")
	if os.Getenv("GOMEMLIMIT") == "" {
		const overhead = 256 << 20 // paths, rows and the runtime
		debug.SetMemoryLimit(s.Pool.MaxMemory + overhead)
	}
	return *s
}
