package search

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/batch/batch/pipeline/corpus/filetree"
)

// A Shard is part Index of Count, from 1. The zero value is the whole. It is a flag's value.
type Shard struct{ Index, Count uint64 }

// Set reads I/N.
func (s *Shard) Set(value string) error {
	index, count, _ := strings.Cut(value, "/")
	i, indexErr := strconv.ParseUint(index, 10, 64)
	n, countErr := strconv.ParseUint(count, 10, 64)
	if indexErr != nil || countErr != nil || i < 1 || i > n {
		return errors.New("expected I/N with I from 1 to N, as in 2/8")
	}
	*s = Shard{i, n}
	return nil
}

func (s *Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// Type names the value in help.
func (*Shard) Type() string { return "I/N" }

// Holds reports whether a file, by its name in reports, is in the shard. The hash must never
// change: the shards of one run may come from different releases.
func (s *Shard) Holds(name string) bool {
	if s.Count == 0 {
		return true
	}
	hash := sha256.Sum256([]byte(filetree.Key(name)))
	return binary.BigEndian.Uint64(hash[:])%s.Count == s.Index-1
}
