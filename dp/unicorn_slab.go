package dp

import (
	"bytes"
	"cmp"

	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/kernel"
)

const (
	slabLead  = 4 // rows above a slab's own: two that start a sweep, then the neighbour's two
	slabTrail = 2 // the neighbour's rows below
)

// A slab is one stripe of the Unicorn engine's plane. cells and counts share their indices.
type slab struct {
	top, bottom int // its own rows of the board
	cells       []byte
	counts      []uint32
	rowSums     []uint64 // from the first lead row
	colSums     []uint32
	ring        []uint32

	letters  ['Z' - 'A' + 1]letterCells
	free     []uint32 // room for the lists not yet made
	fresh    []uint32 // a sparse step's counts, until they replace the old
	wideSums []uint64 // a sparse step's column sums
	live     []uint32 // where the counts are, if the last step was sparse
	swept    bool     // the last step was dense
}

// letterCells is where a letter stands in a slab, listed when it is first needed.
type letterCells struct {
	rare   bool
	most   int
	places []uint32
}

// survey finds the letters of the word that are rare enough for a sparse step.
func (s *slab) survey(u *unicornEngine, stripe int) {
	s.top, s.bottom = u.team.Bounds(stripe)
	clear(s.letters[:])
	cells := u.problem.Board.span(s.top, s.bottom)
	if len(cells) < u.tuning.unicornListCells {
		return
	}
	sparseBelow := cmp.Or(u.tuning.unicornSparseBelow, u.kernels.UnicornSparseBelow)
	var counted [len(s.letters)]bool
	for _, letter := range []byte(u.problem.Word) {
		if i := letter - 'A'; !counted[i] {
			if u.team.Cancelled() {
				return
			}
			most := bytes.Count(cells, []byte{letter})
			counted[i], s.letters[i] = true, letterCells{rare: most*sparseBelow <= len(cells), most: most}
		}
	}
}

func (s *slab) layOut(memory *arena.Arena, stride int) {
	rows := slabLead + s.bottom - s.top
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

func (s *slab) load(u *unicornEngine) {
	clearInPieces(u.workshop, s.counts)
	u.copyRows(s.cells, slabLead*u.stride, u.stride, s.top, s.bottom)
	s.live, s.swept = nil, false
}

// row returns the counts of a board row that is the slab's own, or within two of them.
func (s *slab) row(r, stride int) []uint32 {
	return s.counts[(slabLead+r-s.top)*stride:][:stride]
}

func (s *slab) step(u *unicornEngine, letter byte) {
	if s.letters[letter-'A'].rare {
		s.visit(u, s.placesOf(u, letter))
	} else {
		s.sweep(u, letter)
	}
}

// sweep is the dense step.
func (s *slab) sweep(u *unicornEngine, letter byte) {
	clear(s.colSums)
	pieceRows := roundUp(u.tuning.pieceCells/u.stride+1, slabLead)
	for from, to := range u.team.Pieces(0, len(s.rowSums), pieceRows) {
		u.kernels.UnicornRows(s.counts[from*u.stride:], s.cells[from*u.stride:], u.rowTerms[s.top+from:s.top+to],
			s.rowSums[from:], u.colTerms, s.colSums, s.ring, uint32(u.problem.Modulus), letter)
	}
	s.live, s.swept = nil, true
}
