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
		"풀이 $HOME* f(1) '|' \"a;b\"":      {"풀이", "$HOME*", "f(1)", "|", "a;b"},
		`a "b`:                            nil,
		" ":                               nil,
	} {
		if got, err := Split(command); !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%s: got %q, %v", command, got, err)
		}
	}
}

func TestOperatorsAreRefusedWithWhatToType(t *testing.T) {
	for _, command := range []string{"a && b", "a||b", "a; b", "a &", "a 2>/dev/null", "a <in", "a $(b)", "a `b`", `a "b c" | d 'e'`} {
		_, err := Split(command)
		if err == nil {
			t.Fatalf("%s is accepted", command)
		}
		if _, missing := exec.LookPath("bash"); missing != nil || runtime.GOOS == "windows" {
			continue
		}
		_, advice, _ := strings.Cut(err.Error(), "; write ")
		advice, _, _ = strings.Cut(advice, " to start one")
		typed, err := exec.CommandContext(t.Context(), "bash", "-c", "printf %s "+advice).Output()
		if words, _ := Split(string(typed)); err != nil || !slices.Equal(words, []string{"sh", "-c", command}) {
			t.Errorf("%s: the advice %s gives %q, %v", command, advice, words, err)
		}
	}
}

func TestJoinIsTakenLiterally(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs bash")
	}
	words := []string{"plain", "", "a b", "it's", `"$(echo x)"`, "~*!#", "a\n'\\b\x1b", "\xff", "한글"}
	got, err := exec.CommandContext(t.Context(), "bash", "-c", "printf '%s|' "+Command(words...)).Output()
	if want := strings.Join(words, "|") + "|"; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
