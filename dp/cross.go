package dp

import (
	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/kernel"
)

// A cross is the general engine's fast case for a rook with a small K, which is the letter
// board of the statement. It stands in for the kernels of the direct and scatter steps.
type cross struct {
	active bool
	// For probing: the board by columns, so that a cell's vertical neighbours lie side by side.
	transposed []byte
	height     int
	offsets    [kernel.CrossLanes]int32
	reach      uint32
	// For sweeping: each stripe's sliding sum of each column.
	columns [][]uint64
}

// plan returns how many spare cells the grid needs for the transposition.
func (x *cross) plan(e *generalEngine) (spare int) {
	move := e.problem.Move
	x.active = move.piece == rook && 1 < move.reach && move.reach <= kernel.CrossReach && e.padded &&
		e.stride%8 == 0 && e.rows >= 8 && e.cols <= e.tuning.widestRow && e.rows*e.cols >= e.tuning.crossCells
	if !x.active {
		return 0
	}
	x.height, x.reach = roundUp(e.length/e.stride+1, 8), 0
	for _, j := range e.jumps {
		lane := 8 + j.across
		if j.down != 0 {
			lane = 24 + j.down
		}
		x.offsets[lane] = int32(j.down*e.stride + j.across)
		x.reach |= 1 << lane
	}
	return x.height*e.stride - e.length
}

func (x *cross) layOut(e *generalEngine) {
	x.transposed = arena.Take[byte](&e.memory, x.height*e.stride+2*kernel.Slack)
	x.columns = resized(x.columns, e.team.Stripes)
	for i := range x.columns {
		x.columns[i] = arena.Take[uint64](&e.memory, e.stride)
	}
}

func (x *cross) load(e *generalEngine) {
	clear(x.transposed[:kernel.Slack])
	clear(x.transposed[len(x.transposed)-kernel.Slack:])
	for top, bottom := range e.team.Pieces(0, x.height, roundUp(e.pieceRows(), 8)) {
		e.kernels.Transpose(x.transposed, e.cells, e.stride, x.height, top, bottom)
	}
}

// sweep is the direct step of one stripe.
func (x *cross) sweep(e *generalEngine, stripe int) (peak uint64, live int) {
	span, counts, columns := e.spans[stripe], e.from.counts, x.columns[stripe]
	clear(columns)
	for d := -e.down; d < e.down; d++ {
		e.kernels.Add(columns, counts[span.from+d*e.stride:])
	}
	for from, to := range e.team.Pieces(span.from, span.to, e.pieceRows()*e.stride) {
		var row uint64
		for _, count := range counts[from-1-e.across : from+e.across] {
			row += count
		}
		piecePeak, pieceLive := e.kernels.SumCross(e.spare.counts[from:to], counts, from, e.down*e.stride, e.across,
			columns, row, e.cells[from:to], e.letter)
		peak, live = peak|piecePeak, live+pieceLive
	}
	return peak, live
}

func (e *generalEngine) pieceRows() int { return e.tuning.pieceCells/e.cols + 1 }
