package results

import (
	"fmt"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
)

// Line describes a row that is not good to a person. It starts with the status, so that no
// file name can be taken for a CI system's command.
func Line(r *pipeline.Row) string {
	line := string(r.Status) + ": " + r.File
	if r.Message != "" {
		line += ": " + r.Message
	}
	return text.Printable(line)
}

// The escapes are those of actions/toolkit, in packages/core/src/command.ts.
var (
	annotationMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// AnnotatedEntry is Entry, with a second line under GitHub Actions that marks the row's file.
func AnnotatedEntry(r *pipeline.Row) console.Entry {
	entry := Entry(r)
	if !console.UnderGitHub() {
		return entry
	}
	place := "file=" + annotationProperty.Replace(r.File)
	if r.Line > 0 {
		place += fmt.Sprint(",line=", r.Line)
	}
	entry.Line += "\n" + text.Printable("::error "+place+"::"+annotationMessage.Replace(Outcome(r)))
	return entry
}

// Entry describes a row that is not good, for a list of failures.
func Entry(r *pipeline.Row) console.Entry {
	brief := strings.TrimSuffix(r.File+": "+r.Message, ": ")
	return console.Entry{Kind: string(r.Status), Style: Style(r.Status), Line: Line(r), Brief: brief}
}
