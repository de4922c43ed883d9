package program

import (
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
		name: "C++", extensions: []string{".cpp", ".cc", ".cxx", ".c++", ".C"}, main: `\bmain\s*\(`, empty: "int main() {}",
		// Neither standard holds the other: C++20 took names such as requires, and lerp in std.
		compile: [][]string{gcc("g++", "c++", "gnu++17"), gcc("g++", "c++", "gnu++20")},
	},
	{
		name: "Java", extensions: []string{".java"}, main: `\bvoid\s+main\s*\(`, entryFiles: []string{"Main"},
		empty:   "class Main { public static void main(String[] a) {} }",
		compile: [][]string{{"javac", "-encoding", "UTF-8", "-nowarn", "-classpath", "{build}", "-d", "{build}", "{sources}"}},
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
		command:      func(b build) ([]string, error) { return []string{strings.TrimSpace(b.printed), "-B", b.files[0]}, nil },
		cannotStart:  []string{": can't open file '", "Python runtime state: core initialized", "Python runtime state: preinitialized"},
		interpreters: []string{"python", "pypy", "py"}, extraTime: 28 * time.Second,
	},
	{
		name: "JavaScript", extensions: []string{".js", ".cjs", ".mjs"}, entryFiles: []string{"main"},
		compile:      [][]string{{"node", "--check", "{source}"}},
		copyAs:       nodeFileName,
		command:      func(b build) ([]string, error) { return []string{"node", "--stack-size=65536", b.files[0]}, nil },
		cannotStart:  []string{"requireStack: []", ": bad option: ", "Failed to reserve virtual memory for CodeRange"},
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
	command := []string{compiler, "-O2", "-std=" + standard, "-w", "-DONLINE_JUDGE", "-DBOJ", "-iquote", "{folder}", "-o", "{program}", "-x", name, "{sources}", "-lm"}
	if runtime.GOOS == "windows" {
		return append(command, gnuStack)
	}
	return command
}

// rustc tries Microsoft's flag first, since GNU's linker refuses that, while Microsoft's would ignore the other.
func rustc(system string) [][]string {
	command := []string{"rustc", "-O", "--edition", "2021", "-A", "warnings", "--crate-name", "solver", "-o", "{program}", "{source}"}
	if system != "windows" {
		return [][]string{command}
	}
	return [][]string{slices.Concat(command, []string{"-Clink-arg=" + microsoftStack}), slices.Concat(command, []string{"-Clink-arg=" + gnuStack})}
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
