package console

import (
	"bytes"
	"regexp"
	"strings"
	"testing"
)

// play plays carriage returns and erasures as a terminal does.
func play(output string) string {
	var screen []string
	for line := range strings.SplitSeq(output, "\n") {
		var shown []rune
		for part := range strings.SplitSeq(line, "\r") {
			part, erases := strings.CutSuffix(part, eraseBelow)
			if erases {
				shown = nil
			}
			over := []rune(part)
			shown = append(over, shown[min(len(over), len(shown)):]...)
		}
		screen = append(screen, strings.TrimRight(string(shown), " "))
	}
	return strings.Join(screen, "\n")
}

func TestBarStaysBelowTheRows(t *testing.T) {
	var terminal bytes.Buffer
	c := &Console{}
	c.Out, c.Err = &Stream{}, &Stream{Screen: Screen{Width: 40, Escapes: true}, console: c, to: &terminal, sharesTheBar: true}
	screen := func() string {
		c.mu.Lock()
		defer c.mu.Unlock()
		return play(terminal.String())
	}
	progress := c.StartProgress(Verbosity{Progress: "auto"}, 10, "files")
	c.Notef("one")
	c.Notef("two")
	if got := screen(); !regexp.MustCompile(`\Aone\ntwo\n +0% .{0,33}\z`).MatchString(got) {
		t.Errorf("while running:\n%s", got)
	}
	progress.Stop()
	if c.Notef("end"); screen() != "one\ntwo\nend\n" {
		t.Errorf("afterwards:\n%s", screen())
	}
}

func TestBarCountsFailures(t *testing.T) {
	var terminal bytes.Buffer
	c := &Console{}
	c.Out, c.Err = &Stream{}, &Stream{Screen: Screen{Width: 80, Escapes: true}, console: c, to: &terminal, sharesTheBar: true}
	progress := c.StartProgress(Verbosity{Progress: "auto"}, 10, "files")
	progress.Add()
	progress.Count(true)
	progress.Count(true)
	progress.Stop()
	if !regexp.MustCompile(`2 failed +30%.*3/10`).Match(terminal.Bytes()) {
		t.Errorf("%q", &terminal)
	}
}
