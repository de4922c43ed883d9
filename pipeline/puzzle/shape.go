package puzzle

// A shape is a file's lines held against both layouts.
type shape struct {
	layouts [len(kinds)]layout
	// openEnded says that no line end follows the last letter.
	openEnded bool
}

// A layout is one puzzle's reading of a file, or why there is none.
type layout struct {
	fits     bool
	puzzle   Puzzle
	wordLine int
	fault    *Error
	misfits  int // rows of the wrong length: the layout with fewer is the closer one
}

func (s *shape) as(kind Kind) *layout { return &s.layouts[kind-1] }
