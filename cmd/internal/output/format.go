package output

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline/corpus/pairing"
	"github.com/batch/batch/pipeline/disk"
)

// A Format is a kind of file that batch writes: one of results.Formats, or one of these.
type Format string

// The formats besides those of rows.
const (
	JUnit  Format = "JUnit"
	HTML   Format = "HTML"
	Puzzle Format = "puzzle"
)

// signs tell a file of each format by its extension, or by how batch's own begins.
var signs = map[Format]struct {
	extensions []string
	start      string
}{
	"csv":   {[]string{".csv"}, "file,status,answer"},
	"jsonl": {[]string{".jsonl", ".ndjson"}, `{"file":`},
	"table": {nil, "FILE  "},
	JUnit:   {[]string{".xml"}, xml.Header + `<testsuites name="batch"`},
	HTML:    {[]string{".html", ".htm"}, pageStart},
}

const pageStart = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none';`

func (f Format) hasExtensionOf(path string) bool {
	return slices.Contains(signs[f].extensions, strings.ToLower(filepath.Ext(path)))
}

// begins reports whether some text begins as batch's own output in the format does.
func (f Format) begins(start string) bool {
	if f != "plain" {
		return strings.HasPrefix(start, signs[f].start)
	}
	for line := range strings.Lines(start) {
		if _, isNumber := pairing.ParseAnswer(line); !isNumber && !results.IsStatus(strings.TrimSpace(line)) {
			return false
		}
	}
	return true
}

// IsReportAt reports whether a path holds batch's own output in the format.
func (f Format) IsReportAt(path string) bool {
	start, err := startOf(path)
	return err == nil && f.begins(start)
}

// startOf returns the first text of a regular file, in whole lines if there is more.
func startOf(path string) (string, error) {
	const enough = 128 << 10
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", cmp.Or(err, errors.New("not a regular file"))
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, enough))
	if end := bytes.LastIndexByte(data, '\n'); len(data) == enough && end > 0 {
		data = data[:end]
	}
	// NUL bytes, which decoding drops at the end, must not make a file look empty.
	return cmp.Or(string(disk.Decode(data)), strings.TrimLeft(string(data), "\ufeff")), err
}
