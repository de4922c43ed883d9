package dp

// A scatter step pushes each live cell's count to the neighbours that hold the next letter.
// A stripe writes only its own cells, so it also looks at the live cells just outside it.

import (
	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/kernel"
)

// probeBatch is about how many jumps are tried in one call, so their results stay in cache.
const probeBatch = 2048

type scatterBuffers struct {
	targets, sources []uint32 // the moves that one batch of probes found
	outside          []uint32 // a batch of other stripes' live cells
}

// batchCells is how many live cells are probed at a time.
func (g *grid) batchCells(stripe int) int {
	return roundUp(min(probeBatch/(len(g.offsets)+1), g.spans[stripe].size()/listShare)+1, kernel.Slack)
}

func (b *scatterBuffers) layOut(memory *arena.Arena, g *grid, stripe int) {
	cells := g.batchCells(stripe)
	b.targets = arena.Take[uint32](memory, cells*len(g.offsets)+kernel.Slack)
	b.sources = arena.Take[uint32](memory, cells*len(g.offsets)+kernel.Slack)
	b.outside = arena.Take[uint32](memory, cells)
}

// scatters reports whether the plane in hand has so few live cells that visiting them
// costs less than a sweep.
func (e *generalEngine) scatters() bool {
	if !e.padded {
		return false
	}
	live := 0
	for i := range e.from.parts {
		part := &e.from.parts[i]
		if part.live > len(part.list) {
			return false
		}
		live += part.live
	}
	return live <= e.scatterUpTo
}

// mostToScatter is the number of live cells at which a scatter step costs as much as a sweep.
// The costs are in cycles, from BenchmarkGeneralSteps.
func (e *generalEngine) mostToScatter() int {
	perLiveCell, perCell := 20+3*float64(len(e.offsets)), 6.0
	switch {
	case e.cross.active:
		perLiveCell, perCell = 30, 2
	case e.sumsDirectly():
		perCell = 0.5 + float64(len(e.offsets))/6
	}
	return int(e.tuning.scatterBias * float64(e.rows*e.stride*e.kernels.SweepCost) * perCell / perLiveCell)
}

func (e *generalEngine) stepByScatter() error {
	for i := range e.from.parts {
		if !e.from.parts[i].listed {
			if err := e.team.Run(e.phases.list); err != nil {
				return err
			}
			break
		}
	}
	return e.team.Run(e.phases.scatter)
}

// listStripe lists the live cells after a sweep.
func (e *generalEngine) listStripe(stripe int) {
	part := &e.from.parts[stripe]
	if part.listed {
		return
	}
	list := part.list[:0]
	for from, to := range e.pieces(stripe) {
		for i, count := range e.from.counts[from:to] {
			if count != 0 {
				list = append(list, uint32(from+i))
			}
		}
	}
	part.live, part.listed = len(list), true
}

func (e *generalEngine) scatterStripe(stripe int) {
	e.spare.clearPart(e, stripe)
	own, batch := &e.from.parts[stripe], len(e.scatter[stripe].outside)
	for from, to := range e.team.Pieces(0, own.live, batch) {
		e.push(stripe, own.list[from:to])
	}
	if len(e.spans) > 1 {
		e.pushFromOutside(stripe)
	}
	result := &e.spare.parts[stripe]
	result.listed = result.live < len(result.list)
}

// pushFromOutside pushes the live cells of other stripes that are within a jump of this one.
func (e *generalEngine) pushFromOutside(stripe int) {
	near := span{e.spans[stripe].from - e.origin, e.spans[stripe].to + e.origin}
	first := stripe
	for first > 0 && e.spans[first-1].to > near.from {
		first--
	}
	batch := e.scatter[stripe].outside[:0]
	for other := first; other < len(e.spans) && e.spans[other].from < near.to && !e.team.Cancelled(); other++ {
		if other == stripe {
			continue
		}
		part := &e.from.parts[other]
		for _, at := range part.list[:part.live] {
			if int(at) < near.from || int(at) >= near.to {
				continue
			}
			if batch = append(batch, at); len(batch) == cap(batch) {
				e.push(stripe, batch)
				batch = batch[:0]
			}
		}
	}
	e.push(stripe, batch)
}

// push adds the counts of a batch of live cells to those of their neighbours in the stripe.
func (e *generalEngine) push(stripe int, batch []uint32) {
	buffers, result := &e.scatter[stripe], &e.spare.parts[stripe]
	var moves int
	if x := &e.cross; x.active {
		moves = e.kernels.ProbeCross(buffers.targets, buffers.sources, batch, x.offsets[:], e.cells, x.transposed, e.stride, x.height, x.reach, e.letter)
	} else {
		moves = kernel.Probe(buffers.targets, buffers.sources, batch, e.offsets, e.cells, e.letter)
	}
	first, size := uint32(e.spans[stripe].from), uint32(e.spans[stripe].size())
	from, to, sources := e.from.counts, e.spare.counts, buffers.sources[:moves]
	list, live, peak := result.list, result.live, result.peak
	for i, at := range buffers.targets[:moves] {
		if at-first >= size {
			continue
		}
		// No branch here could be predicted. A full list keeps overwriting its last entry.
		before := to[at]
		list[min(live, len(list)-1)] = at
		if before == 0 {
			live++
		}
		to[at] = before + from[sources[i]]
		peak |= to[at]
	}
	result.live, result.peak = live, peak
}
