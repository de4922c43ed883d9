package dp_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/batch/batch/dp"
)

// A king spells a word, and the count is exact.
func Example() {
	board, err := dp.BoardOf("CAT", "ATA", "CAT")
	if err != nil {
		log.Fatal(err)
	}
	count, err := dp.Problem{Board: board, Word: "CAT", Move: dp.Queen(1)}.Count(context.Background())
	fmt.Println(count, err)
	// Output: 6 <nil>
}

// The same walks, counted in full and under a modulus.
func ExampleProblem_Count_modulus() {
	board, _ := dp.BoardOf("AAA", "AAA", "AAA")
	knight, _ := dp.ParseMove("knight")
	problem := dp.Problem{Board: board, Word: strings.Repeat("A", 70), Move: knight}
	fmt.Println(problem.Count(context.Background()))
	problem.Modulus = 1_000_000
	fmt.Println(problem.Count(context.Background()))
	// Output:
	// 4722366482869645213696 <nil>
	// 213696 <nil>
}

func ExampleProblem_Trace() {
	board, _ := dp.BoardOf("CAT", "ATA", "CAT")
	problem := dp.Problem{Board: board, Word: "CAT", Move: dp.Rook(1)}
	err := problem.Trace(context.Background(), func(plane *dp.Plane) error {
		fmt.Println(problem.Word[:plane.Index()+1], "in all:", plane.Total(), "at the centre:", plane.Count(1, 1))
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// C in all: 2 at the centre: 0
	// CA in all: 4 at the centre: 0
	// CAT in all: 6 at the centre: 4
}

// A solver keeps its buffers from one problem to the next.
func ExampleSolver() {
	board, _ := dp.BoardOf("AAAA", "AAAA", "AAAA")
	solver := dp.Solver{Stripes: 2, Cores: 2}
	for _, move := range []dp.Move{dp.Unicorn(), dp.Bishop(dp.Unlimited), dp.Leaper(0, 3)} {
		result, err := solver.Count(context.Background(), dp.Problem{Board: board, Word: "AA", Move: move})
		fmt.Println(move, result.Count, err)
	}
	// Output:
	// unicorn 4 <nil>
	// bishop 32 <nil>
	// leaper:0,3 6 <nil>
}
