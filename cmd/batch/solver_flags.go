package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/judging/program"
)

// solverFlags are the flags that name other people's solvers, and their limits.
type solverFlags struct {
	specs  []program.Spec // in the order of the command line
	limits program.Limits
}

func (f *solverFlags) add(command *cobra.Command, sourceUsage, timeUsage string) {
	addFlag(command, &f.specs, func(line string) ([]program.Spec, error) {
		return append(f.specs, program.Spec{Command: line}), nil
	}, flagSpec{name: "exec", kind: "CMD", usage: "judge the solver that this command runs; it reads standard input, and no shell runs"})
	addFlag(command, &f.specs, func(path string) ([]program.Spec, error) {
		path, err := parsePath(path)
		return append(f.specs, program.Spec{Source: path}), err
	}, flagSpec{name: "source", kind: "FILE", usage: sourceUsage})
	addFlag(command, &f.limits.CPU, parseDuration, flagSpec{name: "time-limit", kind: "DURATION", usage: "the CPU time that a solver and its children may use" + timeUsage})
	addFlag(command, &f.limits.Memory, parseMemoryLimit, flagSpec{name: "memory-limit", kind: "SIZE", usage: "the resident memory that a solver may use"})
}

const oneSourceUsage = "build and judge this file of C, C++, Java, Python, Go or Rust"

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
	return program.Spec{}, usageError{fmt.Errorf("%s takes one solver, and got %d; run it once for each, or give them all to: batch judge PATH --exec CMD --exec CMD", command.Name(), len(f.specs))}
}

var errNoSolver = usageError{errors.New("no solver is named; give --exec CMD or --source FILE")}

// withTimeout returns the limits, with --timeout if that was given and else the usual wall time.
func (f *solverFlags) withTimeout(command *cobra.Command, timeout time.Duration) program.Limits {
	limits := f.limits
	limits.Wall = limits.UsualWall()
	if command.Flags().Changed("timeout") {
		limits.Wall = timeout
	}
	return limits
}

// usualWall is for the help of --timeout.
const usualWall = "10 times --time-limit, and at least 10s"
