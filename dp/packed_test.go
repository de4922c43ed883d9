package dp

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/batch/batch/dp/internal/kernel"
	"github.com/batch/batch/dp/internal/task"
)

func packedInTinyChunks(t *task.Tuning) {
	tunings["unicorn packed"](t)
	t.ChunkCells = 32
}

func TestPackedAtTheEdgesOfItsBlocks(t *testing.T) {
	rng := rand.New(rand.NewPCG(19, 0))
	for _, edge := range []int{kernel.PackedBlock, kernel.PackedWord, 2 * kernel.PackedWord, 32 * kernel.PackedBlock} {
		for cols := edge - 4; cols <= edge+1; cols++ {
			for _, letters := range []int{1, 3, 26} {
				p := Problem{randomBoard(rng, 11, cols, letters, true), string(randomLetters(rng, 9, letters, true)), Unicorn(), 1 << 30}
				agreesWithReference(t, p, tunings["unicorn packed"], 1, 3)
				agreesWithReference(t, p, packedInTinyChunks, 1, 11)
			}
		}
	}
}

// Runs of one letter put a round's neighbours beyond its windows, and ranks past the 12 bits of an entry.
func TestPackedWhereLettersCluster(t *testing.T) {
	rng := rand.New(rand.NewPCG(20, 0))
	const rows, cols = 70, 300
	for _, longest := range []int{5, 40, 700, 6000} {
		var cells []byte
		for len(cells) < rows*cols {
			cells = append(cells, bytes.Repeat(randomLetters(rng, 1, 3, false), 1+rng.IntN(longest))...)
			cells = append(cells, randomLetters(rng, 3, 5, false)...)
		}
		board, err := NewBoard(cells, rows, cols, cols)
		if err != nil {
			t.Fatal(err)
		}
		agreesWithReference(t, Problem{board, "ADAEBBDECCAD", Unicorn(), prime}, tunings["unicorn packed"], 1, 4)
	}
}

func TestPackedAtItsLongestSides(t *testing.T) {
	rng := rand.New(rand.NewPCG(21, 0))
	for side := kernel.PackedSide - 4; side < kernel.PackedSide; side++ {
		for _, size := range [][2]int{{side, 4}, {4, side}} {
			p := Problem{randomBoard(rng, size[0], size[1], 12, false), "ABC", Unicorn(), prime}
			agreesWithReference(t, p, func(t *task.Tuning) { t.UnicornPackedBelow, t.FreePadding = 1, 1<<30 }, 1)
		}
	}
}
