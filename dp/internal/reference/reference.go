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
	table, planes, places, oneRow := 8*(rows+1)*(cols+1), 4*rows*cols*(digits+1), 4*rows*cols, 8*cols
	return table + planes + places + oneRow
}

func digitsFor(width int) int { return max(1, (width+digitBits-1)/digitBits) }

// A counter numbers the cells row by row, so that (r, c) is r·Cols + c.
type counter struct {
	Problem
	boxes  []box
	places [26][]int32 // the cells that hold each letter, in order
	table  *table
	// digits[d] is digit d of every cell's count, and carries is the digit after those.
	digits  [][]uint32
	carries []uint32
	sums    []int64 // for the cells of one row that hold the letter
}

// Count returns the number of walks. reserve is told of the memory that it is about to hold.
func Count(ctx context.Context, p Problem, reserve func(total int64) error) (*big.Int, error) {
	width := bits.Len64(p.Modulus)
	if err := reserve(p.Bytes(width)); err != nil {
		return nil, err
	}
	k := counter{
		Problem: p, boxes: p.Piece.boxes(p.Rows, p.Cols), places: p.places(ctx), table: newTable(p.Rows, p.Cols),
		carries: make([]uint32, p.Rows*p.Cols), sums: make([]int64, p.Cols),
	}
	for range digitsFor(width) {
		k.digits = append(k.digits, make([]uint32, p.Rows*p.Cols))
	}
	for _, at := range k.places[p.Word[0]-'A'] {
		k.digits[0][at] = 1
	}
	for i := 1; i < len(p.Word); i++ {
		for d := range k.digits {
			if err := k.stepDigit(ctx, d, k.places[p.Word[i]-'A']); err != nil {
				return nil, err
			}
		}
		if slices.ContainsFunc(k.places[p.Word[i]-'A'], func(at int32) bool { return k.carries[at] != 0 }) {
			if err := reserve(p.Bytes((len(k.digits) + 1) * digitBits)); err != nil {
				return nil, err
			}
			k.digits, k.carries = append(k.digits, k.carries), make([]uint32, p.Rows*p.Cols)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return k.total(), nil
}

// places lists the cells of each letter. It gives up on cancellation.
func (p Problem) places(ctx context.Context) (places [26][]int32) {
	var counts [26]int
	for r := 0; r < p.Rows && ctx.Err() == nil; r++ {
		for _, letter := range p.Row(r) {
			counts[letter-'A']++
		}
	}
	for i, count := range counts {
		places[i] = make([]int32, 0, count)
	}
	for r := 0; r < p.Rows && ctx.Err() == nil; r++ {
		for c, letter := range p.Row(r) {
			places[letter-'A'] = append(places[letter-'A'], int32(r*p.Cols+c))
		}
	}
	return places
}

// stepDigit moves digit d of the counts on to the next letter, which stands at places.
func (k *counter) stepDigit(ctx context.Context, d int, places []int32) error {
	digit, carries := k.digits[d], k.carries
	for r := range k.Rows {
		k.table.addRow(r, digit[r*k.Cols:][:k.Cols])
	}
	clear(digit)
	for len(places) > 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		r := int(places[0]) / k.Cols
		sums, rowEnd := k.sums[:0], int32((r+1)*k.Cols)
		for _, at := range places {
			if at >= rowEnd {
				break
			}
			sums = append(sums, int64(carries[at]))
		}
		cells := places[:len(sums)]
		for _, b := range k.boxes {
			k.table.addBox(sums, b, r, cells)
		}
		if k.Modulus != 0 && d == len(k.digits)-1 {
			k.writeRemainders(cells, sums)
		} else {
			for i, at := range cells {
				digit[at], carries[at] = uint32(sums[i]), uint32(sums[i]>>digitBits)
			}
		}
		places = places[len(cells):]
	}
	return nil
}

// writeRemainders finishes a modular step. tops has all of each cell's count but its lower digits,
// which are written already. A long division gives the remainder, which replaces all the digits.
func (k *counter) writeRemainders(cells []int32, tops []int64) {
	modulus, rests := k.Modulus, tops
	for i, top := range tops {
		rests[i] = int64(uint64(top) % modulus)
	}
	for _, digit := range slices.Backward(k.digits[:len(k.digits)-1]) {
		for i, at := range cells {
			high, low := uint64(rests[i])>>digitBits, uint64(rests[i])<<digitBits|uint64(digit[at])
			rests[i] = int64(bits.Rem64(high, low, modulus))
		}
	}
	for d, digit := range k.digits {
		for i, at := range cells {
			digit[at], k.carries[at] = uint32(rests[i]>>(d*digitBits)), 0
		}
	}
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
