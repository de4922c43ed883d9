package program

import (
	"os"
	"testing"
)

// quick reports whether the long sweeps are to be cut short. BATCH_SWEEPS=1 runs them in full, as .ci/run does.
func quick() bool { return testing.Short() || os.Getenv("BATCH_SWEEPS") == "" }
