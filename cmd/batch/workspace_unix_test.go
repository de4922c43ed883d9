//go:build unix

package main

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// childAttributes can take a solver's child out of its process group, where batch can still find it.
func childAttributes(escape bool) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: escape && runtime.GOOS == "linux"}
}

// A workspace is a folder to run batch in.
type workspace struct {
	*testing.T
	dir string
}

func newWorkspace(t *testing.T) workspace {
	t.Parallel()
	return workspace{t, t.TempDir()}
}

func (w workspace) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w workspace) write(path, text string) { w.check(writeFile(filepath.Join(w.dir, path), text)) }

func (w workspace) read(path string) string {
	w.Helper()
	content, err := os.ReadFile(filepath.Join(w.dir, path))
	w.check(err)
	return string(content)
}

func (w workspace) writeMany(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprintf("inputs/%d.txt", i))
		w.write(names[i], letterBoard28)
	}
	return names
}

// writeEndless writes a puzzle that takes hours.
func (w workspace) writeEndless(path string) {
	w.write(path, "700 700 50\n"+strings.Repeat(strings.Repeat("A", 700)+"\n", 700)+strings.Repeat("A", 10_000)+"\n")
}

func (w workspace) command(program string, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(w.Context(), program, arguments...)
	command.Dir, command.Stderr = w.dir, new(bytes.Buffer)
	command.Env = append(os.Environ(), "GITHUB_ACTIONS=", "GORACE="+promptExit) // annotations would change the output
	return command
}

// finish returns the standard error of a command, which must end with the code.
func (w workspace) finish(command *exec.Cmd, code int) string {
	w.Helper()
	if command.Process == nil {
		w.check(command.Start())
	}
	if err := command.Wait(); command.ProcessState.ExitCode() != code {
		w.Fatalf("%.200s: %v, want exit code %d\n%s", command, err, code, command.Stderr)
	}
	return fmt.Sprint(command.Stderr)
}

func (w workspace) output(command *exec.Cmd, code int) string {
	w.Helper()
	var stdout bytes.Buffer
	command.Stdout = &stdout
	w.finish(command, code)
	return stdout.String()
}

func (w workspace) await(what string, happened func() bool) {
	w.Helper()
	for start := time.Now(); !happened(); time.Sleep(time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			w.Fatal("still waiting for " + what)
		}
	}
}

func (w workspace) matches(pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(w.dir, pattern))
	return paths
}

func (w workspace) column(table string, i int) (cells []string) {
	w.Helper()
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	w.check(err)
	for _, row := range rows[1:] {
		cells = append(cells, row[i])
	}
	return cells
}

type junitReport struct {
	Skipped int `xml:"skipped,attr"`
	Cases   []struct {
		Name string `xml:"name,attr"`
	} `xml:"testsuite>testcase"`
}

func (w workspace) junit(path string) (report junitReport) {
	w.Helper()
	w.check(xml.Unmarshal([]byte(w.read(path)), &report))
	return report
}
