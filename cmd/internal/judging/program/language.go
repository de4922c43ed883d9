package program

import (
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
)

// A language says how its programs are built and run. Where that decides a verdict, it is as on Baekjoon.
type language struct {
	name       string
	extensions []string
	// main is a pattern for the code at which a program starts. A language without one has
	// scripts. If several files of a folder could start it, one of entryFiles does.
	main       string
	entryFiles []string
	// empty is a program that does nothing. If even that fails, the fault is the machine's.
	empty string

	// compile holds the compiler's commands, which are tried until one succeeds. In them {source}
	// stands for the file at which the program starts, {sources} for all its files, {siblings} for
	// those beside {source}, and {beside} for their folder. {folder} is the user's folder, {build}
	// the temporary one, and {program} the file to make there.
	compile [][]string
	// copyAs gives the name that a file must have. It is nil if any will do, and empty for a file that must stay.
	copyAs func(name, code string) string
	// command returns what runs the build. It is nil if that is {program}.
	command func(b build) ([]string, error)
	// isJVM says that the runtime holds the heap to the memory limit.
	isJVM bool
	// cannotStart is what the runtime prints if it never gets to the solver's code.
	cannotStart []string

	// interpreters are how the programs are called that run this language in an --exec command.
	interpreters []string
	// extraTime is what the language gets on top of the statements' time limit, on the largest puzzle.
	extraTime time.Duration
}

var languages = []language{
	{
		name: "C", extensions: []string{".c"}, main: `\bmain\s*\(`, empty: "int main() {}",
		compile: [][]string{gcc("gcc", "c", "gnu17")},
	},
	{
		name: "C++", extensions: strings.Fields(".cpp .cc .cxx .c++ .C"), main: `\bmain\s*\(`, empty: "int main() {}",
		// No standard holds the others: C++20 took names such as requires, and lerp in std.
		compile: [][]string{gcc("g++", "c++", "gnu++17"), gcc("g++", "c++", "gnu++20"), gcc("g++", "c++", "gnu++2b")},
	},
	{
		name: "Java", extensions: []string{".java"}, main: `\bvoid\s+main\s*\(`, entryFiles: []string{"Main"},
		empty:   "class Main { public static void main(String[] a) {} }",
		compile: [][]string{strings.Fields("javac -encoding UTF-8 -nowarn -classpath {build} -d {build} {sources}")},
		copyAs:  func(_, code string) string { return javaFileName(code) },
		command: javaCommand, isJVM: true, cannotStart: jvmCannotStart,
		interpreters: []string{"java"}, extraTime: 3 * time.Second,
	},
	{
		name: "Kotlin", extensions: []string{".kt"}, main: `\bfun\s+main\s*\(`, empty: "fun main() {}",
		compile: [][]string{{"kotlinc", "-nowarn", "-include-runtime", "-d", "{program}.jar", "{sources}"}},
		command: func(b build) ([]string, error) { return jvm(b.limits, "-jar", b.program()+".jar"), nil },
		isJVM:   true, cannotStart: jvmCannotStart,
		interpreters: []string{"kotlin"}, extraTime: 3 * time.Second,
	},
	{
		name: "Python", extensions: []string{".py", ".py3"}, entryFiles: []string{"__main__", "main"},
		compile:      [][]string{{python(), "-I", "-X", "utf8", "-W", "ignore", "-c", pythonCheck, "{sources}"}},
		command:      pythonCommand,
		cannotStart:  []string{": can't open file '", "runtime state: core initialized", "runtime state: preinit"},
		interpreters: []string{"python", "pypy", "py"}, extraTime: 28 * time.Second,
	},
	{
		name: "JavaScript", extensions: []string{".js", ".cjs", ".mjs"}, entryFiles: []string{"main"},
		compile:      [][]string{{"node", "--check", "{source}"}},
		copyAs:       nodeFileName,
		command:      nodeCommand,
		cannotStart:  []string{"requireStack: []", ": bad option: ", "reserve virtual memory for CodeRange"},
		interpreters: []string{"node", "nodejs"}, extraTime: 6 * time.Second,
	},
	{
		name: "Go", extensions: []string{".go"}, main: `\bfunc\s+main\s*\(`, empty: "package main\nfunc main() {}",
		compile: [][]string{{"go", "-C", "{beside}", "build", "-o", "{program}", "{siblings}"}},
		copyAs:  func(_, _ string) string { return "main.go" },
	},
	{
		name: "Rust", extensions: []string{".rs"}, main: `\bfn\s+main\s*\(`, empty: "fn main() {}",
		compile: rustc(runtime.GOOS),
	},
}

// On Windows, the size of the stack is fixed when a program is linked. Microsoft's linker and
// GNU's each have a flag for it.
const microsoftStack, gnuStack = "/STACK:536870912", "-Wl,--stack,536870912"

// gcc has the judge's definitions, since many solutions read a local file without them.
func gcc(compiler, name, standard string) []string {
	const form = "%s -O2 -std=%s -w -DONLINE_JUDGE -DBOJ -iquote {folder} -o {program} -x %s {sources} -lm"
	command := strings.Fields(fmt.Sprintf(form, compiler, standard, name))
	if runtime.GOOS == "windows" {
		return append(command, gnuStack)
	}
	return command
}

// rustc tries Microsoft's flag first, since GNU's linker refuses that, while Microsoft's would ignore the other.
func rustc(system string) [][]string {
	const command = "rustc -O --edition 2021 -A warnings --crate-name solver -o {program} {source} "
	if system != "windows" {
		return [][]string{strings.Fields(command)}
	}
	const linking = command + "-Clink-arg="
	return [][]string{strings.Fields(linking + microsoftStack), strings.Fields(linking + gnuStack)}
}

func nodeCommand(b build) ([]string, error) {
	return []string{"node", "--stack-size=65536", b.files[0]}, nil
}

// nodeFileName takes a file out of the reach of a package.json, which could make a module of it,
// unless it needs the files beside it.
func nodeFileName(name, code string) string {
	if regexp.MustCompile(`\b(?:require|from|import)[\s(]*["']\.\.?/`).MatchString(code) {
		return ""
	}
	return "main" + strings.ToLower(filepath.Ext(name))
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
for path in sys.argv[1:]:
    compile(open(path, "rb").read(), path, "exec")
print(sys.executable)`

// pythonAlone runs a file with its folder last among the places for modules, where Python would put it
// first. So a rival such as queue.py hides no standard module. Its own frame is left out of a traceback.
const pythonAlone = `def _load():
    import os, sys
    global __file__
    _, __file__, folder = sys.argv
    sys.argv = [__file__]
    sys.path = [place for place in sys.path if place] + [os.path.abspath(folder)]
    sys.excepthook = lambda kind, error, top: sys.__excepthook__(kind, error.with_traceback(top.tb_next), top.tb_next)
    return compile(open(__file__, "rb").read(), __file__, "exec")
exec(_load())`

func pythonCommand(b build) ([]string, error) {
	interpreter := strings.TrimSpace(b.printed)
	if len(b.files) > 1 { // the folder is the solver's own
		return []string{interpreter, "-B", b.files[0]}, nil
	}
	return []string{interpreter, "-B", "-c", pythonAlone, b.files[0], b.folder}, nil
}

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

// languageIn returns the first language that a command's words show, or nil.
func languageIn(words []string) *language {
	for _, word := range words {
		program := strings.TrimRight(strings.TrimSuffix(filepath.Base(word), ".exe"), "0123456789.")
		for i, l := range languages {
			if languageOf(word) == &languages[i] || slices.Contains(l.interpreters, program) {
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
