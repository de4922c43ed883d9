package output

import (
	"cmp"
	"errors"
	"io"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/disk"
)

// Destinations are where results go. A path may be empty for nowhere, or - for standard output.
type Destinations struct {
	Rows    string
	Format  string // of the rows: one of results.Formats, where empty means CSV
	Columns pipeline.CSV
	JUnit   string
}

// ForPeople returns standard output, or standard error if that is taken by a file format.
func (d Destinations) ForPeople(c *console.Console) *console.Stream {
	if d.Rows == "-" || d.JUnit == "-" {
		return c.Err
	}
	return c.Out
}

// Targets returns the files for a Policy to check.
func (d Destinations) Targets() []Target {
	return []Target{{"-o", d.Rows, Format(cmp.Or(d.Format, "csv"))}, {"--junit", d.JUnit, JUnit}}
}

// A Sink writes rows to their destinations. A file is put in place only when it is committed.
type Sink struct {
	// Encode makes a row's line. It is nil if the rows need none. Many goroutines may call it.
	Encode func([]byte, *pipeline.Row) []byte
	// Cases is the JUnit report, which is nil if none is asked for.
	Cases *results.JUnit

	rows, junit destination
	screen      console.Screen
	header      []byte // until it is written
	table       *console.Table
}

type destination struct {
	io.Writer            // nil for nowhere
	file      *disk.File // nil for standard output
}

// OpenSink opens the destinations, so that one that cannot be written is found before any solving.
func OpenSink(c *console.Console, d Destinations) (s *Sink, err error) {
	if d.Rows == "-" && d.JUnit == "-" {
		return nil, errors.New("the CSV and --junit cannot both go to standard output")
	}
	s = &Sink{}
	if d.Rows == "-" {
		s.screen = c.Out.Screen
	}
	if d.Rows != "" {
		s.setFormat(cmp.Or(d.Format, "csv"), d.Columns)
	}
	if d.JUnit != "" {
		s.Cases = new(results.JUnit)
	}
	s.rows, err = open(c, d.Rows)
	if err == nil {
		s.junit, err = open(c, d.JUnit)
	}
	if err == nil && d.Rows != "-" {
		err = s.Write(pipeline.Block{}) // the header shows whether the disk is full
	}
	if err != nil {
		s.Discard()
		return nil, err
	}
	return s, nil
}

func (s *Sink) setFormat(format string, columns pipeline.CSV) {
	encode := results.Encoder(format, columns)
	s.Encode = encode
	switch {
	case encode == nil:
		s.table = results.NewTable()
	case s.screen.ObeysText():
		s.Encode = func(b []byte, row *pipeline.Row) []byte { return encode(b, results.Printable(row)) }
	}
	if format == "csv" {
		s.header = columns.AppendHeader(nil)
	}
}

func open(c *console.Console, path string) (destination, error) {
	switch path {
	case "":
		return destination{}, nil
	case "-":
		return destination{Writer: c.Out}, nil
	}
	file, err := disk.Create(path)
	if err != nil {
		return destination{}, err
	}
	return destination{file, file}, nil
}

// Write takes a block, whose Text must be what Encode makes of its rows.
func (s *Sink) Write(block pipeline.Block) (err error) {
	for i := 0; i < len(block.Rows) && (s.Cases != nil || s.table != nil); i++ {
		row := &block.Rows[i]
		if s.Cases != nil && row.Status != pipeline.LeftOut {
			s.Cases.Add(row)
		}
		if s.table != nil && row.Status.HasLine() {
			s.table.Rows = append(s.table.Rows, results.TableRow(row))
		}
	}
	if s.header != nil {
		block.Text = append(s.header, block.Text...)
		s.header = nil
	}
	if len(block.Text) > 0 {
		_, err = s.rows.Write(block.Text)
	}
	return err
}

// CommitRows finishes the rows.
func (s *Sink) CommitRows() error {
	var end pipeline.Block
	if s.table != nil {
		end.Text = []byte(s.table.Text(s.screen))
	}
	return s.rows.commit(s.Write(end))
}

// CommitJUnit writes the JUnit report, if one is asked for.
func (s *Sink) CommitJUnit() error {
	if s.Cases == nil {
		return nil
	}
	return s.junit.commit(s.Cases.Write(s.junit))
}

func (d destination) commit(writeErr error) error {
	if writeErr != nil || d.file == nil {
		return writeErr
	}
	return d.file.Commit()
}

// Discard leaves the old files as they were, unless they have been committed.
func (s *Sink) Discard() {
	for _, file := range []*disk.File{s.rows.file, s.junit.file} {
		if file != nil {
			file.Discard()
		}
	}
}

// WritePage writes a whole report, such as a page, to where a flag says: to a file, with - to
// standard output, and with an empty path nowhere.
func WritePage(c *console.Console, path string, render func() ([]byte, error)) error {
	if path == "" {
		return nil
	}
	content, err := render()
	switch {
	case err != nil:
	case path == "-":
		_, err = c.Out.Write(content)
	default:
		err = disk.Write(path, content)
	}
	return err
}
