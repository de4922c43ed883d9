package main

import (
	"sync"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func (s isa) find() {
	s.function("find", "func(found []uint32, cells []byte, first uint32, letter byte) int")
	lanes := s.bytes / 4
	found, cells, n := base("found"), base("cells"), GP64()
	letter := s.broadcast(VPBROADCASTD, scalar("letter"))
	places := s.broadcast(VPBROADCASTD, scalar("first"))
	VPADDD(laneNumbers(), places, places)
	MOVQ(U32(lanes), n)
	step := s.broadcast(VPBROADCASTD, n)
	pack := s.packer()
	XORL(n.As32(), n.As32())

	loop("vector", length("cells"), lanes, func(i Register) {
		letters := s.vector()
		VPMOVZXBD(element(cells, i, 1), letters)
		matches, count := pack(places, letters, letter)
		s.move(matches, element(found, n, 4))
		ADDQ(count, n)
		VPADDD(step, places, places)
	})
	Store(n, ReturnIndex(0))
	finish()
}

// A packFunc moves the 32-bit lanes of values where a equals b to the front, and counts them.
type packFunc func(values, a, b VecVirtual) (packed VecVirtual, count Register)

func (s isa) packer() packFunc {
	if s.hasMasks() {
		return func(values, a, b VecVirtual) (VecVirtual, Register) {
			equal, packed, count := K(), s.vector(), GP64()
			VPCMPEQD(a, b, equal)
			VPCOMPRESSD_Z(values, equal, packed)
			KMOVW(equal, count.As32())
			POPCNTL(count.As32(), count.As32())
			return packed, count
		}
	}
	orders := GP64()
	LEAQ(packOrders(), orders)
	return func(values, a, b VecVirtual) (VecVirtual, Register) {
		packed, count := s.vector(), GP64()
		VPCMPEQD(a, b, packed)
		VMOVMSKPS(packed, count.As32())
		VPMOVZXBD(element(orders, count, 8), packed)
		VPERMD(values, packed, packed)
		POPCNTL(count.As32(), count.As32())
		return packed, count
	}
}

// packOrders lists the set bits of each 8-bit mask, one to a byte: AVX2 cannot compress.
var packOrders = sync.OnceValue(func() Mem {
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
})

var laneNumbers = sync.OnceValue(func() Mem {
	table := GLOBL("laneNumbers", RODATA|NOPTR)
	for lane := range 16 {
		DATA(4*lane, U32(lane))
	}
	return table
})
