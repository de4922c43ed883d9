//go:build !unix

package disk

import (
	"io/fs"
	"os"
)

// access cannot tell without writing here, so the first write finds out.
func access(string) error { return nil }

func keepOwner(*os.File, fs.FileInfo) {}
