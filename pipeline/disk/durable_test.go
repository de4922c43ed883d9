package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEachNewNameIsFollowedByASyncOfItsFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	var synced []string // each folder, with what it held then
	sync := syncFolder
	t.Cleanup(func() { syncFolder = sync })
	syncFolder = func(path string) error {
		names, _ := filepath.Glob(filepath.Join(path, "*"))
		synced = append(synced, filepath.ToSlash(strings.Join(names, " ")))
		return sync(path)
	}
	if err := errors.Join(WriteDurably("a/b/file", nil), MakeFolderDurably("a/c/"), Write("a/d/file", nil)); err != nil {
		t.Fatal(err)
	}
	if want := []string{"a", "a/b", "a/b/file", "a/b a/c"}; !slices.Equal(synced, want) {
		t.Errorf("synced %q, want %q", synced, want)
	}
	if err := MakeFolderDurably("a/c"); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a folder was made twice: %v", err)
	}
	syncFolder = func(string) error { return os.ErrClosed }
	if err := WriteDurably("a/b/file", nil); !errors.Is(err, os.ErrClosed) {
		t.Errorf("a failed sync gave %v", err)
	}
}
