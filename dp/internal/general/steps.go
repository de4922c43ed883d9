package general

// A step makes the plane for the next letter. All steps give the same plane, at different costs.
type step interface {
	// cycles estimates the cost on this board: of a live cell for a scatter, and of any cell for a
	// sweep with AVX2. The figures are from BenchmarkGeneralSteps.
	cycles(g *grid) float64
	// layOut takes the step's buffers from the task's memory.
	layOut(g *grid)
	// load does what is needed once for a board, after the grid has its letters.
	load(g *grid)
	// prepare does what is needed once for a source, before any stripe is filled.
	prepare(g *grid, source *plane) error
	filler
}

// A filler writes one stripe of target, and records what it wrote in target's part for that stripe.
type filler interface {
	fill(g *grid, stripe int, source, target *plane, letter byte)
}

// A choice is a step with its precondition.
type choice struct {
	suits func(*grid) bool
	step  step
}

// newTables lists the steps. A board gets the first row of each table that suits it. A sweep
// computes every cell, and a scatter visits only the live ones. Any row but the last sweep may be
// deleted, with its file, and no answer changes.
func newTables() (sweeps, scatters []choice) {
	sweeps = []choice{
		{isSlidingRook, new(rookSweep)},                      // step_rook.go
		{hasFewJumps, directSweep{}},                         // step_direct.go
		{func(*grid) bool { return true }, new(prefixSweep)}, // step_prefix.go
	}
	scatters = []choice{
		{isShortRook, &scatter{prober: new(rookProber)}}, // step_rook.go
		{hasListedJumps, &scatter{prober: jumpProber{}}}, // step_scatter.go
	}
	return sweeps, scatters
}

// steps is the tables, and what was chosen from them for the board in hand.
type steps struct {
	sweeps, scatters []choice

	chosen      []step  // the sweep, and then the scatter if one suits
	sweepCycles float64 // for a whole plane
	// A walk turns to scattering at scatterFrom live cells, where that costs as much as a sweep. It
	// keeps to it up to scatterUpTo, since after a sweep the live cells must be listed again.
	scatterFrom, scatterUpTo int
}

// listingCycles is what it costs, for each cell of a plane, to list the live ones.
const listingCycles = 1.0

func (s *steps) choose(g *grid) {
	if s.sweeps == nil {
		s.sweeps, s.scatters = newTables()
	}
	s.chosen = s.chosen[:0]
	if len(g.Word) == 1 {
		return
	}
	for _, table := range [...][]choice{s.sweeps, s.scatters} {
		for _, row := range table {
			if row.suits(g) {
				s.chosen = append(s.chosen, row.step)
				break
			}
		}
	}
	s.sweepCycles = float64(g.rows*g.stride) * g.Kernels.SweepCost * s.chosen[0].cycles(g)
	s.scatterFrom, s.scatterUpTo = -1, -1
	if len(s.chosen) > 1 {
		perLiveCell := s.chosen[1].cycles(g) / g.Tuning.ScatterBias
		s.scatterFrom = int(s.sweepCycles / perLiveCell)
		s.scatterUpTo = int((s.sweepCycles + listingCycles*float64(g.rows*g.stride)) / perLiveCell)
	}
}

func (s *steps) layOut(g *grid) {
	for _, step := range s.chosen {
		step.layOut(g)
	}
}

func (s *steps) load(g *grid) {
	for _, step := range s.chosen {
		step.load(g)
	}
}

// cheapest returns the scatter if the source's live cells are few, and fit their lists.
func (s *steps) cheapest(source *plane) step {
	live, most := 0, s.scatterFrom
	if source.parts[0].listed {
		most = s.scatterUpTo
	}
	for i := range source.parts {
		part := &source.parts[i]
		live += part.live
		if part.live > len(part.list) || live > most {
			return s.chosen[0]
		}
	}
	return s.chosen[1]
}

// fillStripes fills every stripe of target. One stripe is filled without a closure, which would
// cost a small puzzle more than its sums do.
func fillStripes(g *grid, f filler, source, target *plane, letter byte) error {
	if len(g.spans) == 1 {
		f.fill(g, 0, source, target, letter)
		return g.Stripes.Context.Err()
	}
	return g.Stripes.Run(func(stripe int) { f.fill(g, stripe, source, target, letter) })
}
