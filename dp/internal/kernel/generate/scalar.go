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

// inverse puts (2⁶⁴-1) / divisor + 1 on the stack, as package divisor has it.
func inverse(divisor Register) Mem {
	slot := AllocLocal(8)
	MOVQ(I32(-1), RAX)
	XORL(EDX, EDX)
	DIVQ(divisor)
	INCQ(RAX)
	MOVQ(RAX, slot)
	return slot
}
