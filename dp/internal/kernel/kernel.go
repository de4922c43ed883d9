// Package kernel holds the inner loops of the DP, once for each instruction set.
//
// Most kernels are shaped for one step of one engine, and know its move and its layout: unicorn.go
// and packed.go serve the Unicorn engine, cross.go and masks.go a short rook, and wide.go the
// general engine's other steps. They see only slices, never a board or a stripe. The portable
// functions say what each one does. The assembly must give the same results, and checks no bounds.
// registry.go lists the sets.
package kernel

//go:generate go run -C generate . -out ../kernel_amd64.s -stubs ../stubs_amd64.go -pkg kernel

const (
	// Block is the number of cells that SumNeighbours, Carry and Reduce take at a time.
	Block = 32
	// RowBlock is the number of cells that SumRows takes at a time.
	RowBlock = 16
	// UnicornRing is the number of scratch rows that UnicornRows needs.
	UnicornRing = 6
	// UnicornBatch is the most places that UnicornCells takes in one call.
	UnicornBatch = 128
	// Slack is how far a kernel may write past its last result, or read past the last cell.
	Slack = 16
)

// A Set is the kernels of one instruction set.
type Set struct {
	Name string
	// Runs reports whether this CPU has the instructions.
	Runs bool
	// Lanes is how many 32-bit numbers a kernel takes at once. It divides a Unicorn plane's stride.
	Lanes int
	// SweepCost is how much longer than with AVX2 a sweep of the general engine takes.
	SweepCost float64
	// UnicornSparseBelow is the share of a board, as 1/n, under which a letter's cells are
	// cheaper to visit one by one than to sweep. BenchmarkUnicornPaths shows the crossing.
	UnicornSparseBelow int
	// UnicornPackedBelow is the share under which a word's letters are cheapest to count with no
	// plane, or 0 if they never are. The same benchmark shows it.
	UnicornPackedBelow int
	// PruneBranching is the most ways to go on that a rook's walks may have on average for pruning
	// to pay, or 0 if it never does. BenchmarkPruning shows it.
	PruneBranching float64

	UnicornRows func(counts []uint32, cells []byte, rowTerms []uint32, rowSums []uint64,
		colTerms, colSums, ring []uint32, modulus uint32, letter byte)
	UnicornCells func(fresh, places, counts, rowTerms, colTerms []uint32, rowEnds, colSums []uint64,
		total, modulus uint64) uint64
	PackRows    func(places []uint32, mask []uint64, cells []byte, stride, row int, letter byte) int
	IndexBlocks func(index, ranks []uint32, mask []uint64)
	RunningSums func(sums, counts []uint32, modulus uint32)
	PackedCells func(fresh, places, index, ranks, counts, sums, rowTerms, colTerms []uint32, modulus uint32)
	Find        func(found []uint32, cells []byte, first uint32, letter byte) int
	ProbeCross  func(moves []uint64, live []uint32, offsets []int32, cells, transposed []byte,
		stride, height int, reach uint32, letter byte) int
	Transpose func(transposed, cells []byte, stride, height, top, bottom int)
	SumCross  func(dst, src []uint64, at, down, across int, columns []uint64, row uint64,
		cells []byte, letter byte) (peak uint64, live int)
	SplitLetters  func(bits []uint64, words, rowWords int, cells []byte, rows, cols, stride int)
	Spread        func(dst, src []uint64, at int, bits []uint64, words, rowWords, reach int, letter byte) (from, to int)
	SumNeighbours func(dst, src []uint64, at int, offsets []int32, cells []byte, letter byte) (peak uint64, live int)
	SumRows       func(dst []uint64, plus, minus [][]uint64, constant uint64, cells []byte, letter byte) (peak uint64, live int)
	SumAcross     func(dst, src, above []uint64, soFar uint64) uint64
	Add           func(dst, src []uint64)
	Carry         func(low, high []uint64, kept uint64) (highPeak uint64)
	Reduce        func(counts []uint64, modulus uint64) (peak uint64)
}

// portable runs on every machine. Every other set starts as a copy of it, or of another set, and
// so falls back to that for whatever it lacks.
var portable = Set{
	Name:               "portable",
	Runs:               true,
	Lanes:              1,
	SweepCost:          3,
	UnicornSparseBelow: 3,

	UnicornRows:   unicornRows,
	Find:          find,
	UnicornCells:  unicornCells,
	PackRows:      packRows,
	IndexBlocks:   indexBlocks,
	RunningSums:   runningSums,
	PackedCells:   packedCells,
	ProbeCross:    probeCross,
	Transpose:     transpose,
	SumCross:      sumCross,
	SplitLetters:  splitLetters,
	Spread:        spread,
	SumNeighbours: sumNeighbours,
	SumRows:       sumRows,
	SumAcross:     sumAcross,
	Add:           add,
	Carry:         carry,
	Reduce:        reduce,
}
