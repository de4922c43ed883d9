package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// The test binary stands in for batch, and for other people's solvers.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"batch": main, "solver": solverMain})
}

// promptExit keeps the race detector from waiting a second at each exit.
const promptExit = "atexit_sleep_ms=0"

func repository(t testing.TB, path string) string {
	t.Helper()
	absolute, err := filepath.Abs(filepath.Join("..", "..", path))
	if err != nil {
		t.Fatal(err)
	}
	return absolute
}

func TestScripts(t *testing.T) {
	root := repository(t, "")
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Condition: func(name string) (bool, error) {
			if name != "race" { // whose detector needs terabytes of address space
				return false, fmt.Errorf("unknown condition %q", name)
			}
			build, _ := debug.ReadBuildInfo()
			return slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}), nil
		},
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", root)
			env.Setenv("GORACE", promptExit)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "puzzles": puzzles, "write": write},
	})
}

// exits CODE PROGRAM ARGS... runs a program, which must end with that code.
func exits(ts *testscript.TestScript, _ bool, arguments []string) {
	code := 0
	err := ts.Exec(arguments[1], arguments[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != arguments[0] {
		ts.Fatalf("exit code %d, want %s", code, arguments[0])
	}
}

const (
	letterBoard28 = "3 5 2\nTEAET\nEATAE\nAETEA\nTEAT\n"
	unicorn130    = "5 6 3\nABCA\nABCABC\nCCABBA\nBACACB\nACBBAC\nCABACA\n"
)

// puzzles 28|130 FILE... writes a puzzle with that answer to each file.
func puzzles(ts *testscript.TestScript, _ bool, arguments []string) {
	for _, path := range arguments[1:] {
		ts.Check(writeFile(ts.MkAbs(path), map[string]string{"28": letterBoard28, "130": unicorn130}[arguments[0]]))
	}
}

// write FILE TEXT writes text with Go's escapes.
func write(ts *testscript.TestScript, _ bool, arguments []string) {
	text, err := strconv.Unquote(`"` + arguments[1] + `"`)
	ts.Check(errors.Join(err, writeFile(ts.MkAbs(arguments[0]), text)))
}

func writeFile(path, text string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666))
}
