package results

import (
	"context"
	"errors"
	"io"

	"github.com/batch/batch/cmd/internal/await"
	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/text"
)

// Destinations are where results go. A path may be empty for nowhere, or - for standard output.
type Destinations struct {
	Rows   string
	Format string // of the rows: a key of Formats
	JUnit  string
}

// UsesStdout reports whether standard output is taken by a file format.
func (d Destinations) UsesStdout() bool { return d.Rows == "-" || d.JUnit == "-" }

// A Sink writes rows to their destinations. Files are put in place only by Commit.
type Sink struct {
	rows, junit io.Writer
	files       []*output.File
	format      Format
	forPerson   bool
	full        [][]byte // pages of rows, before those in pending
	pending     []byte
	cases       JUnit
}

const pageSize = 64 << 10

// OpenSink opens the destinations, so that one that cannot be written is found before any solving.
func OpenSink(ctx context.Context, c *console.Console, d Destinations) (*Sink, error) {
	if d.Rows == "-" && d.JUnit == "-" {
		return nil, errors.New("the CSV and --junit cannot both go to standard output")
	}
	s := &Sink{format: Formats[d.Format], forPerson: d.Rows == "-" && c.OutIsTerminal}
	s.pending = []byte(s.format.Header)
	var err error
	if s.rows, err = s.open(ctx, c, d.Rows); err == nil {
		s.junit, err = s.open(ctx, c, d.JUnit)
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

func (s *Sink) open(ctx context.Context, c *console.Console, path string) (io.Writer, error) {
	switch path {
	case "":
		return nil, nil
	case "-":
		return c.Out, nil
	}
	file, err := await.Call(ctx, func() (*output.File, error) { return output.Create(path) })
	if err != nil {
		return nil, err
	}
	if s.files = append(s.files, file); file.IsStream() {
		return await.Writer(ctx, file), nil
	}
	return file, nil
}

// Add takes a row, which is written at the next Flush.
func (s *Sink) Add(row *Row) {
	if s.junit != nil {
		s.cases.Add(row)
	}
	if s.rows == nil || row.Status == Orphan {
		return
	}
	if s.forPerson {
		shown := *row
		shown.File, shown.Message = text.Printable(row.File), text.Printable(row.Message)
		row = &shown
	}
	if len(s.pending) > pageSize-pageSize/64 { // rows that wait should not be copied as they grow
		s.full, s.pending = append(s.full, s.pending), make([]byte, 0, pageSize)
	}
	s.pending = s.format.AppendRow(s.pending, row)
}

// Flush writes the rows added so far.
func (s *Sink) Flush() (err error) {
	for _, page := range append(s.full, s.pending) {
		if s.rows != nil && len(page) > 0 && err == nil {
			_, err = s.rows.Write(page)
		}
	}
	s.full, s.pending = nil, s.pending[:0]
	return err
}

// Commit finishes every destination.
func (s *Sink) Commit() error {
	err := s.Flush()
	if err == nil && s.junit != nil {
		err = s.cases.Write(s.junit)
	}
	for i := 0; i < len(s.files) && err == nil; i++ {
		err = s.files[i].Commit()
	}
	return err
}

// Discard leaves the old files as they were. It does nothing after Commit.
func (s *Sink) Discard() {
	for _, file := range s.files {
		file.Discard()
	}
}
