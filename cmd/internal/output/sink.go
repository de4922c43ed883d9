package output

import (
	"context"
	"errors"
	"io"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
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
	rows := Target{Flag: "-o", Path: d.Rows}
	if d.Format == "plain" {
		rows.Content = Answers
	}
	return []Target{rows, {Flag: "--junit", Path: d.JUnit}}
}

// A Sink writes rows to their destinations. Files are put in place only by Commit.
type Sink struct {
	rows, junit destination
	encoder     results.Encoder
	escape      bool // the rows go to something that acts on what they say
	pending     []byte
	cases       results.JUnit
}

type destination struct {
	io.Writer       // nil for nowhere
	file      *File // nil for standard output
}

// OpenSink opens the destinations, so that one that cannot be written is found before any solving.
func OpenSink(ctx context.Context, c *console.Console, d Destinations) (*Sink, error) {
	if d.Rows == "-" && d.JUnit == "-" {
		return nil, errors.New("the CSV and --junit cannot both go to standard output")
	}
	var screen console.Screen
	if d.Rows == "-" {
		screen = c.Out.Screen
	}
	s := &Sink{encoder: results.NewEncoder(d.Format, d.Columns, screen), escape: screen.ObeysText()}
	s.pending = s.encoder.AppendHeader(nil)
	var err error
	if s.rows, err = open(ctx, c, d.Rows); err == nil {
		s.junit, err = open(ctx, c, d.JUnit)
	}
	if err == nil && d.Rows != "-" {
		err = s.Flush() // the header shows whether the disk is full
	}
	if err != nil {
		s.Discard()
		return nil, err
	}
	return s, nil
}

func open(ctx context.Context, c *console.Console, path string) (destination, error) {
	switch path {
	case "":
		return destination{}, nil
	case "-":
		return destination{Writer: c.Out}, nil
	}
	file, err := console.Await(ctx, func() (*File, error) { return Create(path) })
	switch {
	case err != nil:
		return destination{}, err
	case file.IsStream():
		return destination{console.AwaitWrites(ctx, file), file}, nil
	}
	return destination{file, file}, nil
}

// Add takes a row, which is written at the next Flush.
func (s *Sink) Add(row *pipeline.Row) {
	if s.junit.Writer != nil {
		s.cases.Add(row)
	}
	if s.rows.Writer == nil || row.Status == results.Orphan {
		return
	}
	if s.escape {
		row = results.Printable(row)
	}
	s.pending = s.encoder.AppendRow(s.pending, row)
}

// Flush writes the rows added so far.
func (s *Sink) Flush() (err error) {
	if s.rows.Writer != nil && len(s.pending) > 0 {
		_, err = s.rows.Write(s.pending)
	}
	s.pending = s.pending[:0]
	return err
}

// Commit finishes every destination. A file that cannot be finished does not cost the other one.
func (s *Sink) Commit() error {
	s.pending = s.encoder.AppendEnd(s.pending)
	rowsErr := s.Flush()
	if rowsErr != nil && s.rows.file == nil {
		return rowsErr // a closed standard output leaves the files as they were
	}
	var junitErr error
	if s.junit.Writer != nil {
		junitErr = s.cases.Write(s.junit)
	}
	return errors.Join(s.rows.commit(rowsErr), s.junit.commit(junitErr))
}

func (d destination) commit(writeErr error) error {
	if writeErr != nil || d.file == nil {
		return writeErr
	}
	return d.file.Commit()
}

// Discard leaves the old files as they were. It does nothing after Commit.
func (s *Sink) Discard() {
	for _, file := range []*File{s.rows.file, s.junit.file} {
		if file != nil {
			file.Discard()
		}
	}
}

// WritePage writes a whole report, such as a page, to where a flag says: to a file, with - to
// standard output, and with an empty path nowhere.
func WritePage(ctx context.Context, c *console.Console, path string, render func() ([]byte, error)) error {
	if path == "" {
		return nil
	}
	content, err := console.Await(ctx, render)
	switch {
	case err != nil:
	case path == "-":
		_, err = c.Out.Write(content)
	default:
		_, err = console.Await(ctx, func() (bool, error) { return true, Write(path, content) })
	}
	return err
}
