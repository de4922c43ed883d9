package disk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// list reads the kernel's records itself: os.ReadDir makes two allocations for each name. That
// costs a tenth of the time of one shard in sixteen of 20,000 small files, which lists them all.
func list(path string) (map[string]fs.FileMode, error) {
	folder, err := os.OpenFile(path, os.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	// names holds, for each entry, its type, its name and a NUL.
	var names strings.Builder
	count, buffer := 0, make([]byte, 32<<10)
	if info, err := folder.Stat(); err == nil {
		names.Grow(int(min(info.Size()/2, 1<<24)))
	}
	for {
		n, err := unix.Getdents(int(folder.Fd()), buffer)
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if err != nil {
			return nil, &fs.PathError{Op: "getdents", Path: path, Err: err}
		}
		if n == 0 {
			return typesOf(path, names.String(), count), nil
		}
		// A record is as in getdents64(2).
		const lengthAt, typeAt, nameAt = 16, 18, 19
		for records := buffer[:n]; len(records) > 0; count++ {
			length := binary.NativeEndian.Uint16(records[lengthAt:])
			names.Write(records[typeAt : nameAt+bytes.IndexByte(records[nameAt:length], 0)+1])
			records = records[length:]
		}
	}
}

func typesOf(path, names string, count int) map[string]fs.FileMode {
	types := make(map[string]fs.FileMode, count)
	for range count {
		kind, end := names[0], 1+strings.IndexByte(names[1:], 0)
		name := names[1:end]
		switch names = names[end+1:]; {
		case kind == unix.DT_REG:
			types[name] = 0
		case name == "." || name == "..":
		case kind == unix.DT_DIR:
			types[name] = fs.ModeDir
		default: // rare, or from a file system that does not say
			types[name] = fs.ModeIrregular
			if info, err := os.Lstat(asPrefix(path) + name); err == nil {
				types[name] = info.Mode().Type()
			}
		}
	}
	return types
}
