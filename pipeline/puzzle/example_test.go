package puzzle_test

import (
	"context"
	"fmt"
	"log"

	"github.com/batch/batch/pipeline/puzzle"
)

// Read a file, and count its answer.
func Example() {
	reading, err := puzzle.ReadFile("testdata/unicorn.txt")
	if err != nil {
		log.Fatal(err)
	}
	count, err := reading.Problem().Count(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(count)
	// Output: 2
}

// A reading also says how the file was understood.
func ExampleReadFile() {
	reading, err := puzzle.ReadFile("testdata/unicorn.txt")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d by %d, with the word %s\n", reading.Board.Rows(), reading.Board.Cols(), reading.Word)
	fmt.Println("read as", reading.Kind, "because", reading.Reason())
	// Output:
	// 3 by 4, with the word AB
	// read as unicorn because of the name "unicorn.txt"
}

// Keep several puzzles from one Reader. Without Clone, the second board would overwrite the first.
func ExampleReading_Clone() {
	reader := puzzle.Reader{Kind: puzzle.LetterBoard}
	var kept []puzzle.Reading
	for _, text := range []string{"1 3 1\ncat\nat\n", "1 3 1\ndog\ngo\n"} {
		reading, err := reader.Parse(context.Background(), []byte(text), "")
		if err != nil {
			log.Fatal(err)
		}
		kept = append(kept, reading.Clone())
	}
	for _, reading := range kept {
		fmt.Printf("%s in %s\n", reading.Word, reading.Board.Row(0))
	}
	// Output:
	// AT in CAT
	// GO in DOG
}
