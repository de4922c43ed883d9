package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/batch/batch/dp/internal/guard"
)

// withSlack puts rubbish after the numbers, and a guard page after that.
func withSlack(pages *guard.Pages, rng *rand.Rand, numbers []uint32) []uint32 {
	return guard.Copy(pages, slices.Concat(numbers, generate(PackedSlack, rng.Uint32)))[:len(numbers)]
}

// The kernels together must give what a plane gives, however common the two letters are.
func TestPackedKernels(t *testing.T) {
	onEachSet(t, func(t *testing.T, set *Set, rng *rand.Rand, pages *guard.Pages) {
		for _, modulus := range []uint32{1, 2, 1_000_000_007, 1 << 30} {
			for _, mix := range []string{"AB", "AAAAAAAAAAAB", "ABBBBBBBBBBB", "ABCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCC"} {
				for _, stride := range []int{PackedWord, 3 * PackedWord, 9 * PackedWord} {
					cells := generate(12*stride, func() byte { return mix[rng.IntN(len(mix))] })
					checkPackedStep(t, set, rng, pages, cells, stride, modulus)
				}
			}
		}
	})
}

// checkPackedStep steps from A to B.
func checkPackedStep(t *testing.T, set *Set, rng *rand.Rand, pages *guard.Pages, cells []byte, stride int, modulus uint32) {
	t.Helper()
	rows, blocks := len(cells)/stride, len(cells)/PackedBlock
	remainder := func() uint32 { return []uint32{0, modulus - 1, rng.Uint32N(modulus)}[rng.IntN(3)] }
	rowTerms, colTerms, plane := generate(rows, remainder), generate(stride, remainder), make([]int64, len(cells)+PackedMargin)
	var counts, wantPlaces, want []uint32
	for at := range cells {
		if at%stride < PackedMargin {
			cells[at] = 0
		} else if cells[at] == 'A' {
			counts = append(counts, remainder())
			plane[at] = int64(counts[len(counts)-1])
		}
	}
	for at := 2 * stride; at < len(cells)-2*stride; at++ {
		if r, c := at/stride, at%stride-PackedMargin; cells[at] == 'B' {
			sum := 5*int64(modulus) + int64(colTerms[c]) - int64(rowTerms[r])
			for d := -1; d <= 1; d++ {
				sum += plane[at+d*stride-1] + plane[at+d*stride] + plane[at+d*stride+1] - int64(d*d)*(plane[at+2*d*stride-2]+plane[at+2*d*stride+2])
			}
			wantPlaces, want = append(wantPlaces, uint32(r<<16|c)), append(want, uint32(sum%int64(modulus)))
		}
	}

	zeros := func(n int) []uint32 { return withSlack(pages, rng, make([]uint32, n)) }
	whole := func(numbers []uint32) []uint32 { return numbers[:cap(numbers)] }
	mask, places := guard.Copy(pages, make([]uint64, len(cells)/PackedWord+1)), zeros(len(want))
	index, ranks, sums, got := zeros(blocks), zeros(blocks+1), zeros(len(counts)+1), zeros(len(want))
	if n := set.PackRows(whole(places), mask, cells[2*stride:len(cells)-2*stride], stride, 2, 'B'); n != len(want) || !slices.Equal(places, wantPlaces) {
		t.Fatalf("stride %d: got %d places %x, want %x", stride, n, places, wantPlaces)
	}
	set.PackRows(whole(zeros(len(counts))), mask, guard.Copy(pages, cells), stride, 0, 'A')
	set.IndexBlocks(index, ranks, mask)
	counts = withSlack(pages, rng, counts)
	set.RunningSums(sums, counts, modulus)
	if len(places) > 0 {
		set.PackedCells(got, places, index, ranks, counts, sums, withSlack(pages, rng, rowTerms), guard.Copy(pages, colTerms), modulus)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%d cells after %d, stride %d, modulo %d: got %v, want %v", len(want), len(counts), stride, modulus, got, want)
	}
}
