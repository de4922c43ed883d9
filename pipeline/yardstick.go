package pipeline

import (
	"crypto/sha512"
	"time"

	"github.com/batch/batch/pipeline/internal/clock"
)

// Even CPU time grows when a neighbour shares the core, or the clock is turned down. The yardstick
// is fixed work between the files, whose time shows by how much. It is a hash because that shares
// no code with the engines, and is assembly that a new build does not change. Other work would
// make stored histories slower or faster.
const (
	yardstickBytes = 8 << 10
	yardstickPause = 500 * time.Microsecond
)

var yardstickInput [yardstickBytes]byte

// Yardstick times some fixed work, for a row's field of that name. It returns 0 if the pool does
// not measure CPU time, or if the worker has only just done so.
func (w *Worker) Yardstick() time.Duration {
	tools := w.tools()
	if !tools.solver.MeasureCPU {
		return 0
	}
	start := clock.Now()
	if start < tools.nextYardstick {
		return 0
	}
	tools.nextYardstick = start + yardstickPause
	sha512.Sum512(yardstickInput[:])
	return since(start)
}
