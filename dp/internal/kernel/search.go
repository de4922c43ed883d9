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

// Probe lists, in any order, the moves from a live cell by one of the offsets that land on
// the letter, and returns how many there are. targets and sources must have room for
// len(live)·len(offsets) moves and Slack more. Vector gathers are no faster than this loop.
func Probe(targets, sources, live []uint32, offsets []int32, cells []byte, letter byte) int {
	n := 0
	sources = sources[:len(targets)]
	for _, source := range live {
		for _, offset := range offsets {
			target := source + uint32(offset)
			targets[n], sources[n] = target, source
			n += oneIf(cells[target] == letter)
		}
	}
	return n
}

// oneIf compiles to no branch, which matters where letters are random.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
