package boundary

import (
	"bytes"
	"math/big"
	"slices"

	"github.com/batch/batch/dp"
)

// A recipe draws a puzzle that is likely to reach some boundaries.
type recipe func(*draft)

func transposed(r recipe) recipe {
	return func(d *draft) {
		r(d)
		d.transpose()
	}
}

func reversed(r recipe) recipe {
	return func(d *draft) {
		r(d)
		slices.Reverse(d.word)
	}
}

func withParam(param int, r recipe) recipe {
	return func(d *draft) {
		d.param = param
		r(d)
	}
}

// Sizes.

func smallest(d *draft) {
	d.param, d.word = 1, []byte("A")
	d.fill(1, 1, "A")
}

// oneRow has a word of one letter if the piece cannot move along a row.
func oneRow(d *draft) {
	d.fill(1, d.Between(6, d.limits.Side-1), "ABC")
	length := 1
	if d.rules.thinSide == 1 {
		length = d.shortWord()
	}
	d.read(length, d.anyCell())
}

func leastParam(d *draft) {
	letters := "AB"
	if d.rules.paramIsAlphabet {
		letters = "A"
	}
	withParam(1, dense(letters))(d)
}

func oneLetterWord(d *draft) {
	d.fillSmall(d.someLetters())
	d.read(1, d.anyCell())
}

func longestWord(d *draft) {
	d.fillSmall(d.someLetters())
	d.read(d.limits.WordLength, d.anyCell())
}

// outAndBack has the longest word leave a block of A, and come back the same way.
func outAndBack(d *draft) {
	const block = 3
	d.fillSmall(Alphabet[1:])
	for i := range block * block {
		d.set(cell{i / block, i % block}, 'A')
	}
	d.read(d.limits.WordLength/2-block, cell{1, block})
	back := slices.Clone(d.word[:len(d.word)-1])
	slices.Reverse(back)
	d.word = slices.Concat(bytes.Repeat([]byte("A"), block), d.word, back, bytes.Repeat([]byte("A"), block+1))
}

// tall has the most rows, and walks that start in each corner.
func tall(cols func(*draft) int) recipe {
	return func(d *draft) {
		d.fill(d.limits.Side, cols(d), "ABC")
		d.mirror(d.read(d.shortWord(), cell{}))
	}
}

func someCols(d *draft) int   { return d.Between(6, d.limits.Side-1) }
func fewestCols(d *draft) int { return d.rules.thinSide }

// mostStarts has a walk of one letter in nearly every cell of the largest board.
func mostStarts(d *draft) {
	d.fillLargest("AAAAAAAAAB")
	d.word = []byte("A")
	d.mirror([]cell{{}})
}

func fromCorners(d *draft) {
	d.fillLargest(d.someLetters())
	d.mirror(d.read(d.limits.WordLength, cell{}))
}

// largest has a walk that starts on a Z in the last cell, with the longest jump.
func largest(d *draft) {
	d.param = d.limits.Param
	d.fillLargest(Alphabet)
	end := cell{d.rows - 1, d.cols - 1}
	d.set(end, 'Z')
	d.read(d.limits.WordLength, end, end.plus(d.rules.longestJumpBack(d.limits)))
}

// Walks.

// dense has so many walks that nearly every step, allowed or not, is part of one.
func dense(letters string) recipe {
	return func(d *draft) {
		d.fillSmall(letters)
		d.read(d.shortWord(), d.anyCell())
	}
}

func tiny(d *draft) {
	d.fill(d.Between(1, 3), d.Between(1, 3), d.someLetters())
	d.word = d.Letters(d.Between(2, 4), string(d.cells))
}

// flat is as wide as can be, with the longest word.
func flat(rows int) recipe {
	return func(d *draft) {
		d.fill(rows, d.limits.Side, "AB")
		d.word = d.Letters(d.limits.WordLength, "AB")
	}
}

// sparse has few cells and many letters, and so few walks.
func sparse(shortest, longest int) recipe {
	return func(d *draft) {
		d.fill(d.rules.thinSide+d.Below(3), d.rules.thinSide+d.Between(1, 3), Alphabet)
		d.read(d.Between(shortest, longest), d.anyCell())
	}
}

// alongEdges jumps out of each corner along both of its edges, and back.
func alongEdges(d *draft) {
	d.param = d.limits.Param
	d.fillLargest(d.someLetters())
	d.mirror(d.read(5+d.Below(3), cell{}, cell{0, d.param}, cell{}, cell{d.param, 0}, cell{}))
}

// acrossBoard has the same letter in each corner, and a word that starts with it twice.
func acrossBoard(d *draft) {
	d.fillLargest(d.someLetters())
	d.word = []byte("A")
	d.mirror([]cell{{}})
	d.read(d.Between(2, 4), cell{}, cell{d.rows - 1, d.cols - 1})
}

// Letters.

