package shell

import (
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for command, want := range map[string][]string{
		" a\tb  c ":                       {"a", "b", "c"},
		`"C:\Program Files\py.exe" dir\a`: {`C:\Program Files\py.exe`, `dir\a`},
		`a'b c'"d'e" '' "C:\dir\"`:        {"ab cd'e", "", `C:\dir\`},
		"풀이 $HOME|*":                      {"풀이", "$HOME|*"},
		`a "b`:                            nil,
		" ":                               nil,
	} {
		if got, err := Split(command); !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%s: got %q, %v", command, got, err)
		}
	}
}

func TestJoinIsTakenLiterally(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs bash")
	}
	words := []string{"plain", "", "a b", "it's", `"$(echo x)"`, "~*!#", "a\n'\\b\x1b", "\xff", "한글"}
	got, err := exec.CommandContext(t.Context(), "bash", "-c", "printf '%s|' "+Join(words...)).Output()
	if want := strings.Join(words, "|") + "|"; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
