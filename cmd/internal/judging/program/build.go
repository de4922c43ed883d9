package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus/disk"
)

const (
	mostSource   = 16 << 20
	compilerTime = 5 * time.Minute
	// mostMessageLines is enough for a compiler's first errors. The later ones mostly follow from them.
	mostMessageLines = 20
)

// A BuildError says why a source file did not become a solver.
type BuildError struct {
	Source string
	// Missing is the compiler or interpreter that is not installed, if that is the cause.
	Missing string
	// Output is the start of what the compiler printed.
	Output []string
}

// Cause is one line: the missing compiler, or else the compiler's first error.
func (e *BuildError) Cause() string {
	if e.Missing != "" {
		return fmt.Sprintf("%s needs %s, which is not on the PATH", languageOf(e.Source).name, e.Missing)
	}
	for _, line := range e.Output {
		if lower := strings.ToLower(line); strings.Contains(lower, "error:") || strings.HasPrefix(lower, "error") {
			return "it does not compile: " + strings.TrimSpace(line)
		}
	}
	return "it does not compile: " + strings.TrimSpace(e.Output[0])
}

func (e *BuildError) Error() string { return fmt.Sprintf("cannot build %s: %s", e.Source, e.Cause()) }

// Report is the error, and below it what the compiler printed. It is printable.
func (e *BuildError) Report() string {
	if e.Missing != "" {
		return text.Printable(e.Error())
	}
	// The bar keeps a CI system from taking a line for one of its commands.
	return strings.Join(append([]string{"cannot build " + text.Printable(e.Source) + ":"}, e.Output...), "\n  | ")
}

// A build is one source file on its way to a solver.
type build struct {
	dir     string // temporary
	source  string // the file that is compiled: the user's, or its copy in dir
	code    string
	limits  Limits
	printed string // by the compiler, on standard output
}

// build compiles the source file in a temporary folder, and sets the solver's command.
func (s *Solver) build(ctx context.Context) error {
	l := languageOf(s.Source)
	if info, err := os.Stat(s.Source); err == nil && info.IsDir() {
		return fmt.Errorf("--source: %s is a folder; name one file, or use batch judge for several", s.Source)
	}
	if l == nil {
		return fmt.Errorf("--source: %s is not named like a file of %s; for a program, use --exec", s.Source, Languages())
	}
	b, err := s.stage(l)
	if err != nil {
		return err
	}
	program := filepath.Join(b.dir, "solver.exe") // Windows needs the extension, and others ignore it
	places := strings.NewReplacer("{source}", b.source, "{folder}", filepath.Dir(s.Source), "{build}", b.dir, "{program}", program)
	compiler := &Solver{Spec: s.Spec, Limits: Limits{Wall: compilerTime}, runner: s.runner}
	for _, word := range l.compile {
		compiler.words = append(compiler.words, places.Replace(word))
	}
	if err := compiler.findTool(); err != nil {
		return err
	}
	done, err := compiler.run(ctx, nil, keepStart)
	if err != nil {
		return err
	}
	if done.Failure != "" {
		return s.refused(b, cmp.Or(text.Trim(string(done.stderr)+string(done.stdout)), l.compile[0]+": "+done.Failure))
	}
	b.printed, s.words = string(done.stdout), []string{program}
	if l.command != nil {
		if s.words, err = l.command(b); err != nil {
			return s.refused(b, err.Error())
		}
	}
	return s.findTool()
}

// stage makes the temporary folder. It copies the file there if the compiler would refuse its
// name, or its encoding: editors on Windows save UTF-16, or comments in a legacy code page.
func (s *Solver) stage(l *language) (b build, err error) {
	saved, err := disk.ReadStart(s.Source, mostSource+1)
	if err == nil && len(saved) > mostSource {
		err = fmt.Errorf("it is larger than %d MiB", mostSource>>20)
	}
	if err != nil {
		return b, fmt.Errorf("--source: cannot read %s: %w", s.Source, err)
	}
	b = build{code: strings.ToValidUTF8(text.Decode(saved), "?"), limits: s.Limits}
	if b.dir, err = s.runner.newBuildFolder(); err != nil {
		return b, fmt.Errorf("cannot build %s: %w", s.Source, err)
	}
	if l.copyAs == nil && b.code == string(saved) {
		b.source, err = filepath.Abs(s.Source)
		return b, err
	}
	b.source = filepath.Join(b.dir, "solver"+l.extensions[0])
	if l.copyAs != nil {
		b.source = filepath.Join(b.dir, l.copyAs(b.code))
	}
	return b, os.WriteFile(b.source, []byte(b.code), 0o600)
}

func (r *Runner) newBuildFolder() (string, error) {
	dir, err := os.MkdirTemp("", "batch-build-")
	if err != nil {
		return "", err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.builds = append(r.builds, dir)
	return filepath.Abs(dir)
}

func (s *Solver) findTool() (err error) {
	if s.path, err = exec.LookPath(s.words[0]); errors.Is(err, exec.ErrNotFound) {
		return &BuildError{Source: s.Source, Missing: s.words[0]}
	} else if err != nil {
		return s.refused(build{}, "no program came of it: "+disk.Cause(errors.Unwrap(err)).Error())
	}
	return nil
}

// refused gives the compiler's message with the user's own name for the file.
func (s *Solver) refused(b build, message string) *BuildError {
	if b.source != "" {
		message = strings.NewReplacer(b.source, s.Source, "# command-line-arguments\n", "").Replace(message)
		// Go names the file from within its folder.
		message = regexp.MustCompile(`(?m)^(\.[/\\])?main\.go:`).ReplaceAllLiteralString(message, s.Source+":")
	}
	e := &BuildError{Source: s.Source}
	for line := range strings.Lines(message) {
		if len(e.Output) == mostMessageLines {
			e.Output = append(e.Output, "...")
			break
		}
		e.Output = append(e.Output, text.Printable(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", " ")))
	}
	return e
}
