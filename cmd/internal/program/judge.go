// Package program runs other people's solvers, and gives a verdict on each run.
package program

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/results"
	"github.com/batch/batch/cmd/internal/shell"
	"github.com/batch/batch/cmd/internal/text"
)

// A Solver is a command that reads a puzzle on standard input and prints its answer.
type Solver struct {
	program string
	words   []string
	timeout time.Duration // 0 for none
}

// NewSolver splits a command into words, and finds its program.
func NewSolver(command string, timeout time.Duration) (*Solver, error) {
	words, err := shell.Split(command)
	if err != nil {
		return nil, fmt.Errorf("--exec: %w", err)
	}
	program, err := exec.LookPath(words[0])
	if err != nil {
		if _, hereErr := exec.LookPath("./" + words[0]); hereErr == nil {
			return nil, fmt.Errorf("--exec: %s is not on the PATH; for the one in this folder, write ./%[1]s", words[0])
		}
		return nil, fmt.Errorf("--exec: cannot run %s: %w", words[0], errors.Unwrap(err))
	}
	return &Solver{program, words, timeout}, nil
}

// Files returns what may be the solver's own files. There are none for a nil solver.
func (s *Solver) Files() []string {
	if s == nil {
		return nil
	}
	return append([]string{s.program}, s.words[1:]...)
}

// A Verdict is how one run went.
type Verdict struct {
	Status  results.Status // OK, Wrong, Timeout or Crash
	Answer  string         // empty unless the output was one number from 0 up
	Message string
	Wall    time.Duration
	// Manner is equal for two runs that failed in the same way.
	Manner string
}

// Judge runs the solver once. It fails if the solver cannot be started, or with the context's error.
func (s *Solver) Judge(ctx context.Context, input []byte, expected string) (Verdict, error) {
	run, err := s.run(ctx, input)
	if err != nil {
		return Verdict{}, err
	}
	output := text.Trim(text.Decode(run.stdout))
	v := Verdict{Status: results.Wrong, Wall: run.wall}
	switch {
	case errors.Is(run.stopped, context.DeadlineExceeded):
		v.Status, v.Manner = results.Timeout, "timeout"
		v.Message = fmt.Sprintf("no answer within %v", s.timeout)
	case errors.Is(run.stopped, errFlood):
		v.Manner = "flood"
		v.Message = fmt.Sprintf("expected %s, got more than %d MiB of output: %s", expected, mostOutput>>20, text.Excerpt(output))
	case !run.state.Success():
		v.Status, v.Manner = results.Crash, strings.Replace(run.state.String(), "exit status", "exit code", 1)
		if v.Message = v.Manner; len(run.stderr) > 0 {
			v.Message += fmt.Sprintf("; standard error ends %q", text.Trim(string(run.stderr)))
		}
	default:
		v.compare(output, expected)
	}
	return v, nil
}

func (v *Verdict) compare(output, expected string) {
	answer, isCount := text.ParseNumber(output)
	_, isNegative := text.ParseNumber(strings.TrimPrefix(output, "-"))
	switch v.Answer = answer; {
	case answer == expected:
		v.Status = results.OK
	case isCount:
		v.Manner, v.Message = "another number", fmt.Sprintf("expected %s, got %s", expected, answer)
	case isNegative:
		v.Manner, v.Message = "negative", fmt.Sprintf("expected %s, got %s, which is negative", expected, text.Excerpt(output))
	case output == "":
		v.Manner, v.Message = "silent", fmt.Sprintf("expected %s, got no output", expected)
	default:
		v.Manner, v.Message = "no number", fmt.Sprintf("expected %s, got %s, which is not a number", expected, text.Excerpt(output))
	}
}
