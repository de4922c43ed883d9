package main

import (
	"cmp"
	"errors"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/memory"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/disk"
	"github.com/batch/batch/pipeline/puzzle"
)

const pathsHelp = `

A PATH is a file, a folder, a glob, or - for one puzzle on standard input. A folder is searched at
any depth for *.txt, *.in and Polygon's numbered tests.`

const timeoutUsage = "give up on a file if reading it, or one count, takes longer than this"

// addJobFlags adds the flags that run, update, check and judge share.
func addJobFlags(command *cobra.Command, s *job.Settings, failFast *bool) {
	flags := command.Flags()
	flags.SortFlags = false
	addOutputFlag(command, &s.Outputs.Rows, "write the results to this file, or with - to standard output")
	addListFlag(command, &s.FilesFrom)
	addExcludeFlag(command, &s.Files)
	flags.Var(&s.Files.Shard, "shard", "take only part I of N of the files; a file is always in the same part")
	completeWith(command, "shard")
	addFilterFlags(command, &s.Options.Filter)

	addPuzzleFlag(command, &s.Pool.Kind, "read every file as this puzzle")
	flags.BoolVar(&s.Pool.Strict, "strict", false, "refuse a file unless its path names its puzzle, it is within the "+
		"statement's limits, and it is written exactly as a judge would write it")
	addRuleFlags(command, &s.Options.Rules)
	flags.BoolVar(&s.Options.Verify, "verify", false, "count again with a plain engine, and fail where they differ")
	flags.BoolVar(failFast, "fail-fast", false, "skip the files after the first that fails")

	addJobsFlag(command, &s.Pool.Jobs)
	addFlag(command, &s.Pool.Stripes, atLeast(0), flagSpec{
		name: "stripes", kind: "N", usage: "cut each board into this many row stripes (default: by its size)",
	})
	kernels := []string{"auto"}
	for _, kernel := range dp.Kernels() {
		kernels = append(kernels, kernel.String())
	}
	addFlag(command, &s.Pool.Kernel, dp.ParseKernel, flagSpec{
		name: "kernel", kind: "NAME", shown: "auto",
		usage: "the instruction set: " + strings.Join(kernels, ", "), completions: kernels,
	})
	addFlag(command, &s.Options.Repeat, between(1, 1_000_000), flagSpec{
		name: "repeat", kind: "N", shown: "1", usage: "solve each file this many times; solve_us is the median",
	})
	addFlag(command, &s.Options.Timeout, parseDuration, flagSpec{
		name: "timeout", kind: "DURATION", usage: timeoutUsage + " (default: never)",
	})
	addMemoryFlag(command, &s.Pool.MaxMemory)
	addVerbosityFlags(command, &s.Verbosity)
	addAllFlag(command, &s.Verbosity.All)
}

func addOutputFlag(command *cobra.Command, path *string, usage string) {
	addFlag(command, path, parseOutput, flagSpec{name: "output", short: "o", kind: "FILE", usage: usage})
}

func addJUnitFlag(command *cobra.Command, path *string) {
	addFlag(command, path, parseOutput, flagSpec{
		name: "junit", kind: "FILE", usage: "write a JUnit XML report to this file",
	})
}

func addListFlag(command *cobra.Command, list *string) {
	addFlag(command, list, func(path string) (string, error) {
		if *list != "" { // the first list's files would be left out without a word
			return "", errors.New("there can be only one list; join the two, as in: cat a b | batch run --files-from -")
		}
		return parsePath(path)
	}, flagSpec{
		name: "files-from", kind: "FILE",
		usage: "read more paths from this file, one a line or each ending in a NUL byte; - is standard input",
	})
}

func addFilterFlags(command *cobra.Command, filter *pipeline.Filter) {
	addFlag(command, &filter.Only, puzzle.ParseKind, flagSpec{
		name: "only", kind: "NAME", usage: "leave out the files of any other puzzle", completions: puzzleNames(),
	})
	command.Flags().BoolVar(&filter.WithinLimits, "within-limits", false,
		"leave out the files that are past their statement's limits, the answer's included")
}

