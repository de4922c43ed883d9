package corpus

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// BenchmarkDeepFolders reports what four times the depth costs. The paths alone make that 16
// times as many bytes, and a walk from the root for each folder would make it 64.
func BenchmarkDeepFolders(b *testing.B) {
	b.Chdir(b.TempDir())
	roots, depths := []string{"shallow", "deep"}, []int{100, 400}
	for i, root := range roots {
		for level := range depths[i] {
			dir := filepath.Join(root, "inputs", strings.Repeat("d/", level))
			if err := os.MkdirAll(dir, 0o777); err != nil {
				b.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(dir, "1.txt"), nil, 0o666); err != nil {
				b.Fatal(err)
			}
		}
	}
	var took [2]time.Duration
	for b.Loop() {
		for i, root := range roots {
			start := time.Now()
			if _, err := Find(b.Context(), Request{Paths: []string{root}, Paired: true}); err != nil {
				b.Fatal(err)
			}
			took[i] += time.Since(start)
		}
	}
	b.ReportMetric(float64(took[1])/float64(took[0]), "ratio")
}
