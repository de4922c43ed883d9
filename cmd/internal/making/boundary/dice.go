package boundary

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
)

// Dice draw from ChaCha8, whose output is fixed by its specification.
type Dice struct{ source *rand.ChaCha8 }

// NewDice returns the dice for one puzzle of a seed.
func NewDice(seed uint64, index int) Dice {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(index))
	return Dice{rand.NewChaCha8(key)}
}

// Below returns a number from 0 to n-1.
func (d Dice) Below(n int) int {
	high, _ := bits.Mul64(d.source.Uint64(), uint64(n))
	return int(high)
}

// Between returns a number from least to most.
func (d Dice) Between(least, most int) int { return least + d.Below(most-least+1) }

// Alphabet is the letters that a puzzle may hold.
const Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// Letters returns n letters, each drawn from the given ones.
func (d Dice) Letters(n int, from string) []byte {
	letters := make([]byte, n)
	for i := range letters {
		letters[i] = from[d.Below(len(from))]
	}
	return letters
}

// OneOf returns one of the choices.
func OneOf[T any](d Dice, choices ...T) T { return choices[d.Below(len(choices))] }
