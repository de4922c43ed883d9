package puzzle

import (
	"bytes"
	"context"

	"github.com/batch/batch/dp"
)

// takeCanonical is the fast path: it uses a clean file's bytes where they lie. It gives up
// at anything else, and leaves the diagnosis to takeLoose. If only is set, no other
// layout is tried.
func (c *candidates) takeCanonical(ctx context.Context, data []byte, only Kind) bool {
	rows, data := cutNumber(data, ' ')
	cols, data := cutNumber(data, ' ')
	param, data := cutNumber(data, '\n')
	if rows == 0 || cols == 0 || param == 0 || rows > MaxCells/cols {
		return false
	}
	boardSize := rows * (cols + 1)
	wordLength := len(data) - boardSize - 1
	if wordLength < 1 || wordLength > MaxWordLength {
		return false
	}
	fits := false
	for _, kind := range kinds {
		lines, word := kind.format().split(data, wordLength+1)
		word, ended := bytes.CutSuffix(word, []byte{'\n'})
		if only != 0 && only != kind || !ended || leadingCapitals(word) < len(word) || !endsLinesAt(lines, cols) {
			c.as(kind).fault = &otherLayout
			continue
		}
		if ctx.Err() != nil {
			return false
		}
		board, err := dp.NewBoard(lines, rows, cols, cols+1)
		if err != nil {
			return false
		}
		*c.as(kind) = newCandidate(Puzzle{Kind: kind, Board: board, Param: param}, word,
			2+kind.format().wordEntry(rows))
		fits = true
	}
	return fits
}

// otherLayout is the fault of a clean file as the puzzle that it is not.
var otherLayout = Error{Message: "the lines have the wrong lengths"}

// cutNumber takes a positive number without leading zeros, and the byte that must follow it.
// It returns 0 if they are not there.
func cutNumber(data []byte, end byte) (n int, rest []byte) {
	const mostDigits = 9
	for i, digit := range data {
		if digit == end {
			return n, data[i+1:]
		}
		n = 10*n + int(digit-'0')
		if digit-'0' > 9 || n == 0 || i == mostDigits {
			break
		}
	}
	return 0, nil
}

func endsLinesAt(lines []byte, cols int) bool {
	for at := cols; at < len(lines); at += cols + 1 {
		if lines[at] != '\n' {
			return false
		}
	}
	return true
}
