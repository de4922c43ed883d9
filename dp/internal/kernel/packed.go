package kernel

import "math/bits"

// These kernels keep a number only for the cells that hold one letter, packed in row order. A cell's
// rank is how many such cells come before it. Rows start with PackedMargin blank cells.
const (
	// PackedMargin is how far a cell's neighbours lie to each side.
	PackedMargin = 2
	// PackedWord is the number of cells in a word of a mask. It divides the stride.
	PackedWord = 64
	// PackedBlock is the number of cells that share an entry of an index.
	PackedBlock = 16
	// PackedSlack is how far these kernels may read or write past the end of what they are asked for.
	PackedSlack = 32
	// PackedSide bounds the rows and the stride, so that a place is two signed 16-bit numbers.
	PackedSide = 1 << 15

	// An entry's low bits say which cells hold the letter: those of the block, and the first of the
	// next, so that any five cells in a row are in one entry. Its high bits are the low bits of the
	// block's first rank.
	presenceBits = PackedBlock + 2*PackedMargin
)

// packRows sets a bit of mask for each of the cells that is the letter, and returns how many they are.
// It lists their places, as row<<16 | column. The cells are whole rows, from the given one on, and
// column 0 is the first after the margin.
func packRows(places []uint32, mask []uint64, cells []byte, stride, row int, letter byte) int {
	n := 0
	for at := 0; at < len(cells); at += PackedWord {
		var hits uint64
		for i := 0; i < PackedWord; i += 16 {
			hits |= uint64(matches(cells[at+i:], letter)) << i
		}
		mask[at/PackedWord] = hits
		for first := (row+at/stride)<<16 + at%stride - PackedMargin; hits != 0; hits &= hits - 1 {
			places[n] = uint32(first + bits.TrailingZeros64(hits))
			n++
		}
	}
	return n
}

// indexBlocks gives each block of a mask its entry, and its first rank in full. The ranks start at
// ranks[0], and one more is written than there are entries. len(index) is a multiple of 16, and the
// mask goes on for a word more.
func indexBlocks(index, ranks []uint32, mask []uint64) {
	for block := range index {
		word, shift := block*PackedBlock/PackedWord, block*PackedBlock%PackedWord
		present := uint32(mask[word]>>shift|mask[word+1]<<(PackedWord-shift)) % (1 << presenceBits)
		index[block] = ranks[block]<<presenceBits | present
		ranks[block+1] = ranks[block] + uint32(bits.OnesCount16(uint16(present)))
	}
}

// runningSums sets sums[i+1] to sums[i] + counts[i], modulo modulus. All are remainders.
func runningSums(sums, counts []uint32, modulus uint32) {
	for i, count := range counts {
		sum := sums[i] + count
		sums[i+1] = min(sum, sum-modulus)
	}
}

// packedCells works out the counts at some places, which ascend, from those of the letter before:
// its index and ranks, its counts, and their running sums. There is at least one place, and the
// stride is len(colTerms). The cell at (r, c) gets, modulo modulus,
//
//	colTerms[c] - rowTerms[r] + the 3×3 box at (r, c) - the four cells at (r±2, c±2)
func packedCells(fresh, places, index, ranks, counts, sums, rowTerms, colTerms []uint32, modulus uint32) {
	for i, place := range places {
		r, c := int(place>>16), int(uint16(place))
		// between returns the ranks of columns c+from and c+to in row r+down.
		between := func(down, from, to int) (int, int) {
			block := ((r+down)*len(colTerms) + c) / PackedBlock
			rank := func(across int) int {
				return int(ranks[block]) + bits.OnesCount32(index[block]&(1<<(c%PackedBlock+PackedMargin+across)-1))
			}
			return rank(from), rank(to)
		}
		count := 8*uint64(modulus) + uint64(colTerms[c]) - uint64(rowTerms[r])
		for down := -1; down <= 1; down++ {
			from, to := between(down, -1, 2)
			count += uint64(sums[to]) - uint64(sums[from])
		}
		for _, far := range [...][2]int{{-2, -2}, {-2, 2}, {2, -2}, {2, 2}} {
			if from, to := between(far[0], far[1], far[1]+1); from < to {
				count -= uint64(counts[from])
			}
		}
		fresh[i] = uint32(count % uint64(modulus))
	}
}
