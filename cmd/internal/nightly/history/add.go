package history

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/csvread"
)

// A night is one run to record.
type night struct {
	path string
	// died marks the folder of a night of nightly.sh that has no results.
	died bool
	// content is kept only for a pipe, which cannot be read twice.
	content []byte
}

// Add records a run for each path, and reports whether the last is green.
func Add(ctx context.Context, c *console.Console, paths []string, o Options, all bool) (green bool, err error) {
	// Nothing in a history is taken back, so every file is tried before any is recorded.
	nights, err := findNights(ctx, paths, o.MaxSlowdown != nil)
	if err != nil {
		return false, err
	}
	for i, n := range nights {
		report, err := record(ctx, n, o)
		if err != nil {
			return false, err
		}
		said := "UNFINISHED: " + text.Printable(n.path) + " has no results\n"
		green = report != nil && report.IsGreen()
		switch {
		case report == nil:
		case i == len(nights)-1:
			said = report.Text(c.Out.Screen, all)
		default:
			said = report.line(c.Out.Screen)
		}
		if _, err := io.WriteString(c.Out, said); err != nil {
			return false, err
		}
	}
	return green, nil
}

func record(ctx context.Context, n night, o Options) (*Report, error) {
	if info, err := os.Stat(n.path); err == nil && o.Time.IsZero() {
		o.Time = info.ModTime()
	}
	recording := Recording{options: o}
	if n.died {
		return nil, recording.Begin(ctx)
	}
	rows, err := n.read(ctx)
	if err != nil {
		return nil, err
	}
	if err := recording.Begin(ctx); err != nil {
		return nil, err
	}
	return recording.Finish(ctx, n.content, rows, nil)
}

func (n *night) read(ctx context.Context) (rows []pipeline.Row, err error) {
	if n.content == nil {
		n.content, err = results.ReadBytes(ctx, n.path)
		if err != nil {
			return nil, err
		}
	}
	rows, err = csvread.Parse(n.content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", n.path, err)
	}
	return rows, nil
}

func findNights(ctx context.Context, arguments []string, needTimes bool) (nights []night, err error) {
	paths, err := filetree.ExpandGlobs(ctx, arguments)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		found := []night{{path: path}}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			found = nightsIn(path)
			if found == nil {
				return nil, fmt.Errorf("%s is a folder with no night of nightly.sh; name the CSVs themselves", path)
			}
		}
		nights = append(nights, found...)
	}
	for i := 0; i < len(nights) && err == nil; i++ {
		err = errors.Join(nights[i].check(ctx, needTimes), ctx.Err())
	}
	return nights, err
}

func (n *night) check(ctx context.Context, needTimes bool) error {
	if n.died {
		return nil
	}
	rows, err := n.read(ctx)
	if info, err := os.Stat(n.path); err == nil && info.Mode().IsRegular() {
		n.content = nil
	}
	isGood := func(row pipeline.Row) bool { return row.Status.Good() }
	isTimed := func(row pipeline.Row) bool { return row.Solve > 0 }
	switch {
	case err != nil:
		return err
	case len(rows) == 0:
		return fmt.Errorf("%s has no rows, and so is no run; if it is a shard, merge the shards first", n.path)
	case needTimes && slices.ContainsFunc(rows, isGood) && !slices.ContainsFunc(rows, isTimed):
		return fmt.Errorf("--max-slowdown needs times, and %s has no solve_us", n.path)
	}
	return nil
}

// nightsIn takes the folder of one night of nightly.sh, or a folder of those, whose names start with their dates.
func nightsIn(dir string) (nights []night) {
	folders := []string{dir}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		folders = append(folders, filepath.Join(dir, entry.Name()))
	}
	for _, folder := range folders {
		settings, csv := filepath.Join(folder, "settings"), filepath.Join(folder, "results.csv")
		if _, err := os.Stat(settings); err != nil {
			continue
		}
		if _, err := os.Stat(csv); errors.Is(err, fs.ErrNotExist) {
			nights = append(nights, night{path: folder, died: true})
		} else {
			nights = append(nights, night{path: csv})
		}
	}
	return nights
}
