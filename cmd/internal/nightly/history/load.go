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
	deleted := 0 // the newest run that a later one built on, and that is gone
	for _, id := range slices.Backward(ids) {
		run, err := h.read(ctx, id)
		if err != nil {
			return nil, nil, err
		}
		if deleted > id {
			damage = cmp.Or(damage, deletedState(deleted))
		}
		if run.hasOldState() {
			state, lost := h.importState(ctx, run)
			return state, cmp.Or(damage, lost), ctx.Err()
		}
		if _, isKept := slices.BinarySearch(ids, run.BeganAfter); !isKept {
			deleted = max(deleted, run.BeganAfter)
		}
		if !run.lists(stateFile(0)) && !run.leftState && run.Acceptance == nil && run.Damage == "" {
			continue
		}
		state, lost := readState(ctx, h.path(id, stateFile(run.acceptances)), id)
		if lost == nil {
			return state, damage, nil
		}
		damage = cmp.Or(damage, lost)
		if !run.IsFinished() && run.Damage != "" {
			damage = errors.New(run.Damage)
		}
	}
	state, lost := h.importState(ctx, nil)
	if deleted != 0 {
		lost = deletedState(deleted)
	}
	return state, cmp.Or(damage, lost), ctx.Err()
}

func deletedState(id int) error {
	return fmt.Errorf("run %d has been deleted, and no later one holds a state", id)
}

func damageFinding(id int, damage error) Finding {
	detail := fmt.Sprintf("the baseline may be out of date or incomplete, since %v", damage)
	return Finding{Kind: Damaged, Since: id, Detail: detail, Red: true}
}
