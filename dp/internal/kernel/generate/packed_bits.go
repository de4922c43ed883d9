package main

// This file lists and counts set bits for packed.go, with VBMI2 and VPOPCNTDQ or without.

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// table declares a vector of constants, of which each has so many bytes.
func table(name string, width int, entry func(index int) int) Mem {
	data := GLOBL(name, RODATA|NOPTR)
	for at := 0; at < 64; at += 8 {
		var word uint64
		for i := 0; i < 8; i += width {
			word |= uint64(entry((at+i)/width)) << (8 * i)
		}
		DATA(at, U64(word))
	}
	return data
}

// A packer is an isa with the tables that the packed kernels share.
type packer struct {
	isa
	ascending Mem
	// These have the number of set bits in each number below 16.
	onesAsBytes, onesAsLanes Mem
}

func newPacker() packer {
	ones := func(i int) int { return bits.OnesCount(uint(i % 16)) }
	return packer{
		isa{name: "AVX512", bytes: 64}, table("ascending", 1, func(i int) int { return i }),
		table("onesAsBytes", 1, ones), table("onesAsLanes", 4, ones),
	}
}

// A compress lists the numbers of a word's set bits, as bytes. It gets the word in both forms.
type compress func(mask OpmaskVirtual, word Register) VecVirtual

func (s packer) newCompress() compress {
	offsets := s.load(s.ascending)
	return func(mask OpmaskVirtual, _ Register) VecVirtual {
		found := s.vector()
		s.move(offsets, found)
		VPCOMPRESSB(offsets, mask, found)
		return found
	}
}

// newImitatedCompress builds all the numbers at once, one binary digit at a time.
func (s isa) newImitatedCompress() compress {
	// Bit i of the kth of these is the kth digit of i.
	digits := []uint64{0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0, 0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000}
	var worths []VecVirtual
	for k := range digits {
		worths = append(worths, s.constant(0x01010101<<k))
	}
	return func(_ OpmaskVirtual, word Register) VecVirtual {
		found := s.zero()
		for k, digit := range digits {
			picked, has := GP64(), K()
			MOVQ(U64(digit), picked)
			PEXTQ(word, picked, picked)
			KMOVQ(picked, has)
			VPADDB(worths[k], found, has, found)
		}
		return found
	}
}

// nibbles are a mask of up to 16 bits in each lane, split into the low and the high halves of its bytes.
type nibbles struct{ low, high VecVirtual }

// A bitCounter counts the set bits under such a mask, with a table for each half of a byte.
type bitCounter struct {
	isa
	ofNibble, ones VecVirtual
}

func (s isa) nibblesOf(mask VecVirtual) nibbles {
	n, lows := nibbles{s.vector(), s.vector()}, s.constant(0x0F0F)
	VPANDD(lows, mask, n.low)
	VPANDND(mask, lows, n.high)
	return n
}

func (s packer) newBitCounter() bitCounter {
	return bitCounter{s.isa, s.load(s.onesAsBytes), s.constant(0x01010101)}
}

func (c bitCounter) count(x VecVirtual, mask nibbles) VecVirtual {
	low, high := c.vector(), c.vector()
	VPANDD(mask.low, x, low)
	VPANDD(mask.high, x, high)
	VPSRLD(U8(4), high, high)
	VPSHUFB(low, c.ofNibble, low)
	VPSHUFB(high, c.ofNibble, high)
	VPADDB(low, high, low)
	VPMADDUBSW(c.ones, low, low)
	return low
}

// A ranker gets each place's column in its block, and the bits of columns c-2 and c+2. It returns
// what gives a line's two ranks: that of c-2 in a far line or else of c-1, and that of c+2. They
// are right in their low 12 bits, which is enough to tell whether they are within the window.
type ranker func(column, farLeft, farRight, one VecVirtual) func(l line, isFar bool) (from, to VecVirtual)

func (s isa) newRanker() ranker {
	return func(_, farLeft, farRight, one VecVirtual) func(line, bool) (from, to VecVirtual) {
		belowFarLeft, belowLeft, belowFarRight := s.vector(), s.vector(), s.vector()
		VPSUBD(one, farLeft, belowFarLeft)
		VPORD(farLeft, belowFarLeft, belowLeft)
		VPSUBD(one, farRight, belowFarRight)
		rank := func(l line, below VecVirtual) VecVirtual {
			ranks := s.vector()
			VPANDD(below, l.entries, ranks)
			VPOPCNTD(ranks, ranks)
			VPADDD(l.blockRanks, ranks, ranks)
			return ranks
		}
		return func(l line, isFar bool) (from, to VecVirtual) {
			to = rank(l, belowFarRight)
			if isFar {
				return rank(l, belowFarLeft), to
			}
			return rank(l, belowLeft), to
		}
	}
}

// newImitatedRanker counts the bits before c-2 once, and then looks up the next four.
func (s packer) newImitatedRanker() ranker {
	counter, ofNibble := s.newBitCounter(), s.load(s.onesAsLanes)
	return func(column, farLeft, _, one VecVirtual) func(line, bool) (from, to VecVirtual) {
		below := s.vector()
		VPSUBD(one, farLeft, below)
		before := s.nibblesOf(below)
		return func(l line, isFar bool) (from, to VecVirtual) {
			near := s.vector()
			from, to = counter.count(l.entries, before), s.vector()
			VPADDD(l.blockRanks, from, from)
			VPSRLVD(column, l.entries, near)
			VPERMD(ofNibble, near, to)
			VPADDD(from, to, to)
			if !isFar {
				VPANDD(one, near, near)
				VPADDD(near, from, from)
			}
			return from, to
		}
	}
}
