package prune

import (
	"math/bits"

	"github.com/batch/batch/dp/internal/arena"
)

const (
	// listLength is the most cells that are counted for one letter. A byte can index them.
	listLength = 256
	// slotCount is the size of the table that finds a cell in a list. If two cells share a slot, one
	// may be listed twice, with a part of its count each time.
	slotCount = 4096
	// lineBits holds a row or a column of the rook's reach.
	lineBits = 16
	// countBits leaves room to add up a count for each jump from each cell of a list.
	countBits = 64 - 5 - 8
)

// A list is some cells, each with the number of walks from it to the word's end. A cell is the
// number of its bit in a mask.
type list struct {
	cells  []uint32
	counts []uint64
}

func (e *Engine) layOutLists() {
	for _, l := range [...]*list{&e.live, &e.next} {
		*l = list{arena.Take[uint32](&e.Memory, listLength), arena.Take[uint64](&e.Memory, listLength)}
	}
	e.slots = arena.Take[byte](&e.Memory, slotCount)
}

// countBackwards follows the trail from its last mask. It gives up if a list or a count overflows.
func (e *Engine) countBackwards(last mask) (total uint64, ok bool) {
	n := 0
	for w := last.from; w < last.to; w++ {
		for word := e.trail[last.origin+w]; word != 0; word &= word - 1 {
			if n == listLength {
				return 0, false
			}
			e.live.cells[n], e.live.counts[n] = uint32(w*wordBits+bits.TrailingZeros64(word)), 1
			n++
		}
	}
	for d := -e.reach; d <= e.reach; d++ {
		e.jumps[e.reach+d], e.jumps[lineBits+e.reach-d] = uint32(d), uint32(d*e.rowWords*wordBits)
	}
	for i := len(e.Word) - 2; i >= 0 && n > 0; i-- {
		n, ok = e.stepBack(n, int(e.origins[i]))
		if !ok {
			return 0, false
		}
		e.live, e.next = e.next, e.live
	}
	for _, count := range e.live.counts[:n] {
		total += count
	}
	return total, true
}

// stepBack adds the count of each live cell to the marked cells in its reach, and lists those.
func (e *Engine) stepBack(live, origin int) (n int, ok bool) {
	cells, counts, slots := (*[listLength]uint32)(e.next.cells), (*[listLength]uint64)(e.next.counts), (*[slotCount]byte)(e.slots)
	for i, cell := range e.live.cells[:live] {
		count := e.live.counts[i]
		if count>>countBits != 0 {
			return 0, false
		}
		for marked := e.markedAround(cell, origin); marked != 0; marked &= marked - 1 {
			target := cell + e.jumps[bits.TrailingZeros32(marked)]
			// Slots are never cleared, so the list must confirm what one says.
			if slot := slots[target%slotCount]; int(slot) < n && cells[slot] == target {
				counts[slot] += count
				continue
			}
			if n == listLength {
				return 0, false
			}
			slots[target%slotCount], cells[n], counts[n] = byte(n), target, count
			n++
		}
	}
	return n, true
}

// markedAround has a bit for each of the jumps from a cell that lands on a mark: those along the row
// from left to right, and from lineBits on those along the column from bottom to top.
func (e *Engine) markedAround(cell uint32, origin int) uint32 {
	leftmost := uint(origin*wordBits + int(cell) - e.reach)
	w, shift := leftmost/wordBits, leftmost%wordBits
	row := e.trail[w]>>shift | e.trail[w+1]<<1<<(wordBits-1-shift)

	here, near, bit := origin+int(cell/wordBits), e.reach*e.rowWords, uint64(1)<<(cell%wordBits)
	var column uint64
	for rows, w := e.trail[here-near:here+near+1], uint(0); w < uint(len(rows)); w += uint(e.rowWords) {
		column = bits.RotateLeft64(column, 1) | rows[w]&bit
	}
	column = bits.RotateLeft64(column, -int(cell%wordBits))

	self := uint32(1) << (e.reach % lineBits)
	line := 2*self*self - 1 - self
	return uint32(row)&line | uint32(column)&line<<lineBits
}
