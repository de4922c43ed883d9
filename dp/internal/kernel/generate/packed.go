package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// As in package kernel.
const packedMargin, packedBlock, presenceBits = 2, 1 << blockShift, 20

const (
	blockShift = 4
	lessThan   = 1 // for VPCMPUD
)

// packed writes the kernels of the packed Unicorn step. Two of them are written again for the CPUs
// that have VBMI2 and VPOPCNTDQ, whose instructions the others must imitate.
func packed() {
	s := newPacker()
	newer := s
	newer.name = "VBMI2"
	s.packRows(s.newImitatedCompress)
	newer.packRows(newer.newCompress)
	s.indexBlocks()
	s.runningSums()
	s.packedCells(s.newImitatedRanker)
	newer.packedCells(newer.newRanker)
}

// constant fills the 32-bit lanes of a vector.
func (s isa) constant(value uint32) VecVirtual {
	r := GP64()
	MOVL(U32(value), r.As32())
	return s.broadcast(VPBROADCASTD, r)
}

func (s isa) packRows(newCompress func() compress) {
	s.function("packRows", "func(places []uint32, mask []uint64, cells []byte, stride, row int, letter byte) int")
	places, mask, cells, end, stride := base("places"), base("mask"), base("cells"), length("cells"), scalar("stride")
	letter, list, row, n := s.broadcast(VPBROADCASTB, scalar("letter")), newCompress(), scalar("row"), GP64()
	SHLQ(U8(16), row)
	SUBQ(U8(packedMargin), row)
	rowStart, nextRow, nextWord := s.broadcast(VPBROADCASTD, row), s.constant(1<<16), s.constant(64)
	ADDQ(cells, end)
	XORL(n.As32(), n.As32())

	Label("row")
	first := s.vector()
	s.move(rowStart, first)
	loop("word", stride, 64, func(i Register) {
		hits, next, sixteen := K(), GP64(), s.vector()
		VPCMPEQB(element(cells, i, 1), letter, hits)
		KMOVQ(hits, next)
		MOVQ(next, Mem{Base: mask})
		ADDQ(U8(8), mask)
		found := list(hits, next)
		POPCNTQ(next, next)
		ADDQ(n, next)
		Label("hits")
		VPMOVZXBD(found.AsX(), sixteen)
		VPADDD(first, sixteen, sixteen)
		s.move(sixteen, element(places, n, 4))
		VALIGND(U8(4), found, found, found)
		ADDQ(U8(16), n)
		CMPQ(n, next)
		JLT(LabelRef("hits"))
		MOVQ(next, n)
		VPADDD(nextWord, first, first)
	})
	VPADDD(nextRow, rowStart, rowStart)
	ADDQ(stride, cells)
	CMPQ(cells, end)
	JCS(LabelRef("row"))
	Store(n, ReturnIndex(0))
	finish()
}

// A narrowSum is a runningSum of 32-bit lanes. reduce follows each addition.
type narrowSum struct {
	isa
	sums    VecVirtual
	windows [4]VecVirtual
	reduce  func(VecVirtual)
}

func (s isa) newNarrowSum(start Mem, reduce func(VecVirtual)) narrowSum {
	r := narrowSum{s, s.vector(), [4]VecVirtual{s.zero(), s.zero(), s.zero(), s.zero()}, reduce}
	VPBROADCASTD(start, r.sums)
	return r
}

// add takes in the next vector.
func (r narrowSum) add(next VecVirtual) {
	for k, previous := range r.windows {
		window := r.vector()
		VALIGND(U8(16-1<<k), previous, next, window)
		r.move(next, previous)
		VPADDD(next, window, window)
		r.reduce(window)
		next = window
	}
	VPADDD(next, r.sums, r.sums)
	r.reduce(r.sums)
}

