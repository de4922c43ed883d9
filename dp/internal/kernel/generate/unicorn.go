package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func (s isa) unicornRows() {
	s.function("unicornRows", `func(counts []uint32, cells []byte, rowTerms []uint32, rowSums []uint64,
		colTerms, colSums, ring []uint32, modulus uint32, letter byte)`)
	modulus, twice := s.broadcast(VPBROADCASTD, scalar("modulus")), s.vector()
	VPADDD(modulus, modulus, twice)
	letter := s.broadcast(s.either(VPBROADCASTB, VPBROADCASTD), scalar("letter"))
	out, cells, stride := base("counts"), base("cells"), length("colTerms")
	colTerms, colSums := base("colTerms"), base("colSums")

	loop("row", address(Param("rowTerms").Len()), 1, func(r Register) {
		rowTerm := s.vector()
		VPBROADCASTD(element(base("rowTerms"), r, 4), rowTerm)
		nearAbove, nearHere := ringRow(r, stride, 0, 2, 0), ringRow(r, stride, 1, 2, 0)
		farAbove := ringRow(r, stride, 0, 4, 2)
		below, twoBelow := GP64(), GP64()
		LEAQ(element(out, stride, 4), below)
		LEAQ(element(out, stride, 8), twoBelow)
		pairSum, oddSum := s.zero(), s.zero()

		loop("column", stride, s.bytes/4, func(c Register) {
			at := func(row Register) Mem { return element(row, c, 4) }
			near, far, count := s.vector(), s.load(at(twoBelow).Offset(-8)), s.vector()
			VPADDD(at(below).Offset(-4), rowTerm, near)
			VPADDD(at(below), near, near)
			VPADDD(at(below).Offset(4), near, near)
			s.fold(near, twice)
			s.fold(near, modulus)
			VPADDD(at(twoBelow).Offset(8), far, far)
			s.fold(far, modulus)

			VPADDD(at(nearAbove), near, count)
			VPADDD(at(nearHere), count, count)
			VPADDD(at(colTerms), count, count)
			s.fold(count, twice)
			VPSUBD(at(farAbove), count, count)
			VPSUBD(far, count, count)
			s.move(near, at(nearAbove))
			s.move(far, at(farAbove))
			s.unwrap(count, twice)
			s.foldWhereLetter(count, modulus, element(cells, c, 1), letter)
			s.move(count, at(out))

			colSum, odd := s.vector(), s.vector()
			VPADDD(at(colSums), count, colSum)
			s.fold(colSum, modulus)
			s.move(colSum, at(colSums))
			VPSRLQ(U8(32), count, odd)
			VPADDQ(count, pairSum, pairSum)
			VPADDQ(odd, oddSum, oddSum)
		})

		Comment("pairSum holds each odd lane times 2^32: count it once instead.")
		VPADDQ(oddSum, pairSum, pairSum)
		VPSLLQ(U8(32), oddSum, oddSum)
		VPSUBQ(oddSum, pairSum, pairSum)
		MOVQ(s.across(pairSum, VPADDQ), element(base("rowSums"), r, 8))
		MOVQ(below, out)
		ADDQ(stride, cells)
	})
	finish()
}

// ringRow points at row first + (r+ahead)%period of the ring.
func ringRow(r, stride Register, ahead int, period, first uint64) Register {
	row := GP64()
	LEAQ(Mem{Base: r, Disp: ahead}, row)
	ANDQ(Imm(period-1), row)
	if first > 0 {
		ADDQ(Imm(first), row)
	}
	IMULQ(stride, row)
	LEAQ(element(base("ring"), row, 4), row)
	return row
}

// fold takes x from [0, 2·bound) to [0, bound).
func (s isa) fold(x, bound VecVirtual) {
	less := s.vector()
	VPSUBD(bound, x, less)
	VPMINUD(less, x, x)
}

// unwrap takes x from [-bound, bound) to [0, bound).
func (s isa) unwrap(x, bound VecVirtual) {
	more := s.vector()
	VPADDD(bound, x, more)
	VPMINUD(more, x, x)
}

// foldWhereLetter folds the lanes whose cell is the letter, and zeroes the others.
func (s isa) foldWhereLetter(x, bound VecVirtual, cells Mem, letter VecVirtual) {
	if s.hasMasks() {
		matches, less := K(), s.vector()
		VPCMPEQB(cells, letter.AsX(), matches)
		VPSUBD(bound, x, less)
		VPMINUD_Z(less, x, matches, x)
		return
	}
	matches := s.vector()
	VPMOVZXBD(cells, matches)
	VPCMPEQD(letter, matches, matches)
	s.fold(x, bound)
	VPAND(matches, x, x)
}
