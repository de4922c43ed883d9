package prune

import (
	"math/bits"

	"github.com/batch/batch/dp/internal/kernel"
	"github.com/batch/batch/dp/internal/task"
)

// A mask is the cells that walks reach at one letter. The zero value has no marks.
type mask struct {
	origin   int // word w of the board is at origin+w in the trail
	from, to int // the words of the board that hold the marks
}

// markForwards lays the trail, and returns its last mask. It gives up if the trail is full, or if the
// marks do not thin out.
func (e *Engine) markForwards() (m mask, ok bool) {
	word, onBoard, near := e.Word, e.words-kernel.MaskBlock, e.reach*e.rowWords
	m = mask{e.gap, 0, onBoard}
	clear(e.trail[:e.gap])
	kernel.MarkLetter(e.trail[m.origin:][:onBoard], e.letterBits, e.words, word[0])
	most, checks := e.marks(m), 0
	for i := 1; i < len(word); i++ {
		e.origins[i-1] = uint32(m.origin)
		from := max(m.from-near, 0)
		size, at := task.RoundUp(min(m.to+near, onBoard)-from, kernel.MaskBlock), m.origin+m.to+e.gap
		if at+size > len(e.trail) {
			return m, false
		}
		clear(e.trail[at-e.gap : at])
		first, end := e.Kernels.Spread(e.trail[at:at+size], e.trail, m.origin+from, e.letterBits[from:], e.words, e.rowWords, e.reach, word[i])
		if first >= end {
			return mask{}, true
		}
		m = mask{at - from, from + first, from + end}
		if i*halvings >= (checks+1)*(len(word)-1) {
			most, checks = most/2, checks+1
			if e.marks(m) > max(most, e.Tuning.PruneMarks) {
				return m, false
			}
		}
	}
	return m, true
}

// halvings is how often the marks must halve in the course of the word. A cell costs more here than
// in the general engine, so pruning pays only if it leaves few.
const halvings = 4

func (e *Engine) marks(m mask) (n int) {
	for _, word := range e.trail[m.origin+m.from : m.origin+m.to] {
		n += bits.OnesCount64(word)
	}
	return n
}
