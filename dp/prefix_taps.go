package dp

// A tap is one signed lookup, at a fixed distance from the cell whose count is wanted.
type tap struct {
	table        *table // nil reads the plane itself
	down, across int
	negative     bool
}

// appendTaps turns a region into its lookups.
func (p *prefixSums) appendTaps(r region) {
	t, slope := &p.tables[r.shape], r.shape.slope()
	switch {
	case r.shape != box:
		p.taps = append(p.taps,
			tap{t, r.bottom, r.bottom * slope, r.negative}, tap{t, r.top - 1, (r.top - 1) * slope, !r.negative})
	case r.top == r.bottom && r.left == r.right:
		p.taps = append(p.taps, tap{nil, r.top, r.left, r.negative})
	default:
		p.taps = append(p.taps,
			tap{t, r.bottom, r.right, r.negative}, tap{t, r.top - 1, r.right, !r.negative},
			tap{t, r.bottom, r.left - 1, !r.negative}, tap{t, r.top - 1, r.left - 1, r.negative})
	}
}

// A run is what a tap reads for the columns from..to of one row: a value for each, or,
// where the lookups all stop at the same edge, one constant.
type run struct {
	from, to int
	values   []uint64
	constant uint64
	negative bool
}

// appendRuns resolves a tap for the given columns of row r. Lookups that are off the board
// are moved back along the table's lines, or left out where they would read nothing.
func (t tap) appendRuns(runs []run, e *generalEngine, r int, columns span) []run {
	row, across := r+t.down, t.across
	// along reads values[c+shift] for each column c that has one.
	along := func(values []uint64, shift int) {
		if from, to := max(columns.from, -shift), min(columns.to, len(values)-shift); from < to {
			runs = append(runs, run{from: from, to: to, values: values[from+shift : to+shift], negative: t.negative})
		}
	}
	if row < 0 {
		return runs
	}
	if t.table == nil {
		if row < e.rows {
			along(e.from.counts[e.at(row, 0):][:e.cols], across)
		}
		return runs
	}
	if below := row - (e.rows - 1); below > 0 {
		row, across = row-below, across-below*t.table.shape.slope()
	}
	sums := t.table.row(&e.grid, row)
	along(sums, across)
	switch t.table.shape {
	case box:
		if from := max(columns.from, e.cols-across); from < columns.to {
			runs = append(runs, run{from: from, to: columns.to, constant: sums[e.cols-1], negative: t.negative})
		}
	case falling:
		along(t.table.exits[e.rows-row:], across-e.cols)
	case rising:
		along(t.table.exits[:row], across+row)
	}
	return runs
}

// addTo applies the run to every column. counts is the whole row.
func (r *run) addTo(counts []uint64, e *generalEngine) {
	counts = counts[r.from:r.to]
	switch {
	case r.values == nil:
		e.kernels.AddConstant(counts, r.constant*r.sign())
	case r.negative:
		e.kernels.Subtract(counts, r.values)
	default:
		e.kernels.Add(counts, r.values)
	}
}

// addAt applies the run to some columns only.
func (r *run) addAt(counts []uint64, columns []uint32) {
	counts = counts[r.from:r.to]
	from, sign := uint(r.from), r.sign()
	if r.values == nil {
		constant := r.constant * sign
		for _, c := range columns {
			if i := uint(c) - from; i < uint(len(counts)) {
				counts[i] += constant
			}
		}
		return
	}
	values := r.values[:len(counts)]
	for _, c := range columns {
		if i := uint(c) - from; i < uint(len(counts)) {
			counts[i] += values[i] * sign
		}
	}
}

// sign is 1 or, as it wraps, -1.
func (r *run) sign() uint64 {
	if r.negative {
		return 1<<64 - 1
	}
	return 1
}
