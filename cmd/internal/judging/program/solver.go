// Package program builds, runs and measures other people's solvers, and gives a verdict on each run.
//
// A [Runner] prepares a [Solver] from a command (solver.go), or from a source file (build.go) or a
// folder of them (folder.go). [Solver.Judge] (verdict.go) gives it a puzzle, and supervise (run.go)
// collects its output and holds its tree of processes (tree_*.go) to the limits.
// On Unix, supervise runs in a helper process; supervisor_unix.go says why.
package program

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/batch/batch/cmd/internal/console/shell"
	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/disk"
)

// A Spec names a solver by one of its two fields.
type Spec struct {
	Command string // --exec
	Source  string // --source
}

// Name is how reports call the solver.
func (s Spec) Name() string { return filetree.ReportName(s.Command + s.Source) }

// Flags returns the flag that names this solver, and its value.
func (s Spec) Flags() []string {
	if s.Source != "" {
		return []string{"--source", s.Source}
	}
	return []string{"--exec", s.Command}
}

// Words returns the words of the command, or the source's path. A command that cannot be split has none.
func (s Spec) Words() []string {
	if s.Source != "" {
		return []string{s.Source}
	}
	words, _ := shell.Split(s.Command) // Prepare says why
	return words
}

// Files returns what may be the solver's own files, which no output may replace.
func (s Spec) Files() []string {
	files := s.Words()
	if info, err := os.Stat(s.Source); err == nil && info.IsDir() {
		files, _, _ = ListFolder(s.Source) // Prepare says what cannot be read
	}
	if s.Source == "" && len(files) > 0 {
		if path, err := exec.LookPath(files[0]); err == nil {
			files[0] = path
		}
	}
	return files
}

// Limits hold for each run of a solver. A zero field is no limit.
type Limits struct {
	CPU    time.Duration // of the solver and its children
	Wall   time.Duration
	Memory int64 // resident bytes
}

// UsualWall is the limit on wall time for those who give none. A solver that gets a tenth of a
// core can still use all its CPU time within it.
func (l Limits) UsualWall() time.Duration {
	const least, slowdown, longest = 10 * time.Second, 10, 1000 * time.Hour
	return max(least, slowdown*min(l.CPU, longest))
}

// Flags returns the flags that would ask for these limits.
func (l Limits) Flags() (flags []string) {
	if l.CPU > 0 {
		flags = append(flags, "--time-limit", l.CPU.String())
	}
	if l.CPU == 0 || l.Wall != l.UsualWall() {
		flags = append(flags, "--timeout", l.Wall.String())
	}
	switch {
	case l.Memory%(1<<20) != 0:
		flags = append(flags, "--memory-limit", fmt.Sprint(l.Memory))
	case l.Memory > 0:
		flags = append(flags, "--memory-limit", fmt.Sprint(l.Memory>>20, "MiB"))
	}
	return flags
}

// A Runner holds what its solvers share: the builds and the helper processes. The zero value
// is ready for use by many goroutines, and must be closed.
type Runner struct {
	launcher launcher
	probes   sync.Map // from *language to *probe

	// environment is made at the first run, since that starts a process.
	environment     []string
	environmentOnce sync.Once

	mu     sync.Mutex
	builds []string // temporary folders
}

// Close removes the builds. No solver may be running.
func (r *Runner) Close() {
	r.launcher.close()
	for _, dir := range r.builds {
		_ = os.RemoveAll(dir) // what stays behind is in the temporary folder
	}
}

// A Solver is a program that reads a puzzle on standard input and prints its answer.
type Solver struct {
	spec   Spec
	Limits Limits

	runner *Runner
	path   string
	words  []string
	// isCompiler is for a run that builds a solver.
	isCompiler bool
	// language is nil for a command that shows none.
	language *language
	// ownNames are pairs of a file that was compiled, and the user's name for it.
	ownNames []string
}

// UsualCPU is the statements' time limit. A language that is known to be slower gets more, by the
// puzzle's share of the largest size: a plain solver needs it there, and a search with no memo
// shows on small puzzles.
func (s *Solver) UsualCPU(share float64) time.Duration {
	const statements = 2 * time.Second
	if s.language == nil {
		return statements
	}
	return statements + time.Duration(math.Ceil(min(share, 1)*s.language.extraTime.Seconds()))*time.Second
}

// hasJVMHeap reports whether the solver's heap was made as large as the memory limit.
func (s *Solver) hasJVMHeap() bool {
	return s.spec.Source != "" && s.language != nil && s.language.isJVM && s.Limits.Memory > 0
}

// enforced returns the limits at which the solver is stopped.
func (s *Solver) enforced() Limits {
	limits := s.Limits
	if s.hasJVMHeap() {
		limits.Memory += min(jvmOwnMemory, math.MaxInt64-limits.Memory)
	}
	return limits
}

// Prepare finds a command's program, or builds a source file. If the compiler is missing or
// refuses the file, the error is a [*BuildError].
func (r *Runner) Prepare(ctx context.Context, spec Spec, limits Limits) (*Solver, error) {
	s := &Solver{spec: spec, Limits: limits, runner: r}
	if spec.Source != "" {
		err := s.build(ctx)
		if refusal, ok := errors.AsType[*BuildError](err); ok && refusal.SetUp == "" {
			refusal.SetUp = s.emptyProgramsFault(ctx)
		}
		return s, err
	}
	var err error
	s.words, err = shell.Split(spec.Command)
	if err != nil {
		return nil, fmt.Errorf("--exec: %w", err)
	}
	s.language = languageIn(s.words)
	s.path, err = exec.LookPath(s.words[0])
	if err == nil {
		return s, nil
	}
	if _, hereErr := exec.LookPath("./" + s.words[0]); hereErr == nil && !IsSource(s.words[0]) {
		return nil, fmt.Errorf("--exec: %s is not on the PATH; for the one in this folder, write ./%[1]s", s.words[0])
	}
	return nil, fmt.Errorf("--exec: %w", s.cannotRun(disk.Cause(errors.Unwrap(err))))
}

func (s *Solver) cannotRun(cause error) error {
	name := s.words[0]
	if IsSource(name) {
		cause = fmt.Errorf("%w; for a source file, write %s", cause, shell.Command("--source", name))
	}
	return fmt.Errorf("cannot run %s: %w", name, cause)
}
