package pipeline_test

import (
	"bytes"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/batch/batch/pipeline"
)

func TestCPUTimeIsMeasuredOnlyWhenAskedFor(t *testing.T) {
	paths, _ := filepath.Glob("../inputs/*-sample-*.txt")
	for _, asked := range []bool{false, true} {
		rows := slices.Collect(pipeline.Rows(t.Context(), pipeline.Pool{Jobs: 1, Stripes: 2, MeasureCPU: asked}, pipeline.Options{}, paths))
		if len(rows) == 0 || rows[0].Yardstick > 0 != asked {
			t.Fatalf("with MeasureCPU %v, the rows are %+v", asked, rows)
		}
		for _, row := range rows {
			if row.CPU > 0 != (asked && runtime.GOOS != "windows") {
				t.Errorf("with MeasureCPU %v, %s has the CPU time %v", asked, row.File, row.CPU)
			}
		}
	}
}

func TestTimedColumnsComeLast(t *testing.T) {
	for columns, end := range map[pipeline.CSV]string{
		{}:                        ",message\n",
		{CPU: true}:               ",message,cpu_us,yardstick_us\n",
		{Solver: true}:            ",message,solver,cpu_us,peak_kib\n",
		{Solver: true, CPU: true}: ",message,solver,cpu_us,peak_kib,yardstick_us\n",
	} {
		if header := columns.AppendHeader(nil); !bytes.HasSuffix(header, []byte(end)) {
			t.Errorf("%+v: got %s", columns, strings.TrimSpace(string(header)))
		}
	}
}
