//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestPipesThatOneWriterFillsInOrder(t *testing.T) {
	w := newWorkspace(t)
	var paths, pipes, want []string
	for i := range 12 {
		pipe := fmt.Sprint("pipe", i)
		w.check(syscall.Mkfifo(filepath.Join(w.dir, pipe), 0o666))
		pipes, paths, want = append(pipes, pipe), append(paths, pipe), append(want, "28")
		if i%3 == 0 {
			file := fmt.Sprint("file", i, ".txt")
			w.write(file, unicorn130)
			paths, want = append(paths, file), append(want, "130")
		}
	}
	go func() {
		for _, pipe := range pipes {
			_ = os.WriteFile(filepath.Join(w.dir, pipe), []byte(letterBoard28), 0) // a failure shows in the rows
		}
	}()
	// The timeout would turn a deadlock into a failure.
	got := w.output(w.command("batch", slices.Concat([]string{"run", "-j", "5", "--timeout", "1m", "--format", "plain"}, paths)...), 0)
	if !slices.Equal(strings.Fields(got), want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
