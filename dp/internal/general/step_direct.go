package general

// directSweep adds up the source plane once for each jump, shifted by that jump.
type directSweep struct{}

// narrowJumpFactor is how many more jumps pay on a board that is too narrow for the prefix
// step's vectors.
const narrowJumpFactor = 4

func hasFewJumps(g *grid) bool {
	most := g.Tuning.DirectJumps
	if g.cols <= g.Tuning.NarrowCols/2 {
		most *= narrowJumpFactor
	}
	return g.padded && len(g.offsets) <= most
}

func (directSweep) cycles(g *grid) float64      { return 0.5 + float64(len(g.offsets))/6 }
func (directSweep) layOut(*grid)                {}
func (directSweep) load(*grid)                  {}
func (directSweep) prepare(*grid, *plane) error { return nil }

func (directSweep) fill(g *grid, stripe int, source, target *plane, letter byte) {
	peak, live := uint64(0), 0
	for from, to := range g.chunks(stripe) {
		chunkPeak, chunkLive := g.Kernels.SumNeighbours(target.counts[from:to], source.counts, from, g.offsets, g.cells[from:to], letter)
		peak, live = peak|chunkPeak, live+chunkLive
	}
	target.parts[stripe].swept(peak, live)
}
