package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/batch/batch/dp/internal/guard"
)

func TestSplitLetters(t *testing.T) {
	onEachSet(t, func(t *testing.T, set *Set, rng *rand.Rand, pages *guard.Pages) {
		for cols := 1; cols <= 130; cols++ {
			rows, stride, rowWords := 1+cols%3, cols+cols%2, (cols+CrossReach+63)/64
			cells := generate((rows-1)*stride+64*rowWords, func() byte { return byte(rng.Uint32()) })
			words := rows*rowWords + 1
			want := generate(LetterBits*words-1, rng.Uint64)
			got := guard.Copy(pages, want)
			for bit := range LetterBits {
				clear(want[bit*words:][:rows*rowWords])
				for at := range rows * cols {
					r, c := at/cols, at%cols
					want[bit*words+r*rowWords+c/64] |= uint64(cells[r*stride+c]>>bit&1) << (c % 64)
				}
			}
			set.SplitLetters(got, words, rowWords, guard.Copy(pages, cells), rows, cols, stride)
			if !slices.Equal(got, want) {
				t.Errorf("%d columns: got %x, want %x", cols, got, want)
			}
		}
	})
}

func TestSpread(t *testing.T) {
	onEachSet(t, func(t *testing.T, set *Set, rng *rand.Rand, pages *guard.Pages) {
		for round := range 300 {
			reach, rowWords, words, letter := 1+round%CrossReach, 1+round%3, MaskBlock*(1+round%4), byte('A'+round%26)
			near := reach * rowWords
			src, bits := make([]uint64, words+2*near), generate(LetterBits*words, rng.Uint64)
			for range 1 << (round % 11) {
				src[rng.IntN(len(src))] |= 1 << rng.IntN(64)
			}
			has := func(mask []uint64, cell int) bool { return mask[cell/64]>>(cell%64)&1 == 1 }
			want, wantFrom, wantTo := make([]uint64, words), words, 0
			for cell := range 64 * words {
				marked, at := false, 64*near+cell
				for d := 1; d <= reach; d++ {
					marked = marked || has(src, at-d) || has(src, at+d) || has(src, at-64*d*rowWords) || has(src, at+64*d*rowWords)
				}
				for bit := range LetterBits {
					marked = marked && has(bits[bit*words:], cell) == (letter>>bit&1 == 1)
				}
				if marked {
					want[cell/64] |= 1 << (cell % 64)
					wantFrom, wantTo = min(wantFrom, cell/64), cell/64+1
				}
			}
			got := guard.Copy(pages, generate(words, rng.Uint64))
			from, to := set.Spread(got, guard.Copy(pages, src), near, guard.Copy(pages, bits), words, rowWords, reach, letter)
			if !slices.Equal(got, want) || from != wantFrom || to != wantTo {
				t.Errorf("reach %d, rows of %d: got %x in [%d, %d), want %x", reach, rowWords, got, from, to, want)
			}
		}
	})
}
