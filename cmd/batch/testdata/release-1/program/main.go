// This program was written against the API of release f237a17. It must never be edited:
// if it stops compiling or prints something else, the API has broken its promise.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"math/big"
	"os"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx := context.Background()
	count(ctx)
	read(ctx)
	solveFiles(ctx, os.Args[1:])
}

func count(ctx context.Context) {
	board := must(dp.BoardOf("ABCABC", "CCABBA", "BACACB", "ACBBAC", "CABACA"))
	fmt.Println(board.Rows(), board.Cols(), string(must(dp.NewBoard([]byte("AB.BA"), 2, 2, 3)).Row(1)))
	solver := dp.Solver{
		Kernel: must(dp.ParseKernel("portable")), Stripes: 2, Cores: 2, Idle: semaphore.NewWeighted(1),
		Reserve: func(int64) error { return nil },
	}
	defer solver.Free()
	moves := []dp.Move{dp.Unicorn(), dp.Rook(2), dp.Bishop(dp.Unlimited), dp.Queen(1), dp.Leaper(2, 1), must(dp.ParseMove("leaper:3,1"))}
	for _, move := range moves {
		problem := dp.Problem{Board: board, Word: "ABCA", Move: move, Modulus: dp.MaxModulus}
		var result dp.Result = must(solver.Count(ctx, problem))
		fmt.Println(move, move.Reaches(1, 2), move == dp.Unicorn(), result.Count, result.Stripes > 0,
			must(problem.Count(ctx)), must(problem.CountReference(ctx)), must(solver.CountReference(ctx, problem)))
	}
	visit := func(plane *dp.Plane) error {
		fmt.Println(plane.Index(), plane.Total(), plane.Count(0, 0), plane.Reached(0, 0))
		return nil
	}
	problem := dp.Problem{Board: board, Word: "ABA", Move: dp.Unicorn()}
	fmt.Println(problem.Trace(ctx, visit), solver.Trace(ctx, problem, visit), len(dp.Kernels()) > 0, solver.Kernel.String())
}

func read(ctx context.Context) {
	const text = "3 5 2\nTEAET\nEATAE\nAETEA\nTEAT\n"
	reader := puzzle.Reader{Kind: must(puzzle.ParseKind("letterboard")), Strict: true, Reserve: func(int64) error { return nil }}
	defer reader.Free()
	var reading puzzle.Reading = must(reader.Read(ctx, strings.NewReader(text), 0, ""))
	fmt.Println(reading.Kind == puzzle.LetterBoard, reading.Word, reading.Param, reading.Doubt, reading.Reason(), reading.CheckStatement())
	copied := puzzle.Puzzle{Kind: puzzle.Unicorn, Board: reading.Board, Word: reading.Word, Param: 26}
	fmt.Printf("%q %v %+v\n", copied.Bytes(), copied.Problem().Move, copied.Kind.Limits())
	fmt.Println(puzzle.MaxCells, puzzle.MaxWordLength, puzzle.MaxFileSize, int64(pipeline.DefaultMaxMemory))
	var fault *puzzle.Error
	_, err := reader.Parse(ctx, []byte("3 5 2\nTEAET\nEATA\n"), "")
	fmt.Println(errors.As(err, &fault), fault.Line, fault.Message != "")
}

func solveFiles(ctx context.Context, paths []string) {
	var task pipeline.Task[*big.Int] = func(ctx context.Context, worker *pipeline.Worker, index int) (*big.Int, error) {
		reading, err := worker.ReadFile(ctx, paths[index])
		if err == nil && index == 0 {
			reading, err = worker.ReadStream(ctx, func() (io.ReadCloser, error) { return os.Open(paths[0]) }, paths[0])
		}
		if err != nil || worker.WillRepeat() {
			return nil, err
		}
		result, err := worker.Solver().Count(ctx, reading.Problem())
		return result.Count, err
	}
	emit := func(results []pipeline.Result[*big.Int]) error {
		for _, result := range results {
			var refusal *pipeline.MemoryError
			fmt.Println(result.Index, result.Value, errors.As(result.Err, &refusal) && refusal.Need > refusal.Limit)
		}
		return nil
	}
	fmt.Println(pipeline.Run(ctx, pipeline.Pool{Jobs: 2, Kind: 0, Strict: true, Kernel: dp.Kernel{}, Stripes: 1}, len(paths), task, emit))
	fmt.Println(pipeline.Run(ctx, pipeline.Pool{MaxMemory: 1}, 1, task, emit))
}
