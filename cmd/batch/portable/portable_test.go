// Package portable tries batch's three main uses with nothing but the program itself, so that it can run
// on every system. The variable BATCH names the program, which is otherwise built.
package portable

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

const (
	unicorn2     = "3 4 2\r\nAB\r\nABBA\r\nAAAA\r\nBBBB\r\n" // as Notepad saves it
	letterBoard3 = "1 4 1\nABAB\nAB\n"
)

type project struct {
	*testing.T
	program, dir string
}

// newProject does without t.TempDir, whose removal fails under Wine, and fails the test with it.
func newProject(t *testing.T) project {
	root, err := os.MkdirTemp("", "batch-portable-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(root) })
	p := project{t, os.Getenv("BATCH"), filepath.Join(root, "백준 문제")}
	if p.program == "" {
		p.program = filepath.Join(root, "batch.exe")
		if said, err := exec.Command("go", "build", "-o", p.program, "..").CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, said)
		}
	}
	return p
}

func (p project) path(name string) string { return filepath.Join(p.dir, name) }

func (p project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p project) write(name, content string) {
	p.Helper()
	p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
	p.must(os.WriteFile(p.path(name), []byte(content), 0o666))
}

// wantFile takes an empty content for no file.
func (p project) wantFile(name, want string) {
	p.Helper()
	got, err := os.ReadFile(p.path(name))
	if string(got) != want || errors.Is(err, fs.ErrNotExist) != (want == "") {
		p.Errorf("%s holds %q, %v; want %q", name, got, err, want)
	}
}

// batch runs without a shell, so every glob is its own. A slash in an argument becomes the system's separator.
func (p project) batch(code int, pattern string, arguments ...string) {
	p.Helper()
	for i := range arguments {
		arguments[i] = filepath.FromSlash(arguments[i])
	}
	command := exec.Command(p.program, arguments...)
	command.Dir, command.Env = p.dir, append(os.Environ(), "GITHUB_ACTIONS=") // annotations would change the output
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	if command.ProcessState.ExitCode() != code || !regexp.MustCompile(pattern).MatchString(stdout.String()) {
		p.Fatalf("batch %q: %v, want the exit code %d and %#q\n%s%s", arguments, err, code, pattern, &stdout, &stderr)
	}
}

func TestTheThreeUses(t *testing.T) {
	p := newProject(t)
	if runtime.GOOS == "windows" && !regexp.MustCompile(`^[A-Za-z]:\\`).MatchString(p.dir) {
		t.Fatalf("%s has no drive letter", p.dir)
	}
	p.write("inputs/unicorn-2.txt", unicorn2)
	p.write("inputs/unicorn-10.txt", unicorn2)
	p.write("inputs/문자판.txt", letterBoard3)
	p.write("inputs/지난주/letterboard.txt", letterBoard3)

	// Solving a glob, from the working folder and by a whole path. Reports have forward slashes.
	const rows = `\Afile,status,answer,.*\ninputs/unicorn-2.txt,ok,2,.*\ninputs/unicorn-10.txt,ok,2,.*\ninputs/문자판.txt,ok,3,.*\n\z`
	p.batch(0, rows, "run", "inputs/*.txt")
	p.batch(0, rows, "run", p.path("inputs/*.txt"))
	p.batch(0, `\A2\n2\n3\n\z`, "run", "--format", "plain", "inputs/**/*.txt", "--exclude", "inputs/지난주")

	// Keeping the answers. Only a folder that is named is pruned.
	p.write("outputs/unicorn-2.out", "7\r\n")
	p.write("outputs/지난주/gone.out", "5\n")
	p.batch(0, `updated: outputs/unicorn-2.out: 7 → 2\n`, "update", "--prune", "inputs/*.txt")
	p.wantFile("outputs/지난주/gone.out", "5\n")
	p.batch(0, `pruned: outputs/지난주/gone.out`, "update", "--prune", p.path("inputs"))
	p.wantFile("outputs/지난주/gone.out", "")
	p.wantFile("outputs/지난주/letterboard.out", "3\n")
	p.wantFile("outputs/문자판.out", "3\n")

	// Two nights, between which a test is lost and an answer is spoiled.
	p.batch(0, `\AGREEN: run 1 .*, 4 files\n`, "check", "inputs", "--history", "기록/runs")
	p.must(os.Remove(p.path("inputs/문자판.txt")))
	p.must(os.Remove(p.path("outputs/문자판.out")))
	p.write("outputs/unicorn-10.out", "9\n")
	const red = `(?s)\ARED: run 2 .*- inputs/unicorn-10.txt: wrong: expected 9, got 2\n.*vanished: 1 file.*- inputs/문자판.txt\n`
	p.batch(1, red, "check", "./inputs/", "--history", p.path("기록/runs"))
	p.batch(1, red, "history", "show", "기록/runs")

	// Doing as the report says makes the next night green.
	p.batch(0, `updated: outputs/unicorn-10.out`, "update", "--verify", "inputs")
	p.batch(0, `1 vanished`, "history", "accept", "기록/runs", "--run", "2", "--finding", "vanished")
	p.batch(0, `\AGREEN: run 3 .*, 3 files\n`, "check", "inputs", "--history", "기록/runs")
}
