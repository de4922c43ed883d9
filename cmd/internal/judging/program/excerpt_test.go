package program

import (
	"strings"
	"testing"
	"testing/iotest"
)

func TestExcerptKeepsTheCause(t *testing.T) {
	const cause = "IndexError: the cause"
	noise, frames := strings.Repeat("noise\n", 5000), strings.Repeat("\tat Main.go(Main.java:2)\n", 1024)
	long := strings.Repeat("한", 50_000)
	for name, printed := range map[string]string{
		"first":                       cause + "\n" + noise,
		"last, with no line end":      noise + cause,
		"before frames":               cause + "\n" + frames,
		"between noise and frames":    noise + cause + "\n" + frames + "\nNode.js v22\n",
		"below a long line of source": "a.js:1\n" + long + "\n" + strings.Repeat(" ", 9000) + "^\n\n" + cause + "\n" + noise,
		"at the start of a long line": cause + long + "\n",
		"at the end of a long line":   long + cause + "\r\n" + frames,
		"after empty lines":           strings.Repeat("\r\n", 100) + cause + "\n" + noise,
	} {
		done := outcome{Stderr: readExcerpt(iotest.HalfReader(strings.NewReader(printed)))}
		done.Failure = "exit code 1"
		line := new(Solver).verdictOn(done, "28").Line()
		if strings.Count(line, cause) != 1 || len(line) > 2000 || strings.Contains(line, `\x`) {
			t.Errorf("%s: %s", name, line)
		}
	}
}

func TestExcerptMarksWhatItLeavesOut(t *testing.T) {
	lines := func(letters string) string { return strings.Join(strings.Split(letters, ""), "\n") + "\n" }
	for printed, want := range map[string]string{
		"":                                 "",
		lines("abcdefghijklmnop"):          lines("abcdefghijklmnop"),
		lines("abcdefghijklmnopq"):         lines("abcdef") + gap + lines("hijklmnopq"),
		strings.Repeat(" at f\n", 9) + "z": strings.Repeat(" at f\n", 4) + gap + "z",
	} {
		if got := string(readExcerpt(strings.NewReader(printed))); got != want {
			t.Errorf("%q: got %q, want %q", printed, got, want)
		}
	}
}
