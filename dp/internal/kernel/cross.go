package kernel

import (
	"encoding/binary"
	"math/bits"
)

// A cross is the reach of a rook with a small K.

// CrossReach is the most cells that a cross may reach each way: a line of it must fit 16 bytes.
const CrossReach = 7

// CrossLanes is the length of a cross's offsets. Lane 8+d is the cell d to the right,
// and lane 24+d the cell d below.
const CrossLanes = 32

// probeCross is Probe for the lanes that are set in reach. It finds a cell's column in
// transposed, where cells[r·stride+c] is at Slack + c·height + r.
func probeCross(targets, sources, live []uint32, offsets []int32, cells, transposed []byte,
	stride, height int, reach uint32, letter byte,
) int {
	n := 0
	for _, source := range live {
		r, c := source/uint32(stride), source%uint32(stride)
		hits := matches(cells[source-8:], letter) | matches(transposed[Slack+int(c)*height+int(r)-8:], letter)<<16
		for hits &= reach; hits != 0; hits &= hits - 1 {
			targets[n], sources[n] = source+uint32(offsets[bits.TrailingZeros32(hits)]), source
			n++
		}
	}
	return n
}

// matches has a bit for each of the first 16 cells that is the letter. All are below 0x80.
func matches(cells []byte, letter byte) uint32 {
	const eachByte, gatherHighBits = 0x0101010101010101, 0x0002040810204081
	eight := func(cells []byte) uint32 {
		equal := ^((binary.LittleEndian.Uint64(cells) ^ uint64(letter)*eachByte) + 0x7f*eachByte) & (0x80 * eachByte)
		return uint32(equal * gatherHighBits >> 56)
	}
	return eight(cells) | eight(cells[8:])<<8
}

// Transpose fills the transposed of probeCross, 8×8 cells at a time. stride and height are
// multiples of 8, and so are top and bottom, the rows to do.
func Transpose(transposed, cells []byte, stride, height, top, bottom int) {
	// swap exchanges the cells of a that are in mask after a shift with those of b that are in it.
	swap := func(a, b, mask uint64, shift uint) (uint64, uint64) {
		differ := (a>>shift ^ b) & mask
		return a ^ differ<<shift, b ^ differ
	}
	const quads, pairs, singles = 0x00000000ffffffff, 0x0000ffff0000ffff, 0x00ff00ff00ff00ff
	for r := top; r < bottom; r += 8 {
		for c := 0; c < stride; c += 8 {
			from, to := cells[r*stride+c:], transposed[Slack+c*height+r:]
			load := func(i int) uint64 { return binary.LittleEndian.Uint64(from[i*stride:]) }
			store := func(i int, a, b uint64) {
				a, b = swap(a, b, singles, 8)
				binary.LittleEndian.PutUint64(to[i*height:], a)
				binary.LittleEndian.PutUint64(to[(i+1)*height:], b)
			}
			x0, x4 := swap(load(0), load(4), quads, 32)
			x1, x5 := swap(load(1), load(5), quads, 32)
			x2, x6 := swap(load(2), load(6), quads, 32)
			x3, x7 := swap(load(3), load(7), quads, 32)
			x0, x2 = swap(x0, x2, pairs, 16)
			x1, x3 = swap(x1, x3, pairs, 16)
			x4, x6 = swap(x4, x6, pairs, 16)
			x5, x7 = swap(x5, x7, pairs, 16)
			store(0, x0, x1)
			store(2, x2, x3)
			store(4, x4, x5)
			store(6, x6, x7)
		}
	}
}

// sumCross is sumNeighbours for a cross, by sliding a window along the row and one down each
// column. down is the vertical reach times the stride, which is len(columns), a multiple of 8.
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
