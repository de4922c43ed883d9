package boundary

import "github.com/batch/batch/dp"

// A puzzle with a chosen answer is a subset sum. The word ends in its only Z, so each Z on the
// board adds the walks that end there, whatever the others do. The recipes put Z in some cells,
// and take it out again of those that are not in a subset with the right sum.

// endings is how many cells are tried. Their subsets outnumber the sums below 2³¹ eightfold.
const endings = 34

// withWalks draws a puzzle with exactly this many walks.
func withWalks(walks int64) recipe {
	return func(d *draft) {
		ends := d.scatterEnds()
		d.growWord("", "AB", "Z", walks*3/2) // most subsets have about half of the total
		d.keepEnds(ends, uint64(walks), 0)
	}
}

// withRemainder draws a puzzle whose walks are far past the modulus, and leave this answer.
func withRemainder(answer int64) recipe {
	return func(d *draft) {
		ends := d.scatterEnds()
		d.word = append(d.Letters(d.Between(15, 30), "AB"), 'Z')
		d.keepEnds(ends, uint64(answer), d.puzzle().Problem().Modulus)
	}
}

func (d *draft) scatterEnds() (ends []cell) {
	d.fill(d.Between(12, 16), d.Between(12, 16), "AB")
	for len(ends) < endings {
		if c := d.anyCell(); d.cells[d.index(c)] != 'Z' {
			d.set(c, 'Z')
			ends = append(ends, c)
		}
	}
	return ends
}

func (d *draft) keepEnds(ends []cell, sum, modulus uint64) {
	var counts []uint64
	var total uint64
	d.trace(modulus, func(plane *dp.Plane) {
		for i := 0; i < len(ends) && plane.Index() == len(d.word)-1; i++ {
			counts = append(counts, plane.Count(ends[i].row, ends[i].col).Uint64())
			total += counts[i]
		}
	})
	if modulus == 0 {
		d.rejected = d.rejected || total > 3*sum // too few subsets are so small
		modulus = total + 1
	}
	if d.rejected || d.err != nil {
		return
	}
	subset := subsetWithSum(counts, sum, modulus)
	d.rejected = subset == 0
	for i, c := range ends {
		if subset>>i&1 == 0 {
			d.set(c, 'Y')
		}
	}
}

// subsetWithSum returns a bit for each number that it takes, or 0 if it finds no subset. It looks
// up each sum of one half among the sums of the other.
func subsetWithSum(numbers []uint64, sum, modulus uint64) uint64 {
	half := len(numbers) / 2
	lowSubsets := make(map[uint64]int, 1<<half)
	for subset, low := range subsetSums(numbers[:half], modulus) {
		lowSubsets[low] = subset
	}
	for subset, high := range subsetSums(numbers[half:], modulus) {
		if low, found := lowSubsets[(sum+modulus-high)%modulus]; found && subset > 0 {
			return uint64(subset)<<half | uint64(low)
		}
	}
	return 0
}

// subsetSums returns the sum of each subset, at the index that has a bit for each of its numbers.
func subsetSums(numbers []uint64, modulus uint64) []uint64 {
	sums := make([]uint64, 1, 1<<len(numbers))
	for _, number := range numbers {
		for _, sum := range sums {
			sums = append(sums, (sum+number)%modulus)
		}
	}
	return sums
}
