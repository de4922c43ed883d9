package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// An isa hides what differs between the instruction sets.
type isa struct {
	name  string
	bytes int // in a vector
}

func (s isa) hasMasks() bool { return s.bytes == 64 }

func (s isa) function(name, signature string) {
	TEXT(name+s.name, NOSPLIT, signature)
	Pragma("noescape")
}

func (s isa) vector() VecVirtual {
	if s.hasMasks() {
		return ZMM()
	}
	return YMM()
}

func (s isa) zero() VecVirtual {
	v := s.vector()
	VPXOR(v.AsX(), v.AsX(), v.AsX())
	return v
}

func (s isa) load(from Mem) VecVirtual {
	v := s.vector()
	s.move(from, v)
	return v
}

func (s isa) move(from, to Op) {
	s.either(VMOVDQU64, func(ops ...Op) { VMOVDQU(ops[0], ops[1]) })(from, to)
}
func (s isa) or(a, b, to Op) { s.either(VPORQ, threeOperands(VPOR))(a, b, to) }

// An instruction is one of avo's emitters.
type instruction = func(...Op)

func (s isa) either(avx512, avx2 instruction) instruction {
	if s.hasMasks() {
		return avx512
	}
	return avx2
}

func threeOperands(emit func(a, b, c Op)) instruction {
	return func(ops ...Op) { emit(ops[0], ops[1], ops[2]) }
}

// broadcast fills a vector from a 64-bit register, with one of the VPBROADCAST instructions.
func (s isa) broadcast(emit instruction, from Register) VecVirtual {
	v := s.vector()
	VMOVQ(from, v.AsX())
	emit(v.AsX(), v)
	return v
}

// across combines the 64-bit lanes of v, which it destroys.
func (s isa) across(v VecVirtual, combine instruction) Register {
	half, result := YMM(), GP64()
	if s.hasMasks() {
		VEXTRACTI64X4(U8(1), v, half)
		combine(half, v.AsY(), v.AsY())
	}
	VEXTRACTI128(U8(1), v.AsY(), half.AsX())
	combine(half.AsX(), v.AsX(), v.AsX())
	VPSHUFD(U8(0b1110), v.AsX(), half.AsX())
	combine(half.AsX(), v.AsX(), v.AsX())
	VMOVQ(v.AsX(), result)
	return result
}

func base(slice string) Register   { return Load(Param(slice).Base(), GP64()) }
func length(slice string) Register { return Load(Param(slice).Len(), GP64()) }

// scalar loads an unsigned argument, widened to 64 bits.
func scalar(name string) GPVirtual {
	r := GP64()
	if address, _ := Param(name).Resolve(); address.Type.Name() == "uint32" {
		Load(Param(name), r.As32())
	} else {
		Load(Param(name), r)
	}
	return r
}

func element(slice, index Register, size uint8) Mem {
	return Mem{Base: slice, Index: index, Scale: size}
}

// loop emits: for i := 0; i < limit; i += step { body(i) }.
func loop(name string, limit Op, step int, body func(i Register)) {
	i := GP64()
	XORL(i.As32(), i.As32())
	JMP(LabelRef(name + "_test"))
	Label(name)
	body(i)
	ADDQ(Imm(uint64(step)), i)
	Label(name + "_test")
	CMPQ(i, limit)
	JLT(LabelRef(name))
}

func finish() {
	VZEROUPPER()
	RET()
}
