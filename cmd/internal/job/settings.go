package job

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline"
)

// Settings are the flags that the commands over a corpus share.
type Settings struct {
	pipeline.Options
	Pool      pipeline.Pool
	Files     corpus.Request
	Outputs   output.Destinations
	Verbosity console.Verbosity
	FailFast  bool

	// Reads lists the files that the command reads or runs besides the corpus, and Pages those
	// that it writes besides Outputs.
	Reads []string
	Pages []output.Target
}

// RuleFlags returns the flags that would ask for the same rules.
func (s *Settings) RuleFlags() (flags []string) {
	if s.Move != (dp.Move{}) {
		flags = append(flags, "--move", s.Move.String())
	}
	if s.Modulus != 0 {
		flags = append(flags, "--mod", strconv.FormatUint(s.Modulus, 10))
	}
	if s.Exact {
		flags = append(flags, "--exact")
	}
	return flags
}

// FilterFlags returns the flags that would ask for the same filter.
func (s *Settings) FilterFlags() (flags []string) {
	if s.Only != 0 {
		flags = append(flags, "--only", s.Only.String())
	}
	if s.WithinLimits {
		flags = append(flags, "--within-limits")
	}
	return flags
}

// NothingLeft is the error of a command whose files were all left out.
func (s *Settings) NothingLeft(files int) error {
	return fmt.Errorf("no input is left: %s leaves out all %d", strings.Join(s.FilterFlags(), " "), files)
}
