package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestOnlyCommandsImportWings(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "../internal/...", "../../pipeline/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	wing := regexp.MustCompile(`/cmd/internal/(nightly|judging|making|explain)`)
	for line := range strings.Lines(string(listing)) {
		if name, imports, _ := strings.Cut(line, " "); !wing.MatchString(name) && wing.MatchString(imports) {
			t.Errorf("%s is part of the main job, but imports %s", name, wing.FindString(imports))
		}
	}
}
