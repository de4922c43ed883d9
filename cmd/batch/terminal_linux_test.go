package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/rivo/uniseg"
	"golang.org/x/sys/unix"
)

// A terminal is a pseudo-terminal on which a shell command runs, as the session's leader.
type terminal struct {
	workspace
	screen  *os.File
	command *exec.Cmd
	shown   []byte
}

func (w workspace) startOnTerminal(script string) *terminal {
	w.Helper()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	w.check(err)
	w.Cleanup(func() { screen.Close() })
	t := &terminal{workspace: w, screen: screen, command: w.command("sh", "-c", script)}
	w.check(unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	t.resize(80)
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	w.check(err)
	device, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	w.check(err)
	t.command.Stdin, t.command.Stdout, t.command.Stderr = device, device, device
	t.command.Env = append(t.command.Env, "TERM=xterm", "NO_COLOR=")
	t.command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	w.check(errors.Join(t.command.Start(), device.Close()))
	return t
}

func (t *terminal) resize(columns uint16) {
	t.check(unix.IoctlSetWinsize(int(t.screen.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: columns}))
}

// readUntil returns the first match of a pattern in what is written from now on.
func (t *terminal) readUntil(pattern string) string {
	t.Helper()
	for start, buffer := len(t.shown), make([]byte, 4096); ; {
		n, err := t.screen.Read(buffer)
		t.check(err)
		t.shown = append(t.shown, buffer[:n]...)
		if match := regexp.MustCompile(pattern).Find(t.shown[start:]); match != nil {
			return string(match)
		}
	}
}

func (t *terminal) press(keys string) {
	_, err := t.screen.WriteString(keys)
	t.check(err)
}

// end returns all that was written.
func (t *terminal) end(code int) string {
	t.Helper()
	rest, _ := io.ReadAll(t.screen) // it ends with an error once the command has closed its side
	shown := strings.ReplaceAll(string(t.shown)+string(rest), "\r\n", "\n")
	if _ = t.command.Wait(); t.command.ProcessState.ExitCode() != code {
		t.Fatalf("%s: %v\n%s", t.command, t.command.ProcessState, shown)
	}
	return shown
}

// onTerminal returns what a shell command leaves on a terminal of 80 columns, without any bar.
func (w workspace) onTerminal(script string, code int) string {
	w.Helper()
	return regexp.MustCompile(`(?m)^.*\r`).ReplaceAllString(w.startOnTerminal(script).end(code), "")
}

func TestBarIsDrawnOnlyWhereItOwnsTheTerminal(t *testing.T) {
	w := newWorkspace(t)
	w.writeMany(3)
	for script, wanted := range map[string]bool{
		"batch run inputs":                                   true,
		"batch run inputs >rows.csv":                         true,
		"batch run inputs | tee rows.csv":                    false,
		"TERM=dumb batch run inputs":                         false,
		"set -m; batch run inputs >rows.csv & wait":          false,
		"batch run --progress always inputs | cat >rows.csv": true,
	} {
		if shown := w.startOnTerminal(script).end(0); strings.Contains(shown, "% |") != wanted {
			t.Errorf("%s shows %q", script, shown)
		}
	}
}

func TestPastingIsExplainedAndGetsNoBar(t *testing.T) {
	w := newWorkspace(t)
	w.writeMany(1)
	for script, typed := range map[string]string{
		"batch run -": letterBoard28, "batch run /dev/stdin": letterBoard28, "batch explain -": letterBoard28,
		"batch run -q --files-from -": "inputs/0.txt\n",
	} {
		terminal := w.startOnTerminal(script)
		terminal.readUntil("Ctrl-D")
		terminal.press(typed + "\x04")
		if shown := terminal.end(0); strings.Contains(shown, "% |") || !strings.Contains(shown, "28") {
			t.Errorf("%s shows %q", script, shown)
		}
	}
}

func TestBarFollowsTheWindowAndPredictsNothing(t *testing.T) {
	w := newWorkspace(t)
	w.writeMany(1)
	w.writeEndless("inputs/1.txt")
	terminal := w.startOnTerminal("exec batch run inputs -o rows.csv")
	if bar := terminal.readUntil(`\r[^\r]*1/2[^\r]*\r`); !regexp.MustCompile(`\) \[\w+\]`).MatchString(bar) {
		t.Errorf("the bar shows more than the time so far: %q", bar)
	}
	terminal.resize(20)
	terminal.readUntil(`\r *50%[^\r\x1b]{0,15}\x1b\[J\r`) // which also clears the lines that the old bar was broken into
	terminal.press("\x03")
	terminal.end(130)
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

300 files (.*\n){1,2}time to solve: median \S+s, 95th percentile \S+s; .*\n( +\S+s  inputs/\d+.txt\n){5}\z`)
	match := want.FindStringSubmatch(shown)
	if match == nil {
		t.Fatal(shown)
	}
	if all := w.onTerminal("batch check --all inputs", 1); strings.Count(all, "\n  inputs/") != 300 || !strings.Contains(all, "\x1b[31mwrong\x1b[0m") {
		t.Error(all)
	}
	if shown := w.onTerminal("NO_COLOR=1 "+match[2], 0); !strings.HasPrefix(shown, "created: 299 files\n") || strings.Count(shown, "\n") > 16 {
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
