package general

// A rook with a small K is the letter board of the statement, so it has a sweep and a scatter of
// its own. The cost of neither depends on K.

import (
	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/kernel"
	"github.com/batch/batch/dp/internal/move"
	"github.com/batch/batch/dp/internal/task"
)

func isShortRook(g *grid) bool {
	return g.Move.Piece == move.Rook && g.Move.Reach <= kernel.CrossReach && g.padded &&
		g.stride%8 == 0 && g.rows >= 8 && g.cols <= g.Tuning.WidestRow && g.rows*g.cols >= g.Tuning.ShortRookCells
}

// isSlidingRook leaves out a reach of 1, whose four neighbours cost less to add up directly.
func isSlidingRook(g *grid) bool { return isShortRook(g) && g.Move.Reach > 1 }

// rookSweep slides one window along the row, and one down each column.
type rookSweep struct {
	columns [][]uint64 // for each stripe: the sum in each column's window
}

func (*rookSweep) cycles(*grid) float64        { return 2 }
func (*rookSweep) load(*grid)                  {}
func (*rookSweep) prepare(*grid, *plane) error { return nil }

func (s *rookSweep) layOut(g *grid) {
	s.columns = task.Resized(s.columns, len(g.spans))
	for i := range s.columns {
		s.columns[i] = arena.Take[uint64](&g.Memory, g.stride)
	}
}

func (s *rookSweep) fill(g *grid, stripe int, source, target *plane, letter byte) {
	span, columns := g.spans[stripe], s.columns[stripe]
	clear(columns)
	for d := -g.down; d < g.down; d++ {
		g.Kernels.Add(columns, source.counts[span.from+d*g.stride:])
	}
	peak, live := uint64(0), 0
	for from, to := range g.Stripes.Chunks(span.from, span.to, g.chunkRows()*g.stride) {
		var row uint64
		for _, count := range source.counts[from-1-g.across : from+g.across] {
			row += count
		}
		chunkPeak, chunkLive := g.Kernels.SumCross(target.counts[from:to], source.counts, from, g.down*g.stride, g.across,
			columns, row, g.cells[from:to], letter)
		peak, live = peak|chunkPeak, live+chunkLive
	}
	target.parts[stripe].swept(peak, live)
}

// rookProber compares all the cells in a rook's reach with the letter at once. It keeps a
// transposed grid, in which a cell's vertical neighbours lie side by side.
type rookProber struct {
	transposed []byte
	height     int
	offsets    [kernel.CrossLanes]int32
	reach      uint32 // a bit for each lane that is a jump
}

func (*rookProber) cycles(*grid) float64 { return 30 }

func (p *rookProber) layOut(g *grid) {
	p.height = g.height()
	p.transposed = arena.Take[byte](&g.Memory, p.height*g.stride+2*kernel.Slack)
}

func (p *rookProber) load(g *grid) {
	p.reach = 0
	for i, jump := range g.jumps {
		lane := 8 + jump.Across
		if jump.Down != 0 {
			lane = 24 + jump.Down
		}
		p.offsets[lane] = g.offsets[i]
		p.reach |= 1 << lane
	}
	clear(p.transposed[:kernel.Slack])
	clear(p.transposed[len(p.transposed)-kernel.Slack:])
	// The kernel takes eight rows at a time, so the last eight overlap those before them.
	for top, bottom := range g.Stripes.Chunks(0, p.height&^7, task.RoundUp(g.chunkRows(), 8)) {
		g.Kernels.Transpose(p.transposed, g.cells, g.stride, p.height, top, bottom)
	}
	g.Kernels.Transpose(p.transposed, g.cells, g.stride, p.height, p.height-8, p.height)
}

func (p *rookProber) probe(g *grid, moves []uint64, live []uint32, letter byte) int {
	return g.Kernels.ProbeCross(moves, live, p.offsets[:], g.cells, p.transposed, g.stride, p.height, p.reach, letter)
}
