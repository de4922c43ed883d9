package task

// Tuning holds the thresholds that choose between paths. None changes an answer, so tests
// move them to send tiny boards down every path. docs/algorithm.md says how each was measured.
type Tuning struct {
	// StripeCells is the least work that repays waking another core twice a step.
	StripeCells int
	// StripeRows is the least height that keeps a stripe's edge and scratch rows a small part of it.
	StripeRows int
	// ChunkCells is how much a kernel does between checks for cancellation: well under 1 ms.
	ChunkCells int
	// WidestRow bounds the kernels that take whole rows, and so may do more than a chunk.
	WidestRow int
	// FreePadding is the margin, in cells, that any board may have. Beyond it, a fast path
	// that would more than double the board is not taken.
	FreePadding int

	// UnicornEngine allows the 32-bit Unicorn engine.
	UnicornEngine bool
	// UnicornListCells is the smallest stripe that repays counting and listing its letters.
	UnicornListCells int
	// UnicornSparseBelow, if set, replaces the kernel's own figure.
	UnicornSparseBelow int
	// UnicornPackedBelow does the same for the packed count, which a negative one forbids.
	UnicornPackedBelow int

	// PruneSide and PruneLetters are the shortest side and the shortest word that repay pruning.
	PruneSide, PruneLetters int
	// PruneBranching, if set, replaces the kernel's own figure.
	PruneBranching float64
	// PruneMarks is how many cells are so few that they need not thin out any further.
	PruneMarks int
	// PruneTrail is the room for masks, in words for each cell. The general engine takes more than 2,
	// so no puzzle is refused memory for the sake of pruning.
	PruneTrail int

	// ListedJumps is the most jumps that are listed, which every step but the prefix step needs.
	ListedJumps int
	// DirectJumps is the most jumps that cost less to add up than prefix sums do.
	DirectJumps int
	// ShortRookCells is the smallest board that repays the steps for a short rook.
	ShortRookCells int
	// ScatterBias scales the number of live cells up to which a step scatters.
	ScatterBias float64
	// NarrowCols is the widest board that is too narrow for the prefix step's vectors to pay.
	NarrowCols int
	// MeetInMiddle allows a wide exact count to be made from both ends of the word.
	MeetInMiddle bool
	// ForecastLimbs is the least width of an exact count that repays a forecast of its memory.
	ForecastLimbs int
	// ForecastCycles is how long a forecast runs before it checks the memory so far: about a second.
	ForecastCycles float64
}

// Measured is the tuning that every solver has outside tests.
var Measured = Tuning{
	StripeCells:      64 << 10,
	StripeRows:       32,
	ChunkCells:       64 << 10,
	WidestRow:        1 << 20,
	FreePadding:      16 << 10,
	UnicornEngine:    true,
	UnicornListCells: 1024,
	PruneSide:        48,
	PruneTrail:       2,
	PruneLetters:     16,
	PruneMarks:       16,
	ListedJumps:      1024,
	DirectJumps:      32,
	ShortRookCells:   1024,
	ScatterBias:      1,
	NarrowCols:       32,
	MeetInMiddle:     true,
	ForecastLimbs:    16,
	ForecastCycles:   3e9,
}
