package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/batch/batch/pipeline/disk"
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

// BenchmarkManyFolders reports what ten times the folders cost, when a shell has listed them.
func BenchmarkManyFolders(b *testing.B) {
	b.Chdir(b.TempDir())
	var folders [2][]string
	for i, count := range []int{300, 3000} {
		for number := range count {
			dir := fmt.Sprintf("%d/inputs/%d", count, number)
			folders[i] = append(folders[i], dir)
			for _, path := range []string{
				fmt.Sprintf("%s/%d.txt", dir, number), fmt.Sprintf("%d/outputs/%d/%[2]d.out", count, number),
				fmt.Sprintf("%d/inputs/ans/%d.out", count, number),
			} {
				if err := disk.Write(path, []byte("1\n")); err != nil {
					b.Fatal(err)
				}
			}
		}
	}
	for name, expected := range map[string]string{"mirror": "", "template": "{dir}/../ans/{name}.out"} {
		b.Run(name, func(b *testing.B) {
			var took [2]time.Duration
			for b.Loop() {
				for i, paths := range folders {
					runtime.GC()
					start := time.Now()
					if _, err := Find(b.Context(), Request{Paths: paths, Expected: expected, Paired: true}); err != nil {
						b.Fatal(err)
					}
					took[i] += time.Since(start)
				}
			}
			b.ReportMetric(float64(took[1])/float64(took[0]), "ratio")
		})
	}
}
