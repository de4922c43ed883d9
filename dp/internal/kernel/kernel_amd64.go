//go:build !purego

package kernel

import (
	"math"
	"math/bits"

	"golang.org/x/sys/cpu"
)

func vectorSets() []*Set {
	avx2 := portable
	avx2.Name, avx2.Lanes, avx2.SweepCost, avx2.UnicornSparseBelow = "avx2", 8, 1, 11
	avx2.PruneBranching = 1.2
	avx2.Runs = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT
	avx2.UnicornRows = unicornRowsAVX2
	avx2.UnicornCells = unicornCellsWithTail(unicornCellsAVX2, 8)
	avx2.Find = findWithTail(findAVX2, 64)
	avx2.ProbeCross = probeCrossAVX2
	avx2.Transpose = transposeAVX2
	avx2.SumCross = sumCrossAVX2
	avx2.SplitLetters = splitLettersAVX2
	avx2.Spread = spreadAVX2
	avx2.SumNeighbours = sumNeighboursAVX2
	avx2.SumRows = sumRowsAVX2
	avx2.SumAcross = sumAcrossWithTail(sumAcrossAVX2, 4)
	avx2.Add = addWithTail(addAVX2, 4)
	avx2.Carry = carryAVX2
	avx2.Reduce = byBarrett(reduceAVX2)

	avx512 := avx2
	avx512.Name, avx512.Lanes, avx512.UnicornSparseBelow = "avx512", 16, 21
	avx512.Runs = avx2.Runs && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL
	avx512.UnicornRows = unicornRowsAVX512
	avx512.SumCross = sumCrossAVX512
	avx512.SplitLetters = splitLettersAVX512
	avx512.Spread = spreadAVX512
	avx512.SumNeighbours = sumNeighboursAVX512
	avx512.SumRows = sumRowsAVX512
	avx512.SumAcross = sumAcrossWithTail(sumAcrossAVX512, 8)
	avx512.Add = addWithTail(addAVX512, 8)
	avx512.Carry = carryAVX512
	avx512.Reduce = byBarrett(reduceAVX512)
	avx512.UnicornPackedBelow = 13
	avx512.PackRows = packRowsAVX512
	avx512.IndexBlocks = indexBlocksAVX512
	avx512.RunningSums = runningSumsAVX512
	avx512.PackedCells = packedCellsAVX512
	if cpu.X86.HasAVX512VBMI2 && cpu.X86.HasAVX512VPOPCNTDQ { // from Ice Lake and Zen 4 on
		avx512.PackRows = packRowsVBMI2
		avx512.PackedCells = packedCellsVBMI2
	}

	return []*Set{&avx2, &avx512}
}

// byBarrett prepares a reduction for vectors, which multiply only 32 bits by 32. The assembly takes
// (count>>shift)·inverse >> 32 times a multiple of the modulus from each count. That quotient is
// at most 2 too small, so less than three times the multiple is left.
func byBarrett(vector func(counts []uint64, multiple, shift, inverse uint64) uint64) func([]uint64, uint64) uint64 {
	return func(counts []uint64, modulus uint64) uint64 {
		multiple := modulus << max(0, 32-bits.Len64(modulus))
		shift := uint64(bits.Len64(multiple) - 1)
		inverse, _ := bits.Div64(1<<shift-1, math.MaxUint64, multiple)
		return vector(counts, multiple, shift, inverse>>32)
	}
}

func sumAcrossWithTail(vector func(dst, src, above []uint64, soFar uint64) uint64, lanes int) func(dst, src, above []uint64, soFar uint64) uint64 {
	return func(dst, src, above []uint64, soFar uint64) uint64 {
		whole := len(dst) &^ (lanes - 1)
		soFar = vector(dst[:whole], src[:whole], above[:whole], soFar)
		return sumAcross(dst[whole:], src[whole:], above[whole:], soFar)
	}
}

type unicornCellsFunc = func(fresh, places, counts, rowTerms, colTerms []uint32, rowEnds, colSums []uint64, total, modulus uint64) uint64

func unicornCellsWithTail(vector unicornCellsFunc, lanes int) unicornCellsFunc {
	return func(fresh, places, counts, rowTerms, colTerms []uint32, rowEnds, colSums []uint64, total, modulus uint64) uint64 {
		whole := len(places) &^ (lanes - 1)
		total = vector(fresh, places[:whole], counts, rowTerms, colTerms, rowEnds, colSums, total, modulus)
		if whole == len(places) {
			return total
		}
		return unicornCells(fresh[whole:], places[whole:], counts, rowTerms, colTerms, rowEnds, colSums, total, modulus)
	}
}
