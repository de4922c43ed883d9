package kernel

import (
	"encoding/binary"
	"math/bits"

	"github.com/batch/batch/dp/internal/divisor"
)

// The kernels of the general engine work on 64-bit counts, and let them wrap.
// A peak is the OR of some counts, so it has as many bits as the largest.

// sumNeighbours sets dst[i] to the sum of src[at+i+offset] over the offsets where cells[i]
// is the letter, and to 0 elsewhere. len(dst) is a multiple of Block.
func sumNeighbours(dst, src []uint64, at int, offsets []int32, cells []byte, letter byte) (peak uint64, live int) {
	for i, cell := range cells[:len(dst)] {
		var sum uint64
		if cell == letter {
			for _, offset := range offsets {
				sum += src[at+i+int(offset)]
			}
		}
		dst[i] = sum
		peak |= sum
		live += oneIf(sum != 0)
	}
	return peak, live
}

// sumRows sets dst[i] to constant + Σ plus[·][i] - Σ minus[·][i] where cells[i] is the letter, and
// to 0 elsewhere. len(dst) is at least RowBlock, and dst overlaps none of the rows. The last block of
// cells overlaps the one before it, so fewer than RowBlock cells may be counted twice as live.
func sumRows(dst []uint64, plus, minus [][]uint64, constant uint64, cells []byte, letter byte) (peak uint64, live int) {
	for from := 0; from < len(dst); from += 4 {
		i := min(from, len(dst)-4)
		counts := (*[4]uint64)(dst[i:])
		if matches8(uint64(binary.LittleEndian.Uint32(cells[i:])), letter) == 0 {
			*counts = [4]uint64{}
			continue
		}
		a, b, c, d := constant, constant, constant, constant
		for _, row := range plus {
			four := row[i : i+4]
			a, b, c, d = a+four[0], b+four[1], c+four[2], d+four[3]
		}
		for _, row := range minus {
			four := row[i : i+4]
			a, b, c, d = a-four[0], b-four[1], c-four[2], d-four[3]
		}
		*counts = [4]uint64{a, b, c, d}
		for j, cell := range cells[i : i+4] {
			count := counts[j] & -uint64(oneIf(cell == letter))
			counts[j], peak, live = count, peak|count, live+oneIf(count != 0)
		}
	}
	return peak, live
}

// sumAcross sets dst to above plus the running sum of src, which starts at soFar and is returned.
func sumAcross(dst, src, above []uint64, soFar uint64) uint64 {
	above = above[:len(dst)]
	for i, x := range src[:len(dst)] {
		soFar += x
		dst[i] = above[i] + soFar
	}
	return soFar
}

func add(dst, src []uint64) {
	for i, x := range src[:len(dst)] {
		dst[i] += x
	}
}

// carry leaves the lowest bits, kept of them, in each of low, and adds the rest to high.
// len(low) is a multiple of Block.
func carry(low, high []uint64, kept uint64) (highPeak uint64) {
	high = high[:len(low)]
	kept %= 64 // spares the loop a test for overlong shifts
	for i, x := range low {
		low[i] = x & (1<<kept - 1)
		high[i] += x >> kept
		highPeak |= high[i]
	}
	return highPeak
}

// ReducedBits is the most bits that Reduce leaves in a count.
func ReducedBits(modulus uint64) int { return max(bits.Len64(modulus), 32) + 2 }

// reduce replaces counts below 2⁶³ with ones that have the same remainders, and at most ReducedBits.
// Assembly stops short of the least remainder. len(counts) is a multiple of Block.
func reduce(counts []uint64, modulus uint64) (peak uint64) {
	by := divisor.New(modulus)
	for i, count := range counts {
		count = by.Remainder(count)
		counts[i], peak = count, peak|count
	}
	return peak
}
