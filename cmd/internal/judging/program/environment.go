package program

import (
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/memory"
)

// forcingColour are the variables that make a runtime, a compiler or a common library colour what it
// prints to a pipe. CI jobs set them for all their steps.
var forcingColour = []string{
	"FORCE_COLOR", "CLICOLOR_FORCE", "PYTHON_COLORS", "PY_COLORS", "TTY_COMPATIBLE", "NPM_CONFIG_COLOR",
	"DEBUG_COLORS", "CARGO_TERM_COLOR", "RUST_LOG_STYLE", "DOTNET_SYSTEM_CONSOLE_ALLOW_ANSI_COLOR_REDIRECTION",
}

// judgesEnvironment is the environment of every build and run. It is the user's, without what
// would fail a solver that passes on a judge.
func judgesEnvironment() []string {
	environment := without(os.Environ(), slices.Concat(forcingColour, memory.OwnVariables())...)
	if runtime.GOOS == "windows" || hasUTF8Locale() { // on Windows, no variable sets the locale
		return environment
	}
	// Otherwise Java can neither write nor load a class whose name is not ASCII.
	locale := "C.UTF-8"
	if runtime.GOOS == "darwin" { // whose older versions lack that one
		locale = "en_US.UTF-8"
	}
	return append(without(environment, "LC_ALL"), "LC_ALL="+locale)
}

// without ignores the letter case of the variables' names, as Windows and npm do.
func without(environment []string, names ...string) []string {
	return slices.DeleteFunc(environment, func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(names, strings.ToUpper(name))
	})
}

// hasUTF8Locale asks the system, since a locale's name does not say whether it is installed. If even one
// category names a locale that is not, a program gets none of them, and locale prints a complaint.
func hasUTF8Locale() bool {
	printed, _ := exec.Command("locale", "charmap").CombinedOutput()
	return string(printed) == "UTF-8\n"
}
