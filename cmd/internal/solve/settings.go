// Package solve is the three commands that solve a corpus: run, update and check.
package solve

import (
	"strconv"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/results"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

// Settings are the flags that the three commands share.
type Settings struct {
	Files     corpus.Request
	Outputs   results.Destinations
	Verbosity console.Verbosity
	Pool      pipeline.Pool
	Rules     Rules
	Repeat    int
	Timeout   time.Duration // 0 for none
	FailFast  bool
	Verify    bool
}

// Rules replace a puzzle's own move or arithmetic. The zero value replaces nothing.
type Rules struct {
	Move    dp.Move
	Modulus uint64
	Exact   bool
}

// Problem returns what is to be counted for a puzzle.
func (r Rules) Problem(p puzzle.Puzzle) dp.Problem {
	problem := p.Problem()
	if r.Move != (dp.Move{}) {
		problem.Move = r.Move
	}
	if r.Modulus != 0 || r.Exact {
		problem.Modulus = r.Modulus
	}
	return problem
}

// flags returns the flags that would ask for these rules.
func (r Rules) flags() (flags []string) {
	if r.Move != (dp.Move{}) {
		flags = append(flags, "--move", r.Move.String())
	}
	if r.Modulus != 0 {
		flags = append(flags, "--mod", strconv.FormatUint(r.Modulus, 10))
	}
	if r.Exact {
		flags = append(flags, "--exact")
	}
	return flags
}
