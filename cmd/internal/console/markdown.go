package console

import (
	"fmt"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
)

// GitHub drops a step summary of more than 1 MiB. These keep a report of ten tables within that.
const (
	mostTableBytes = 64 << 10
	widestCell     = 500
)

// markdown returns the table, or as many of its rows as fit and a count of the rest.
func (t *Table) markdown() string {
	var page, rule strings.Builder
	for _, column := range t.Columns {
		page.WriteString("| " + literal(column.Title) + " ")
		if column.Right {
			rule.WriteString("| ---: ")
		} else {
			rule.WriteString("| --- ")
		}
	}
	page.WriteString("|\n" + rule.String() + "|\n")
	for i, row := range t.Rows {
		if page.Len() > mostTableBytes {
			fmt.Fprintf(&page, "\n… and %d more.\n", len(t.Rows)-i)
			break
		}
		for _, cell := range row {
			page.WriteString("| " + literal(cell.Text) + " ")
		}
		page.WriteString("|\n")
	}
	return page.String()
}

// literal keeps users' text from being read as Markdown or HTML, and shortens it if it is very long.
func literal(users string) string {
	var escaped strings.Builder
	for _, r := range shorten(text.Printable(users), widestCell) {
		switch {
		case r == '&':
			escaped.WriteString("&amp;")
		case r == '<':
			escaped.WriteString("&lt;")
		case r == '>':
			escaped.WriteString("&gt;")
		case strings.ContainsRune("\\`*_[]|~$@#!", r):
			escaped.WriteString(`\` + string(r))
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
