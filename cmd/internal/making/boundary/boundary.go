// Package boundary is the places at which solutions tend to break.
//
// A boundary is a named property of a legal puzzle. table.go lists them, each with a condition on a
// survey of the puzzle's walks (survey.go, conditions.go), and with a recipe that draws such a puzzle
// (draft.go, recipes.go). A recipe only has to succeed often: [Make] draws until the conditions hold.
//
// A seed must give the same puzzles in every release, so the order of the table and of the
// recipes' draws is fixed. The tests of package generate hold that.
package boundary

import (
	"context"
	"fmt"
	"slices"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

// A Boundary is a property that a puzzle may reach. It does so only where the property can
// change the answer: a largest board counts only if a walk uses its last row.
type Boundary struct {
	Name  string
	About string
	holds condition
}

// A group is the boundaries that one recipe reaches together.
type group struct {
	recipe     recipe
	boundaries []Boundary
}

// Of returns a puzzle's boundaries, those of small puzzles first.
func Of(kind puzzle.Kind) (boundaries []Boundary) {
	for _, g := range groupsOf(kind) {
		boundaries = append(boundaries, g.boundaries...)
	}
	return boundaries
}

// Reached says for each boundary in [Of] whether the puzzle reaches it. The puzzle must be
// within its statement's limits.
func Reached(ctx context.Context, solver *dp.Solver, p puzzle.Puzzle) ([]bool, error) {
	s, err := newSurvey(ctx, solver, p)
	if err != nil {
		return nil, err
	}
	var reached []bool
	for _, b := range Of(p.Kind) {
		reached = append(reached, b.holds(s))
	}
	return reached, nil
}

// Round is how many of the puzzles of [Make] it takes to reach every boundary.
func Round(kind puzzle.Kind) int { return len(groupsOf(kind)) }

// mostDraws is far more than any recipe needs.
const mostDraws = 5000

// Make returns the legal puzzle with the given number, from 0. After the first [Round], the
// boundaries come again with other boards.
func Make(ctx context.Context, solver *dp.Solver, kind puzzle.Kind, number int, d Dice) (puzzle.Puzzle, error) {
	groups := groupsOf(kind)
	if number >= len(groups) { // the smallest puzzle has nothing to vary
		groups, number = groups[1:], number-len(groups)
	}
	return groups[number%len(groups)].draw(ctx, solver, kind, d)
}

// Wrapping returns a small legal puzzle whose counts pass the modulus or 32 bits. Mistakes in
// arithmetic may show on only one in hundreds of these.
func Wrapping(ctx context.Context, solver *dp.Solver, kind puzzle.Kind, d Dice) (puzzle.Puzzle, error) {
	return group{recipe: rulesOf[kind].wrapping}.draw(ctx, solver, kind, d)
}

func (g group) draw(ctx context.Context, solver *dp.Solver, kind puzzle.Kind, d Dice) (puzzle.Puzzle, error) {
	for range mostDraws {
		draft := newDraft(ctx, solver, kind, d)
		g.recipe(draft)
		if draft.err != nil {
			return puzzle.Puzzle{}, draft.err
		}
		if draft.rejected {
			continue
		}
		p := draft.puzzle()
		good, err := g.isReachedBy(ctx, solver, p)
		if good || err != nil {
			return p, err
		}
	}
	return puzzle.Puzzle{}, fmt.Errorf("no fitting %v in %d draws: this is a bug in batch", kind, mostDraws)
}

func (g group) isReachedBy(ctx context.Context, solver *dp.Solver, p puzzle.Puzzle) (bool, error) {
	passed, err := p.PassedLimit(ctx, solver)
	if passed != "" || err != nil {
		return false, err
	}
	if len(g.boundaries) == 0 {
		return true, nil
	}
	s, err := newSurvey(ctx, solver, p)
	return err == nil && !slices.ContainsFunc(g.boundaries, func(b Boundary) bool { return !b.holds(s) }), err
}
