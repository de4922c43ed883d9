package stress

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline/puzzle"
)

// The most that is drawn of a puzzle.
const screenWidth, screenRows = 80, 12

func fitsScreen(p puzzle.Puzzle) bool {
	return p.Board.Rows() <= screenRows && max(p.Board.Cols(), len(p.Word)) <= screenWidth
}

// commonest returns the letter that most cells hold, and how many cells hold another.
func commonest(p puzzle.Puzzle) (letter byte, others int) {
	var counts [256]int
	for r := range p.Board.Rows() {
		for _, letter := range p.Board.Row(r) {
			counts[letter]++
		}
	}
	most := slices.Max(counts[:])
	return byte(slices.Index(counts[:], most)), p.Board.Rows()*p.Board.Cols() - most
}

// outline draws a large puzzle as its most common letter, and the groups of cells that differ from it.
func outline(p puzzle.Puzzle) string {
	common, others := commonest(p)
	var out strings.Builder
	fmt.Fprintln(&out, p.Board.Rows(), p.Board.Cols(), p.Param)
	fmt.Fprintf(&out, "The word is %s.\nEvery cell is %c", text.Shorten(p.Word, screenWidth-15), common)
	if others == 0 {
		return out.String() + ".\n"
	}
	fmt.Fprintf(&out, ", but for %s. A dot stands for %c:\n", text.Plural(others, "cell"), common)
	group, lines := regexp.MustCompile(`[^.](?:\.{0,8}[^.])*`), 0
	const longestGroup = 52
	for r := 0; r < p.Board.Rows() && lines < screenRows; r++ {
		row := bytes.ReplaceAll(p.Board.Row(r), []byte{common}, []byte("."))
		for _, at := range group.FindAllIndex(row, screenRows-lines) {
			shown, more := row[at[0]:at[1]], ""
			if len(shown) > longestGroup {
				shown, more = shown[:longestGroup], "…"
			}
			fmt.Fprintf(&out, "  row %3d, column %3d: %s%s\n", r+1, at[0]+1, shown, more)
			lines, others = lines+1, others-len(shown)+bytes.Count(shown, []byte("."))
		}
	}
	if others > 0 {
		fmt.Fprintf(&out, "  and %d more\n", others)
	}
	return out.String()
}
