package general

import (
	"slices"

	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/kernel"
	"github.com/batch/batch/dp/internal/task"
)

// scatter pushes each live cell's count to the neighbours that hold the next letter.
// A stripe writes only its own cells, so it also looks at the live cells just outside it.
type scatter struct {
	prober
	buffers []scatterBuffers // one for each stripe
}

// A prober finds the moves for a scatter. Its other methods are those of a step.
type prober interface {
	// probe lists the moves from the live cells that land on the letter, as [kernel.Probe] does.
	probe(g *grid, moves []uint64, live []uint32, letter byte) int
	cycles(g *grid) float64
	layOut(g *grid)
	load(g *grid)
}

// jumpProber tries each jump in turn.
type jumpProber struct{}

func hasListedJumps(g *grid) bool { return g.padded }

func (jumpProber) cycles(g *grid) float64 { return 20 + 3*float64(len(g.offsets)) }
func (jumpProber) layOut(*grid)           {}
func (jumpProber) load(*grid)             {}

func (jumpProber) probe(g *grid, moves []uint64, live []uint32, letter byte) int {
	return kernel.Probe(moves, live, g.offsets, g.cells, letter)
}

// probeBatch is about how many jumps are tried in one call, so their results stay in cache.
const probeBatch = 2048

type scatterBuffers struct {
	unlisted []uint32 // takes the cells for which a plane's list has no room
	moves    []uint64 // the moves that one batch of probes found
	outside  []uint32 // a batch of other stripes' live cells
}

func (s *scatter) layOut(g *grid) {
	s.prober.layOut(g)
	s.buffers = task.Resized(s.buffers, len(g.spans))
	for i, span := range g.spans {
		batch := task.RoundUp(min(probeBatch/(len(g.offsets)+1), span.size()/listShare, kernel.CrossBatch-1)+1, kernel.Slack)
		s.buffers[i] = scatterBuffers{
			moves:    arena.Take[uint64](&g.Memory, batch*len(g.offsets)+kernel.Slack),
			unlisted: arena.Take[uint32](&g.Memory, batch*len(g.offsets)),
			outside:  arena.Take[uint32](&g.Memory, batch),
		}
	}
}

// prepare lists the live cells, if the source came from a sweep.
func (*scatter) prepare(g *grid, source *plane) error {
	if !slices.ContainsFunc(source.parts, func(p part) bool { return !p.listed }) {
		return nil
	}
	return g.Stripes.Run(func(stripe int) {
		part := &source.parts[stripe]
		if part.listed {
			return
		}
		list := part.list[:0]
		for from, to := range g.chunks(stripe) {
			for i, count := range source.counts[from:to] {
				if count != 0 {
					list = append(list, uint32(from+i))
				}
			}
		}
		part.live, part.listed = len(list), true
	})
}

func (s *scatter) fill(g *grid, stripe int, source, target *plane, letter byte) {
	target.clearPart(g, stripe)
	buffers, own, result := &s.buffers[stripe], &source.parts[stripe], &target.parts[stripe]
	push := func(live []uint32) {
		moves := buffers.moves[:s.probe(g, buffers.moves, live, letter)]
		if len(g.spans) > 1 {
			moves = landingIn(moves, g.spans[stripe])
		}
		reached := buffers.unlisted
		result.listed = result.listed && result.live+len(moves) <= len(result.list)
		if result.listed {
			reached = result.list[result.live:]
		}
		peak, n := kernel.AddMoves(target.counts, source.counts, moves, reached)
		result.peak, result.live = result.peak|peak, result.live+n
	}
	for from, to := range g.Stripes.Chunks(0, own.live, len(buffers.outside)) {
		push(own.list[from:to])
	}
	if len(g.spans) > 1 {
		batchesFromOutside(g, stripe, source, buffers.outside[:0], push)
	}
}

// landingIn keeps the moves whose target is within a span.
func landingIn(moves []uint64, within span) []uint64 {
	return slices.DeleteFunc(moves, func(move uint64) bool { return uint32(move)-uint32(within.from) >= uint32(within.size()) })
}

// batchesFromOutside hands push the live cells of other stripes that are within a jump of this one.
func batchesFromOutside(g *grid, stripe int, source *plane, batch []uint32, push func([]uint32)) {
	near := span{g.spans[stripe].from - g.origin, g.spans[stripe].to + g.origin}
	first := stripe
	for first > 0 && g.spans[first-1].to > near.from {
		first--
	}
	for other := first; other < len(g.spans) && g.spans[other].from < near.to && !g.Stripes.Cancelled(); other++ {
		if other == stripe {
			continue
		}
		part := &source.parts[other]
		for _, at := range part.list[:part.live] {
			if int(at) < near.from || int(at) >= near.to {
				continue
			}
			batch = append(batch, at)
			if len(batch) == cap(batch) {
				push(batch)
				batch = batch[:0]
			}
		}
	}
	push(batch)
}
