package pipeline_test

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"os"
	"path/filepath"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline"
)

// Solve every puzzle in a folder. A broken file does not stop the others.
func Example() {
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil {
		log.Fatal(err)
	}
	for solved, err := range pipeline.Solve(context.Background(), pipeline.Pool{}, paths) {
		if err != nil {
			fmt.Println(filepath.Base(solved.Path), "has no answer")
			fmt.Fprintln(os.Stderr, err)
			continue
		}
		fmt.Println(filepath.Base(solved.Path), solved.Count)
	}
	// Output:
	// letterboard.txt 28
	// short-row.txt has no answer
	// unicorn.txt 2
}

// Stop at the first file that fails. Leaving the loop stops the workers.
func ExampleSolve() {
	paths := []string{"testdata/letterboard.txt", "testdata/short-row.txt", "testdata/unicorn.txt"}
	pool := pipeline.Pool{Jobs: 2, MaxMemory: 512 << 20}
	for solved, err := range pipeline.Solve(context.Background(), pool, paths) {
		if err != nil {
			fmt.Println(err)
			break
		}
		fmt.Println(solved.Path, solved.Kind, solved.Count)
	}
	// Output:
	// testdata/letterboard.txt letterboard 28
	// testdata/short-row.txt: line 3: expected 5 letters in row 2, found 4: "EATA"
}

// Count each file with a king in place of the puzzle's own piece.
func ExampleRun() {
	paths := []string{"testdata/letterboard.txt", "testdata/unicorn.txt"}
	countAsKing := func(ctx context.Context, worker *pipeline.Worker, index int) (*big.Int, error) {
		reading, err := worker.ReadFile(ctx, paths[index])
		if err != nil {
			return nil, err
		}
		problem := reading.Problem()
		problem.Move = dp.Queen(1)
		result, err := worker.Solver().Count(ctx, problem)
		return result.Count, err
	}
	err := pipeline.Run(context.Background(), pipeline.Pool{}, len(paths), countAsKing, func(results []pipeline.Result[*big.Int]) error {
		for _, result := range results {
			fmt.Println(paths[result.Index], result.Value, result.Err)
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// testdata/letterboard.txt 34 <nil>
	// testdata/unicorn.txt 18 <nil>
}
