package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const slack = 16 // as kernel.Slack

// probeCross gains nothing from wider vectors, so there is one for both instruction sets.
func probeCross() {
	s := isa{name: "AVX2", bytes: 32}
	s.function("probeCross", `func(targets, sources, live []uint32, offsets []int32, cells, transposed []byte,
		stride, height int, reach uint32, letter byte) int`)
	letter := s.broadcast(VPBROADCASTB, scalar("letter"))
	byStride := inverse(scalar("stride"))
	targets, sources, offsets := base("targets"), base("sources"), base("offsets")
	live, cells, transposed, n := base("live"), base("cells"), base("transposed"), GP64()
	XORL(n.As32(), n.As32())

	loop("cell", address(Param("live").Len()), 1, func(i Register) {
		source, hits, lines := GP64(), GP32(), YMM()
		MOVL(element(live, i, 4), source.As32())
		r, c := GP64(), GP64()
		MOVQ(source, RDX)
		MULXQ(byStride, r, r)
		MOVQ(source, c)
		MOVQ(r, RDX)
		IMULQ(address(Param("stride")), RDX)
		SUBQ(RDX, c)
		IMULQ(address(Param("height")), c)
		ADDQ(r, c)
		VMOVDQU(element(cells, source, 1).Offset(-8), lines.AsX())
		VINSERTI128(U8(1), element(transposed, c, 1).Offset(slack-8), lines, lines)
		VPCMPEQB(letter, lines, lines)
		VPMOVMSKB(lines, hits)
		ANDL(address(Param("reach")), hits)

		Comment("Most cells have few hits. Writing three, there or not, makes the branch predictable.")
		next := GP64()
		POPCNTL(hits, next.As32())
		ADDQ(n, next)
		Label("hits")
		for place := range 3 {
			target := GP64()
			TZCNTL(hits, target.As32())
			ANDL(U8(31), target.As32())
			MOVL(element(offsets, target, 4), target.As32())
			ADDL(source.As32(), target.As32())
			MOVL(target.As32(), element(targets, n, 4).Offset(4*place))
			MOVL(source.As32(), element(sources, n, 4).Offset(4*place))
			BLSRL(hits, hits)
		}
		LEAQ(Mem{Base: n, Disp: 3}, n)
		JNZ(LabelRef("hits"))
		MOVQ(next, n)
	})
	Store(n, ReturnIndex(0))
	finish()
}

func transpose() {
	isa{name: "AVX2"}.function("transpose", "func(transposed, cells []byte, stride, height, top, bottom int)")
	stride, height, r := scalar("stride"), scalar("height"), scalar("top")
	Label("rows")
	loop("block", stride, 8, func(c Register) {
		from, to := GP64(), GP64()
		MOVQ(r, from)
		IMULQ(stride, from)
		ADDQ(c, from)
		ADDQ(address(Param("cells").Base()), from)
		MOVQ(c, to)
		IMULQ(height, to)
		ADDQ(r, to)
		ADDQ(address(Param("transposed").Base()), to)
		var pairs, quads [4]VecVirtual
		for i := range pairs {
			first, second := XMM(), XMM()
			VMOVQ(Mem{Base: from}, first)
			VMOVQ(element(from, stride, 1), second)
			LEAQ(element(from, stride, 2), from)
			VPUNPCKLBW(second, first, first)
			pairs[i] = first
		}
		for i := range quads {
			quads[i] = XMM()
			[]instruction{VPUNPCKLWD, VPUNPCKHWD}[i%2](pairs[i|1], pairs[i&^1], quads[i])
		}
		for i := range 4 {
			columns := XMM()
			[]instruction{VPUNPCKLDQ, VPUNPCKHDQ}[i%2](quads[i/2+2], quads[i/2], columns)
			VMOVQ(columns, Mem{Base: to, Disp: slack})
			VMOVHPS(columns, element(to, height, 1).Offset(slack))
			LEAQ(element(to, height, 2), to)
		}
	})
	ADDQ(U8(8), r)
	CMPQ(r, address(Param("bottom")))
	JLT(LabelRef("rows"))
	RET()
}

func (s isa) sumCross() {
	s.function("sumCross", `func(dst, src []uint64, at, down, across int, columns []uint64, row uint64,
		cells []byte, letter byte) (peak uint64, live int)`)
	dst, cells, columns, here := base("dst"), base("cells"), base("columns"), base("src")
	LEAQ(element(here, scalar("at"), 8), here)
	around := func(distance Register) (before, after Register) {
		before, after = GP64(), GP64()
		LEAQ(element(here, distance, 8), after)
		NEGQ(distance)
		LEAQ(element(here, distance, 8), before)
		return before, after
	}
	left, right := around(scalar("across"))
	above, below := around(scalar("down"))
	row, sieve, c, zero := s.broadcast(VPBROADCASTQ, scalar("row")), s.newSieve(), GP64(), GP64()
	XORL(c.As32(), c.As32())
	XORL(zero.As32(), zero.As32())
	lanes, stride := s.bytes/8, length("columns")

	loop("vector", address(Param("dst").Len()), lanes, func(i Register) {
		at := func(line Register) Mem { return element(line, i, 8) }
		sum := s.load(at(right))
		VPSUBQ(at(left).Offset(-8), sum, sum)
		last := s.runningSum(sum, sieve.zeros)
		VPADDQ(row, sum, sum)
		VPADDQ(last, row, row)

		column, self := s.load(element(columns, c, 8)), s.load(at(here))
		VPADDQ(at(below), column, column)
		VPADDQ(column, sum, sum)
		VPSUBQ(at(above), column, column)
		s.move(column, element(columns, c, 8))
		VPADDQ(self, self, self)
		VPSUBQ(self, sum, sum)
		sieve.store(sum, element(cells, i, 1), at(dst))

		ADDQ(Imm(uint64(lanes)), c)
		CMPQ(c, stride)
		CMOVQEQ(zero, c)
	})
	sieve.finish(length("dst"))
}

// runningSum adds to each 64-bit lane of v those before it, and returns the last in every lane.
func (s isa) runningSum(v, zeros VecVirtual) (last VecVirtual) {
	moved, last := s.vector(), s.vector()
	if s.hasMasks() {
		for by := 1; by < 8; by *= 2 {
			VALIGNQ(U8(8-by), zeros, v, moved)
			VPADDQ(moved, v, v)
		}
		VSHUFI64X2(U8(0xff), v, v, last)
		VPUNPCKHQDQ(last, last, last)
		return last
	}
	VPSLLDQ(U8(8), v, moved)
	VPADDQ(moved, v, v)
	Comment("Each half now ends in its own sum.")
	VPUNPCKHQDQ(v, v, last)
	VPERM2I128(U8(0x01), last, last, moved)
	VPADDQ(moved, last, last)
	VPBLENDD(U8(0x0f), zeros, moved, moved)
	VPADDQ(moved, v, v)
	return last
}
