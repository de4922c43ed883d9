package unicorn

import (
	"bytes"
	"cmp"

	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/kernel"
	"github.com/batch/batch/dp/internal/task"
)

const (
	slabLead  = 4 // rows above a slab's own: two that start a sweep, then the neighbour's two
	slabTrail = 2 // the neighbour's rows below
)

// A slab is one stripe of the plane. cells and counts share their indices.
type slab struct {
	top, bottom int // its own rows of the board
	stride      int
	cells       []byte
	counts      []uint32
	rowSums     []uint64 // from the first lead row
	colSums     []uint32
	ring        []uint32

	letters   ['Z' - 'A' + 1]letterCells
	commonest int      // the most cells that a letter of the word has, or -1 if they were not counted
	free      []uint32 // room for the lists not yet made
	fresh     []uint32 // a sparse step's counts, until they replace the old
	wideSums  []uint64 // a sparse step's column sums
	live      []uint32 // where the counts are, if the last step was sparse
	swept     bool     // the last step was dense
}

// letterCells is where a letter stands in a slab, listed when it is first needed.
type letterCells struct {
	rare   bool
	most   int
	places []uint32
}

// survey finds the letters of the word that are rare enough for a sparse step.
func (s *slab) survey(t *task.Task, stripe int) {
	s.top, s.bottom = t.Stripes.Bounds(stripe)
	s.stride = strideOf(t)
	clear(s.letters[:])
	s.commonest = -1
	cells := t.Board.Span(s.top, s.bottom)
	if len(cells) < t.Tuning.UnicornListCells {
		return
	}
	sparseBelow := cmp.Or(t.Tuning.UnicornSparseBelow, t.Kernels.UnicornSparseBelow)
	var counted [len(s.letters)]bool
	for _, letter := range []byte(t.Word) {
		if i := letter - 'A'; !counted[i] {
			if t.Stripes.Cancelled() {
				return
			}
			most := bytes.Count(cells, []byte{letter})
			counted[i], s.letters[i] = true, letterCells{rare: most*sparseBelow <= len(cells), most: most}
			s.commonest = max(s.commonest, most)
		}
	}
}

func (s *slab) layOut(memory *arena.Arena) {
	rows, stride := task.RoundUp(slabLead+s.bottom-s.top, 2), s.stride // a sweep takes rows in pairs
	s.cells = arena.Take[byte](memory, rows*stride)
	s.counts = arena.Take[uint32](memory, (rows+slabTrail)*stride+kernel.Slack)
	s.rowSums = arena.Take[uint64](memory, rows)
	s.colSums = arena.Take[uint32](memory, stride)
	s.ring = arena.Take[uint32](memory, kernel.UnicornRing*stride)
	listed, longest := 0, 0
	for i := range s.letters {
		if letter := &s.letters[i]; letter.rare {
			listed, longest = listed+letter.most, max(longest, letter.most)
		}
	}
	s.free = arena.Take[uint32](memory, listed+kernel.Slack)
	s.wideSums = arena.Take[uint64](memory, min(listed, 1)*stride)
	s.fresh = arena.Take[uint32](memory, longest+kernel.Slack)
}

func (s *slab) load(t *task.Task) {
	task.Clear(t, s.counts)
	t.CopyRows(s.cells, slabLead*s.stride, s.stride, s.top, s.bottom)
	s.live, s.swept = nil, false
}

// row returns the counts of a board row that is the slab's own, or within two of them.
func (s *slab) row(r int) []uint32 {
	return s.counts[(slabLead+r-s.top)*s.stride:][:s.stride]
}

func (s *slab) step(t *task.Task, terms *terms, letter byte) {
	if s.letters[letter-'A'].rare {
		s.visit(t, terms, s.placesOf(t, letter))
	} else {
		s.sweep(t, terms, letter)
	}
}

// sweep is the dense step.
func (s *slab) sweep(t *task.Task, terms *terms, letter byte) {
	clear(s.colSums)
	chunkRows := task.RoundUp(t.Tuning.ChunkCells/s.stride+1, slabLead)
	for from, to := range t.Stripes.Chunks(0, len(s.rowSums), chunkRows) {
		t.Kernels.UnicornRows(s.counts[from*s.stride:], s.cells[from*s.stride:], terms.rows[s.top+from:s.top+to],
			s.rowSums[from:], terms.cols, s.colSums, s.ring, terms.modulus, letter)
	}
	s.live, s.swept = nil, true
}
