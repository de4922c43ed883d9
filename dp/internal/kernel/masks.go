package kernel

import "encoding/binary"

// These kernels work on masks, which have a bit for each cell, from the lowest bit of a word up.
const (
	// LetterBits is how many of a letter's low bits tell it from the others, and from a blank.
	LetterBits = 5
	// MaskBlock is the number of words that Spread takes at a time.
	MaskBlock = 8
)

// splitLetters makes a mask of each low bit of the letters in some rows, of which there is one at least.
// The masks start so many words apart in bits, and give each row rowWords. Past its cols, a row is
// blank, but cells must go on for as long as its words do.
func splitLetters(bits []uint64, words, rowWords int, cells []byte, rows, cols, stride int) {
	const eachByte, gatherLowBits = 0x0101010101010101, 0x0102040810204080
	for r := range rows {
		for w := range rowWords {
			var b0, b1, b2, b3, b4 uint64
			width, letters := max(0, min(cols-64*w, 64)), (*[64]byte)(cells[r*stride+64*w:])
			for i := (width - 1) &^ 7; i >= 0; i -= 8 {
				eight := binary.LittleEndian.Uint64(letters[i:])
				gather := func(bit int) uint64 { return (eight >> bit & eachByte) * gatherLowBits >> 56 }
				b0, b1, b2, b3, b4 = b0<<8|gather(0), b1<<8|gather(1), b2<<8|gather(2), b3<<8|gather(3), b4<<8|gather(4)
			}
			for bit, mask := range [LetterBits]uint64{b0, b1, b2, b3, b4} {
				bits[bit*words+r*rowWords+w] = mask & (1<<width - 1)
			}
		}
	}
}

// MarkLetter sets dst to the mask of a letter's cells, from the masks of splitLetters.
func MarkLetter(dst, bits []uint64, words int, letter byte) {
	mask := func(bit int) ([]uint64, uint64) { return bits[bit*words:][:len(dst)], uint64(letter>>bit&1) - 1 }
	b0, flip0 := mask(0)
	b1, flip1 := mask(1)
	b2, flip2 := mask(2)
	b3, flip3 := mask(3)
	b4, flip4 := mask(4)
	for w := range dst {
		dst[w] = (b0[w] ^ flip0) & (b1[w] ^ flip1) & (b2[w] ^ flip2) & (b3[w] ^ flip3) & (b4[w] ^ flip4)
	}
}

// spread marks in dst the cells that hold the letter, and that a rook reaches from a cell of src.
// dst[0] stands for the same cells as src[at], and as bits[0] in masks of so many words each. A row has
// rowWords. len(dst) is a multiple of MaskBlock, and not 0. It returns the least range of dst
// that holds all marks, which is empty if there are none.
func spread(dst, src []uint64, at int, bits []uint64, words, rowWords, reach int, letter byte) (from, to int) {
	MarkLetter(dst, bits, words, letter)
	from = len(dst)
	for w := range dst {
		left, here, right := src[at+w-1], src[at+w], src[at+w+1]
		var reached uint64
		for d := 1; d <= reach; d++ {
			reached |= src[at+w-d*rowWords] | src[at+w+d*rowWords]
		}
		if left>>(64-CrossReach)|here|right<<(64-CrossReach) != 0 {
			for d := 1; d <= reach; d++ {
				reached |= here<<d | left>>(64-d) | here>>d | right<<(64-d)
			}
		}
		dst[w] &= reached
		if dst[w] != 0 {
			from, to = min(from, w), w+1
		}
	}
	return from, to
}
