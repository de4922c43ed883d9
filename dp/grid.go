package dp

import (
	"slices"

	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/kernel"
)

// alignedRowsFrom is the width at which starting each row on a cache line costs little padding.
const alignedRowsFrom = 32

// A grid is the general engine's copy of the board. Planes share its indices.
//
// Where a move's jumps are listed, the board has a blank margin as wide as the longest, so
// that a jump is one offset and no step tests for an edge.
type grid struct {
	cells          []byte
	rows, cols     int
	stride, origin int // cell (r, c) is at origin + r·stride + c
	length         int
	padded         bool
	offsets        []int32
	down, across   int    // how far the jumps go
	spans          []span // one for each stripe

	jumps []jump // kept to be reused
}

// A span is a stripe as a range of indices, rounded to whole kernel blocks.
type span struct{ from, to int }

func (s span) size() int { return s.to - s.from }

func (g *grid) plan(w *workshop) {
	board, move := w.problem.Board, w.problem.Move
	g.rows, g.cols, g.stride, g.origin = board.rows, board.cols, board.cols, 0
	g.padded, g.offsets = false, g.offsets[:0]
	if move != Unicorn() && move.mostMoves(g.rows, g.cols) <= w.tuning.listedJumps {
		g.jumps = move.jumps(g.jumps[:0], g.rows, g.cols)
		g.pad(w)
	}
	g.spans = resized(g.spans, w.team.Stripes)
	for i := range g.spans {
		top, bottom := w.team.Bounds(i)
		g.spans[i] = span{roundUp(g.at(top, 0), kernel.Block), roundUp(g.at(bottom, 0), kernel.Block)}
	}
	g.length = g.spans[len(g.spans)-1].to + g.origin
}

func (g *grid) pad(w *workshop) {
	down, across := 0, 0
	for _, j := range g.jumps {
		down, across = max(down, j.down), max(across, j.across)
	}
	stride := g.cols + across
	if g.cols >= alignedRowsFrom {
		stride = roundUp(stride, 8)
	}
	if !w.tuning.affordsPadding(w.problem.Board, (g.rows+2*down)*stride) {
		return
	}
	g.padded, g.stride, g.origin = true, stride, roundUp(down*stride+across, kernel.Block)
	g.down, g.across = down, across
	g.offsets = slices.Grow(g.offsets, len(g.jumps))
	for _, j := range g.jumps {
		g.offsets = append(g.offsets, int32(j.down*stride+j.across))
	}
}

// layOut leaves some spare blank cells after the last.
func (g *grid) layOut(memory *arena.Arena, spare int) {
	g.cells = arena.Take[byte](memory, g.length+kernel.Slack+spare)
}

func (g *grid) at(r, c int) int { return g.origin + r*g.stride + c }
