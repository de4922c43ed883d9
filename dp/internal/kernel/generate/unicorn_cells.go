package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// unicornCells is scalar, since its loads are scattered. It beats its Go twin by keeping
// everything in registers, and by loading two neighbours at once.
func unicornCells() {
	isa{name: "BMI2"}.function("unicornCells",
		"func(fresh, places, counts, rowTerms, colTerms []uint32, rowEnds, colSums []uint64, total, modulus uint64) uint64")
	stride := length("colTerms")
	byStride, byModulus := inverse(stride, 1), inverse(scalar("modulus"), 0)
	modulus, total, here, above, below := scalar("modulus"), scalar("total"), base("counts"), GP64(), GP64()
	farAbove, farBelow := GP64(), GP64()
	LEAQ(element(here, stride, 4), below)
	LEAQ(element(here, stride, 8), farBelow)
	NEGQ(stride)
	LEAQ(element(here, stride, 4), above)
	LEAQ(element(here, stride, 8), farAbove)

	// What holds for a whole row. The two pointers are moved back, so that a place indexes them.
	colTerms, colSums := GP64(), GP64()
	rowEnd, bandTerm, rowEndsAt := AllocLocal(8), AllocLocal(8), AllocLocal(8)
	MOVQ(U32(0), rowEnd)
	XORQ(colTerms, colTerms)
	XORQ(colSums, colSums)

	loop("cell", address(Param("places").Len()), 1, func(i Register) {
		at := GP64()
		MOVL(element(base("places"), i, 4), at.As32())
		CMPQ(at, rowEnd)
		JLT(LabelRef("same_row"))
		r := GP64()
		MOVQ(at, RDX)
		MULXQ(byStride, r, r)
		Load(Param("rowEnds").Base(), colSums)
		LEAQ(element(colSums, r, 8), colSums)
		MOVQ(colSums, rowEndsAt)
		Load(Param("rowTerms").Base(), colTerms)
		MOVL(element(colTerms, r, 4), EDX)
		ADDL(element(colTerms, r, 4).Offset(-4), EDX)
		ADDL(element(colTerms, r, 4).Offset(-8), EDX)
		LEAQ(element(RDX, modulus, 4), RDX)
		MOVQ(RDX, bandTerm)
		MOVQ(address(Param("colTerms").Len()), RDX)
		IMULQ(RDX, r)
		ADDQ(r, RDX)
		MOVQ(RDX, rowEnd)
		NEGQ(r)
		LEAQ(element(Load(Param("colTerms").Base(), colTerms), r, 4), colTerms)
		LEAQ(element(Load(Param("colSums").Base(), colSums), r, 8), colSums)

		Label("same_row")
		Comment("Four remainders fit 32 bits, so two columns of the box add up in one register.")
		cell := func(row Register, across int) Mem { return element(row, at, 4).Offset(4 * across) }
		part, sum := GP64(), GP64()
		MOVQ(cell(above, -1), part)
		ADDQ(cell(here, -1), part)
		ADDQ(cell(below, -1), part)
		MOVL(part.As32(), sum.As32())
		SHRQ(U8(32), part)
		ADDL(cell(colTerms, 0), sum.As32())
		ADDL(cell(above, 1), part.As32())
		ADDQ(part, sum)
		MOVL(cell(here, 1), part.As32())
		ADDL(cell(below, 1), part.As32())
		ADDQ(bandTerm, part)
		ADDQ(part, sum)
		MOVL(cell(farAbove, -2), part.As32())
		ADDL(cell(farAbove, 2), part.As32())
		ADDL(cell(farBelow, -2), part.As32())
		ADDL(cell(farBelow, 2), part.As32())
		SUBQ(part, sum)

		MOVQ(sum, RDX)
		MULXQ(byModulus, part, part)
		IMULQ(modulus, part)
		SUBQ(part, sum)
		MOVQ(sum, part)
		SUBQ(modulus, part)
		CMOVQCC(part, sum)

		ADDQ(sum, total)
		ADDQ(sum, element(colSums, at, 8))
		MOVL(sum.As32(), element(Load(Param("fresh").Base(), part), i, 4))
		MOVQ(rowEndsAt, part)
		MOVQ(total, Mem{Base: part})
	})
	Store(total, ReturnIndex(0))
	RET()
}
