package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// As in package kernel.
const slack, crossBatch = 16, 256

// probeCross first keeps the cells that have any hit, which spares about half of them the second
// loop, where hits become moves. It gains nothing from wider vectors, so there is one kernel
// for both instruction sets.
func probeCross() {
	s := isa{name: "AVX2", bytes: 32}
	s.function("probeCross", `func(moves []uint64, live []uint32, offsets []int32, cells, transposed []byte,
		stride, height int, reach uint32, letter byte) int`)
	Attributes(0) // the frame is too large for NOSPLIT
	letter, movers, allHits := s.broadcast(VPBROADCASTB, scalar("letter")), AllocLocal(4*crossBatch), AllocLocal(4*crossBatch)
	byStride, height, back := inverse(scalar("stride")), scalar("height"), scalar("stride")
	IMULQ(height, back)
	DECQ(back)
	live, count, cells, transposed, reach := base("live"), length("live"), base("cells"), base("transposed"), scalar("reach")

	kept := GP64()
	XORL(kept.As32(), kept.As32())
	loop("compare", count, 1, func(i Register) {
		Comment("The cell's place in the transposed grid is source * height - row * (stride * height - 1).")
		source, row, hits, lines := RDX, GP64(), GP32(), YMM()
		MOVL(element(live, i, 4), EDX)
		VMOVDQU(element(cells, source, 1).Offset(-8), lines.AsX())
		MOVL(EDX, movers.Idx(kept, 4))
		MULXQ(byStride, row, row)
		IMULQ(back, row)
		IMULQ(height, source)
		SUBQ(row, source)
		VINSERTI128(U8(1), element(transposed, source, 1).Offset(slack-8), lines, lines)
		VPCMPEQB(letter, lines, lines)
		VPMOVMSKB(lines, hits)
		ANDL(reach.As32(), hits)
		MOVL(hits, allHits.Idx(kept, 4))
		Comment("Add 1 to kept, unless hits is 0.")
		CMPL(hits, U8(1))
		SBBQ(I8(-1), kept)
	})

	moves, offsets, bothHalves, n := base("moves"), base("offsets"), GP64(), GP64()
	MOVQ(U64(1<<32+1), bothHalves)
	XORL(n.As32(), n.As32())
	loop("cell", kept, 1, func(i Register) {
		stay, hits, next := GP64(), GP32(), GP64()
		MOVL(movers.Idx(i, 4), stay.As32())
		IMULQ(bothHalves, stay)
		MOVL(allHits.Idx(i, 4), hits)
		POPCNTL(hits, next.As32())
		ADDQ(n, next)
		Comment("Most cells have few hits. Writing three, there or not, makes the branch predictable.")
		Label("hits")
		for j := range 3 {
			move := GP64()
			TZCNTL(hits, move.As32())
			MOVLQSX(element(offsets, move, 4), move)
			ADDQ(stay, move)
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

	at := func(line Register) Mem { return element(line, i, 8) }
	// The row's window slides a vector ahead, which halves the chain of dependent instructions.
	slide := func(ahead int) {
		change := s.load(at(right).Offset(ahead))
		VPSUBQ(at(left).Offset(ahead-8), change, change)
		row.add(change)
	}
	slide(0)

	Label("row")
	MOVQ(i, rowEnd)
	ADDQ(address(Param("columns").Len()), rowEnd)
	CMPQ(rowEnd, end)
	CMOVQGT(end, rowEnd)
	Label("vector")
	column, sum := s.load(at(columns)), s.vector()
	VPSUBQ(at(here), row.sums, sum)
	slide(s.bytes)
	VPADDQ(at(below), column, column)
	VPSUBQ(at(here), sum, sum)
	VPADDQ(column, sum, sum)
	VPSUBQ(at(above), column, column)
	s.move(column, at(columns))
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