func endsOfAlphabet(d *draft) {
	dense("AYZ")(d)
	d.word = slices.Concat([]byte("Z"), d.word, []byte("Z"))
}

func wholeAlphabet(d *draft) {
	d.fill(d.Between(20, 40), d.Between(20, 40), Alphabet)
	for i, c := range d.walkOn([]cell{d.anyCell()}, len(Alphabet)) {
		d.set(c, Alphabet[i])
	}
	d.word = []byte(Alphabet)
}

// lacking puts a letter that is not on the board into a word, at some share of its length.
func lacking(letter byte, share float64) recipe {
	return func(d *draft) {
		dense("AC")(d)
		d.word = slices.Insert(d.word, int(share*float64(len(d.word))), letter)
	}
}

// Counts.

// endInOneCell makes the word end with a letter twice, and puts that letter in one cell. A solver
// cannot rule such a word out by its letters.
func (d *draft) endInOneCell() {
	d.set(d.anyCell(), 'Z')
	d.word = append(d.word[:min(len(d.word), d.limits.WordLength-2)], 'Z', 'Z')
}

func deadEnd(d *draft) {
	dense("AB")(d)
	d.endInOneCell()
}

func wideCounts(d *draft) {
	letters := OneOf(d.Dice, "A", "AB")
	d.fillSmall(letters)
	d.word = d.Letters(d.Between(d.limits.WordLength/2, d.limits.WordLength), letters)
}

func wideDeadEnd(d *draft) {
	wideCounts(d)
	d.endInOneCell()
}

// uniform is the most work that a puzzle can be.
func uniform(d *draft) {
	d.param = d.limits.Param
	if d.rules.paramIsAlphabet { // which changes nothing, but lets the puzzle vary
		d.param = d.Between(1, d.limits.Param)
	}
	d.fillLargest("A")
	d.word = bytes.Repeat([]byte("A"), d.limits.WordLength)
}

func uniformDeadEnd(d *draft) {
	uniform(d)
	d.endInOneCell()
}

// island has a block of A on the left, whose huge counts lead nowhere. Out of its reach on the
// right, two more lie beside the B that ends the word.
func island(d *draft) {
	block := d.smallSide()
	d.fill(d.smallSide(), block+d.param+3, "CD")
	for row := range d.rows {
		copy(d.cells[d.index(cell{row, 0}):], bytes.Repeat([]byte("A"), block))
	}
	copy(d.cells[d.index(cell{d.Below(d.rows), d.cols - 3}):], "AAB")
	d.word = append(bytes.Repeat([]byte("A"), d.Between(d.limits.WordLength/2, d.limits.WordLength-1)), 'B')
}

func betweenTwoCells(d *draft) {
	d.fillSmall("AB")
	d.set(d.anyCell(), 'X')
	d.set(d.anyCell(), 'Y')
	d.growWord("X", "AB", "Y", d.limits.Answer/2)
}

// wrapsModulus cuts the word where the answer is nearest to the modulus, or to 0, or anywhere.
// A remainder that was left negative is most often near the first, and one that was not reduced
// near the second. Half the words end in a single cell, since a sum over many can hide a negative one.
func wrapsModulus(d *draft) {
	const shortest = 15
	letters, ending := OneOf(d.Dice, "A", "AB", "AB"), OneOf(d.Dice, "", "Z")
	d.fill(d.Between(6, 16), d.Between(6, 16), letters)
	if ending != "" {
		d.set(cell{d.Between(2, d.rows-3), d.Between(2, d.cols-3)}, 'Z')
	}
	start := d.Letters(d.limits.WordLength-len(ending), letters)
	cut := func(extra int) { d.word = append(slices.Clip(start[:shortest+extra]), ending...) }
	var answers []int64
	for extra := 0; shortest+extra <= len(start); extra++ {
		cut(extra)
		var result dp.Result
		result, d.err = d.solver.Count(d.ctx, d.puzzle().Problem())
		if d.err != nil {
			return
		}
		answers = append(answers, result.Count.Int64())
	}
	wanted := OneOf(d.Dice, slices.Max(answers), slices.Max(answers), slices.Min(answers), OneOf(d.Dice, answers...))
	cut(slices.Index(answers, wanted))
}

// nearlyWraps cuts the word where the answer is last legal. One time in four, the counts go on
// far past that, and then die.
func nearlyWraps(d *draft) {
	if d.Below(4) == 0 {
		OneOf[recipe](d.Dice, wideDeadEnd, island, reversed(island))(d)
		return
	}
	d.fill(d.Between(6, 16), d.Between(6, 16), OneOf(d.Dice, "A", "AB", "AB", "ABC"))
	d.read(d.limits.WordLength, d.anyCell())
	legal, limit := 0, big.NewInt(d.limits.Answer)
	d.trace(0, func(plane *dp.Plane) {
		if plane.Total().Cmp(limit) <= 0 {
			legal = plane.Index() + 1
		}
	})
	d.word = d.word[:legal]
}
