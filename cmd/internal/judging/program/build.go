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
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline/disk"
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
	// SetUp is the cause if it lies with the machine: a compiler that is missing, or builds nothing.
	SetUp string
	// Output is the start of what the compiler printed.
	Output []string
}

// Cause is one line: what is wrong with the set-up, or else the compiler's first error.
func (e *BuildError) Cause() string {
	if e.SetUp != "" {
		return e.SetUp
	}
	return "it does not compile: " + firstError(e.Output)
}

func firstError(output []string) string {
	i := slices.IndexFunc(output, func(line string) bool {
		lower := strings.ToLower(line)
		return strings.Contains(lower, "error:") || strings.HasPrefix(lower, "error")
	})
	if i < 0 {
		i = slices.IndexFunc(output, func(line string) bool { return strings.ContainsFunc(line, unicode.IsLetter) })
	}
	return strings.TrimSpace(output[max(0, i)])
}

func (e *BuildError) Error() string { return fmt.Sprintf("cannot build %s: %s", e.Source, e.Cause()) }

// Report is the error, and below it what the compiler printed. It is printable.
func (e *BuildError) Report() string {
	// The bar keeps a CI system from taking a line for one of its commands.
	return strings.Join(append([]string{"cannot build " + text.Printable(e.Source) + ":"}, e.Output...), "\n  | ")
}

// A build is one program on its way to a solver.
type build struct {
	dir     string   // temporary
	folder  string   // the user's
	files   []string // that are compiled, the entry first: the user's, or their copies in dir
	limits  Limits
	printed string // by the compiler, on standard output
}

// program has the extension that Windows needs, and others ignore.
func (b build) program() string { return filepath.Join(b.dir, "solver.exe") }

// expand fills in the places in one of a language's commands.
func (b build) expand(command []string) (words []string) {
	beside := filepath.Dir(b.files[0])
	isElsewhere := func(file string) bool { return filepath.Dir(file) != beside }
	places := strings.NewReplacer(
		"{source}", b.files[0], "{beside}", beside, "{folder}", b.folder, "{build}", b.dir, "{program}", b.program())
	for _, word := range command {
		switch word {
		case "{sources}":
			words = append(words, b.files...)
		case "{siblings}":
			words = append(words, slices.DeleteFunc(slices.Clone(b.files), isElsewhere)...)
		default:
			words = append(words, places.Replace(word))
		}
	}
	return words
}

// build compiles the source in a temporary folder, and sets the solver's command.
func (s *Solver) build(ctx context.Context) error {
	sources, err := sourcesOf(s.spec.Source)
	if err != nil {
		return err
	}
	s.language = languageOf(sources[0])
	if i := slices.IndexFunc(sources, func(path string) bool { return languageOf(path) != s.language }); i >= 0 {
		return s.refused(fmt.Sprintf("%s and %s are in different languages", sources[0], sources[i]))
	}
	b, err := s.stage(sources)
	if err != nil {
		return err
	}
	b.printed, err = s.compile(ctx, b)
	if err != nil {
		return err
	}
	s.words = []string{b.program()}
	if s.language.command != nil {
		s.words, err = s.language.command(b)
		if err != nil {
			return s.refused(err.Error())
		}
	}
	s.path, err = s.findTool(s.words[0])
	return err
}

// compile returns what the compiler printed. If every command fails, it gives the shortest
// message, which is from the one that suits the program best.
func (s *Solver) compile(ctx context.Context, b build) (printed string, err error) {
	var messages []string
	for _, command := range s.language.compile {
		compiler := &Solver{runner: s.runner, words: b.expand(command), isCompiler: true}
		compiler.Limits.Wall = compilerTime
		compiler.path, err = s.findTool(command[0])
		if err != nil {
			return "", err
		}
		done, err := compiler.run(ctx, nil)
		if err != nil || done.Failure == "" {
			return string(done.Stdout), err
		}
		message := cmp.Or(strings.TrimSpace(string(done.Stderr)+string(done.Stdout)), command[0]+": "+done.Failure)
		// An old compiler that does not know a later standard says nothing about the program.
		isRefused := func(w string) bool { return strings.HasPrefix(w, "-std=") && strings.Contains(message, w) }
		if len(messages) == 0 || !slices.ContainsFunc(command, isRefused) {
			messages = append(messages, message)
		}
	}
	return "", s.refused(slices.MinFunc(messages, func(a, b string) int { return len(a) - len(b) }))
}

