package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// address lets an argument be used where it lies, which spares a register.
func address(argument gotypes.Component) Mem {
	resolved, err := argument.Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}

// inverse puts (2⁶⁴-1) / divisor + extra on the stack, as package divisor has it.
func inverse(divisor Register, extra uint64) Mem {
	slot := AllocLocal(8)
	MOVQ(I32(-1), RAX)
	XORL(EDX, EDX)
	DIVQ(divisor)
	ADDQ(Imm(extra), RAX)
	MOVQ(RAX, slot)
	return slot
}

// divide multiplies by an inverse. With one that has no extra, the quotient may be one too small.
func divide(x Register, inverse, divisor Op) (quotient, remainder GPVirtual) {
	quotient, remainder = GP64(), GP64()
	MOVQ(x, RDX)
	MULXQ(inverse, quotient, quotient)
	MOVQ(RDX, remainder)
	MOVQ(quotient, RDX)
	IMULQ(divisor, RDX)
	SUBQ(RDX, remainder)
	return quotient, remainder
}
