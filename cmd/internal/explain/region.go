package explain

import (
	"context"
	"slices"

	"github.com/batch/batch/dp"
)

// A region is a part of a piece's reach, in offsets from the piece, with both ends included.
// It is a box, unless it has a slope. Then it is a diagonal, one cell wide, that starts at
// Top and Left and moves by Slope columns with each row.
type region struct {
	Top    int `json:"top"`
	Bottom int `json:"bottom"`
	Left   int `json:"left"`
	Right  int `json:"right"`
	Slope  int `json:"slope"` // -1, 0 or 1
}

// regionsOf cuts all that a move can reach on a board into a few regions that do not overlap.
// It knows nothing about pieces: it asks the move about every offset, and joins the answers.
func regionsOf(ctx context.Context, move dp.Move, rows, cols int) ([]region, error) {
	regions := []region{}
	for down := 1 - rows; down < rows; down++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for across := 1 - cols; across < cols; across++ {
			if !move.Reaches(down, across) {
				continue
			}
			run := region{Top: down, Bottom: down, Left: across}
			for across+1 < cols && move.Reaches(down, across+1) {
				across++
			}
			run.Right = across
			regions = addRun(regions, run)
		}
	}
	return regions, nil
}

// addRun adds a run of cells in one row, by extending a region from the row above if it can.
func addRun(regions []region, run region) []region {
	for i, above := range slices.Backward(regions) {
		slope := run.Left - (above.Left + above.Slope*(above.Bottom-above.Top))
		startsDiagonal := above.height() == 1 && above.width() == 1 && (slope == 1 || slope == -1)
		if above.Bottom == run.Top-1 && above.width() == run.width() && (slope == above.Slope || startsDiagonal) {
			regions[i].Bottom, regions[i].Slope = run.Bottom, slope
			return regions
		}
	}
	return append(regions, run)
}

func (g region) height() int { return g.Bottom - g.Top + 1 }
func (g region) width() int  { return g.Right - g.Left + 1 }
