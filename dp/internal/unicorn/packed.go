package unicorn

// Where all of a word's letters are rare, a plane is nearly all zeros, so the packed count keeps none.
//
// # The idea
//
// It keeps only the counts of the cells that hold the letter, in row order. A cell's rank is how many
// such cells come before it, which is where its count is. An index gives the rank of any cell with
// one population count. Cells that are side by side have their counts side by side too, so three
// cells of a row, or three whole rows, are the difference of two running sums.
//
// # The cost
//
// A step compares each cell with the letter, 64 at a time, and then costs O(1) for each cell that
// holds it, and O(rows + columns) for the terms.
//
// # The memory
//
// Each stripe has a pack: a copy of its rows and of two edge rows on each side, and these for the
// letter in hand and the one before. Here the letter is A, and a block has 4 cells instead of 16.
//
//	cells     . . A B   A C C A   . . B A    each row starts with two blanks
//	ranks     0         1         3          of each block's first cell
//	index     0 0010…   1 1001…   3 0001…    that rank, and a bit for each A in and just past the block
//	counts    5 2 7 4
//	sums      0 5 7 14 18

import (
	"cmp"
	"math/big"

	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/divisor"
	"github.com/batch/batch/dp/internal/kernel"
	"github.com/batch/batch/dp/internal/task"
)

// edgeRows is how many rows of each neighbour a pack holds.
const edgeRows = 2

// packedCount is the state of a count that keeps no plane.
type packedCount struct {
	packs    []pack
	colTerms []uint32 // the total, less the sums of columns c-1, c and c+1
}

// A pack is one stripe of a packed count. Its rows are numbered from the first edge row.
type pack struct {
	top, bottom int // its own rows of the board
	stride      int
	cells       []byte
	now, before letterCounts

	mask     []uint64 // where the letter stands
	places   []uint32
	sums     []uint32 // the running sums of the counts before
	rowTerms []uint32 // the sum of rows r-1, r and r+1
	colSums  []uint64
}

// letterCounts is the counts of the cells that hold one letter, and the means to find a cell's.
type letterCounts struct {
	index, ranks []uint32 // for each block
	counts       []uint32
}

func packedStride(t *task.Task) int {
	return task.RoundUp(t.Board.Cols+kernel.PackedMargin, kernel.PackedWord)
}

// suitsPacking reports whether all the word's letters are rare enough, in slabs that were surveyed.
func suitsPacking(t *task.Task, slabs []slab) bool {
	below := cmp.Or(t.Tuning.UnicornPackedBelow, t.Kernels.UnicornPackedBelow)
	for i := range slabs {
		s := &slabs[i]
		rows := s.bottom - s.top
		if below <= 0 || s.commonest < 0 || s.commonest*below > rows*t.Board.Cols || rows+2*edgeRows > kernel.PackedSide {
			return false
		}
	}
	return packedStride(t) <= kernel.PackedSide && t.AffordsPadding((t.Board.Rows+2*edgeRows)*packedStride(t))
}

func (p *packedCount) count(t *task.Task, slabs []slab) (*big.Int, error) {
	if err := p.start(t, slabs); err != nil {
		return nil, err
	}
	modulus := divisor.New(t.Modulus)
	var total uint64
	var letter byte
	step := func(stripe int) { p.packs[stripe].step(t, p.colTerms, letter) }
	for _, letter = range []byte(t.Word) {
		if err := t.Stripes.Run(step); err != nil {
			return nil, err
		}
		total = p.setColTerms(t.Board.Cols, modulus)
		if total == 0 {
			break
		}
		p.shareEdges(t)
	}
	return new(big.Int).SetUint64(modulus.Remainder(total)), nil
}

// start lays out packs without counts, and terms that give the first letter's cells a count of 1.
func (p *packedCount) start(t *task.Task, slabs []slab) error {
	p.packs = task.Resized(p.packs, len(slabs))
	err := t.Memory.Carve(func() {
		p.colTerms = arena.Take[uint32](&t.Memory, packedStride(t))
		for i := range p.packs {
			p.packs[i].layOut(t, &slabs[i])
		}
	})
	if err != nil {
		return err
	}
	for c := range p.colTerms {
		p.colTerms[c] = uint32(1 % t.Modulus)
	}
	return t.Stripes.Run(func(stripe int) { p.packs[stripe].load(t) })
}

func (p *pack) layOut(t *task.Task, surveyed *slab) {
	p.top, p.bottom, p.stride = surveyed.top, surveyed.bottom, packedStride(t)
	rows, shared := p.bottom-p.top+2*edgeRows, min(p.top, edgeRows)+min(t.Board.Rows-p.bottom, edgeRows)
	blocks, most := task.RoundUp(rows*p.stride/kernel.PackedBlock, 16), surveyed.commonest+shared*t.Board.Cols
	numbers := func(n int) []uint32 { return arena.Take[uint32](&t.Memory, n+kernel.PackedSlack) }
	p.cells = arena.Take[byte](&t.Memory, rows*p.stride)
	p.mask = arena.Take[uint64](&t.Memory, blocks*kernel.PackedBlock/kernel.PackedWord+1)
	p.now = letterCounts{numbers(blocks), numbers(blocks), numbers(most)}
	p.before = letterCounts{numbers(blocks), numbers(blocks), numbers(most)}
	p.places, p.sums, p.rowTerms = numbers(most), numbers(most), numbers(rows)
	p.colSums = arena.Take[uint64](&t.Memory, t.Board.Cols+1)
}