func (s packer) indexBlocks() {
	s.function("indexBlocks", "func(index, ranks []uint32, mask []uint64)")
	index, ranks, mask := base("index"), base("ranks"), base("mask")
	running := s.newNarrowSum(Mem{Base: ranks}, func(VecVirtual) {})
	counter, all, nextCells := s.newBitCounter(), s.nibblesOf(s.constant(1<<packedBlock-1)), s.constant(1<<(presenceBits-packedBlock)-1)
	loop("blocks", length("index"), 16, func(i Register) {
		own, next, entry := s.vector(), s.vector(), s.vector()
		VPMOVZXWD(element(mask, i, 2), own)
		VPMOVZXWD(element(mask, i, 2).Offset(2), next)
		hits := counter.count(own, all)
		running.add(hits)
		s.move(running.sums, element(ranks, i, 4).Offset(4))
		VPSUBD(hits, running.sums, entry)
		VPSLLD(U8(presenceBits), entry, entry)
		VPANDD(nextCells, next, next)
		VPSLLD(U8(packedBlock), next, next)
		VPORD(next, entry, entry)
		VPORD(own, entry, entry)
		s.move(entry, element(index, i, 4))
	})
	finish()
}

func (s isa) runningSums() {
	s.function("runningSums", "func(sums, counts []uint32, modulus uint32)")
	sums, counts, modulus := base("sums"), base("counts"), s.broadcast(VPBROADCASTD, scalar("modulus"))
	running := s.newNarrowSum(Mem{Base: sums}, func(x VecVirtual) { s.fold(x, modulus) })
	loop("counts", length("counts"), 16, func(i Register) {
		running.add(s.load(element(counts, i, 4)))
		s.move(running.sums, element(sums, i, 4).Offset(4))
	})
	finish()
}

// window is how many numbers a permute picks from.
const window = 32

// packedCells takes up to 16 places in a round. Their neighbours in one row lie close together, both
// in the index and in the packed counts. So it loads a window of each, and picks from that with a
// permute. A place that needs something beyond a window waits for the next round. The first never does.
func (s isa) packedCells(newRanker func() ranker) {
	s.function("packedCells", "func(fresh, places, index, ranks, counts, sums, rowTerms, colTerms []uint32, modulus uint32)")
	m, rowBlocks := s.newRemainders(scalar("modulus")), length("colTerms")
	SHRQ(U8(blockShift), rowBlocks)
	finder, ranksAt := s.newBlockFinder(rowBlocks), newRanker()
	one, lowHalf, inBlock := s.constant(1), s.constant(1<<16-1), s.constant(packedBlock-1)
	windowSize, beyondWindow := s.constant(window), s.constant(1<<(32-presenceBits)-window)
	places, index, ranks, counts, sums, i := base("places"), base("index"), base("ranks"), base("counts"), base("sums"), GP64()
	XORL(i.As32(), i.As32())

	Label("round")
	place, served, wanted := s.load(element(places, i, 4)), K(), lanesBefore(length("places"), i)
	row, block, pick := finder.find(element(places, i, 4), place)
	VPCMPUD(U8(lessThan), windowSize, pick, wanted, served)

	plus, minus, far, rows, column := s.highZero(), s.vector(), s.highZero(), s.vector(), s.vector()
	VPBROADCASTD(row.As32(), rows)
	VPSRLD(U8(16), place, minus)
	VPSUBD(rows, minus, rows)
	VPERMD(element(base("rowTerms"), row, 4), rows, minus)
	VPANDD(lowHalf, place, column)
	VPGATHERDD(element(base("colTerms"), column, 4), wanted, plus)

	VPANDD(inBlock, place, place)
	farLeft, farRight := s.vector(), s.vector() // the bits of columns c-2 and c+2
	VPSLLVD(place, one, farLeft)
	VPSLLD(U8(2*packedMargin), farLeft, farRight)
	ranksIn := ranksAt(place, farLeft, farRight, one)
	farthest := s.highZero() // the OR of the highest ranks
	for down := -2; down <= 2; down++ {
		line := s.loadLine(element(index, block, 4), element(ranks, block, 4), pick)
		ADDQ(rowBlocks, block)
		isFar := down == -2 || down == 2
		from, to := ranksIn(line, isFar)
		VPORD(to, farthest, farthest)
		if isFar {
			line.lookUp(counts, from, to)
			line.addIfPresent(farLeft, from, far)
			line.addIfPresent(farRight, to, far)
		} else {
			line.lookUp(sums, from, to)
			VPADDD(from, minus, minus)
			VPADDD(to, plus, plus)
		}
	}
	for _, fourRemainders := range []VecVirtual{plus, minus, far} {
		s.fold(fourRemainders, m.twice)
	}
	VPADDD(far, minus, minus)
	s.fold(minus, m.twice)
	VPSUBD(minus, plus, plus)
	s.unwrap(plus, m.twice)
	s.fold(plus, m.modulus)
	s.move(plus, element(base("fresh"), i, 4))

	Comment("Mostly all places were served. Without a branch, the next round would wait to learn that.")
	done := GP64()
	MOVL(U32(16), done.As32())
	VPTESTNMD(beyondWindow, farthest, served, served)
	KORTESTW(served, served)
	JCS(LabelRef("advance"))
	KMOVW(served, done.As32())
	POPCNTL(done.As32(), done.As32())
	Label("advance")
	ADDQ(done, i)
	CMPQ(i, address(Param("places").Len()))
	JLT(LabelRef("round"))
	finish()
}

