package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestProgramOfTheReleaseStillRuns(t *testing.T) {
	t.Parallel()
	inputs, _ := filepath.Glob("testdata/release-1/inputs/*-0000?.txt")
	got, err := exec.Command("go", append([]string{"run", "./testdata/release-1/program"}, inputs...)...).CombinedOutput()
	want, readErr := os.ReadFile("testdata/release-1/program/output.txt")
	if diff := cmp.Diff(string(want), string(got)); err != nil || readErr != nil || diff != "" {
		t.Error(err, readErr, diff)
	}
}
