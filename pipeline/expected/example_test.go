package expected_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/expected"
)

// List what is wrong with a suite, as batch check does.
func ExampleCheck() {
	for row := range expected.Check(context.Background(), pipeline.Pool{}, pipeline.Options{}, []string{"testdata/inputs"}) {
		if !row.Status.Good() {
			fmt.Printf("%s: %s: %s\n", row.Status, row.File, row.Message)
		}
	}
	// Output:
	// wrong: testdata/inputs/letterboard.txt: expected 29, got 28
	// orphan: testdata/outputs/lost.out: its input is gone; restore that, or move or delete this file
}

// Write a suite's expected files, as batch update --verify does.
func ExampleUpdate() {
	suite, err := os.MkdirTemp("", "suite")
	if err == nil {
		err = os.CopyFS(suite, os.DirFS("testdata"))
	}
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(suite) }()

	paths := []string{filepath.Join(suite, "inputs")}
	for row := range expected.Update(context.Background(), pipeline.Pool{}, pipeline.Options{Verify: true}, paths) {
		fmt.Println(filepath.Base(row.File), row.Status, row.Answer)
	}
	// Output:
	// letterboard.txt updated 28
	// unicorn.txt unchanged 2
}
