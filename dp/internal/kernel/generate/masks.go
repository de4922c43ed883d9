package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const letterBits = 5 // as kernel.LetterBits

// letterMasks returns the places of the masks that start at first, and lie so many bytes apart.
func letterMasks(first, apart Register) [letterBits]Mem {
	fourth := GP64()
	LEAQ(element(first, apart, 2), fourth)
	ADDQ(apart, fourth)
	return [...]Mem{{Base: first}, element(first, apart, 1), element(first, apart, 2), {Base: fourth}, element(first, apart, 4)}
}

// splitLetters goes down the board once for each vector of a row, so that one mask blanks them all.
func (s isa) splitLetters() {
	s.function("splitLetters", "func(bits []uint64, words, rowWords int, cells []byte, rows, cols, stride int)")
	apart, rowBytes, width, stride := scalar("words"), scalar("rowWords"), scalar("rowWords"), scalar("stride")
	SHLQ(U8(3), apart)
	SHLQ(U8(3), rowBytes)
	SHLQ(U8(6), width)
	loop("column", width, s.bytes, func(c Register) {
		bits, cells, left, onBoard := GP64(), base("cells"), scalar("cols"), s.vector()
		MOVQ(c, bits)
		SHRQ(U8(3), bits)
		ADDQ(address(Param("bits").Base()), bits)
		ADDQ(c, cells)
		Comment("onBoard is all ones in the first cols - c bytes.")
		SUBQ(c, left)
		clamp(left, s.bytes)
		NEGQ(left)
		edge := GP64()
		LEAQ(onesThenZeros, edge)
		s.move(element(edge, left, 1).Offset(64), onBoard)
		loop("row", address(Param("rows")), 1, func(Register) {
			letters := s.vector()
			s.either(VPANDQ, threeOperands(VPAND))(Mem{Base: cells}, onBoard, letters)
			for bit, mask := range letterMasks(bits, apart) {
				high := s.vector()
				VPSLLW(U8(7-bit), letters, high)
				s.storeHighBits(high, mask)
			}
			ADDQ(stride, cells)
			ADDQ(rowBytes, bits)
		})
	})
	finish()
}

// onesThenZeros is 64 bytes of each.
var onesThenZeros = func() Mem {
	table := GLOBL("onesThenZeros", RODATA|NOPTR)
	for i := range 16 {
		DATA(8*i, U64(-uint64(1-i/8)))
	}
	return table
}()

// clamp brings x within 0 and most.
func clamp(x Register, most int) {
	bound := GP64()
	XORL(bound.As32(), bound.As32())
	CMPQ(x, bound)
	CMOVQLT(bound, x)
	MOVL(U32(most), bound.As32())
	CMPQ(x, bound)
	CMOVQGT(bound, x)
}

// storeHighBits stores a bit for each byte of v.
func (s isa) storeHighBits(v VecVirtual, to Mem) {
	if s.hasMasks() {
		bits := K()
		VPMOVB2M(v, bits)
		KMOVQ(bits, to)
		return
	}
	bits := GP32()
	VPMOVMSKB(v, bits)
	MOVL(bits, to)
}

