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
	s.function("probeCross", `func(moves []uint64, live []uint32, offsets []int32, cells, transposed []byte,
		stride, height int, reach uint32, letter byte) int`)
	letter := s.broadcast(VPBROADCASTB, scalar("letter"))
	byStride, height, back := inverse(scalar("stride")), scalar("height"), scalar("stride")
	IMULQ(height, back)
	DECQ(back)
	moves, offsets, bothHalves := base("moves"), base("offsets"), AllocLocal(8)
	live, cells, transposed, n := base("live"), base("cells"), base("transposed"), GP64()
	MOVQ(U64(1<<32+1), n)
	MOVQ(n, bothHalves)
	XORL(n.As32(), n.As32())

	loop("cell", address(Param("live").Len()), 1, func(i Register) {
		source, hits, lines := RDX, GP32(), YMM()
		MOVL(element(live, i, 4), EDX)
		Comment("The cell's place in the transposed grid is source * height - row * (stride * height - 1).")
		row, place := GP64(), GP64()
		MULXQ(byStride, row, row)
		IMULQ(back, row)
		MOVQ(source, place)
		IMULQ(height, place)
		SUBQ(row, place)
		VMOVDQU(element(cells, source, 1).Offset(-8), lines.AsX())
		VINSERTI128(U8(1), element(transposed, place, 1).Offset(slack-8), lines, lines)
		IMULQ(bothHalves, source)
		VPCMPEQB(letter, lines, lines)
		VPMOVMSKB(lines, hits)
		ANDL(address(Param("reach")), hits)

		Comment("Most cells have few hits. Writing three, there or not, makes the branch predictable.")
		next := GP64()
		POPCNTL(hits, next.As32())
		ADDQ(n, next)
		Label("hits")
		for j := range 3 {
			move := GP64()
			TZCNTL(hits, move.As32())
			MOVLQSX(element(offsets, move, 4), move)
			ADDQ(source, move)
			MOVQ(move, element(moves, n, 8).Offset(8*j))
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
	row, sieve, end := s.newRunningSum(scalar("row")), s.newSieve(), length("dst")
	rowEnd, i := GP64(), GP64()
	XORL(i.As32(), i.As32())

	Label("row")
	MOVQ(i, rowEnd)
	ADDQ(address(Param("columns").Len()), rowEnd)
	CMPQ(rowEnd, end)
	CMOVQGT(end, rowEnd)
	Label("vector")
	at := func(line Register) Mem { return element(line, i, 8) }
	change := s.load(at(right))
	VPSUBQ(at(left).Offset(-8), change, change)
	row.add(change)

	column, sum := s.load(at(columns)), s.vector()
	VPADDQ(at(below), column, column)
	VPADDQ(column, row.sums, sum)
	VPSUBQ(at(above), column, column)
	s.move(column, at(columns))
	VPSUBQ(at(here), sum, sum)
	VPSUBQ(at(here), sum, sum)
	sieve.store(sum, element(cells, i, 1), at(dst))
	ADDQ(Imm(uint64(s.bytes/8)), i)
	CMPQ(i, rowEnd)
	JLT(LabelRef("vector"))

	Comment("Move columns back by a row, so that the same index serves for it.")
	rowBytes := length("columns")
	SHLQ(U8(3), rowBytes)
	SUBQ(rowBytes, columns)
	CMPQ(i, end)
	JLT(LabelRef("row"))
	sieve.finish(length("dst"))
}
