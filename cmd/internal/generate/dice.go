package generate

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
)

// dice draw from ChaCha8, whose output is fixed by its specification.
type dice struct{ source *rand.ChaCha8 }

func newDice(seed uint64, index int) dice {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(index))
	return dice{rand.NewChaCha8(key)}
}

// below returns a number from 0 to n-1.
func (d dice) below(n int) int {
	high, _ := bits.Mul64(d.source.Uint64(), uint64(n))
	return int(high)
}

func (d dice) within(r Range) int { return r.Min + d.below(r.Max-r.Min+1) }

func (d dice) letters(n, alphabet int) []byte {
	letters := make([]byte, n)
	for i := range letters {
		letters[i] = byte('A' + d.below(alphabet))
	}
	return letters
}

func oneOf[T any](d dice, choices ...T) T { return choices[d.below(len(choices))] }
