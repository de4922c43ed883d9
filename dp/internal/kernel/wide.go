package kernel

// The kernels of the general engine work on 64-bit counts, and let them wrap.
// A peak is the OR of some counts, so it has as many bits as the largest.

// sumNeighbours sets dst[i] to the sum of src[at+i+offset] over the offsets where cells[i]
// is the letter, and to 0 elsewhere. len(dst) is a multiple of Block.
func sumNeighbours(dst, src []uint64, at int, offsets []int32, cells []byte, letter byte) (peak uint64, live int) {
	for i, cell := range cells[:len(dst)] {
		var sum uint64
		if cell == letter {
			for _, offset := range offsets {
				sum += src[at+i+int(offset)]
			}
		}
		dst[i] = sum
		peak |= sum
		live += oneIf(sum != 0)
	}
	return peak, live
}

// keep zeroes the counts whose cell is not the letter.
func keep(counts []uint64, cells []byte, letter byte) (peak uint64, live int) {
	for i, cell := range cells[:len(counts)] {
		count := counts[i] & -uint64(oneIf(cell == letter))
		counts[i] = count
		peak |= count
		live += oneIf(count != 0)
	}
	return peak, live
}

func add(dst, src []uint64) {
	for i, x := range src[:len(dst)] {
		dst[i] += x
	}
}

func subtract(dst, src []uint64) {
	for i, x := range src[:len(dst)] {
		dst[i] -= x
	}
}

func addConstant(dst []uint64, constant uint64) {
	for i := range dst {
		dst[i] += constant
	}
}

// carry leaves the lowest bits in each of low, and adds the rest to high.
// len(low) is a multiple of Block.
func carry(low, high []uint64, bits uint64) (highPeak uint64) {
	high = high[:len(low)]
	bits %= 64 // spares the loop a test for overlong shifts
	for i, x := range low {
		low[i] = x & (1<<bits - 1)
		high[i] += x >> bits
		highPeak |= high[i]
	}
	return highPeak
}
