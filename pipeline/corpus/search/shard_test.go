package search

import (
	"fmt"
	"testing"
)

func shardsOf(name string, count uint64) (indexes []uint64) {
	for index := uint64(1); index <= count; index++ {
		if (&Shard{index, count}).Holds(name) {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

// The shard is from: printf inputs/1.txt | sha256sum
func TestHashIsPinned(t *testing.T) {
	if got := shardsOf("inputs/1.txt", 1000); len(got) != 1 || got[0] != 919 {
		t.Errorf("it is in %v", got)
	}
}

func TestShardsAreEven(t *testing.T) {
	var sizes [8]int
	for i := range 8000 {
		for _, index := range shardsOf(fmt.Sprintf("inputs/%05d.txt", i), 8) {
			sizes[index-1]++
		}
	}
	for _, size := range sizes {
		if size < 900 || size > 1100 {
			t.Fatalf("the sizes are %v", sizes)
		}
	}
}
