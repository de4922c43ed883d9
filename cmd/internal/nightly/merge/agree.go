package merge

import (
	"fmt"

	"github.com/batch/batch/pipeline"
)

// A command is what was done with a file. Each says more than the one before, and the shards of one
// run must all come from the same.
type command int

const (
	solved command = iota
	updated
	checked
)

func commandOf(row *pipeline.Row) command {
	switch {
	case row.Status != pipeline.OK:
		return updated
	case row.Expected != "":
		return checked
	}
	return solved
}

// failWeakerCommands fails the good rows that say less than others do, and returns the most that any says.
func (m *merger) failWeakerCommands() (strongest command) {
	for i := range m.rows {
		if m.rows[i].Status.Good() {
			strongest = max(strongest, commandOf(&m.rows[i]))
		}
	}
	names := [...]string{solved: "solved", updated: "updated", checked: "checked"}
	for i := range m.rows {
		if row := &m.rows[i]; row.Status.Good() && commandOf(row) < strongest {
			done, wanted := names[commandOf(row)], names[strongest]
			row.Fail(pipeline.Error, fmt.Sprintf("it was %s but not %s, as the other shards' files were", done, wanted))
		}
	}
	return strongest
}
