package program

import (
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
)

// A language says how its source files are built and run.
type language struct {
	name       string
	extensions []string
	// compile is the compiler's command. In it {source} stands for the source file, {folder} for
	// the user's folder, {build} for the temporary one, and {program} for the file to make there.
	compile []string
	// copyAs gives the name that the compiler needs the file to have. It is nil if any will do.
	copyAs func(code string) string
	// command returns what runs the build. It is nil if that is {program}.
	command func(b build) ([]string, error)

	// interpreters are how the programs are called that run this language in an --exec command.
	interpreters []string
	// extraTime is what the language gets on top of the statements' time limit, on the largest puzzle.
	extraTime time.Duration
}

var languages = []language{
	{
		name: "C", extensions: []string{".c"},
		compile: gcc("gcc", "c", "gnu17"),
	},
	{
		name: "C++", extensions: []string{".cpp", ".cc", ".cxx", ".c++", ".C"},
		compile: gcc("g++", "c++", "gnu++20"),
	},
	{
		name: "Java", extensions: []string{".java"},
		compile: []string{"javac", "-encoding", "UTF-8", "-nowarn", "-classpath", "{build}", "-d", "{build}", "{source}"},
		copyAs:  javaFileName, command: javaCommand,
		interpreters: []string{"java"}, extraTime: 3 * time.Second,
	},
	{
		name: "Python", extensions: []string{".py"},
		compile: []string{python(), "-I", "-X", "utf8", "-W", "ignore", "-c", pythonCheck, "{source}"},
		command: func(b build) ([]string, error) { return []string{strings.TrimSpace(b.printed), "-B", b.source}, nil },

		interpreters: []string{"python", "pypy", "py"}, extraTime: 28 * time.Second,
	},
	{
		name: "Go", extensions: []string{".go"},
		compile: []string{"go", "-C", "{build}", "build", "-o", "{program}", "{source}"},
		copyAs:  func(string) string { return "main.go" },
	},
	{
		name: "Rust", extensions: []string{".rs"},
		compile: append([]string{"rustc", "-O", "--edition", "2021", "-A", "warnings", "--crate-name", "solver", "-o", "{program}", "{source}"},
			onWindows("-C", "link-arg=/STACK:536870912")...),
	},
}

// gcc defines ONLINE_JUDGE as judges do, since many solutions read a local file without it.
func gcc(compiler, name, standard string) []string {
	return append([]string{compiler, "-O2", "-std=" + standard, "-w", "-DONLINE_JUDGE", "-iquote", "{folder}", "-o", "{program}", "-x", name, "{source}", "-lm"},
		onWindows("-Wl,--stack,536870912")...)
}

// onWindows is for the size of the stack, which there is fixed when a program is linked.
func onWindows(flags ...string) []string {
	if runtime.GOOS == "windows" {
		return flags
	}
	return nil
}

func python() string {
	if runtime.GOOS == "windows" {
		return "python"
	}
	return "python3"
}

// pythonCheck finds syntax errors. It prints the interpreter's own path, so that no run pays
// for a version manager's wrapper script.
const pythonCheck = `import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
print(sys.executable)`

// languageOf returns nil for a file that is no source file. Letter case matters only in .c and .C.
func languageOf(path string) *language {
	for _, extension := range []string{filepath.Ext(path), strings.ToLower(filepath.Ext(path))} {
		for i := range languages {
			if slices.Contains(languages[i].extensions, extension) {
				return &languages[i]
			}
		}
	}
	return nil
}

// IsSource reports whether a file's extension is that of a language that can be built.
func IsSource(path string) bool { return languageOf(path) != nil }

// Languages lists the languages for a message, as in "C (.c), C++ (.cpp)".
func Languages() string {
	var names []string
	for _, l := range languages {
		names = append(names, l.name+" ("+l.extensions[0]+")")
	}
	return strings.Join(names, ", ")
}

// UsualCPU is the statements' time limit. A language that is known to be slower gets more, by the
// puzzle's share of the largest size: a plain solver needs it there, and a search with no memo
// shows on small puzzles.
func (s Spec) UsualCPU(share float64) time.Duration {
	const statements = 2 * time.Second
	words, err := text.SplitCommand(s.Command)
	if err != nil {
		words = []string{s.Source}
	}
	for _, word := range words {
		program := strings.TrimRight(strings.TrimSuffix(filepath.Base(word), ".exe"), "0123456789.")
		for i, l := range languages {
			if languageOf(word) == &languages[i] || slices.Contains(l.interpreters, program) {
				return statements + time.Duration(math.Ceil(min(share, 1)*l.extraTime.Seconds()))*time.Second
			}
		}
	}
	return statements
}
