package explain

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"math"
	"math/big"
	"slices"

	"github.com/batch/batch/cmd/internal/text"
	"github.com/batch/batch/dp"
)

// The page carries one byte of shade for each cell, letter and direction. The counts
// themselves would take ten times that and more, so page/counts.js works out those under the
// pointer, and shows none unless its totals agree with the ones from here.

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
		return fmt.Errorf("%w: it is %d×%d with %s, and the limits are %d cells times letters (as in 300×300×50), sides of %d and a word of %d",
			errTooLarge, rows, cols, text.Plural(letters, "letter"), mostPageCounts, mostPageSide, mostPageWord)
	}
	return nil
}

type pageData struct {
	Board   []string `json:"board"`
	Word    string   `json:"word"`
	Move    string   `json:"move"`
	Modulus string   `json:"modulus"`
	Paths   [][]cell `json:"paths"`
	// Each holds a plane for each letter, in the word's order.
	Here   []shadedPlane `json:"here"`
	Finish []shadedPlane `json:"finish"`
}

type shadedPlane struct {
	Live  int    `json:"live"`
	Total string `json:"total"` // under the modulus
	// Low and High are the base-10 logarithms of the least and the greatest true count.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// Shades has a byte for each cell that holds the letter: 0 if it is dead, else 1 to 255 from Low to High.
	Shades []byte `json:"shades"`
}

func renderPage(ctx context.Context, solver *dp.Solver, e *explanation, p dp.Problem) ([]byte, error) {
	data := pageData{Board: rowsOf(p.Board), Word: p.Word, Move: e.Move, Modulus: e.Modulus, Paths: e.Paths[:min(len(e.Paths), mostPagePaths)]}
	var err error
	if data.Here, err = shade(ctx, solver, p); err != nil {
		return nil, err
	}
	if data.Finish, err = shade(ctx, solver, backwards(p)); err != nil {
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
		Name, Arithmetic, Verdict string
		Data                      pageData
	}{e, text.Printable(e.File), e.arithmetic(), e.verdict(), data})
	if page.Len() > mostPageBytes {
		return nil, fmt.Errorf("%w: the page would take %d MB, past the limit of %d", errTooLarge, page.Len()/1e6+1, int(mostPageBytes/1e6))
	}
	return page.Bytes(), err
}

// asset returns one of the page's own files, which need no escaping.
func asset[T ~string](name string) (T, error) {
	content, err := assets.ReadFile("page/" + name)
	return T(content), err
}

// shade counts exactly, since a remainder says nothing of how large a count is.
func shade(ctx context.Context, solver *dp.Solver, p dp.Problem) (planes []shadedPlane, err error) {
	modulus := new(big.Int).SetUint64(p.Modulus)
	p.Modulus = 0
	var logs []float64
	err = solver.Trace(ctx, p, func(plane *dp.Plane) error {
		total := plane.Total()
		if modulus.Sign() > 0 {
			total.Mod(total, modulus)
		}
		logs = logs[:0]
		for r, c := range cellsOf(p.Board, p.Word[plane.Index()]) {
			logs = append(logs, log10(plane.Count(r, c)))
		}
		planes = append(planes, newShadedPlane(total.String(), logs))
		return nil
	})
	return planes, err
}

func newShadedPlane(total string, logs []float64) shadedPlane {
	plane := shadedPlane{Total: total, Shades: make([]byte, len(logs))}
	for _, log := range logs {
		if log < 0 {
			continue
		}
		if plane.Live++; plane.Live == 1 {
			plane.Low = log
		}
		plane.Low, plane.High = min(plane.Low, log), max(plane.High, log)
	}
	for i, log := range logs {
		switch {
		case log == plane.High:
			plane.Shades[i] = 255
		case log >= 0:
			plane.Shades[i] = byte(1 + math.Round(254*(log-plane.Low)/(plane.High-plane.Low)))
		}
	}
	return plane
}

// log10 is -Inf for 0. It destroys count.
func log10(count *big.Int) float64 {
	dropped := max(0, count.BitLen()-64)
	return math.Log10(float64(count.Rsh(count, uint(dropped)).Uint64())) + float64(dropped)*math.Log10(2)
}
