// Package arena hands out flat buffers that are reused from one puzzle to the next,
// and asks for permission before it holds more memory.
package arena

import (
	"slices"
	"unsafe"

	"github.com/batch/batch/dp/internal/stripe"
)

// cacheLine aligns every buffer, so that stripes share no line and vectors straddle none.
const cacheLine = 64

// An Arena owns the blocks that buffers are cut from. The zero value is ready to use.
type Arena struct {
	// Reserve, if set, is told the total that the arena is about to hold, and may refuse.
	Reserve func(total int64) error
	// Isolate, if set, supplies each buffer by itself. Tests put guard pages there.
	Isolate func(bytes int) []byte
	// Meter, if set, is stopped while the arena grows.
	Meter *stripe.Meter

	blocks   []block
	inUse    int   // blocks carved since Reset
	used     int64 // their cost
	reserved int64 // the most that Reserve has allowed
	dropped  bool

	carving []byte // nil while a layout is measured
	offset  int
	charged int
}

type block struct {
	memory []byte
	cost   int64
}

// Reset makes every block available again. Earlier buffers must no longer be used.
func (a *Arena) Reset() { a.inUse, a.used, a.dropped = 0, 0, false }

// Rewind is Reset within one puzzle, for an engine that hands it on.
func (a *Arena) Rewind() { a.inUse, a.used = 0, 0 }

// Dropped reports whether blocks were let go since Reset, so that old buffers should be too.
func (a *Arena) Dropped() bool { return a.dropped }

// Used returns the cost, in bytes, of what was carved since Reset.
func (a *Arena) Used() int64 { return a.used }

// Free lets go of every block.
func (a *Arena) Free() {
	a.Reset()
	a.dropUnused()
	a.reserved = 0
}

// Expect asks for permission to hold a total, unless the arena has that already.
func (a *Arena) Expect(total int64) error {
	if total <= a.reserved || a.Reserve == nil {
		return nil
	}
	if err := a.Reserve(total); err != nil {
		return err
	}
	a.reserved = total
	return nil
}

// Cost returns by how much carving a layout would raise Used. The layout gets no buffers.
func (a *Arena) Cost(layout func()) int64 {
	a.carving, a.offset, a.charged = nil, 0, 0
	layout()
	return allocatedSize(a.offset+cacheLine) + int64(a.charged)
}

// Carve runs layout twice: once to add up what it takes, and once to hand that out.
// So a refusal names the whole size, and comes before anything is allocated.
func (a *Arena) Carve(layout func()) error {
	cost := a.Cost(layout)
	if a.inUse == len(a.blocks) || len(a.blocks[a.inUse].memory) < a.offset || a.blocks[a.inUse].cost < cost {
		if err := a.grow(cost); err != nil {
			return err
		}
	}
	next := a.blocks[a.inUse]
	a.inUse, a.used = a.inUse+1, a.used+next.cost
	a.carving, a.offset = next.memory, 0
	layout()
	a.carving = nil
	return nil
}

// grow adds a block for the layout that was measured last. Which puzzle has to pay for that is
// chance, and the page faults can take ten times as long as its count, so a meter leaves them out.
func (a *Arena) grow(cost int64) error {
	const mostTouched = 16 << 20 // beyond which the count takes far longer
	a.Meter.Stop()
	defer a.Meter.Start()
	a.dropUnused() // first, since Reserve may collect the garbage to make room
	if err := a.Expect(a.used + cost); err != nil {
		return err
	}
	memory := allocate(a.offset)
	if a.Meter != nil {
		clear(memory[:min(len(memory), mostTouched)])
	}
	a.blocks = append(a.blocks, block{memory, cost})
	return nil
}

// dropUnused lets go of the blocks that only earlier puzzles have used.
func (a *Arena) dropUnused() {
	for _, old := range a.blocks[a.inUse:] {
		discard(old.memory)
		a.reserved, a.dropped = a.used, true
	}
	a.blocks = slices.Delete(a.blocks, a.inUse, len(a.blocks))
}

// Charge counts bytes that a layout keeps on the heap as part of its cost.
func (a *Arena) Charge(bytes int) { a.charged += bytes }

// Take returns n elements with unspecified contents. Only a layout may call it.
func Take[T byte | uint32 | uint64](a *Arena, n int) []T {
	bytes := n * int(unsafe.Sizeof(T(0)))
	start := a.offset
	a.offset += (bytes + cacheLine - 1) &^ (cacheLine - 1)
	if a.carving == nil || n == 0 {
		return nil
	}
	memory := a.carving[start : start+bytes]
	if a.Isolate != nil {
		memory = a.Isolate(bytes)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), n)
}

func allocate(size int) []byte {
	memory := make([]byte, size+cacheLine)
	skip := int(-uintptr(unsafe.Pointer(&memory[0])) % cacheLine)
	memory = memory[skip : skip+size]
	preferHugePages(memory)
	return memory
}

// allocatedSize allows for Go's rounding, which adds up over thousands of blocks: about an
// eighth for a small object, and up to a page of 8 KiB for one past 32 KiB.
func allocatedSize(size int) int64 {
	const page = 8 << 10
	if size <= 4*page {
		return int64(size + size/8)
	}
	return int64(size+page-1) / page * page
}
