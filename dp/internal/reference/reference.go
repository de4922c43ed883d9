// Package reference is the second opinion on a count. It is written to be obviously right,
// and imports nothing from the engines that it checks.
//
// A count is written in digits of 32 bits, and a step is a long addition: for each digit from the
// lowest, a cell adds up that digit of the cells in its reach, and carries the excess to the next.
// A board has at most 2²⁸ cells, so no sum comes near 63 bits.
package reference

import (
	"context"
	"math/big"
	"math/bits"
	"slices"
)

// A Problem is a valid board, word, piece and modulus (0 for none).
type Problem struct {
	Rows, Cols int
	Row        func(r int) []byte
	Word       string
	Piece      Piece
	Modulus    uint64
}

// A Piece has each of the moves that is not zero.
type Piece struct {
	Unicorn            bool
	Straight, Diagonal int    // how far it rides
	Leap               [2]int // the shorter side first
}

const digitBits = 32

// Bytes returns the memory that Count holds for counts of so many bits.
func (p Problem) Bytes(width int) int64 {
	rows, cols, digits := int64(p.Rows), int64(p.Cols), int64(digitsFor(width))
	table, planes, oneRow := 8*(rows+1)*(cols+1), 4*rows*cols*(digits+1), 16*cols
	return table + planes + oneRow
}

func digitsFor(width int) int { return max(1, (width+digitBits-1)/digitBits) }

type counter struct {
	Problem
	boxes []box
	table table
	// digits[d] is digit d of every cell's count, row by row, and carries is the digit after those.
	digits  [][]uint32
	carries []uint32
	// For one row: where the letter stands, and what those cells add up.
	columns []int
	sums    []int64
}

// Count returns the number of walks. reserve is told of the memory that it is about to hold.
func Count(ctx context.Context, p Problem, reserve func(total int64) error) (*big.Int, error) {
	width := bits.Len64(p.Modulus)
	if err := reserve(p.Bytes(width)); err != nil {
		return nil, err
	}
	k := counter{
		Problem: p, boxes: p.Piece.boxes(p.Rows, p.Cols),
		table:   table{p.Rows, p.Cols, make([]int64, (p.Rows+1)*(p.Cols+1))},
		carries: make([]uint32, p.Rows*p.Cols), columns: make([]int, p.Cols), sums: make([]int64, p.Cols),
	}
	for range digitsFor(width) {
		k.digits = append(k.digits, make([]uint32, p.Rows*p.Cols))
	}
	for r := range p.Rows {
		for _, c := range k.find(r, p.Word[0]) {
			k.digits[0][r*p.Cols+c] = 1
		}
	}
	for i := 1; i < len(p.Word); i++ {
		carried, err := k.step(ctx, p.Word[i])
		if err != nil {
			return nil, err
		}
		if carried {
			if err := reserve(p.Bytes((len(k.digits) + 1) * digitBits)); err != nil {
				return nil, err
			}
			k.digits, k.carries = append(k.digits, k.carries), make([]uint32, p.Rows*p.Cols)
		}
	}
	return k.total(), nil
}

// step moves the counts on by one letter, and reports whether any needs another digit.
func (k *counter) step(ctx context.Context, letter byte) (carried bool, err error) {
	for d, digit := range k.digits {
		for r := range k.Rows {
			k.table.addRow(r, digit[r*k.Cols:][:k.Cols])
		}
		clear(digit)
		carried = false
		for r := range k.Rows {
			if err := ctx.Err(); err != nil {
				return false, err
			}
			columns := k.find(r, letter)
			clear(k.sums[:len(columns)])
			for _, b := range k.boxes {
				k.table.addBox(k.sums, b, r, columns)
			}
			for i, c := range columns {
				at := r*k.Cols + c
				sum := k.sums[i] + int64(k.carries[at])
				digit[at], k.carries[at] = uint32(sum), uint32(sum>>digitBits)
				if k.Modulus != 0 && d == len(k.digits)-1 {
					k.takeRemainder(at)
				}
				carried = carried || k.carries[at] != 0
			}
		}
	}
	return carried, nil
}

// find returns the columns of row r that hold the letter.
func (k *counter) find(r int, letter byte) []int {
	columns, n := k.columns, 0
	for c, cell := range k.Row(r) {
		columns[n] = c
		if cell == letter {
			n++
		}
	}
	return columns[:n]
}

// takeRemainder replaces a cell's digits and carry with their remainder, by long division.
func (k *counter) takeRemainder(at int) {
	rest := uint64(k.carries[at])
	for _, digit := range slices.Backward(k.digits) {
		_, rest = bits.Div64(rest>>digitBits, rest<<digitBits|uint64(digit[at]), k.Modulus)
	}
	for _, digit := range k.digits {
		digit[at], rest = uint32(rest), rest>>digitBits
	}
	k.carries[at] = 0
}

func (k *counter) total() *big.Int {
	total := new(big.Int)
	for _, digit := range slices.Backward(k.digits) {
		var sum int64
		for _, value := range digit {
			sum += int64(value)
		}
		total.Add(total.Lsh(total, digitBits), big.NewInt(sum))
	}
	if k.Modulus != 0 {
		total.Mod(total, new(big.Int).SetUint64(k.Modulus))
	}
	return total
}
