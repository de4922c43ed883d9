package kernel

import "github.com/batch/batch/dp/internal/divisor"

// MaxUnicornModulus is the largest modulus of which four remainders fit 32 bits.
const MaxUnicornModulus = 1 << 30

// unicornRows overwrites len(rowTerms) rows of counts, an even number, with the next letter's.
// Rows are len(colTerms) long, and end in at least two cells of padding. With
//
//	near(r, c) = counts[r][c-1] + counts[r][c] + counts[r][c+1] + rowTerms[r-1]
//	far(r, c)  = counts[r][c-2] + counts[r][c+2]
//
// a cell that holds the letter becomes, modulo modulus,
//
//	near(r-1, c) + near(r, c) + near(r+1, c) - far(r-2, c) - far(r+2, c) + colTerms[c]
//
// and any other becomes 0. Each row reads only the two below it: ring remembers near and
// far for the rows above, which are gone. So the first four rows of a sweep only fill the
// ring and must hold no letter, and a sweep may be cut into calls at every fourth row.
//
// rowSums gets each new row's plain sum. Each new count is added into colSums, modulo modulus.
func unicornRows(counts []uint32, cells []byte, rowTerms []uint32, rowSums []uint64,
	colTerms, colSums, ring []uint32, modulus uint32, letter byte,
) {
	stride, byModulus := len(colTerms), divisor.New(uint64(modulus))
	for r, rowTerm := range rowTerms {
		out, letters := counts[r*stride:][:stride], cells[r*stride:][:stride]
		nearAbove, nearHere, farAbove := ring[r%2*stride:][:stride], ring[(r+1)%2*stride:][:stride], ring[(2+r%4)*stride:][:stride]
		// Scalar code has few registers and wide ones, so it takes short loops and reduces once.
		var sums [64]uint64
		rowSums[r] = 0
		for from := 0; from < stride; from += len(sums) {
			sums := sums[:min(len(sums), stride-from)]
			addNear(sums, counts[(r+1)*stride+from-1:], nearAbove[from:], nearHere[from:], rowTerm)
			subtractFar(sums, counts[(r+2)*stride+from-2:], farAbove[from:], colTerms[from:], 4*uint64(modulus))
			rowSums[r] += keepRemainders(out[from:], colSums[from:], sums, letters[from:], byModulus, modulus, letter)
		}
	}
}

//go:noinline
func addNear(sums []uint64, below, nearAbove, nearHere []uint32, rowTerm uint32) {
	left, middle := below[0], below[1]
	below, nearAbove, nearHere = below[2:][:len(sums)], nearAbove[:len(sums)], nearHere[:len(sums)]
	for c, right := range below {
		near := left + middle + right + rowTerm
		sums[c] = uint64(nearAbove[c]) + uint64(nearHere[c]) + uint64(near)
		nearAbove[c], left, middle = near, middle, right
	}
}

//go:noinline
func subtractFar(sums []uint64, twoBelow, farAbove, colTerms []uint32, zero uint64) {
	left, right := twoBelow[:len(sums)], twoBelow[4:][:len(sums)]
	farAbove, colTerms = farAbove[:len(sums)], colTerms[:len(sums)]
	for c := range sums {
		far := left[c] + right[c]
		sums[c] += zero + uint64(colTerms[c]) - uint64(farAbove[c]+far)
		farAbove[c] = far
	}
}

//go:noinline
func keepRemainders(out, colSums []uint32, sums []uint64, letters []byte, byModulus divisor.Divisor, modulus uint32, letter byte) (rowSum uint64) {
	out, colSums, letters = out[:len(sums)], colSums[:len(sums)], letters[:len(sums)]
	for c, sum := range sums {
		count := byModulus.Remainder(sum) & -uint64(oneIf(letters[c] == letter))
		colSum := colSums[c] + uint32(count)
		out[c], colSums[c] = uint32(count), min(colSum, colSum-modulus)
		rowSum += count
	}
	return rowSum
}

// unicornCells works out the same counts as unicornRows, but only at places, and into fresh. There
// are at most UnicornBatch places, in ascending order. It adds each count to total, which it returns,
// and to its column's plain sum, and leaves in rowEnds the total after each row that has a place.
// counts and rowTerms must have Slack.
func unicornCells(fresh, places, counts, rowTerms, colTerms []uint32, rowEnds, colSums []uint64, total, modulus uint64) uint64 {
	stride := len(colTerms)
	byStride, byModulus := divisor.New(uint64(stride)), divisor.New(modulus)
	var sums [UnicornBatch]uint64
	sumAround(sums[:len(places)], places, counts, stride, 4*modulus)
	for i, at := range places {
		r := int(byStride.SmallQuotient(at))
		c, band := int(at)-r*stride, (*[3]uint32)(rowTerms[r-2:r+1])
		count := byModulus.Remainder(sums[i] + uint64(band[0]+band[1]+band[2]+colTerms[c]))
		total += count
		fresh[i], rowEnds[r] = uint32(count), total
		colSums[c] += count
	}
	return total
}

// sumAround adds to zero the box around each place, less its four far cells.
//
//go:noinline
func sumAround(sums []uint64, places, counts []uint32, stride int, zero uint64) {
	// Rows of one length need one test of the bounds between them.
	n := len(counts) - 4*stride
	farAbove, above, here, below, farBelow := counts[:n], counts[stride:][:n], counts[2*stride:][:n], counts[3*stride:][:n], counts[4*stride:][:n]
	sums = sums[:len(places)]
	for i, place := range places {
		from := int(place) - 2*stride - 2
		to := from + 5
		a, b, c := (*[5]uint32)(farAbove[from:to:n]), (*[5]uint32)(above[from:to:n]), (*[5]uint32)(here[from:to:n])
		d, e := (*[5]uint32)(below[from:to:n]), (*[5]uint32)(farBelow[from:to:n])
		sums[i] = zero + uint64(b[1]+b[2]+b[3]+c[1]) + uint64(c[2]+c[3]+d[1]+d[2]) + uint64(d[3]) - uint64(a[0]+a[4]+e[0]+e[4])
	}
}
