package stress

import (
	"context"
	"math"

	"github.com/batch/batch/cmd/internal/making/boundary"
	"github.com/batch/batch/cmd/internal/making/generate"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

const (
	// small is how many puzzles come before the boundaries. A mistake in the rules shows on these,
	// and they are easy to read.
	small = 100
	// Of the puzzles after the boundaries, one in largeEvery is a boundary again, one is any mixed
	// puzzle, and one in mediumEvery is a mixed one of medium size.
	largeEvery, mediumEvery, mediumSize = 100, 10, 30
)

// triesBoundaries reports whether the puzzles are left to stress, and Count has room for a round of boundaries.
func (o *Options) triesBoundaries() bool {
	return o.Puzzles.Spec.Style == generate.Mixed && o.Puzzles.Count >= 2*boundary.Round(o.Puzzles.Spec.Kind)
}

// puzzleAt returns the small puzzles, then a round of boundaries, and then mostly cheap puzzles
// whose counts wrap. A mixed puzzle takes the place of any that the ranges rule out.
func (o *Options) puzzleAt(ctx context.Context, engine *dp.Solver, index int) (p puzzle.Puzzle, err error) {
	mixed := func(size generate.Size) (puzzle.Puzzle, error) {
		return o.Puzzles.Spec.Puzzle(ctx, engine, index, size)
	}
	if !o.triesBoundaries() {
		return mixed(o.sizeAt(index))
	}
	d, round := boundary.NewDice(o.Puzzles.Spec.Seed, index), boundary.Round(o.Puzzles.Spec.Kind)
	switch place := index - min(small, o.Puzzles.Count/4); {
	case place < 0:
		return mixed(o.sizeAt(index))
	case place < round:
		p, err = boundary.Make(ctx, engine, o.Puzzles.Spec.Kind, place, d)
	case place%largeEvery == 0:
		p, err = boundary.Make(ctx, engine, o.Puzzles.Spec.Kind, round+d.Below(round), d)
	case place%largeEvery == largeEvery/2:
		return mixed(generate.Size{})
	case place%mediumEvery == 0:
		return mixed(generate.Size{Most: mediumSize})
	default:
		p, err = boundary.Wrapping(ctx, engine, o.Puzzles.Spec.Kind, d)
	}
	if err == nil && !o.Puzzles.Spec.Allows(p) {
		return mixed(o.sizeAt(index))
	}
	return p, err
}

// sizeAt grows by a constant factor, so that most puzzles are small enough to read.
func (o *Options) sizeAt(index int) generate.Size {
	const (
		firstSize = 3
		// mostGrowing is the most puzzles that are spent on growing to full size.
		mostGrowing = 300
		// Of the puzzles after those, one in largestEvery is of the largest size, and so is the last.
		largestEvery = 10
	)
	growing := min(o.Puzzles.Count*3/4, mostGrowing)
	if index >= growing {
		return generate.Size{Largest: (o.Puzzles.Count-1-index)%largestEvery == 0}
	}
	factor := math.Pow(float64(o.Puzzles.Spec.Kind.Limits().Side)/firstSize, float64(index)/float64(growing))
	return generate.Size{Most: int(firstSize * factor)}
}
