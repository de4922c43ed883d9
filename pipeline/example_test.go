package pipeline_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/batch/batch/pipeline"
)

func ExampleRun() {
	paths := []string{"puzzle/testdata/cases/tie-unicorn.txt", "puzzle/testdata/cases/bad-empty.txt"}
	solve := func(ctx context.Context, worker *pipeline.Worker, index int) (*big.Int, error) {
		reading, err := worker.ReadFile(ctx, paths[index])
		if err != nil {
			return nil, err
		}
		result, err := worker.Solver().Count(ctx, reading.Problem())
		return result.Count, err
	}
	err := pipeline.Run(context.Background(), pipeline.Pool{}, len(paths), solve, func(results []pipeline.Result[*big.Int]) error {
		for _, result := range results {
			fmt.Println(result.Index, result.Value, result.Err)
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0 84 <nil>
	// 1 <nil> the file is empty
}
