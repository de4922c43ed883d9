// Generate writes the amd64 kernels. Each is described once, and emitted for AVX2 and AVX-512.
// The portable function of the same name says what it computes.
package main

import . "github.com/mmcloughlin/avo/build"

func main() {
	ConstraintExpr("!purego")
	for _, set := range []isa{{name: "AVX2", bytes: 32}, {name: "AVX512", bytes: 64}} {
		set.unicornRows()
		set.sumCross()
		set.sumNeighbours()
		set.sumRows()
		set.sumAcross()
		set.add()
		set.carry()
		set.reduce()
		set.splitLetters()
		set.spread()
	}
	unicornCells()
	packed()
	find()
	probeCross()
	transpose()
	Generate()
}
