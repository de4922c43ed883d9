package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func (s isa) sumNeighbours() {
	s.function("sumNeighbours",
		"func(dst, src []uint64, at int, offsets []int32, cells []byte, letter byte) (peak uint64, live int)")
	dst, src, cells := base("dst"), base("src"), base("cells")
	offsets, offsetCount := base("offsets"), length("offsets")
	LEAQ(element(src, scalar("at"), 8), src)
	sieve := s.newSieve()
	lanes := s.bytes / 8
	sums := make([]VecVirtual, 32/lanes)

	loop("block", length("dst"), 32, func(i Register) {
		for v := range sums {
			sums[v] = s.zero()
		}
		loop("offset", offsetCount, 1, func(j Register) {
			neighbour := GP64()
			MOVLQSX(element(offsets, j, 4), neighbour)
			LEAQ(element(src, neighbour, 8), neighbour)
			for v, sum := range sums {
				VPADDQ(Mem{Base: neighbour, Disp: v * s.bytes}, sum, sum)
			}
		})
		for v, sum := range sums {
			sieve.store(sum, element(cells, i, 1).Offset(v*lanes), element(dst, i, 8).Offset(v*s.bytes))
		}
		ADDQ(U32(32*8), src)
	})
	sieve.finish(length("dst"))
}

func (s isa) sumRows() {
	s.function("sumRows",
		"func(dst []uint64, plus, minus [][]uint64, constant uint64, cells []byte, letter byte) (peak uint64, live int)")
	const rowBlock, sliceBytes = 16, 24
	dst, cells, last := base("dst"), base("cells"), length("dst")
	SUBQ(U8(rowBlock), last)
	endOf := func(rows string) Register {
		end := length(rows)
		IMUL3Q(U8(sliceBytes), end, end)
		ADDQ(base(rows), end)
		return end
	}
	plusEnd, minusEnd := endOf("plus"), endOf("minus")
	constant, sieve := s.broadcast(VPBROADCASTQ, scalar("constant")), s.newSieve()
	lanes := s.bytes / 8
	sums := make([]VecVirtual, rowBlock/lanes)

	loop("block", length("dst"), rowBlock, func(i Register) {
		Comment("The last block overlaps the one before it.")
		CMPQ(i, last)
		CMOVQGT(last, i)
		for v := range sums {
			sums[v] = s.vector()
			s.move(constant, sums[v])
		}
		combine := func(rows string, end Register, operation instruction) {
			header, row := base(rows), GP64()
			JMP(LabelRef(rows + "_test"))
			Label(rows + "_row")
			MOVQ(Mem{Base: header}, row)
			for v, sum := range sums {
				operation(element(row, i, 8).Offset(v*s.bytes), sum, sum)
			}
			ADDQ(U8(sliceBytes), header)
			Label(rows + "_test")
			CMPQ(header, end)
			JNE(LabelRef(rows + "_row"))
		}
		combine("plus", plusEnd, VPADDQ)
		combine("minus", minusEnd, VPSUBQ)
		for v, sum := range sums {
			sieve.store(sum, element(cells, i, 1).Offset(v*lanes), element(dst, i, 8).Offset(v*s.bytes))
		}
	})
	stored := length("dst")
	ADDQ(U8(rowBlock-1), stored)
	ANDQ(I8(-rowBlock), stored)
	sieve.finish(stored)
}

func (s isa) sumAcross() {
	s.function("sumAcross", "func(dst, src, above []uint64, soFar uint64) uint64")
	dst, src, above := base("dst"), base("src"), base("above")
	running := s.newRunningSum(scalar("soFar"))
	loop("vector", length("dst"), s.bytes/8, func(i Register) {
		sum := s.vector()
		running.add(s.load(element(src, i, 8)))
		VPADDQ(element(above, i, 8), running.sums, sum)
		s.move(sum, element(dst, i, 8))
	})
	lanes, result := AllocLocal(s.bytes), GP64()
	s.move(running.sums, lanes)
	MOVQ(lanes.Offset(s.bytes-8), result)
	Store(result, ReturnIndex(0))
	finish()
}

// A runningSum has in each 64-bit lane the sum of a stream of numbers up to that lane. From one
// vector to the next, a lane gains the last vector's worth of numbers. That window is built by
// doubling: windows[k] is the previous vector's sums of 2^k numbers.
type runningSum struct {
	isa
	sums    VecVirtual
	windows []VecVirtual
}

func (s isa) newRunningSum(start Register) runningSum {
	r := runningSum{isa: s, sums: s.broadcast(VPBROADCASTQ, start)}
	for width := 1; width < s.bytes/8; width *= 2 {
		r.windows = append(r.windows, s.zero())
	}
	return r
}

