package corpus

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus/disk"
)

const maxListSize = 256 << 20

// allPaths returns the arguments, and then the lines of the --files-from list.
func (r *Request) allPaths(stdin io.Reader) ([]string, error) {
	if r.FilesFrom == "" {
		if len(r.Paths) == 0 && r.Failures == nil {
			return nil, errors.New("no input: give a file, a folder, a glob, - or --files-from")
		}
		return r.Paths, nil
	}
	list, err := readList(r.FilesFrom, stdin)
	if err != nil {
		return nil, fmt.Errorf("cannot read the list %s: %w", r.FilesFrom, err)
	}
	listed := strings.FieldsFunc(text.Decode(list), func(r rune) bool { return r == '\n' || r == '\r' })
	listed = slices.DeleteFunc(listed, func(line string) bool { return text.Trim(line) == "" })
	if len(listed) == 0 {
		return nil, fmt.Errorf("the list %s names no file", r.FilesFrom)
	}
	paths := slices.Concat(r.Paths, listed)
	if r.FilesFrom == "-" && slices.Contains(paths, "-") {
		return nil, errors.New("standard input cannot hold both the list and a puzzle")
	}
	return paths, nil
}

func readList(path string, stdin io.Reader) ([]byte, error) {
	if path == "-" {
		return disk.ReadAll(stdin, maxListSize)
	}
	return disk.ReadFile(path, maxListSize)
}
