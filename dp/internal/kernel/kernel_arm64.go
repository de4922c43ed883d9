//go:build !purego

package kernel

// Every arm64 CPU has NEON. The costs are estimates, from docs/bench/neon.
func vectorSets() []*Set {
	neon := portable
	neon.Name, neon.Lanes, neon.SweepCost, neon.UnicornSparseBelow = "neon", 8, 1.5, 8
	neon.UnicornRows = unicornRowsNEON
	neon.UnicornCells = unicornCellsNEON
	neon.Find = findWithTail(findNEON, 64)
	neon.ProbeCross = probeCrossNEON
	neon.Transpose = transposeNEON
	neon.SumCross = sumCrossNEON
	neon.SumNeighbours = sumNeighboursNEON
	neon.SumRows = sumRowsNEON
	neon.Add = addWithTail(addNEON, 8)
	neon.Carry = carryNEON
	return []*Set{&neon}
}

// In unicorn_arm64.s:

//go:noescape
func unicornRowsNEON(counts []uint32, cells []byte, rowTerms []uint32, rowSums []uint64, colTerms, colSums, ring []uint32, modulus uint32, letter byte)

//go:noescape
func unicornCellsNEON(fresh, places, counts, rowTerms, colTerms []uint32, rowEnds, colSums []uint64, total, modulus uint64) uint64

// In search_arm64.s:

//go:noescape
func findNEON(found []uint32, cells []byte, first uint32, letter byte) int

//go:noescape
func probeCrossNEON(moves []uint64, live []uint32, offsets []int32, cells, transposed []byte, stride, height int, reach uint32, letter byte) int

//go:noescape
func transposeNEON(transposed, cells []byte, stride, height, top, bottom int)

// In wide_arm64.s:

//go:noescape
func sumCrossNEON(dst, src []uint64, at, down, across int, columns []uint64, row uint64, cells []byte, letter byte) (peak uint64, live int)

//go:noescape
func sumNeighboursNEON(dst, src []uint64, at int, offsets []int32, cells []byte, letter byte) (peak uint64, live int)

//go:noescape
func sumRowsNEON(dst []uint64, plus, minus [][]uint64, constant uint64, cells []byte, letter byte) (peak uint64, live int)

//go:noescape
func addNEON(dst, src []uint64)

//go:noescape
func carryNEON(low, high []uint64, bits uint64) (highPeak uint64)