// add takes in the next vector, which it destroys.
func (r runningSum) add(window VecVirtual) {
	for k, previous := range r.windows {
		earlier := r.vector()
		if r.hasMasks() {
			VALIGNQ(U8(8-1<<k), previous, window, earlier)
		} else {
			VPERM2I128(U8(0x21), window, previous, earlier)
			if k == 0 {
				VPALIGNR(U8(8), earlier, window, earlier)
			}
		}
		r.move(window, previous)
		VPADDQ(earlier, window, window)
	}
	VPADDQ(window, r.sums, r.sums)
}

// A sieve keeps the counts whose cell is the letter, and sums up what it let through.
type sieve struct {
	isa
	letter, peak, zeros VecVirtual
	minusZeroCount      VecVirtual // a comparison that holds gives -1
}

func (s isa) newSieve() sieve {
	return sieve{s, s.broadcast(VPBROADCASTQ, scalar("letter")), s.zero(), s.zero(), s.zero()}
}

func (s sieve) store(counts VecVirtual, cells, to Mem) {
	lanes := s.vector()
	VPMOVZXBQ(cells, lanes)
	if s.hasMasks() {
		mask := K()
		VPCMPEQQ(s.letter, lanes, mask)
		VMOVDQA64_Z(counts, mask, counts)
		VPCMPEQQ(s.zeros, counts, mask)
		VPMOVM2Q(mask, lanes)
	} else {
		VPCMPEQQ(s.letter, lanes, lanes)
		VPAND(lanes, counts, counts)
		VPCMPEQQ(s.zeros, counts, lanes)
	}
	VPADDQ(lanes, s.minusZeroCount, s.minusZeroCount)
	s.or(counts, s.peak, s.peak)
	s.move(counts, to)
}

// finish returns the peak, and how many of the stored counts are not zero.
func (s sieve) finish(stored Register) {
	Store(s.across(s.peak, threeOperands(VPOR)), Return("peak"))
	ADDQ(s.across(s.minusZeroCount, VPADDQ), stored)
	Store(stored, Return("live"))
	finish()
}

func (s isa) add() {
	s.function("add", "func(dst, src []uint64)")
	dst, src := base("dst"), base("src")
	loop("vector", length("dst"), s.bytes/8, func(i Register) {
		sum := s.load(element(dst, i, 8))
		VPADDQ(element(src, i, 8), sum, sum)
		s.move(sum, element(dst, i, 8))
	})
	finish()
}

func (s isa) carry() {
	s.function("carry", "func(low, high []uint64, bits uint64) (highPeak uint64)")
	low, high := base("low"), base("high")
	bits, peak := s.broadcast(VPBROADCASTQ, scalar("bits")), s.zero()
	loop("vector", length("low"), s.bytes/8, func(i Register) {
		kept, carried, moved := s.load(element(low, i, 8)), s.vector(), s.vector()
		VPSRLVQ(bits, kept, carried)
		VPSLLVQ(bits, carried, moved)
		VPSUBQ(moved, kept, kept)
		s.move(kept, element(low, i, 8))
		VPADDQ(element(high, i, 8), carried, carried)
		s.move(carried, element(high, i, 8))
		s.or(carried, peak, peak)
	})
	Store(s.across(peak, threeOperands(VPOR)), Return("highPeak"))
	finish()
}

// reduce takes the arguments that byBarrett, in package kernel, works out.
func (s isa) reduce() {
	s.function("reduce", "func(counts []uint64, multiple, shift, inverse uint64) (peak uint64)")
	argument := func(name string) VecVirtual { return s.broadcast(VPBROADCASTQ, scalar(name)) }
	counts, multiple, shift, inverse := base("counts"), argument("multiple"), argument("shift"), argument("inverse")
	upperHalf, peak := s.vector(), s.zero()
	VPSRLQ(U8(32), multiple, upperHalf)
	loop("vector", length("counts"), s.bytes/8, func(i Register) {
		count, quotient, product := s.load(element(counts, i, 8)), s.vector(), s.vector()
		VPSRLVQ(shift, count, quotient)
		VPMULUDQ(inverse, quotient, quotient)
		VPSRLQ(U8(32), quotient, quotient)
		VPMULUDQ(multiple, quotient, product)
		VPSUBQ(product, count, count)
		VPMULUDQ(upperHalf, quotient, product)
		VPSLLQ(U8(32), product, product)
		VPSUBQ(product, count, count)
		s.move(count, element(counts, i, 8))
		s.or(count, peak, peak)
	})
	Store(s.across(peak, threeOperands(VPOR)), Return("peak"))
	finish()
}
