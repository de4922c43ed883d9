package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const unicornBatch = 128 // as kernel.UnicornBatch

// unicornCells takes eight places at a time, in three loops that pass their results on through
// the stack. One loop would have too long a chain of dependent instructions. The loads are
// scattered, so wider vectors gain nothing, and there is one kernel for both instruction sets.
func unicornCells() {
	s := isa{name: "AVX2", bytes: 32}
	s.function("unicornCells",
		"func(fresh, places, counts, rowTerms, colTerms []uint32, rowEnds, colSums []uint64, total, modulus uint64) uint64")
	Attributes(0) // the frame is too large for NOSPLIT
	m := s.newRemainders(scalar("modulus"))
	rows, cols := AllocLocal(4*unicornBatch), AllocLocal(4*unicornBatch)
	s.locateCells(rows, cols)
	s.gatherCells(m, rows, cols)
	tallyCells(rows, cols)
	finish()
}

func eachEightPlaces(name string, body func(i Register)) {
	loop(name, address(Param("places").Len()), 8, body)
}

// locateCells finds each place's row and column.
func (s isa) locateCells(rows, cols Mem) {
	Comment("place / stride is place * magic >> (32 + shift), for any place below 2^31.")
	stride, shift := length("colTerms"), GP64()
	LEAQ(Mem{Base: stride, Disp: -1}, shift)
	BSRQ(shift, shift)
	MOVQ(U64(1<<32), RAX)
	SHLXQ(shift, RAX, RAX)
	XORL(EDX, EDX)
	DIVQ(stride)
	INCQ(RAX)
	magic, shifts, strides := s.broadcast(VPBROADCASTQ, RAX), s.broadcast(VPBROADCASTD, shift), s.broadcast(VPBROADCASTD, stride)
	places := base("places")

	eachEightPlaces("locate", func(i Register) {
		place, row, odd := s.load(element(places, i, 4)), s.vector(), s.vector()
		VPMULUDQ(magic, place, row)
		VPSRLQ(U8(32), row, row)
		VPSRLQ(U8(32), place, odd)
		VPMULUDQ(magic, odd, odd)
		VPBLENDD(U8(0xaa), odd, row, row)
		VPSRLVD(shifts, row, row)
		s.move(row, rows.Idx(i, 4))
		VPMULLD(strides, row, odd)
		VPSUBD(odd, place, place)
		s.move(place, cols.Idx(i, 4))
	})
}

// rowTermsOf returns, for eight cells in ascending rows, the remainder of each one's three row terms.
func (s isa) rowTermsOf(m remainders, rows Mem, rowTerms Register) VecVirtual {
	Comment("Load the terms of eight rows, and pick each cell's. Mostly that covers all the cells.")
	first, pick, firstRow, terms := GP64(), s.load(rows), s.vector(), s.zero()
	MOVL(rows, first.As32())
	VPBROADCASTD(rows, firstRow)
	VPSUBD(firstRow, pick, pick)
	JMP(LabelRef("pick_rows"))
	Label("next_rows")
	MOVL(U32(8), EAX)
	VPSUBD(s.broadcast(VPBROADCASTD, RAX), pick, pick)
	Label("pick_rows")
	bands := s.load(element(rowTerms, first, 4))
	VPADDD(element(rowTerms, first, 4).Offset(-4), bands, bands)
	VPADDD(element(rowTerms, first, 4).Offset(-8), bands, bands)
	VPERMD(bands, pick, bands)
	VBLENDVPS(pick, terms, bands, terms)
	ADDL(U8(8), first.As32())
	CMPL(first.As32(), rows.Offset(4*7))
	JLS(LabelRef("next_rows"))
	s.fold(terms, m.twice)
	s.fold(terms, m.modulus)
	return terms
}

