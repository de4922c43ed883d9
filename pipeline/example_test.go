package pipeline_test

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"os"
	"path/filepath"
	"slices"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline"
)

// Print the same CSV as batch run. A broken file does not stop the others.
func Example() {
	rows := slices.Collect(pipeline.Rows(context.Background(), pipeline.Pool{}, pipeline.Options{}, []string{"testdata"}))
	for i := range rows {
		rows[i].Solve, rows[i].Read = 0, 0 // only so that this example's output never varies
	}
	if err := (pipeline.CSV{}).Write(os.Stdout, slices.Values(rows)); err != nil {
		log.Fatal(err)
	}
	// Output:
	// file,status,answer,expected,solve_us,read_us,puzzle,move,modulus,rows,cols,word_length,stripes,message
	// testdata/letterboard.txt,ok,28,,,,letterboard,rook:2,,3,5,4,1,
	// testdata/short-row.txt,invalid,,,,,,,,,,,,"line 3: expected 5 letters in row 2, found 4: ""EATA"""
	// testdata/unicorn.txt,ok,2,,,,unicorn,unicorn,1000000007,3,4,2,1,
}

// Take each file's count, or its error.
func Example_counts() {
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
