package puzzle

// candidates are a file's lines, held against the layout of each format.
type candidates struct {
	byKind [len(formats) - 1]candidate
	// openEnded says that no line end follows the last letter.
	openEnded bool
}

// A candidate is what a file would be as one puzzle, or why it cannot be that puzzle.
type candidate struct {
	fits                 bool
	puzzle               Puzzle
	wordLine, wordLength int
	fault                *Error
	wrongRows            int // the number of rows of the wrong length
}

// newCandidate gives the puzzle its word. Of a word that will be refused for its length, it
// copies only enough to show that, since the copy is outside the memory budget.
func newCandidate(p Puzzle, word []byte, wordLine int) candidate {
	p.Word = string(word[:min(len(word), MaxWordLength+1)])
	return candidate{fits: true, puzzle: p, wordLine: wordLine, wordLength: len(word)}
}

func (c *candidates) as(kind Kind) *candidate { return &c.byKind[kind-1] }

// closestFault explains a file that fits no layout by the one with the fewest wrong rows.
// Among equals, it takes the one that was right for longest.
func (c *candidates) closestFault() *Error {
	closest := c.byKind[0]
	for _, other := range c.byKind[1:] {
		if other.wrongRows < closest.wrongRows || other.wrongRows == closest.wrongRows &&
			other.fault.Line > closest.fault.Line {
			closest = other
		}
	}
	return closest.fault
}
