package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func (s isa) find() {
	s.function("find", "func(found []uint32, cells []byte, first uint32, letter byte) int")
	lanes := s.bytes / 4
	found, cells, n := base("found"), base("cells"), GP64()
	letter := s.broadcast(VPBROADCASTD, scalar("letter"))
	first := s.broadcast(VPBROADCASTD, scalar("first"))
	MOVQ(U32(lanes), n)
	step := s.broadcast(VPBROADCASTD, n)
	listEqual := s.lister()
	XORL(n.As32(), n.As32())

	loop("vector", length("cells"), lanes, func(i Register) {
		places, count := s.vector(), GP64()
		VPMOVZXBD(element(cells, i, 1), places)
		listEqual(places, letter, count)
		VPADDD(first, places, places)
		s.move(places, element(found, n, 4))
		POPCNTL(count.As32(), count.As32())
		ADDQ(count, n)
		VPADDD(step, first, first)
	})
	Store(n, ReturnIndex(0))
	finish()
}

// lister returns what replaces v with the numbers of its 32-bit lanes that equal other's,
// and sets their bits in mask.
func (s isa) lister() func(v, other VecVirtual, mask GPVirtual) {
	if s.hasMasks() {
		numbers := s.load(laneNumbers())
		return func(v, other VecVirtual, mask GPVirtual) {
			equal := K()
			VPCMPEQD(v, other, equal)
			VPCOMPRESSD(numbers, equal, v)
			KMOVW(equal, mask.As32())
		}
	}
	orders := GP64()
	LEAQ(packOrders(), orders)
	return func(v, other VecVirtual, mask GPVirtual) {
		VPCMPEQD(v, other, v)
		VMOVMSKPS(v, mask.As32())
		VPMOVZXBD(element(orders, mask, 8), v)
	}
}

// packOrders lists the set bits of each 8-bit mask, one to a byte: AVX2 cannot compress.
func packOrders() Mem {
	table := GLOBL("packOrders", RODATA|NOPTR)
	for mask := range 256 {
		var order uint64
		for lane := 7; lane >= 0; lane-- {
			if mask>>lane&1 == 1 {
				order = order<<8 | uint64(lane)
			}
		}
		DATA(8*mask, U64(order))
	}
	return table
}

func laneNumbers() Mem {
	table := GLOBL("laneNumbers", RODATA|NOPTR)
	for lane := range 16 {
		DATA(4*lane, U32(lane))
	}
	return table
}
