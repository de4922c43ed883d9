package results

import (
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
)

// Line describes a row that is not good to a person. It starts with the status, so that no
// file name can be taken for a CI system's command.
func (r *Row) Line() string {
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
func (r *Row) AnnotatedEntry() console.Entry {
	entry := r.Entry()
	if !console.UnderGitHub() {
		return entry
	}
	place := "file=" + annotationProperty.Replace(r.File)
	start, _, _ := strings.Cut(r.Message, ":")
	if number, named := strings.CutPrefix(start, "line "); named {
		if line, ok := text.ParseNumber(number); ok {
			place += ",line=" + line
		}
	}
	entry.Line += "\n" + text.Printable("::error "+place+"::"+annotationMessage.Replace(r.Outcome()))
	return entry
}

// Entry describes a row that is not good, for a list of failures.
func (r *Row) Entry() console.Entry {
	return console.Entry{Kind: string(r.Status), Style: r.Status.Style(), Line: r.Line(), Brief: strings.TrimSuffix(r.File+": "+r.Message, ": ")}
}
