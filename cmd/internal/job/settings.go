// Package job takes a corpus through the pool, and makes a row of each input. It is what the
// commands that count have in common: each is a Command that a Job runs.
package job

import (
	"strconv"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

// Settings are the flags that those commands share.
type Settings struct {
	Files     corpus.Request
	Filter    Filter
	Outputs   output.Destinations
	History   history.Options
	Verbosity console.Verbosity
	Pool      pipeline.Pool
	Rules     Rules
	Repeat    int
	Timeout   time.Duration // 0 for none
	FailFast  bool
	Verify    bool

	// Solvers names other people's solvers, if the rows are theirs. Each input gets a row for each.
	Solvers []string
	// Reads lists the files that the command reads or runs besides the corpus, and Pages those
	// that it writes besides Outputs.
	Reads []string
	Pages []output.Target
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

// Flags returns the flags that would ask for these rules.
func (r Rules) Flags() (flags []string) {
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
