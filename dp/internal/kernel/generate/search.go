package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// find turns 64 cells at a time into a mask, and lists its bits. It gains nothing from wider
// vectors, so there is one for both instruction sets.
func find() {
	s := isa{name: "AVX2", bytes: 32}
	s.function("find", "func(found []uint32, cells []byte, first uint32, letter byte) int")
	found, cells, first, n := base("found"), base("cells"), scalar("first"), GP64()
	letter := s.broadcast(VPBROADCASTB, scalar("letter"))
	XORL(n.As32(), n.As32())

	loop("block", length("cells"), 64, func(i Register) {
		hits, upper, next := GP64(), GP64(), GP64()
		for half, mask := range []GPVirtual{hits, upper} {
			equal := s.vector()
			VPCMPEQB(element(cells, i, 1).Offset(32*half), letter, equal)
			VPMOVMSKB(equal, mask.As32())
		}
		SHLQ(U8(32), upper)
		ORQ(upper, hits)
		POPCNTQ(hits, next)
		ADDQ(n, next)

		Comment("Writing six places, there or not, makes the branch predictable for a rare letter.")
		const group = 6
		Label("hits")
		for j := range group {
			place := GP64()
			TZCNTQ(hits, place)
			ADDL(first.As32(), place.As32())
			MOVL(place.As32(), element(found, n, 4).Offset(4*j))
			BLSRQ(hits, hits)
		}
		LEAQ(Mem{Base: n, Disp: group}, n)
		JNZ(LabelRef("hits"))
		MOVQ(next, n)
		ADDQ(U8(64), first)
	})
	Store(n, ReturnIndex(0))
	finish()
}
