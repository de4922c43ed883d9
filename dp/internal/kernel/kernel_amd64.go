//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func vectorSets() []*Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2 || !cpu.X86.HasPOPCNT {
		return nil
	}
	sets := []*Set{withTails(Set{
		Name:               "avx2",
		Lanes:              8,
		SweepCost:          1,
		UnicornSparseBelow: 16,

		UnicornRows:   unicornRowsAVX2,
		Find:          findAVX2,
		UnicornCells:  unicornCellsBMI2,
		ProbeCross:    probeCrossAVX2,
		Transpose:     transposeAVX2,
		SumCross:      sumCrossAVX2,
		SumNeighbours: sumNeighboursAVX2,
		Keep:          keepAVX2,
		Add:           addAVX2,
		Subtract:      subtractAVX2,
		AddConstant:   addConstantAVX2,
		Carry:         carryAVX2,
	})}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512BW || !cpu.X86.HasAVX512DQ || !cpu.X86.HasAVX512VL {
		return sets
	}
	return append(sets, withTails(Set{
		Name:               "avx512",
		Lanes:              16,
		SweepCost:          1,
		UnicornSparseBelow: 20,

		UnicornRows:   unicornRowsAVX512,
		Find:          findAVX512,
		UnicornCells:  unicornCellsBMI2,
		ProbeCross:    probeCrossAVX2,
		Transpose:     transposeAVX2,
		SumCross:      sumCrossAVX512,
		SumNeighbours: sumNeighboursAVX512,
		Keep:          keepAVX512,
		Add:           addAVX512,
		Subtract:      subtractAVX512,
		AddConstant:   addConstantAVX512,
		Carry:         carryAVX512,
	}))
}

// withTails completes kernels that take only whole vectors: the portable twin does what is left over.
func withTails(vector Set) *Set {
	set, lanes := vector, vector.Lanes
	set.Find = func(found []uint32, cells []byte, first uint32, letter byte) int {
		whole := len(cells) &^ (lanes - 1)
		n := vector.Find(found, cells[:whole], first, letter)
		return n + find(found[n:], cells[whole:], first+uint32(whole), letter)
	}

	wideTail := lanes/2 - 1
	set.Keep = func(counts []uint64, cells []byte, letter byte) (uint64, int) {
		whole := len(counts) &^ wideTail
		peak, live := vector.Keep(counts[:whole], cells[:whole], letter)
		tailPeak, tailLive := keep(counts[whole:], cells[whole:], letter)
		return peak | tailPeak, live + tailLive
	}
	set.Add = func(dst, src []uint64) {
		whole := len(dst) &^ wideTail
		vector.Add(dst[:whole], src[:whole])
		add(dst[whole:], src[whole:])
	}
	set.Subtract = func(dst, src []uint64) {
		whole := len(dst) &^ wideTail
		vector.Subtract(dst[:whole], src[:whole])
		subtract(dst[whole:], src[whole:])
	}
	set.AddConstant = func(dst []uint64, constant uint64) {
		whole := len(dst) &^ wideTail
		vector.AddConstant(dst[:whole], constant)
		addConstant(dst[whole:], constant)
	}
	return &set
}
