package kernel

import (
	"encoding/binary"
	"math/bits"
)

// A cross is the reach of a rook with a small K.

// CrossReach is the most cells that a cross may reach each way: a line of it must fit 16 bytes.
const CrossReach = 7

// CrossLanes is the length of a cross's offsets. Lane 8+d is the cell d to the right,
// and lane 24+d the cell d below. The last lane is only read for a move that is not there.
const CrossLanes = 33

// CrossBatch is the most live cells that ProbeCross takes in one call.
const CrossBatch = 256

// probeCross is Probe for the lanes that are set in reach. It finds a cell's column in
// transposed, where cells[r·stride+c] is at Slack + c·height + r.
func probeCross(moves []uint64, live []uint32, offsets []int32, cells, transposed []byte,
	stride, height int, reach uint32, letter byte,
) int {
	n := 0
	for _, source := range live {
		r, c := source/uint32(stride), source%uint32(stride)
		hits := matches(cells[source-8:], letter) | matches(transposed[Slack+int(c)*height+int(r)-8:], letter)<<16
		hits &= reach
		for ; hits != 0; hits &= hits - 1 {
			moves[n] = stay(source) + uint64(offsets[bits.TrailingZeros32(hits)])
			n++
		}
	}
	return n
}

// matches has a bit for each of the first 16 cells that is the letter. All are below 0x80.
func matches(cells []byte, letter byte) uint32 {
	return matches8(binary.LittleEndian.Uint64(cells), letter) | matches8(binary.LittleEndian.Uint64(cells[8:]), letter)<<8
}

// matches8 is matches for the eight cells in one number.
func matches8(cells uint64, letter byte) uint32 {
	const eachByte, gatherHighBits = 0x0101010101010101, 0x0002040810204081
	equal := ^((cells ^ uint64(letter)*eachByte) + 0x7f*eachByte) & (0x80 * eachByte)
	return uint32(equal * gatherHighBits >> 56)
}

// transpose fills the transposed of probeCross from rows top to bottom, of which there are
// some. All four numbers are multiples of 8.
func transpose(transposed, cells []byte, stride, height, top, bottom int) {
	for r := top; r < bottom; r++ {
		for c, cell := range cells[r*stride:][:stride] {
			transposed[Slack+c*height+r] = cell
		}
	}
}

// sumCross is sumNeighbours for a cross, by sliding a window along the row and one down each
// column. down is the vertical reach times the stride, which is len(columns), a multiple of 8.
// dst is not empty, and src goes on for Slack cells past the last window of the row.
//
// row starts as the sum of src[at-1-across .. at-1+across], and columns[i] as the sum of the
// cells from down above at+i to the one before down below it. After whole rows, columns is
// ready for the next call.
func sumCross(dst, src []uint64, at, down, across int, columns []uint64, row uint64, cells []byte, letter byte) (peak uint64, live int) {
	for start := 0; start < len(dst); start += len(columns) {
		out := dst[start:min(start+len(columns), len(dst))]
		shifted := func(by int) []uint64 { return src[at+start+by:][:len(out)] }
		here, right, left, below, above := shifted(0), shifted(across), shifted(-across-1), shifted(down), shifted(-down)
		columns, cells := columns[:len(out)], cells[start:][:len(out)]
		for i := range out {
			row += right[i] - left[i]
			column := columns[i] + below[i]
			columns[i] = column - above[i]
			sum := (row + column - 2*here[i]) & -uint64(oneIf(cells[i] == letter))
			out[i] = sum
			peak |= sum
			live += oneIf(sum != 0)
		}
	}
	return peak, live
}
