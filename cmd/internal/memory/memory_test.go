package memory

import "testing"

func TestDefaultBudgetFollowsTheLowerLimit(t *testing.T) {
	const mib = 1 << 20
	for _, c := range []struct {
		container uint64
		slurm     map[string]string
		want      int64
	}{
		{0, nil, 4096 * mib},
		{1 << 62, nil, 4096 * mib},
		{1024 * mib, nil, 768 * mib},
		{64 * mib, nil, 32 * mib},
		{16 * mib, nil, mib},
		{1024 * mib, map[string]string{"SLURM_MEM_PER_NODE": "400"}, 300 * mib},
		{200 * mib, map[string]string{"SLURM_MEM_PER_NODE": "400"}, 150 * mib},
		{0, map[string]string{"SLURM_MEM_PER_CPU": "100", "SLURM_CPUS_ON_NODE": "4"}, 300 * mib},
		{0, map[string]string{"SLURM_MEM_PER_NODE": "0", "SLURM_CPUS_ON_NODE": "4"}, 4096 * mib}, // --mem=0 is the whole node
	} {
		if got := budgetWithin(c.container, slurmMemory(func(name string) string { return c.slurm[name] })); got != c.want {
			t.Errorf("in a container of %d MiB with %v: got %d MiB, want %d", c.container/mib, c.slurm, got/mib, c.want/mib)
		}
	}
}
