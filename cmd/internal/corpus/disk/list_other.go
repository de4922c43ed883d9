//go:build !linux

package disk

import (
	"io/fs"
	"os"
)

func list(path string) (map[string]fs.FileMode, error) {
	entries, err := os.ReadDir(path)
	types := make(map[string]fs.FileMode, len(entries))
	for _, entry := range entries {
		types[entry.Name()] = entry.Type()
	}
	return types, err
}
