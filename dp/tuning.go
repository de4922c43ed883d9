package dp

// tuning holds the thresholds that choose between paths. None changes an answer, so tests
// move them to send tiny boards down every path. docs/algorithm.md says how each was measured.
type tuning struct {
	// stripeCells is the least work that repays waking another core twice a step.
	stripeCells int
	// stripeRows is the least height that keeps a stripe's edge and scratch rows a small part of it.
	stripeRows int
	// pieceCells is how much a kernel does between checks for cancellation: well under 1 ms.
	pieceCells int
	// widestRow bounds the kernels that take whole rows, and so may do more than a piece.
	widestRow int
	// freePadding is the margin, in cells, that any board may have. Beyond it, a fast path
	// that would more than double the board is not taken.
	freePadding int

	// unicornEngine allows the 32-bit Unicorn engine.
	unicornEngine bool
	// unicornListCells is the smallest stripe that repays counting and listing its letters.
	unicornListCells int
	// unicornSparseBelow, if set, replaces the kernel's own figure.
	unicornSparseBelow int

	// listedJumps is the most jumps that are listed, which a scatter step needs.
	listedJumps int
	// directJumps is the most jumps that cost less to add up than prefix sums do.
	directJumps int
	// crossCells is the smallest board that repays the transposition for a short rook.
	crossCells int
	// scatterBias scales the number of live cells up to which a step scatters.
	scatterBias float64
	// tapSparseBelow is the share of a row, as 1/n, under which taps are read cell by cell
	// in place of AVX2 vectors.
	tapSparseBelow int
	// narrowCols is the widest board that the prefix step does faster on its side.
	narrowCols int
	// meetInMiddle allows a wide exact count to be made from both ends of the word.
	meetInMiddle bool
}

var measured = tuning{
	stripeCells:      64 << 10,
	stripeRows:       32,
	widestRow:        1 << 20,
	pieceCells:       64 << 10,
	freePadding:      16 << 10,
	unicornEngine:    true,
	unicornListCells: 1024,
	listedJumps:      1024,
	directJumps:      32,
	crossCells:       1024,
	scatterBias:      1,
	tapSparseBelow:   8,
	narrowCols:       32,
	meetInMiddle:     true,
}

// affordsPadding reports whether a board may be copied into padded cells.
func (t *tuning) affordsPadding(b Board, padded int) bool {
	return padded <= 2*b.size()+t.freePadding
}
