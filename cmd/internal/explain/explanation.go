package explain

import (
	"context"
	"iter"
	"strconv"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

// An explanation is what --format json gives. Counts are strings, since they pass 2⁵³.
type explanation struct {
	File    string   `json:"file"`
	Puzzle  string   `json:"puzzle"`
	Reason  string   `json:"reason"`
	Move    string   `json:"move"`
	Modulus string   `json:"modulus"` // empty when exact
	Rows    int      `json:"rows"`
	Cols    int      `json:"cols"`
	Word    string   `json:"word"`
	Board   []string `json:"board,omitempty"` // only if small
	Answer  string   `json:"answer"`
	HasPath bool     `json:"has_path"`
	// DiesAt is the position of the first letter that no walk reaches.
	DiesAt int      `json:"dies_at,omitempty"`
	Steps  []step   `json:"steps"`
	Paths  [][]cell `json:"paths"`
	Note   string   `json:"note,omitempty"`
}

// A step is the plane of one letter.
type step struct {
	Position  int        `json:"position"` // from 1
	Letter    string     `json:"letter"`
	LiveCells int        `json:"live_cells"`
	Total     string     `json:"total"`
	Counts    [][]string `json:"counts,omitempty"` // only if small; empty where no walk ends
}

// A cell is a row and a column, from 1.
type cell [2]int

// A board is small enough to draw if its tables fit a terminal, and are not too many.
const smallSide, smallWord = 16, 100

func explainProblem(
	ctx context.Context, solver *dp.Solver, name string, reading puzzle.Reading, p dp.Problem, paths int,
) (*explanation, error) {
	e := &explanation{
		File: name, Puzzle: reading.Kind.String(), Reason: reading.Reason(),
		Move: p.Move.String(), Rows: p.Board.Rows(), Cols: p.Board.Cols(), Word: p.Word, Paths: [][]cell{},
	}
	if p.Modulus != 0 {
		e.Modulus = strconv.FormatUint(p.Modulus, 10)
	}
	if max(e.Rows, e.Cols) <= smallSide && len(p.Word) <= smallWord {
		e.Board = rowsOf(p.Board)
	}
	err := solver.Trace(ctx, p, func(plane *dp.Plane) error {
		e.addStep(p, plane)
		return nil
	})
	e.HasPath = e.DiesAt == 0
	if err != nil || !e.HasPath || paths == 0 {
		return e, err
	}
	return e, e.findPaths(ctx, solver, p, paths)
}

func (e *explanation) addStep(p dp.Problem, plane *dp.Plane) {
	i := plane.Index()
	s := step{Position: i + 1, Letter: p.Word[i : i+1], Total: plane.Total().String()}
	for range e.Board {
		s.Counts = append(s.Counts, make([]string, e.Cols))
	}
	for r, c := range cellsOf(p.Board, p.Word[i]) {
		if !plane.Reached(r, c) {
			continue
		}
		s.LiveCells++
		if s.Counts != nil {
			s.Counts[r][c] = plane.Count(r, c).String()
		}
	}
	if s.LiveCells == 0 && e.DiesAt == 0 {
		e.DiesAt = s.Position
	}
	e.Steps = append(e.Steps, s)
	e.Answer = s.Total
}

// cellsOf yields the row and column of each cell that holds the letter, in reading order.
func cellsOf(board dp.Board, letter byte) iter.Seq2[int, int] {
	return func(yield func(r, c int) bool) {
		for r := range board.Rows() {
			for c, held := range board.Row(r) {
				if held == letter && !yield(r, c) {
					return
				}
			}
		}
	}
}

func rowsOf(board dp.Board) (rows []string) {
	for r := range board.Rows() {
		rows = append(rows, string(board.Row(r)))
	}
	return rows
}
