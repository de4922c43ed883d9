// Package page is what the reports in HTML have in common: one file that needs no network and no
// script, in light and dark, with a table and a grid of verdicts that do not rely on colour.
package page

import (
	"bytes"
	_ "embed"
	"html/template"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
)

var (
	//go:embed page.html
	parts string
	//go:embed page.css
	style string
)

// Render returns a whole page. body is an html/template for what is inside <main>, and gets data.
// It may use the function printable, and these templates:
//
//	{{template "mark" Mark}}  {{template "grid" Grid}}
//	{{template "table" console.Table}}  {{template "output" []string}}
//
// extraStyle is the CSS for what is particular to the page.
func Render[Data any](title, extraStyle, body string, data Data) ([]byte, error) {
	functions := template.FuncMap{"printable": text.Printable, "toneOf": toneOf}
	whole, err := template.New("page").Funcs(functions).Parse(parts)
	if err == nil {
		_, err = whole.New("body").Parse(body)
	}
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = whole.Execute(&page, struct {
		Title string
		Style template.CSS
		Data  Data
	}{title, template.CSS(style + extraStyle), data})
	return page.Bytes(), err
}

func toneOf(style console.Style) Tone {
	return map[console.Style]Tone{console.Green: Good, console.Red: Bad, console.Yellow: Warning}[style]
}
