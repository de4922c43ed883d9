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
	sieve.finish("dst")
}

func (s isa) keep() {
	s.function("keep", "func(counts []uint64, cells []byte, letter byte) (peak uint64, live int)")
	counts, cells := base("counts"), base("cells")
	sieve := s.newSieve()
	loop("vector", length("counts"), s.bytes/8, func(i Register) {
		at := element(counts, i, 8)
		sieve.store(s.load(at), element(cells, i, 1), at)
	})
	sieve.finish("counts")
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

// finish returns the peak, and how many of the slice's counts are not zero.
func (s sieve) finish(slice string) {
	Store(s.across(s.peak, threeOperands(VPOR)), Return("peak"))
	live := length(slice)
	ADDQ(s.across(s.minusZeroCount, VPADDQ), live)
	Store(live, Return("live"))
	finish()
}

func (s isa) combine(name string, operation instruction) {
	s.function(name, "func(dst, src []uint64)")
	s.updateEach(operation, func(src, i Register) Op { return element(src, i, 8) }, base("src"))
}

func (s isa) addConstant() {
	s.function("addConstant", "func(dst []uint64, constant uint64)")
	s.updateEach(VPADDQ, func(constant, _ Register) Op { return constant }, s.broadcast(VPBROADCASTQ, scalar("constant")))
}

// updateEach emits dst[i] = operation(dst[i], operand(source, i)).
func (s isa) updateEach(operation instruction, operand func(source, i Register) Op, source Register) {
	dst := base("dst")
	loop("vector", length("dst"), s.bytes/8, func(i Register) {
		v := s.load(element(dst, i, 8))
		operation(operand(source, i), v, v)
		s.move(v, element(dst, i, 8))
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
