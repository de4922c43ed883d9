package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// unicornRows does two rows at a time, which share a part of their sums and one update of colSums.
// The ring's rows 0 and 1 are near for the row above the pair and for its first row. Rows 2 and 3,
// and then 4 and 5 for the next pair, are far for the two rows above the pair.
func (s isa) unicornRows() {
	s.function("unicornRows", `func(counts []uint32, cells []byte, rowTerms []uint32, rowSums []uint64,
		colTerms, colSums, ring []uint32, modulus uint32, letter byte)`)
	m := s.newRemainders(scalar("modulus"))
	letter := s.broadcast(s.either(VPBROADCASTB, VPBROADCASTD), scalar("letter"))
	colTerms, colSums, stride := base("colTerms"), base("colSums"), address(Param("colTerms").Len())
	// rows points at n rows in a slice, from the given one on.
	rows := func(slice string, first Register, size uint8, n int) (pointers []Register) {
		offset := GP64()
		MOVQ(first, offset)
		IMULQ(stride, offset)
		for pointer := base(slice); len(pointers) < n; MOVQ(stride, offset) {
			next := GP64()
			LEAQ(element(pointer, offset, size), next)
			pointers, pointer = append(pointers, next), next
		}
		return pointers
	}
	row := AllocLocal(8)
	MOVQ(U32(0), row)

	Label("pair")
	r, rowTerms := GP64(), [2]VecVirtual{s.vector(), s.vector()}
	MOVQ(row, r)
	for i, term := range rowTerms {
		VPBROADCASTD(element(base("rowTerms"), r, 4).Offset(4*i), term)
	}
	counts, cells := rows("counts", r, 4, 4), rows("cells", r, 1, 2)
	ANDQ(U8(2), r)
	ADDQ(U8(2), r)
	farAbove := rows("ring", r, 4, 2)
	XORL(r.As32(), r.As32())
	nearRing := rows("ring", r, 4, 2)
	sums, near := [2]rowSum{s.newRowSum(), s.newRowSum()}, [2]VecVirtual{s.vector(), s.vector()}
	// near is worked out a vector ahead. That reads the second row before it is overwritten, and
	// halves the chain of dependent instructions.
	findNear := func(below func(i int) Mem) {
		for i, near := range near {
			VPADDD(below(i).Offset(-4), rowTerms[i], near)
			VPADDD(below(i), near, near)
			VPADDD(below(i).Offset(4), near, near)
		}
		s.foldEach(near, m.twice)
		s.foldEach(near, m.modulus)
	}
	findNear(func(i int) Mem { return Mem{Base: counts[i+1]} })

	loop("column", stride, s.bytes/4, func(c Register) {
		at := func(row Register) Mem { return element(row, c, 4) }
		count, far := [2]VecVirtual{s.vector(), s.vector()}, [2]VecVirtual{}
		for i := range far {
			far[i] = s.load(at(counts[i+2]).Offset(-8))
			VPADDD(at(counts[i+2]).Offset(8), far[i], far[i])
		}
		VPADDD(at(nearRing[1]), near[0], count[1])
		VPADDD(at(colTerms), count[1], count[1])
		VPADDD(at(nearRing[0]), count[1], count[0])
		VPADDD(near[1], count[1], count[1])
		s.foldEach(far, m.modulus)
		s.foldEach(count, m.twice)
		for i, count := range count {
			s.move(near[i], at(nearRing[i]))
			VPSUBD(at(farAbove[i]), count, count)
			VPSUBD(far[i], count, count)
			s.move(far[i], at(farAbove[i]))
		}
		findNear(func(i int) Mem { return at(counts[i+1]).Offset(s.bytes) })
		for _, count := range count {
			s.unwrap(count, m.twice)
		}
		for i, count := range count {
			s.foldWhereLetter(count, m.modulus, element(cells[i], c, 1), letter)
		}
		colSum := s.vector()
		VPADDD(at(colSums), count[0], colSum)
		VPADDD(count[1], colSum, colSum)
		for i, count := range count {
			s.move(count, at(counts[i]))
			sums[i].add(count)
		}
		s.fold(colSum, m.twice)
		s.move(colSum, at(colSums))
	})

	MOVQ(row, r)
	for i, sum := range sums {
		MOVQ(sum.total(), element(base("rowSums"), r, 8).Offset(8*i))
	}
	ADDQ(U8(2), r)
	MOVQ(r, row)
	CMPQ(r, address(Param("rowTerms").Len()))
	JLT(LabelRef("pair"))

	loop("last_fold", stride, s.bytes/4, func(c Register) {
		colSum := s.load(element(colSums, c, 4))
		s.fold(colSum, m.modulus)
		s.move(colSum, element(colSums, c, 4))
	})
	finish()
}

// remainders holds a modulus, and twice that, in every 32-bit lane.
type remainders struct{ modulus, twice VecVirtual }

func (s isa) newRemainders(modulus Register) remainders {
	m := remainders{s.broadcast(VPBROADCASTD, modulus), s.vector()}
	VPADDD(m.modulus, m.modulus, m.twice)
	return m
}

// A rowSum adds up 32-bit lanes in 64 bits: as pairs, and the odd lanes once more by themselves.
type rowSum struct {
	isa
	pairs, odds VecVirtual
}

func (s isa) newRowSum() rowSum { return rowSum{s, s.zero(), s.zero()} }

func (s rowSum) add(counts VecVirtual) {
	odd := s.vector()
	VPSRLQ(U8(32), counts, odd)
	VPADDQ(counts, s.pairs, s.pairs)
	VPADDQ(odd, s.odds, s.odds)
}

func (s rowSum) total() Register {
	Comment("The pairs hold each odd lane times 2^32: count it once instead.")
	VPADDQ(s.odds, s.pairs, s.pairs)
	VPSLLQ(U8(32), s.odds, s.odds)
	VPSUBQ(s.odds, s.pairs, s.pairs)
	return s.across(s.pairs, VPADDQ)
}

// fold takes x from [0, 2·bound) to [0, bound).
func (s isa) fold(x, bound VecVirtual) {
	less := s.vector()
	VPSUBD(bound, x, less)
	VPMINUD(less, x, x)
}

func (s isa) foldEach(pair [2]VecVirtual, bound VecVirtual) {
	s.fold(pair[0], bound)
	s.fold(pair[1], bound)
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
