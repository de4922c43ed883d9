package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// load returns the newest state that can be read. damage says why a newer one cannot. Runs store no
// state while there is damage, so it lasts until the file is restored or a run is accepted.
func (h *History) load(ctx context.Context) (state *State, damage, err error) {
	ids, err := h.ids()
	if err != nil {
		return nil, nil, err
	}
	wanted := 0 // the newest run that a later one built on
	for _, id := range slices.Backward(ids) {
		run, err := h.read(ctx, id)
		if err != nil {
			return nil, nil, err
		}
		_, hasState := run.Checksums[stateFile(0)]
		switch wanted = max(wanted, run.BeganAfter); {
		case run.hasOldState():
			state, lost := h.importState(ctx, run)
			return state, cmp.Or(damage, lost), ctx.Err()
		case !hasState && run.Acceptance == nil && run.Damage == "":
			continue
		}
		state, lost := readState(ctx, h.path(id, stateFile(run.acceptances)))
		if lost == nil {
			return state, damage, nil
		}
		if damage = cmp.Or(damage, lost); !run.IsFinished() {
			damage = errors.New(run.Damage)
		}
	}
	state, lost := h.importState(ctx, nil)
	if wanted != 0 {
		lost = fmt.Errorf("run %d has been deleted, and no other holds a state", wanted)
	}
	return state, cmp.Or(damage, lost), ctx.Err()
}

func damageFinding(id int, damage error) Finding {
	detail := fmt.Sprintf("the baseline may be out of date or incomplete, since %v", damage)
	return Finding{Kind: Damaged, Since: id, Detail: detail, Red: true}
}
