// Package disk reads and writes whole files for batch's other packages. A read has a limit on its
// size, and a write leaves the file whole, either old or new.
package disk

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Cause strips the operation and path from an error, for a message that names the file itself.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}

// SameFile reports whether two paths lead to one file that exists.
func SameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// Resolve follows symbolic links to a file that need not exist. It stops at a name for an
// open descriptor, such as /dev/stdout, whose file belongs to whoever opened it.
func Resolve(path string) (target string, isDescriptor bool) {
	const mostLinks = 40
	for range mostLinks {
		folder, name := filepath.Split(path)
		if physical, err := filepath.EvalSymlinks(cmp.Or(folder, ".")); err == nil {
			path = filepath.Join(physical, name)
		}
		if strings.HasPrefix(path, "/proc/") || strings.HasPrefix(path, "/dev/fd/") {
			return path, true
		}
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		folder, _ = filepath.Split(path)
		if filepath.IsAbs(link) {
			folder = ""
		}
		path = folder + link
	}
	return path, false
}

const temporaryPrefix, temporarySuffix = ".batch-", ".tmp"

// IsTemporary reports whether a base name is one that a killed writer may have left.
func IsTemporary(name string) bool {
	return strings.HasPrefix(name, temporaryPrefix) && strings.HasSuffix(name, temporarySuffix)
}