func addAllFlag(command *cobra.Command, all *bool) {
	command.Flags().BoolVar(all, "all", false, "list every file, and not the first few of each kind")
}

func puzzleNames() (names []string) {
	for _, kind := range puzzle.Kinds() {
		names = append(names, kind.String())
	}
	return names
}

func addExcludeFlag(command *cobra.Command, files *corpus.Request) {
	command.Flags().Var(&files.Exclude, "exclude",
		"leave out the files and folders whose path ends in a match of this; may be repeated")
}

func addExpectedFlag(command *cobra.Command, files *corpus.Request) {
	addFlag(command, &files.Expected, parsePath, flagSpec{
		name: "expected", kind: "PLACE",
		usage: "where the expected files are: one flat folder, one file, or a template with the input's {dir} and " +
			"its {name} without the extension",
	})
}

func addPuzzleFlag(command *cobra.Command, kind *puzzle.Kind, usage string) {
	addFlag(command, kind, puzzle.ParseKind, flagSpec{
		name: "puzzle", kind: "NAME",
		usage: usage + ": unicorn or 1048, letterboard or 2186", completions: puzzleNames(),
	})
}

func addRuleFlags(command *cobra.Command, rules *pipeline.Rules) {
	addFlag(command, &rules.Move, dp.ParseMove, flagSpec{
		name: "move", kind: "MOVE",
		usage: "another piece: unicorn, king, knight, rook[:K], bishop[:K], queen[:K], leaper:A,B",
		completions: []string{"unicorn", "king", "knight", "rook", "bishop", "queen", "rook:", "bishop:", "queen:",
			"leaper:"},
	})
	addFlag(command, &rules.Modulus, between[uint64](1, dp.MaxModulus), flagSpec{
		name: "mod", kind: "M",
		usage: "count modulo this, from 1 to 2^63-1", completions: []string{"1000000007", "998244353"},
	})
	command.Flags().BoolVar(&rules.Exact, "exact", false, "give the whole count, with no modulus")
	command.MarkFlagsMutuallyExclusive("mod", "exact")
}

func addJobsFlag(command *cobra.Command, jobs *int) {
	addFlag(command, jobs, between(0, 4096), flagSpec{
		name: "jobs", short: "j", kind: "N",
		usage: "use this many cores for files and stripes together; a low ulimit -n lowers it (default: all)",
	})
}

func addVerbosityFlags(command *cobra.Command, v *console.Verbosity) {
	addChoice(command, &v.Progress, "progress", "when to draw the progress bar", "auto", "always", "never")
	command.Flags().BoolVarP(&v.Quiet, "quiet", "q", false,
		"leave out the progress bar and the closing summary, but not errors")
}

// The files that one job holds open: a puzzle or an expected file, or a solver's pipes.
const filesPerJob, filesPerSolver = 1, disk.MostFilesPerJob

// affordableJobs keeps the jobs within the limit on open files.
func affordableJobs(jobs, filesEach int) int {
	const reserved = 12 // the standard streams, the outputs and the runtime's own
	return max(1, min(cmp.Or(jobs, runtime.GOMAXPROCS(0)), (disk.OpenFileLimit()-reserved)/filesEach))
}

// completeSettings fills in what can be known only once the command line is read.
func completeSettings(s *job.Settings, paths []string, filesEach int) *job.Settings {
	s.Files.Paths, s.Pool.Jobs = paths, affordableJobs(s.Pool.Jobs, filesEach)
	// A history knows a renamed test by its digest, and a merge an input that has changed. Timed rows are for those.
	s.Options.Digest = s.Pool.MeasureCPU || s.Files.Shard.Count > 0
	s.Outputs.Columns.CPU, s.Outputs.Columns.Digest = s.Pool.MeasureCPU, s.Options.Digest
	memory.LimitRuntime(s.Pool.MaxMemory)
	return s
}

func addMemoryFlag(command *cobra.Command, limit *int64) {
	*limit = memory.DefaultBudget()
	addFlag(command, limit, parseSize, flagSpec{
		name: "max-memory", kind: "SIZE",
		usage: "memory for all puzzles in flight (default: 4GiB, or less to fit a container, a Slurm task or ulimit " +
			"-v)",
	})
}