func (p *pack) load(t *task.Task) {
	top, bottom := max(p.top-edgeRows, 0), min(p.bottom+edgeRows, t.Board.Rows)
	t.CopyRows(p.cells, (top-p.top+edgeRows)*p.stride+kernel.PackedMargin, p.stride, top, bottom)
	task.Clear(t, p.mask)
	task.Clear(t, p.now.index)
	task.Clear(t, p.now.ranks)
	p.before.ranks[0], p.sums[0] = 0, 0
}

// rank returns how many of a letter's cells lie above a row of the pack.
func (p *pack) rank(of *letterCounts, row int) int {
	return int(of.ranks[row*(p.stride/kernel.PackedBlock)])
}

func (p *pack) step(t *task.Task, colTerms []uint32, letter byte) {
	p.now, p.before = p.before, p.now
	p.find(t, letter)
	p.setRowTerms(t)
	clear(p.colSums)
	if t.Stripes.Cancelled() { // the ranks may be half done
		return
	}
	old := &p.before
	for from, to := range t.Stripes.Chunks(p.rank(&p.now, edgeRows), p.rank(&p.now, edgeRows+p.bottom-p.top), t.Tuning.ChunkCells) {
		fresh, places := p.now.counts[from:], p.places[from:to]
		t.Kernels.PackedCells(fresh, places, old.index, old.ranks, old.counts, p.sums, p.rowTerms, colTerms, uint32(t.Modulus))
		sumColumns(p.colSums, places, fresh)
	}
}

// sumColumns adds each count to the plain sum of its place's column.
func sumColumns(sums []uint64, places, counts []uint32) {
	counts = counts[:len(places)]
	for i, place := range places {
		sums[uint16(place)] += uint64(counts[i])
	}
}

// find lists and indexes the letter's cells.
func (p *pack) find(t *task.Task, letter byte) {
	n := 0
	for from, to := range t.Stripes.Chunks(0, len(p.cells)/p.stride, t.Tuning.ChunkCells/p.stride+1) {
		n += t.Kernels.PackRows(p.places[n:], p.mask[from*p.stride/kernel.PackedWord:], p.cells[from*p.stride:to*p.stride], p.stride, from, letter)
	}
	for from, to := range t.Stripes.Chunks(0, len(p.now.index)-kernel.PackedSlack, t.Tuning.ChunkCells) {
		t.Kernels.IndexBlocks(p.now.index[from:to], p.now.ranks[from:], p.mask[from*kernel.PackedBlock/kernel.PackedWord:])
	}
}

// setRowTerms makes the running sums, in which a band of rows is one difference.
func (p *pack) setRowTerms(t *task.Task) {
	old, rows, modulus := &p.before, len(p.cells)/p.stride, uint32(t.Modulus)
	for from, to := range t.Stripes.Chunks(0, p.rank(old, rows), t.Tuning.ChunkCells) {
		t.Kernels.RunningSums(p.sums[from:], old.counts[from:to], modulus)
	}
	for r := edgeRows; r < rows-edgeRows; r++ {
		p.rowTerms[r] = fold(modulus+p.sums[p.rank(old, r+2)]-p.sums[p.rank(old, r-1)], modulus)
	}
}

// setColTerms returns the plain sum of the counts. It adds up the packs' column sums in the first pack's.
func (p *packedCount) setColTerms(cols int, modulus divisor.Divisor) (total uint64) {
	sums := p.packs[0].colSums
	for i := 1; i < len(p.packs); i++ {
		for c, sum := range p.packs[i].colSums {
			sums[c] += sum
		}
	}
	for _, sum := range sums {
		total += sum
	}
	left, middle, terms := uint64(0), sums[0], p.colTerms[:cols]
	for c, right := range sums[1:] {
		terms[c] = uint32(modulus.Remainder(total - left - middle - right))
		left, middle = middle, right
	}
	return total
}

// row returns the counts of a board row that is the pack's own, or one of its edge rows.
func (p *pack) row(r int) []uint32 {
	r += edgeRows - p.top
	return p.now.counts[p.rank(&p.now, r):p.rank(&p.now, r+1)]
}

// shareEdges gives each pack the counts of its edge rows.
func (p *packedCount) shareEdges(t *task.Task) {
	for i := range p.packs {
		own := &p.packs[i]
		for _, r := range [...]int{own.top - 2, own.top - 1, own.bottom, own.bottom + 1} {
			if 0 <= r && r < t.Board.Rows {
				copy(own.row(r), p.packs[t.Stripes.Owner(r)].row(r))
			}
		}
	}
}
