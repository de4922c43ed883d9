//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestOddNamesStayText(t *testing.T) {
	w := newWorkspace(t)
	var want []string
	for _, name := range []string{"\ttab", "\rcr", "\x1b[31mred", "+1", "-1", "=1+1", "@a", "[a]{b}", "a\nb", `a "b", 'c'`, "a;=1", "a<&>", `a\nb`, "한글"} {
		w.write(name+".txt", letterBoard28)
		if strings.ContainsAny(name[:1], "\t\r+-=@") {
			name = "./" + name
		}
		want = append(want, name+".txt")
	}
	if got := w.column(w.output(w.command("batch", "run", "."), 0), 0); !slices.Equal(got, want) {
		t.Errorf("the CSV has %q", got)
	}
	lines := json.NewDecoder(strings.NewReader(w.output(w.command("batch", "run", "--format", "jsonl", "."), 0)))
	for _, name := range want {
		var row struct{ File string }
		if err := lines.Decode(&row); err != nil || row.File != name {
			t.Errorf("JSONL has %q for %q, %v", row.File, name, err)
		}
	}

	failures := w.output(w.command("batch", "check", ".", "--junit", "report.xml", "-o", "rows.csv"), 1)
	names := map[string]bool{}
	for _, test := range w.junit("report.xml").Cases {
		names[test.Name] = true
		failures += test.Name
	}
	if len(names) != len(want) || !names["한글.txt"] || strings.Count(failures, "\n") != len(want) ||
		strings.ContainsFunc(failures, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
		t.Errorf("the cases are %v, and the failures %q", names, failures)
	}
	if merged := w.output(w.command("batch", "merge", "rows.csv", "--inputs", "."), 1); merged != w.read("rows.csv") {
		t.Errorf("merge changed the rows to %q", merged)
	}

	// Each command that check suggests makes its file.
	var script bytes.Buffer
	for _, message := range w.column(w.read("rows.csv"), 13) {
		_, command, _ := strings.Cut(message, "run: ")
		_, _ = io.WriteString(&script, command+"\n")
	}
	w.finish(w.command("bash", "-ec", script.String()), 0)
	w.finish(w.command("batch", "check", "."), 0)
}