// stage makes the temporary folder. It copies a file there if the compiler would refuse its name, or
// its encoding: editors on Windows save UTF-16, or comments in a legacy code page. The files of a
// folder stay where they are, unless the compiler is given them all and needs none beside them.
func (s *Solver) stage(sources []string) (b build, err error) {
	b = build{folder: filepath.Dir(sources[0]), limits: s.Limits}
	b.dir, err = s.runner.newBuildFolder()
	if err != nil {
		return b, fmt.Errorf("cannot build %s: %w", s.spec.Source, err)
	}
	l := s.language
	mayCopy := len(sources) == 1 || l.main != "" && slices.Contains(l.compile[0], "{sources}")
	var names []string
	for i, source := range sources {
		saved, err := disk.ReadFile(context.Background(), source, mostSource)
		if err != nil {
			return b, fmt.Errorf("--source: cannot read %s: %w", source, err)
		}
		file, err := filepath.Abs(source)
		code, name := strings.ToValidUTF8(string(disk.Decode(saved)), "?"), ""
		if l.copyAs != nil {
			name = l.copyAs(source, code)
		} else if code != string(saved) {
			name = "solver" + strconv.Itoa(i) + l.extensions[0]
		}
		if mayCopy && name != "" {
			file = filepath.Join(b.dir, "source-"+strconv.Itoa(i), name)
			err = errors.Join(os.Mkdir(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(code), 0o600))
		}
		if err != nil {
			return b, fmt.Errorf("cannot build %s: %w", s.spec.Source, err)
		}
		b.files = append(b.files, file)
		names = append(names, file, source)
	}
	s.ownNames = names
	return b, nil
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

func (s *Solver) findTool(name string) (path string, err error) {
	var fault string
	info, statErr := os.Stat(name)
	path, err = exec.LookPath(name)
	switch {
	case err == nil:
		return path, nil
	case errors.Is(err, exec.ErrNotFound):
		fault = fmt.Sprintf("%s needs %s, which is not on the PATH", s.language.name, name)
	case errors.Is(err, os.ErrPermission) && statErr == nil && info.Mode()&0o100 != 0:
		fault = "no program may run from " + os.TempDir() + " (is it mounted noexec?); set TMPDIR to another folder"
	default:
		return "", s.refused("no program came of it: " + disk.Cause(errors.Unwrap(err)).Error())
	}
	return "", &BuildError{Source: s.spec.Source, SetUp: fault}
}

// withOwnNames puts the user's names for the files into what a compiler or a runtime printed.
func (s *Solver) withOwnNames(message string) string {
	return strings.NewReplacer(s.ownNames...).Replace(message)
}

func (s *Solver) refused(message string) *BuildError {
	message = strings.ReplaceAll(s.withOwnNames(message), "# command-line-arguments\n", "")
	if IsSource(s.spec.Source) { // Go names the file from within its folder
		message = regexp.MustCompile(`(?m)^(\.[/\\])?main\.go:`).ReplaceAllLiteralString(message, s.spec.Source+":")
	}
	lines := printableLines(message)
	if len(lines) > mostMessageLines {
		lines = append(lines[:mostMessageLines], "...")
	}
	return &BuildError{Source: s.spec.Source, Output: lines}
}

func printableLines(message string) (lines []string) {
	for line := range strings.Lines(message) {
		lines = append(lines, text.Printable(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", " ")))
	}
	return lines
}