func (s isa) spread() {
	s.function("spread", "func(dst, src []uint64, at int, bits []uint64, words, rowWords, reach int, letter byte) (from, to int)")
	var wanted [letterBits]VecVirtual // all ones if the letter has that bit
	letter := s.broadcast(VPBROADCASTD, scalar("letter"))
	for bit := range wanted {
		wanted[bit] = s.vector()
		VPSLLD(U8(31-bit), letter, wanted[bit])
		VPSRAD(U8(31), wanted[bit], wanted[bit])
	}
	dst, src, bits, apart, rowBytes := base("dst"), base("src"), base("bits"), scalar("words"), scalar("rowWords")
	LEAQ(element(src, scalar("at"), 8), src)
	SHLQ(U8(3), apart)
	SHLQ(U8(3), rowBytes)
	from, to := length("dst"), GP64()
	XORL(to.As32(), to.As32())

	loop("vector", address(Param("dst").Len()), s.bytes/8, func(i Register) {
		reached, others := s.reachedByRook(src, rowBytes, scalar("reach")), s.zero()
		for bit, mask := range letterMasks(bits, apart) {
			s.orDifference(mask, wanted[bit], others)
		}
		s.either(VPANDNQ, threeOperands(VPANDN))(reached, others, reached)
		s.move(reached, element(dst, i, 8))
		ADDQ(U8(s.bytes), src)
		ADDQ(U8(s.bytes), bits)

		marked, first, last := s.lanesNotZero(reached), GP64(), GP64()
		TZCNTQ(marked, first)
		LEAQ(element(first, i, 1), first)
		CMOVQCS(from, first)
		CMPQ(first, from)
		CMOVQLT(first, from)
		BSRQ(marked, last)
		LEAQ(element(last, i, 1).Offset(1), last)
		CMOVQNE(last, to)
	})
	Store(from, Return("from"))
	Store(to, Return("to"))
	finish()
}

// reachedByRook returns the cells that are up to reach away from those of a mask, along a row or a
// column. It destroys reach.
func (s isa) reachedByRook(mask, rowBytes, reach Register) VecVirtual {
	Comment("Loads from a byte before and a byte after supply the bits that cross from word to word.")
	here, above, below := Mem{Base: mask}, GP64(), GP64()
	rightward, leftward, reached := s.load(here), s.vector(), s.zero()
	fromLeft, fromRight, crossedLeft, crossedRight := s.load(here.Offset(-1)), s.load(here.Offset(1)), s.zero(), s.zero()
	s.move(rightward, leftward)
	MOVQ(mask, above)
	MOVQ(mask, below)
	Label("distance")
	SUBQ(rowBytes, above)
	ADDQ(rowBytes, below)
	s.orBoth(Mem{Base: above}, s.load(Mem{Base: below}), reached)
	VPSLLQ(U8(1), rightward, rightward)
	VPSRLQ(U8(1), leftward, leftward)
	s.orBoth(rightward, leftward, reached)
	VPSLLQ(U8(1), fromLeft, fromLeft)
	VPSRLQ(U8(1), fromRight, fromRight)
	s.or(fromLeft, crossedLeft, crossedLeft)
	s.or(fromRight, crossedRight, crossedRight)
	DECQ(reach)
	JNZ(LabelRef("distance"))
	VPSRLQ(U8(8), crossedLeft, crossedLeft)
	VPSLLQ(U8(8), crossedRight, crossedRight)
	s.orBoth(crossedLeft, crossedRight, reached)
	return reached
}

// orBoth is to |= a | b.
func (s isa) orBoth(a Op, b, to VecVirtual) {
	if s.hasMasks() {
		VPTERNLOGQ(U8(0xfe), a, b, to)
		return
	}
	either := s.vector()
	VPOR(a, b, either)
	VPOR(either, to, to)
}

// orDifference is to |= a ^ b.
func (s isa) orDifference(a Op, b, to VecVirtual) {
	if s.hasMasks() {
		VPTERNLOGQ(U8(0xf6), a, b, to)
		return
	}
	difference := s.vector()
	VPXOR(a, b, difference)
	VPOR(difference, to, to)
}

// lanesNotZero has a bit for each 64-bit lane of v that is not 0.
func (s isa) lanesNotZero(v VecVirtual) Register {
	lanes := GP64()
	if s.hasMasks() {
		mask := K()
		VPTESTMQ(v, v, mask)
		KMOVB(mask, lanes.As32())
		return lanes
	}
	zeros := s.zero()
	VPCMPEQQ(v, zeros, zeros)
	VMOVMSKPD(zeros, lanes.As32())
	XORL(U8(0b1111), lanes.As32())
	return lanes
}
