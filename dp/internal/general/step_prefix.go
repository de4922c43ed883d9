package general

import (
	"github.com/batch/batch/dp/internal/kernel"
	"github.com/batch/batch/dp/internal/move"
)

// prefixSweep sums the source into tables (prefix_table.go), and then answers each region of the
// move with a few lookups (prefix_tiles.go). So it suits any move, and costs the same for any reach.
// The sums wrap at 64 bits, which is harmless: the count that they add up to fits.
type prefixSweep struct {
	tables  []table // those that the move needs
	lookups []lookup
	bands   []band
}

// The arrays that lookups read are the tables, numbered by their shapes, and then the source plane.
const sourceArray = int(move.Rising) + 1

type arrays [sourceArray + 1][]uint64

func (*prefixSweep) cycles(*grid) float64 { return 4 }

func (p *prefixSweep) layOut(g *grid) {
	p.lookups, p.tables = p.lookups[:0], p.tables[:0]
	var read [sourceArray + 1]bool
	for _, region := range g.Move.Regions(g.rows, g.cols) {
		p.lookups = appendLookups(p.lookups, region)
		read[p.lookups[len(p.lookups)-1].array] = true
	}
	for shape := range sourceArray {
		if read[shape] {
			p.tables = append(p.tables, newTable(g, move.Shape(shape)))
		}
	}
}

func (p *prefixSweep) load(g *grid) { p.bands = cutIntoTiles(g, p.lookups, p.bands) }

func (p *prefixSweep) prepare(g *grid, source *plane) error {
	for i := range p.tables {
		if err := p.tables[i].sum(g, source.counts); err != nil {
			return err
		}
	}
	return nil
}

// fill goes through the stripe's span, which may start and end within a row, a row at a time.
func (p *prefixSweep) fill(g *grid, stripe int, source, target *plane, letter byte) {
	from := arrays{sourceArray: source.counts}
	for _, t := range p.tables {
		from[t.shape] = t.sums
	}
	writer := rowWriter{kernels: g.Kernels, from: &from, letter: letter}
	bands := p.bands
	for at, end := g.spans[stripe].from, g.spans[stripe].to; at < end && !g.Stripes.Cancelled(); {
		r, c := (at-g.origin)/g.stride, (at-g.origin)%g.stride
		size := min(end-at, g.stride-c, g.Tuning.ChunkCells)
		onBoard := 0
		if r < g.rows && c < g.cols {
			onBoard = min(size, g.cols-c)
			for r >= bands[0].rows.to {
				bands = bands[1:]
			}
			for i := range bands[0].tiles {
				tile := &bands[0].tiles[i]
				writer.write(target.counts[at-c:], g.cells[at-c:], tile, r, span{max(c, tile.cols.from), min(c+onBoard, tile.cols.to)})
			}
		}
		clear(target.counts[at+onBoard : at+size])
		at += size
	}
	target.parts[stripe].swept(writer.peak, writer.live)
}

// A rowWriter adds up the terms of tiles, and keeps a summary of what it has written.
type rowWriter struct {
	kernels     *kernel.Set
	from        *arrays
	letter      byte
	plus, minus [][]uint64

	peak uint64
	live int
}

// write fills some columns of row r, which lie in the tile. counts and cells start with that row.
func (w *rowWriter) write(counts []uint64, cells []byte, t *tile, r int, columns span) {
	if columns.size() < kernel.RowBlock {
		for c := columns.from; c < columns.to; c++ {
			var count uint64
			if cells[c] == w.letter {
				count = t.sum(w.from, r, c)
			}
			counts[c], w.peak, w.live = count, w.peak|count, w.live+int(min(count, 1))
		}
		return
	}
	var constant uint64
	w.plus, w.minus = w.plus[:0], w.minus[:0]
	for i := range t.terms {
		term := &t.terms[i]
		values := w.from[term.array][term.index(r, columns.from):]
		switch {
		case term.colStep == 0:
			constant += term.sign * values[0]
		case term.sign == 1:
			w.plus = append(w.plus, values[:columns.size()])
		default:
			w.minus = append(w.minus, values[:columns.size()])
		}
	}
	peak, live := w.kernels.SumRows(counts[columns.from:columns.to], w.plus, w.minus, constant, cells[columns.from:columns.to], w.letter)
	w.peak, w.live = w.peak|peak, w.live+live
}
