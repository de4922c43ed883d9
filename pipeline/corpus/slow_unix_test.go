//go:build unix

package corpus

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/batch/batch/pipeline/internal/raw"
)

// The time is that of synctest, so it counts the opens that had to wait for each other.
func TestFoldersAreListedTogetherOnASlowDisk(t *testing.T) {
	var files, folders, inputs []string
	for i := range 200 {
		folder := fmt.Sprintf("inputs/%d/%d", i%4, i)
		folders, inputs = append(folders, folder), append(inputs, folder+"/deep/1.txt")
		files = append(files, inputs[i], fmt.Sprintf("outputs/%d/%d/deep/1.out", i%4, i))
	}
	makeFiles(t, strings.Join(files, " ")+" outputs/0/0/deep/lost.out", "")
	names := func(c *Corpus) (all []string) {
		for i := range c.Inputs {
			all = append(all, c.Inputs[i].Name(), c.ExpectedFiles[i].Name())
		}
		return append(all, fmt.Sprint(len(c.Leftovers)))
	}
	for _, paths := range []string{"inputs", "inputs/**/*.txt", "inputs/*/*/deep/?.txt", strings.Join(folders, " "), strings.Join(inputs, " ")} {
		want := names(findPaired(t, paths, Request{}))
		synctest.Test(t, func(t *testing.T) {
			var opens atomic.Int64
			defer func() { raw.OpenFolder = os.Open }()
			raw.OpenFolder = func(path string) (*os.File, error) {
				opens.Add(1)
				time.Sleep(time.Millisecond)
				return os.Open(path)
			}
			start := time.Now()
			got := names(findPaired(t, paths, Request{}))
			if waits := int64(time.Since(start) / time.Millisecond); waits > opens.Load()/8 || !slices.Equal(got, want) {
				t.Errorf("%.30s: %d opens took as long as %d, and found %d names of %d", paths, opens.Load(), waits, len(got), len(want))
			}
		})
	}
}
