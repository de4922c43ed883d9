//go:build !purego

package kernel

// A CPU with VBMI2 never chooses the packed kernels that imitate it. As a set of their own, they
// are tested on every CPU with AVX-512.
func init() {
	imitating := *All[len(All)-1]
	imitating.Name += "-without-vbmi2"
	imitating.PackRows, imitating.PackedCells = packRowsAVX512, packedCellsAVX512
	All = append(All, &imitating)
}
