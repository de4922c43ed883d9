package main

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/rivo/uniseg"
	"golang.org/x/sys/unix"
)

// onTerminal returns what a shell command leaves on a terminal of 80 columns, without any bar.
func (w workspace) onTerminal(script string, code int) string {
	w.Helper()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	w.check(err)
	defer screen.Close()
	w.check(unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	w.check(unix.IoctlSetWinsize(int(screen.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	w.check(err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	w.check(err)
	command := w.command("sh", "-c", script)
	command.Stdout, command.Stderr, command.Env = terminal, terminal, append(command.Env, "TERM=xterm", "NO_COLOR=")
	w.check(command.Start())
	w.check(terminal.Close())
	shown, _ := io.ReadAll(screen) // it ends with an error once the command has closed its side
	if _ = command.Wait(); command.ProcessState.ExitCode() != code {
		w.Fatalf("%s: %v\n%s", script, command.ProcessState, shown)
	}
	return regexp.MustCompile(`(?m)^.*\r`).ReplaceAllString(strings.ReplaceAll(string(shown), "\r\n", "\n"), "")
}

func TestTerminalGroupsFailures(t *testing.T) {
	w := newWorkspace(t)
	w.writeMany(300)
	w.write("outputs/7.out", "29\n")
	shown := w.onTerminal("NO_COLOR=1 batch check inputs/*.txt", 1)
	want := regexp.MustCompile(`\Amissing: 299 files
(  inputs/\d+.txt\n){5}  … and 294 more, which --all shows
  They have no expected files. To write those, run:
    (batch update --missing 'inputs/\*.txt')

wrong: 1 file
  inputs/7.txt: expected 29, got 28
.*\n    batch update --verify .*

300 files (.*\n){1,2}slowest: inputs/\d+.txt, in .*\n\z`)
	match := want.FindStringSubmatch(shown)
	if match == nil {
		t.Fatal(shown)
	}
	if all := w.onTerminal("batch check --all inputs", 1); strings.Count(all, "\n  inputs/") != 300 || !strings.Contains(all, "\x1b[31mwrong\x1b[0m") {
		t.Error(all)
	}
	if shown := w.onTerminal("NO_COLOR=1 "+match[2], 0); !strings.HasPrefix(shown, "created: 299 files\n") || strings.Count(shown, "\n") > 12 {
		t.Error(shown)
	}
	if failures := w.output(w.command("batch", "check", "inputs"), 1); failures != "wrong: inputs/7.txt: expected 29, got 28\n" {
		t.Error(failures)
	}
}

func TestTableFitsATerminal(t *testing.T) {
	w := newWorkspace(t)
	w.write(strings.Repeat("문자판-", 12)+"끝.txt", letterBoard28)
	w.write("letterboard.txt", "3 3 2\nAAA\nAAA\nAAA\n"+strings.Repeat("A", 80)+"\n")
	shown := w.onTerminal("NO_COLOR=1 batch run -q --format table .", 0)
	for line := range strings.SplitSeq(shown, "\n") {
		if uniseg.StringWidth(line) > 80 {
			t.Errorf("too wide: %s", line)
		}
	}
	if !regexp.MustCompile(`(?s)\AFILE .* ok +\d{6}… \(49 digits\) .*\n문자판-.*….*-끝.txt +ok +28 `).MatchString(shown) {
		t.Error(shown)
	}
}
