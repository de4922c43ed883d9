package explain

import "math/bits"

// A bitset is a set of small numbers that finds its next member quickly, however far that is.
// The first level has a bit for each number. Each later one has a bit for each word of the
// level before, which is set unless that word is 0.
type bitset [][]uint64

func newBitset(size int) (levels bitset) {
	for len(levels) == 0 || size > 1 {
		size = (size + 63) / 64
		levels = append(levels, make([]uint64, size))
	}
	return levels
}

func (s bitset) add(n int) {
	for _, level := range s {
		level[n/64] |= 1 << (n % 64)
		n /= 64
	}
}

// next returns the least member that is n or more, if there is one.
func (s bitset) next(n int) (int, bool) {
	if len(s) == 0 || n/64 >= len(s[0]) {
		return 0, false
	}
	if rest := s[0][n/64] >> (n % 64); rest != 0 {
		return n + bits.TrailingZeros64(rest), true
	}
	word, found := s[1:].next(n/64 + 1)
	return 64*word + bits.TrailingZeros64(s[0][word]), found
}
