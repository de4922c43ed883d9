package dp

// placesOf lists the cells that hold a rare letter, in row order.
func (s *slab) placesOf(u *unicornEngine, letter byte) []uint32 {
	known := &s.letters[letter-'A']
	if known.places == nil {
		n := 0
		for from, to := range u.team.Pieces(0, len(s.cells), u.tuning.pieceCells) {
			n += u.kernels.Find(s.free[n:], s.cells[from:to], uint32(from), letter)
		}
		known.places, s.free = s.free[:n], s.free[n:]
	}
	return known.places
}

// visit is the sparse step: it works out the counts at places, and clears all others.
func (s *slab) visit(u *unicornEngine, places []uint32) {
	clear(s.rowSums)
	for from, to := range u.team.Pieces(0, len(places), u.tuning.pieceCells) {
		s.countAt(u, places[from:to], s.fresh[from:to])
	}
	counts := s.counts
	if s.swept {
		clear(counts[:len(s.cells)])
	} else {
		for _, at := range s.live {
			counts[at] = 0
		}
	}
	for from, to := range u.team.Pieces(0, len(places), u.tuning.pieceCells) {
		for i, at := range places[from:to] {
			counts[at] = s.fresh[from+i]
		}
	}
	s.live, s.swept = places, false
}

func (s *slab) countAt(u *unicornEngine, places, fresh []uint32) {
	stride, byStride, modulus := u.stride, newDivisor(uint64(u.stride)), u.modulus
	counts, rowTerms, colTerms := s.counts, u.rowTerms[s.top:], u.colTerms
	for i, at := range places {
		r := int(byStride.smallQuotient(at))
		c, corner := int(at)-r*stride, int(at)-2*stride-2
		row := func(i int) *[5]uint32 { return (*[5]uint32)(counts[corner+i*stride:]) }
		farAbove, above, here, below, farBelow := row(0), row(1), row(2), row(3), row(4)
		band := (*[3]uint32)(rowTerms[r-2:])
		count := modulus.remainder(uint64(above[1]+above[2]+above[3]+band[0]) +
			uint64(here[1]+here[2]+here[3]+band[1]) +
			uint64(below[1]+below[2]+below[3]+band[2]) +
			uint64(colTerms[c]) + 4*modulus.value - uint64(farAbove[0]+farAbove[4]+farBelow[0]+farBelow[4]))
		fresh[i] = uint32(count)
		s.rowSums[r] += count
		s.colSums[c] = fold(s.colSums[c]+uint32(count), uint32(modulus.value))
	}
}
