package search

import (
	"context"
	"os"
	"testing"
	"testing/fstest"

	"github.com/batch/batch/pipeline/corpus/filetree"
)

func TestCancellingEndsASearchAtTheNextFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", fstest.MapFS{"s/a/1.in": {}, "s/b/1.in": {}, "s/c/1.in": {}, "s/d/1.in": {}}); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"s", "s/*/*.in", "s/**"} {
		ctx := &doneOnceListed{Context: t.Context()}
		tree, err := filetree.New(ctx)
		if err != nil {
			t.Fatal(err)
		}
		ctx.dir = tree.Folder("s")
		_, _ = Find(tree, []string{path}, false)
		for _, name := range []string{"a", "b", "c", "d"} {
			if tree.Folder("s/" + name).IsListed() {
				t.Errorf("%s: the search went on to s/%s", path, name)
			}
		}
	}

}

type doneOnceListed struct {
	context.Context
	dir *filetree.Folder
}

func (c doneOnceListed) Err() error {
	if c.dir.IsListed() {
		return context.Canceled
	}
	return nil
}
