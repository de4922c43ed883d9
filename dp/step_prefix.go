package dp

// A prefix step sums the plane into tables, and then answers each region of the move with a
// few lookups. The sums wrap at 64 bits, which is harmless: the count that they add up to fits.

import (
	"bytes"

	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/kernel"
)

// windowCols is how much of a row is worked on at a time, so that it stays in the L1 cache.
const windowCols = 2048

type prefixSums struct {
	tables  [rising + 1]table
	used    []*table
	regions []region
	taps    []tap
	columns [][]uint32 // for each stripe: where the letter stands in a window
}

func (p *prefixSums) layOut(e *generalEngine) {
	p.regions, p.taps, p.used = e.problem.Move.regions(p.regions[:0], e.rows, e.cols), p.taps[:0], p.used[:0]
	clear(p.tables[:])
	for _, r := range p.regions {
		p.appendTaps(r)
	}
	for i := range p.tables {
		if t := &p.tables[i]; p.reads(t) {
			t.shape, t.sums = shape(i), arena.Take[uint64](&e.memory, e.rows*e.cols)
			if t.shape != box {
				t.exits = arena.Take[uint64](&e.memory, e.rows)
			}
			p.used = append(p.used, t)
		}
	}
	p.columns = resized(p.columns, e.team.Stripes)
	for i := range p.columns {
		p.columns[i] = arena.Take[uint32](&e.memory, min(e.cols, windowCols)+kernel.Slack)
	}
}

func (p *prefixSums) reads(t *table) bool {
	for _, tap := range p.taps {
		if tap.table == t {
			return true
		}
	}
	return false
}

func (p *prefixSums) step(e *generalEngine) error {
	if err := p.sum(e); err != nil {
		return err
	}
	return e.team.Run(func(stripe int) { p.lookUp(e, stripe) })
}

func (p *prefixSums) sum(e *generalEngine) error {
	onEachTable := func(phase func(*table, *generalEngine, int)) error {
		return e.team.Run(func(stripe int) {
			for _, t := range p.used {
				phase(t, e, stripe)
			}
		})
	}
	if err := onEachTable((*table).sumStripe); err != nil {
		return err
	}
	for _, t := range p.used {
		t.handDown(e)
	}
	if err := onEachTable((*table).completeStripe); err != nil {
		return err
	}
	for _, t := range p.used {
		t.collectExits(&e.grid)
	}
	return nil
}

// lookUp writes a stripe's span of the next plane, a window of a row at a time.
func (p *prefixSums) lookUp(e *generalEngine, stripe int) {
	var runs []run
	peak, live := uint64(0), 0
	for at, end := e.spans[stripe].from, e.spans[stripe].to; at < end && !e.team.Cancelled(); {
		r, c := (at-e.origin)/e.stride, (at-e.origin)%e.stride
		size := min(end-at, e.stride-c, windowCols)
		clear(e.spare.counts[at : at+size])
		if columns := (span{c, min(c+size, e.cols)}); r < e.rows && columns.size() > 0 {
			runs = runs[:0]
			for _, t := range p.taps {
				runs = t.appendRuns(runs, e, r, columns)
			}
			windowPeak, windowLive := p.addRuns(e, runs, r, columns, p.columns[stripe])
			peak, live = peak|windowPeak, live+windowLive
		}
		at += size
	}
	e.spare.parts[stripe].swept(peak, live)
}

// addRuns fills a cleared window: only at the letter's cells if they are few, else by vectors.
func (p *prefixSums) addRuns(e *generalEngine, runs []run, r int, window span, found []uint32) (peak uint64, live int) {
	counts, cells := e.spare.counts[e.at(r, 0):], e.cells[e.at(r, window.from):][:window.size()]
	if bytes.Count(cells, []byte{e.letter})*e.tuning.tapSparseBelow > len(cells)*e.kernels.SweepCost {
		for i := range runs {
			runs[i].addTo(counts, e)
		}
		return e.kernels.Keep(counts[window.from:window.to], cells, e.letter)
	}
	found = found[:e.kernels.Find(found, cells, uint32(window.from), e.letter)]
	for i := range runs {
		runs[i].addAt(counts, found)
	}
	for _, c := range found {
		peak |= counts[c]
		live += int(min(counts[c], 1))
	}
	return peak, live
}
