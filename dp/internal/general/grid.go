package general

import (
	"iter"

	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/kernel"
	"github.com/batch/batch/dp/internal/move"
	"github.com/batch/batch/dp/internal/task"
)

// alignedRowsFrom is the width at which starting each row on a cache line costs little padding.
const alignedRowsFrom = 32

// A grid is a task with the engine's own copy of its board. Steps only read it.
type grid struct {
	*task.Task
	cells          []byte
	rows, cols     int
	stride, origin int // cell (r, c) is at origin + r·stride + c
	length         int
	spans          []span // one for each stripe, rounded to whole kernel blocks

	// A padded grid has a blank margin as wide as the longest jump, so no step tests for an edge.
	padded       bool
	jumps        []move.Jump
	offsets      []int32 // the jumps, as differences of indices
	down, across int     // how far the jumps go
}

// A span is a range of indices, from included and to excluded.
type span struct{ from, to int }

func (s span) size() int { return s.to - s.from }

func (g *grid) plan(t *task.Task) {
	g.Task, g.rows, g.cols, g.stride, g.origin = t, t.Board.Rows, t.Board.Cols, t.Board.Cols, 0
	g.padded, g.offsets = false, g.offsets[:0]
	if t.Move.MostJumps(g.rows, g.cols) <= t.Tuning.ListedJumps {
		g.pad()
	}
	g.spans = task.Resized(g.spans, t.Stripes.Count)
	for i := range g.spans {
		top, bottom := t.Stripes.Bounds(i)
		g.spans[i] = span{task.RoundUp(g.at(top, 0), kernel.Block), task.RoundUp(g.at(bottom, 0), kernel.Block)}
	}
	g.length = g.spans[len(g.spans)-1].to + g.origin
}

// pad lists the jumps and gives the grid its margin, unless that would take too much memory.
func (g *grid) pad() {
	g.jumps = g.Move.AppendJumps(g.jumps[:0], g.rows, g.cols)
	down, across := 0, 0
	for _, jump := range g.jumps {
		down, across = max(down, jump.Down), max(across, jump.Across)
	}
	stride := g.cols + across
	if g.cols >= alignedRowsFrom {
		stride = task.RoundUp(stride, 8)
	}
	if !g.AffordsPadding((g.rows + 2*down) * stride) {
		return
	}
	g.padded, g.stride, g.origin = true, stride, task.RoundUp(down*stride+across, kernel.Block)
	g.down, g.across = down, across
	for _, jump := range g.jumps {
		g.offsets = append(g.offsets, int32(jump.Down*stride+jump.Across))
	}
}

// height is the number of whole rows that hold the grid with its margins.
func (g *grid) height() int { return (g.length + g.stride - 1) / g.stride }

func (g *grid) layOut() {
	g.cells = arena.Take[byte](&g.Memory, g.height()*g.stride+kernel.Slack)
}

func (g *grid) at(r, c int) int { return g.origin + r*g.stride + c }

// chunks cuts a stripe's span into ranges for one kernel call each.
func (g *grid) chunks(stripe int) iter.Seq2[int, int] {
	return g.Stripes.Chunks(g.spans[stripe].from, g.spans[stripe].to, g.Tuning.ChunkCells)
}

// chunkRows is the number of rows for one call of a kernel that takes whole rows.
func (g *grid) chunkRows() int { return g.Tuning.ChunkCells/g.cols + 1 }
