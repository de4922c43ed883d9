package program

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/aclements/go-moremath/stats"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus/pairing"
	"github.com/batch/batch/pipeline/disk"
)

// WhiteSpace is what a judge ignores around an answer.
const WhiteSpace = " \t\n\v\f\r"

// A Verdict is how a solver did on one puzzle.
type Verdict struct {
	Status pipeline.Status // OK, Wrong, Timeout, Memory or Crash, or Error if the set-up failed
	Answer string          // empty unless the output was one number from 0 up
	Number string          // the output, if that was a wrong whole number, even a negative one
	// Actual is what the solver did, as in "28" or "exit code 3". Message adds what was expected.
	Actual, Message string
	// Stderr is the excerpt of a crash's standard error that every report shows. Its lines are printable.
	Stderr []string
	// Manner is equal for two runs that failed in the same way.
	Manner string

	Wall, CPU time.Duration
	Peak      int64 // resident bytes
	// Retried says that this is the second run, since the first hardly got the CPU before its wall time ended.
	Retried bool
}

// Line is the message with the excerpt of standard error, on one line.
func (v Verdict) Line() string {
	if len(v.Stderr) == 0 {
		return v.Message
	}
	var lines []string
	for _, line := range v.Stderr {
		lines = append(lines, strings.TrimSpace(line))
	}
	return fmt.Sprintf(`%s; standard error has "%s"`, v.Message, strings.Join(lines, `\n`))
}

// Judge runs the solver on one puzzle. It fails if the solver cannot be started, or with the context's error.
func (s *Solver) Judge(ctx context.Context, input []byte, expected string) (Verdict, error) {
	done, err := s.run(ctx, input)
	retry := err == nil && s.hardlyRan(done)
	if retry {
		done, err = s.run(ctx, input)
	}
	if err != nil {
		return Verdict{}, err
	}
	v := s.verdictOn(done, expected)
	v.Retried = retry
	var fault string
	switch v.Status {
	case pipeline.Crash:
		fault = s.setUpFault(ctx, done)
	case pipeline.Memory:
		fault = s.emptyProgramsFault(ctx)
	}
	if fault != "" {
		return Verdict{Status: pipeline.Error, Actual: fault, Message: fault}, nil
	}
	return v, ctx.Err()
}

// hardlyRan reports whether a run hit only the limit on wall time, and got less than half a core.
func (s *Solver) hardlyRan(done outcome) bool {
	cpu, memory := done.exceeds(s.enforced())
	return done.OutOfTime && !cpu && !memory && done.CPU < s.Limits.Wall/2
}

func (s *Solver) verdictOn(done outcome, expected string) Verdict {
	v := Verdict{Wall: max(1, done.Wall), CPU: max(1, done.CPU), Peak: done.Peak} // 0 would be an empty cell
	output := strings.Trim(string(done.Stdout), WhiteSpace)
	pastCPU, pastMemory := done.exceeds(s.enforced())
	switch {
	case pastMemory:
		v.Status, v.Manner = pipeline.Memory, "memory"
		v.Actual = fmt.Sprintf("more than %s of memory", size(s.Limits.Memory))
	case s.hasJVMHeap() && done.Failure != "" && strings.Contains(output+string(done.Stderr), jvmOutOfMemory):
		v.Status, v.Manner = pipeline.Memory, "memory"
		v.Actual = fmt.Sprintf("no room in its heap of %s, where one array can have two thirds", size(s.Limits.Memory))
	case pastCPU:
		v.Status, v.Manner = pipeline.Timeout, "timeout"
		v.Actual = fmt.Sprintf("more than %v of CPU time", s.Limits.CPU)
	case done.OutOfTime:
		v.Status, v.Manner = pipeline.Timeout, "timeout"
		v.Actual = fmt.Sprintf("no answer within %v", s.Limits.Wall)
		if s.hardlyRan(done) {
			v.Actual += ", twice; it was mostly waiting, or the machine is very busy"
		}
	case len(done.Stdout) > MostOutput:
		v.Status, v.Manner = pipeline.Wrong, "flood"
		v.Actual = fmt.Sprintf("more than %d MiB of output: %s", MostOutput>>20, text.Excerpt(output))
	case done.Failure != "":
		v.Status, v.Manner, v.Actual = pipeline.Crash, done.Failure, done.Failure
		if strings.Contains(output, jvmOutOfMemory) { // which the JVM prints there
			v.Actual += ", since its heap is full"
		}
		const longestLine = 300
		for _, line := range printableLines(s.withOwnNames(string(done.Stderr))) {
			v.Stderr = append(v.Stderr, text.Shorten(line, longestLine))
		}
	default:
		v.compare(output, expected)
	}
	switch v.Status {
	case pipeline.OK:
	case pipeline.Wrong:
		v.Message = fmt.Sprintf("expected %s, got %s", expected, v.Actual)
	default:
		v.Message = v.Actual
	}
	return v
}

// compare takes only the digits that a judge expects, where an expected file may be written more loosely.
func (v *Verdict) compare(output, expected string) {
	answer, isCount := pairing.ParseAnswer(string(disk.Decode([]byte(output))))
	_, isNegative := pairing.ParseAnswer(strings.TrimPrefix(output, "-"))
	v.Status = pipeline.Wrong
	switch {
	case output == expected:
		v.Status, v.Answer, v.Actual = pipeline.OK, output, output
	case isCount && output == answer:
		v.Manner, v.Answer, v.Number, v.Actual = "another number", output, output, output
	case isCount:
		v.Manner, v.Actual = "padded", text.Excerpt(output)+", and a judge allows only digits, with no leading zeros"
	case isNegative:
		v.Manner, v.Number, v.Actual = "negative", output, text.Shorten(output, 60)+", which is negative"
	case output == "":
		v.Manner, v.Actual = "silent", "no output"
	default:
		v.Manner, v.Actual = "no number", text.Excerpt(output)+", which is not a number"
	}
}

// Combine makes one verdict of several tries on one puzzle. It is the first that failed, or else
// it has the median times and the highest peak.
func Combine(tries []Verdict) Verdict {
	failures := slices.DeleteFunc(slices.Clone(tries), func(v Verdict) bool { return v.Status == pipeline.OK })
	if len(failures) > 0 {
		v := failures[0]
		if len(failures) < len(tries) {
			v.Message = fmt.Sprintf("failed %d of %d tries: %s", len(failures), len(tries), v.Message)
		}
		return v
	}
	v := tries[0]
	var walls, cpus stats.Sample
	for _, try := range tries {
		walls.Xs = append(walls.Xs, float64(try.Wall))
		cpus.Xs = append(cpus.Xs, float64(try.CPU))
		v.Peak = max(v.Peak, try.Peak)
	}
	v.Wall, v.CPU = time.Duration(math.Round(walls.Quantile(0.5))), time.Duration(math.Round(cpus.Quantile(0.5)))
	return v
}
