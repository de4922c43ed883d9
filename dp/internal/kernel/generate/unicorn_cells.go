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
	stride, modulus := length("colTerms"), scalar("modulus")
	byStride, byModulus := inverse(stride, 1), inverse(modulus, 0)
	total := scalar("total")

	loop("cell", address(Param("places").Len()), 1, func(i Register) {
		at, here := GP64(), base("counts")
		MOVL(element(base("places"), i, 4), at.As32())
		r, c := divide(at, byStride, stride)
		LEAQ(element(here, at, 4), here)
		SUBQ(stride, at)
		SUBQ(stride, at)
		farAbove, band := base("counts"), base("rowTerms")
		LEAQ(element(farAbove, at, 4), farAbove)

		Comment("Four remainders fit 32 bits, so two columns of the box add up in one register.")
		pair, sum, far := GP64(), GP64(), GP64()
		MOVQ(element(band, r, 4).Offset(-8), pair)
		MOVL(element(band, r, 4), sum.As32())
		for _, row := range []Mem{element(farAbove, stride, 4), {Base: here}, element(here, stride, 4)} {
			ADDQ(row.Offset(-4), pair)
			ADDL(row.Offset(4), sum.As32())
		}
		MOVL(element(base("colTerms"), c, 4), far.As32())
		ADDQ(far, sum)
		MOVL(pair.As32(), far.As32())
		SHRQ(U8(32), pair)
		ADDQ(far, pair)
		LEAQ(element(sum, modulus, 4), sum)
		MOVL(Mem{Base: farAbove, Disp: -8}, far.As32())
		ADDL(Mem{Base: farAbove, Disp: 8}, far.As32())
		ADDL(element(here, stride, 8).Offset(-8), far.As32())
		ADDL(element(here, stride, 8).Offset(8), far.As32())
		ADDQ(pair, sum)
		SUBQ(far, sum)

		less, count := divide(sum, byModulus, modulus)
		MOVQ(count, less)
		SUBQ(modulus, less)
		CMOVQCC(less, count)
		ADDQ(count, total)
		MOVL(count.As32(), element(base("fresh"), i, 4))
		MOVQ(total, element(base("rowEnds"), r, 8))
		ADDQ(count, element(base("colSums"), c, 8))
	})
	Store(total, ReturnIndex(0))
	RET()
}