// highZero is zero for a kernel of more than 16 vectors, which VPXOR cannot all reach.
func (s isa) highZero() VecVirtual {
	v := s.vector()
	VPXORD(v.AsX(), v.AsX(), v.AsX())
	return v
}

// lanesBefore has a bit for each of the 16 lanes from i on that comes before end, which it destroys.
func lanesBefore(end, i Register) OpmaskVirtual {
	lanes, mask := GP64(), K()
	SUBQ(i, end)
	MOVL(U32(16), lanes.As32())
	CMPQ(end, lanes)
	CMOVQGT(lanes, end)
	MOVL(U32(1<<16-1), lanes.As32())
	BZHIQ(end, lanes, lanes)
	KMOVW(lanes.As32(), mask)
	return mask
}

// A blockFinder turns places into blocks: row·rowBlocks + column/16.
type blockFinder struct {
	isa
	rowBlocks       Register
	shifts, weights VecVirtual // for a place's two halves
}

func (s isa) newBlockFinder(rowBlocks Register) blockFinder {
	weights := GP64()
	IMUL3Q(U32(1<<16), rowBlocks, weights)
	INCQ(weights)
	return blockFinder{s, rowBlocks, s.constant(blockShift), s.broadcast(VPBROADCASTD, weights)}
}

// find returns the first place's row, the block two rows above that place, and how many blocks
// each place lies after the first.
func (f blockFinder) find(first Mem, places VecVirtual) (row, block GPVirtual, after VecVirtual) {
	row, block, after = GP64(), GP64(), f.vector()
	rowStart, firstBlock := GP64(), f.vector()
	MOVWLZX(first.Offset(2), row.As32())
	MOVWLZX(first, block.As32())
	SHRL(U8(blockShift), block.As32())
	LEAQ(Mem{Base: row, Disp: -2}, rowStart)
	IMULQ(f.rowBlocks, rowStart)
	ADDQ(rowStart, block)
	VPSRLVW(f.shifts, places, after)
	VPMADDWD(f.weights, after, after)
	VPBROADCASTD(after.AsX(), firstBlock)
	VPSUBD(firstBlock, after, after)
	return row, block, after
}

// A line is what the index says of one of the five rows around each place. Its ranks count from
// firstRank, where the window of counts starts.
type line struct {
	isa
	entries, blockRanks VecVirtual
	firstRank           Register
}

func (s isa) loadLine(entries, ranks Mem, pick VecVirtual) line {
	firstRank := GP64()
	l := line{s, s.load(entries), s.vector(), firstRank}
	VPERMT2D(entries.Offset(s.bytes), pick, l.entries)
	MOVL(ranks, firstRank.As32())
	VPSRLD(U8(presenceBits), l.entries, l.blockRanks)
	VPSUBD_BCST(ranks, l.blockRanks, l.blockRanks)
	return l
}

// lookUp replaces ranks with the numbers that they stand for.
func (l line) lookUp(numbers Register, ranks ...VecVirtual) {
	start := element(numbers, l.firstRank, 4)
	low, high := l.load(start), l.load(start.Offset(l.bytes))
	for _, rank := range ranks {
		VPERMI2D(high, low, rank)
	}
}

func (l line) addIfPresent(cell, counts, sum VecVirtual) {
	present := K()
	VPTESTMD(cell, l.entries, present)
	VPADDD(counts, sum, present, sum)
}