// gatherCells adds up each cell's neighbours and its terms.
func (s isa) gatherCells(m remainders, rows, cols Mem) {
	places, fresh, colTerms, stride := base("places"), base("fresh"), base("colTerms"), length("colTerms")
	here, above, below, farAbove, farBelow := base("counts"), GP64(), GP64(), GP64(), GP64()
	LEAQ(element(here, stride, 4), below)
	LEAQ(element(here, stride, 8), farBelow)
	NEGQ(stride)
	LEAQ(element(here, stride, 4), above)
	LEAQ(element(here, stride, 8), farAbove)

	eachEightPlaces("gather", func(i Register) {
		terms := s.rowTermsOf(m, rows.Idx(i, 4), base("rowTerms"))
		// boxes[j] holds cells j and j+4: the sums of their boxes' three columns, and the column term.
		// fars[half] holds four cells' far neighbours: on the left, and then on the right.
		var boxes [4]VecVirtual
		var fars [2]VecVirtual
		for cell := range 8 {
			at, col, box, lane := GP64(), GP64(), s.vector(), cell%4
			MOVL(element(places, i, 4).Offset(4*cell), at.As32())
			MOVL(cols.Idx(i, 4).Offset(4*cell), col.As32())
			VMOVDQU(element(above, at, 4).Offset(-4), box.AsX())
			VPADDD(element(here, at, 4).Offset(-4), box.AsX(), box.AsX())
			VPADDD(element(below, at, 4).Offset(-4), box.AsX(), box.AsX())
			VINSERTPS(U8(3<<4), element(colTerms, col, 4), box.AsX(), box.AsX())
			if cell < 4 {
				boxes[lane] = box
			} else {
				VINSERTI128(U8(1), box.AsX(), boxes[lane], boxes[lane])
			}
			// Loading from a little earlier puts columns c-2 and c+2 in this cell's lanes.
			far := s.load(element(farAbove, at, 4).Offset(-8 - 4*lane))
			VPADDD(element(farBelow, at, 4).Offset(-8-4*lane), far, far)
			if lane == 0 {
				fars[cell/4] = far
			} else {
				VPBLENDD(U8(0x11<<lane), far, fars[cell/4], fars[cell/4])
			}
		}
		far, right := s.vector(), s.vector()
		VINSERTI128(U8(1), fars[1].AsX(), fars[0], far)
		VPERM2I128(U8(0x31), fars[1], fars[0], right)
		VPADDD(right, far, far)
		s.fold(far, m.twice)

		parts := s.transposeHalves(boxes)
		count, rest := parts[0], parts[2]
		VPADDD(parts[3], count, count)
		VPADDD(terms, parts[1], parts[1])
		for _, part := range parts[:3] {
			s.fold(part, m.twice)
		}
		VPADDD(parts[1], count, count)
		VPSUBD(far, rest, rest)
		s.fold(count, m.twice)
		s.unwrap(rest, m.twice)
		VPADDD(rest, count, count)
		s.fold(count, m.twice)
		s.fold(count, m.modulus)
		s.move(count, element(fresh, i, 4))
	})
}

// transposeHalves transposes the 4×4 matrix of 32-bit lanes in each half of four vectors.
func (s isa) transposeHalves(in [4]VecVirtual) (out [4]VecVirtual) {
	var pairs [4]VecVirtual
	for i := range pairs {
		pairs[i] = s.vector()
		[]instruction{VPUNPCKLDQ, VPUNPCKHDQ}[i%2](in[i|1], in[i&^1], pairs[i])
	}
	for i := range out {
		out[i] = s.vector()
		[]instruction{VPUNPCKLQDQ, VPUNPCKHQDQ}[i%2](pairs[i/2+2], pairs[i/2], out[i])
	}
	return out
}

// tallyCells adds each count to its column's sum and to the total, which it leaves at its row.
func tallyCells(rows, cols Mem) {
	fresh, rowEnds, colSums, total := base("fresh"), base("rowEnds"), base("colSums"), scalar("total")
	eachEightPlaces("tally", func(i Register) {
		for cell := range 8 {
			count, row, col := GP64(), GP64(), GP64()
			MOVL(element(fresh, i, 4).Offset(4*cell), count.As32())
			MOVL(rows.Idx(i, 4).Offset(4*cell), row.As32())
			MOVL(cols.Idx(i, 4).Offset(4*cell), col.As32())
			ADDQ(count, element(colSums, col, 8))
			ADDQ(count, total)
			MOVQ(total, element(rowEnds, row, 8))
		}
	})
	Store(total, ReturnIndex(0))
}
