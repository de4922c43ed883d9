package dp

import (
	"fmt"

	"github.com/batch/batch/dp/internal/kernel"
)

// A Kernel is an instruction set for the inner loops. All give the same answers.
// The zero value is the fastest that this machine can run.
type Kernel struct{ set *kernel.Set }

// Kernels lists the kernels that this build can run on this machine, slowest first.
// The first is always "portable"; "avx2" and "avx512", or "neon", may follow.
func Kernels() []Kernel {
	kernels := make([]Kernel, len(kernel.Available))
	for i, set := range kernel.Available {
		kernels[i] = Kernel{set}
	}
	return kernels
}

// ParseKernel returns the kernel of that name from [Kernels], or the fastest for "auto".
func ParseKernel(name string) (Kernel, error) {
	if name == "auto" {
		return Kernel{}, nil
	}
	names := "auto"
	for _, k := range Kernels() {
		if k.String() == name {
			return k, nil
		}
		names += ", " + k.String()
	}
	return Kernel{}, fmt.Errorf("no kernel %q can run here; this build on this machine has %s", name, names)
}

// String returns the name of the instruction set.
func (k Kernel) String() string { return k.functions().Name }

func (k Kernel) functions() *kernel.Set {
	if k.set == nil {
		return kernel.Available[len(kernel.Available)-1]
	}
	return k.set
}
