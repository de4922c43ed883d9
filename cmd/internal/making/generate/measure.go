package generate

import (
	"github.com/batch/batch/cmd/internal/making/boundary"
	"github.com/batch/batch/pipeline/puzzle"
)

type measures struct{ rows, cols, letters, wordLength, reach int }

const (
	// roomySide is the shortest side on which every piece can move in every direction.
	roomySide = 4
	// usualReach is the largest K. It is drawn for every puzzle, so that the later draws stay as they are.
	usualReach = 5
)

// measure draws a puzzle's dimensions: from the spec's ranges where it has them, and
// otherwise as suits the style.
func (s *Spec) measure(d boundary.Dice, kind puzzle.Kind, style string, size Size) measures {
	limits := kind.Limits()
	side := Range{roomySide, boundary.OneOf(d, 8, 30, limits.Side)}
	word := Range{1, boundary.OneOf(d, 6, 20, limits.WordLength)}
	letters := Range{1, boundary.OneOf(d, 3, 8, alphabet)}
	switch style {
	case "random":
		side.Min = 1
	case "uniform":
		letters = Range{1, 1}
	case "dead-end":
		letters, word = Range{1, 2}, Range{limits.WordLength / 2, limits.WordLength}
	}
	if style == "edge" || size.Largest {
		side = Range{1, limits.Side}
	}
	if size.Largest {
		word.Max = limits.WordLength
	}
	allowed := func(given, usual Range) Range {
		if given.isSet() {
			usual = given
		} else if size.Most > 0 {
			usual.Min = min(usual.Min, size.Most)
		}
		if size.Most > 0 {
			usual.Max = max(usual.Min, min(usual.Max, size.Most))
		}
		if size.Largest {
			usual.Min = usual.Max
		}
		return usual
	}
	rows, cols := allowed(s.Rows, side), allowed(s.Cols, side)
	if style == "edge" {
		rows, cols = edgeShape(d, rows, cols)
	}
	return measures{
		rows: within(d, rows), cols: within(d, cols), wordLength: within(d, allowed(s.WordLength, word)),
		letters: within(d, s.Letters.or(letters)), reach: within(d, s.Reach.or(Range{1, usualReach})),
	}
}

// edgeShape narrows the sides to one row, one column, a tiny board or the largest.
func edgeShape(d boundary.Dice, rows, cols Range) (narrowRows, narrowCols Range) {
	least := func(r Range, spare int) Range { return Range{r.Min, min(r.Max, r.Min+spare)} }
	switch d.Below(4) {
	case 0:
		return least(rows, 0), cols
	case 1:
		return rows, least(cols, 0)
	case 2:
		return least(rows, 3), least(cols, 3)
	}
	return Range{rows.Max, rows.Max}, Range{cols.Max, cols.Max}
}

func within(d boundary.Dice, r Range) int { return d.Between(r.Min, r.Max) }

func (r *Range) or(usual Range) Range {
	if r.isSet() {
		return *r
	}
	return usual
}
