package kernel

// find lists first+i for every cells[i] that is the letter, and returns how many there are.
// found must have room for them and Slack more.
func find(found []uint32, cells []byte, first uint32, letter byte) int {
	n := 0
	for i, cell := range cells {
		found[n] = first + uint32(i)
		n += oneIf(cell == letter)
	}
	return n
}

// A move is two indices in one number: its source in the high half, and its target in the low half.
// So adding an offset to stay(source) gives the move by that offset.
func stay(source uint32) uint64 { return uint64(source)<<32 | uint64(source) }

// Probe lists, in any order, the moves from a live cell by one of the offsets that land on
// the letter, and returns how many there are. moves must have room for len(live)·len(offsets)
// and Slack more. Vector gathers are no faster than this loop.
func Probe(moves []uint64, live []uint32, offsets []int32, cells []byte, letter byte) int {
	n := 0
	for _, source := range live {
		from := stay(source)
		for _, offset := range offsets {
			move := from + uint64(offset)
			moves[n] = move
			n += oneIf(cells[uint32(move)] == letter)
		}
	}
	return n
}

// AddMoves adds the count at each move's source to that at its target. It lists in reached the
// targets whose count was 0, and returns how many they are. reached has room for every move.
// Inlined, its loop would run out of registers.
//
//go:noinline
func AddMoves(to, from, moves []uint64, reached []uint32) (peak uint64, n int) {
	for _, move := range moves {
		at := uint32(move)
		before := to[at]
		reached[n] = at
		n += oneIf(before == 0)
		count := before + from[move>>32]
		to[at], peak = count, peak|count
	}
	return peak, n
}

// oneIf compiles to no branch, which matters where letters are random.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
