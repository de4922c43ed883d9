package explain

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/dp"
)

// The page carries one byte of shade for each cell, letter and direction. The counts
// themselves would take ten times that and more, so page/counts.js works them out again
// from the move's regions, and shows none unless its totals agree with the ones from here.

//go:embed page
var assets embed.FS

const (
	mostPageCounts = 300 * 300 * 50
	mostPageSide   = 2000 // canvases are limited
	mostPageWord   = 1000
	mostPagePaths  = 20
	mostPageBytes  = 15_000_000
)

var errTooLarge = errors.New("the puzzle is too large for --html")

func checkPageSize(p dp.Problem) error {
	rows, cols, letters := p.Board.Rows(), p.Board.Cols(), len(p.Word)
	if max(rows, cols) > mostPageSide || letters > mostPageWord || rows*cols > mostPageCounts/letters {
		const limits = "%d cells times letters (as in 300×300×50), sides of %d and a word of %d"
		return fmt.Errorf("%w: it is %d×%d with %s, and the limits are "+limits,
			errTooLarge, rows, cols, text.Plural(letters, "letter"), mostPageCounts, mostPageSide, mostPageWord)
	}
	return nil
}

// pageData is what the page's scripts work from. page/data.js has the same type.
type pageData struct {
	Board   []string `json:"board"`
	Word    string   `json:"word"`
	Regions []region `json:"regions"`
	Modulus string   `json:"modulus"`
	Paths   [][]cell `json:"paths"`
	// Each holds a plane for each letter, in the word's order.
	Here   []shadedPlane `json:"here"`
	Finish []shadedPlane `json:"finish"`
}

func renderPage(ctx context.Context, solver *dp.Solver, e *explanation, p dp.Problem) ([]byte, error) {
	paths := e.Paths[:min(len(e.Paths), mostPagePaths)]
	data := pageData{Board: rowsOf(p.Board), Word: p.Word, Modulus: e.Modulus, Paths: paths}
	var err error
	data.Regions, err = regionsOf(ctx, p.Move, e.Rows, e.Cols)
	if err != nil {
		return nil, err
	}
	data.Here, err = shade(ctx, solver, p)
	if err != nil {
		return nil, err
	}
	data.Finish, err = shade(ctx, solver, backwards(p))
	if err != nil {
		return nil, err
	}
	slices.Reverse(data.Finish)

	layout, err := template.New("page.html").Funcs(template.FuncMap{
		"style":  asset[template.CSS],
		"script": asset[template.JS],
	}).ParseFS(assets, "page/page.html")
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = layout.Execute(&page, struct {
		*explanation
		Name, Arithmetic, Verdict, HowItMoves string
		Data                                  pageData
	}{e, text.Printable(e.File), e.arithmetic(), e.verdict(), howItMoves(p.Move), data})
	if page.Len() > mostPageBytes {
		const tooLarge = "%w: the page would take %d MB, past the limit of %d"
		return nil, fmt.Errorf(tooLarge, errTooLarge, page.Len()/1e6+1, int(mostPageBytes/1e6))
	}
	return page.Bytes(), err
}

// howItMoves puts a move into words that can follow "The piece moves".
func howItMoves(move dp.Move) string {
	name, argument, limited := strings.Cut(move.String(), ":")
	distance := "any number of cells"
	if argument == "1" {
		distance = "1 cell"
	} else if limited {
		distance = "1 to " + argument + " cells"
	}
	short, long, _ := strings.Cut(argument, ",")
	leap := long + " cells one way, then " + short + " at a right angle"
	if short == "0" {
		leap = "exactly " + long + " cells up, down, left or right"
	}
	return cmp.Or(map[string]string{
		"unicorn": "more than 2 cells one way, then more than 1 at a right angle",
		"king":    "1 cell in any of the eight directions",
		"knight":  "2 cells one way, then 1 at a right angle",
		"rook":    distance + " up, down, left or right",
		"bishop":  distance + " along a diagonal",
		"queen":   distance + " up, down, left, right or along a diagonal",
		"leaper":  leap,
	}[name], "as a "+move.String())
}

// asset returns one of the page's own files, which need no escaping.
func asset[T ~string](name string) (T, error) {
	content, err := assets.ReadFile("page/" + name)
	return T(content), err
}
