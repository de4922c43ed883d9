package main

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/judging/program"
)

// solverFlags are the flags that name other people's solvers, and their limits.
type solverFlags struct {
	specs  []program.Spec // in the order of the command line
	limits program.Limits
}

func (f *solverFlags) add(command *cobra.Command, sourceUsage, usualTime string) {
	addFlag(command, &f.specs, func(line string) ([]program.Spec, error) {
		return append(f.specs, program.Spec{Command: line}), nil
	}, flagSpec{name: "exec", kind: "CMD", usage: "judge the solver that this command starts, without a shell"})
	addFlag(command, &f.specs, func(path string) ([]program.Spec, error) {
		path, err := parsePath(path)
		return append(f.specs, program.Spec{Source: path}), err
	}, flagSpec{name: "source", kind: "FILE", usage: sourceUsage})
	addFlag(command, &f.limits.CPU, parseDuration, flagSpec{name: "time-limit", kind: "DURATION",
		usage: "the CPU time that a solver may use (default: a package's own, or " + cmp.Or(usualTime, "none") + ")"})
	addFlag(command, &f.limits.Memory, parseMemoryLimit, flagSpec{name: "memory-limit", kind: "SIZE",
		usage: "the memory that a solver may use, or the heap of Java and Kotlin " +
			"(default: none, but in a package its own or 2048MiB)"})
}

const oneSourceUsage = "build and judge this file of C, C++, Java, Kotlin, Python, JavaScript, Go or Rust, " +
	"or the program in this folder"

func parseMemoryLimit(text string) (int64, error) {
	size, err := parseSize(text)
	if err == nil && size < 1e6 { // as when the unit was left out
		err = errors.New("no program runs in so little; write the size with its unit, as in 128MiB")
	}
	return size, err
}

// one returns the solver of a command that takes just one.
func (f *solverFlags) one(command *cobra.Command) (program.Spec, error) {
	switch len(f.specs) {
	case 0:
		return program.Spec{}, errNoSolver
	case 1:
		return f.specs[0], nil
	}
	const tooMany = "%s takes one solver, and got %d; run it once for each, or give them all to batch judge"
	return program.Spec{}, usageError{fmt.Errorf(tooMany, command.Name(), len(f.specs))}
}

// oneOrNone is for a command that takes batch's own answers unless a solver is named.
func (f *solverFlags) oneOrNone(command *cobra.Command) (program.Spec, error) {
	switch {
	case len(f.specs) > 0:
		return f.one(command)
	case f.limits != (program.Limits{}):
		return program.Spec{}, usageError{errors.New("--time-limit and --memory-limit are for a solver; give --exec " +
			"or --source, or limit batch itself with --timeout and --max-memory")}
	}
	return program.Spec{}, nil
}

var errNoSolver = usageError{errors.New("no solver is named; give --exec CMD or --source FILE")}

// withTimeout returns the limits, and says which of them were given.
func (f *solverFlags) withTimeout(command *cobra.Command, timeout time.Duration) kattis.Flags {
	given := command.Flags().Changed
	f.limits.Wall = timeout
	return kattis.Flags{
		Limits: f.limits, HasCPU: given("time-limit"), HasWall: given("timeout"), HasMemory: given("memory-limit"),
	}
}

// usualWall is for the help of --timeout.
const usualWall = "10 times --time-limit, and at least 10s"
