package results

import (
	"os"
	"strings"

	"github.com/batch/batch/cmd/internal/text"
)

var leadingLine = lazyPattern(`^line (\d+):`)

// AppendFailure adds a row's line, and under GitHub Actions an annotation on its file.
func AppendFailure(buffer []byte, row *Row) []byte {
	buffer = append(append(buffer, row.Line()...), '\n')
	if os.Getenv("GITHUB_ACTIONS") != "true" {
		return buffer
	}
	// The escapes are those of actions/toolkit, in packages/core/src/command.ts.
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	place := "file=" + property.Replace(row.File)
	if line := leadingLine().FindStringSubmatch(row.Message); line != nil {
		place += ",line=" + line[1]
	}
	annotation := "::error " + place + "::" + message.Replace(string(row.Status)+": "+row.Message)
	return append(append(buffer, text.Printable(annotation)...), '\n')
}
