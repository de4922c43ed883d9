package schedule

import (
	"context"
	"slices"
	"testing"
)

func TestPanicAfterAskingToRunAloneRepeatsNoOtherTask(t *testing.T) {
	var started []int
	plan := Plan{
		Count: 3, Cores: 1, Memory: 1 << 20,
		Equip:  func(*Seat) func() { return func() {} },
		Finish: func(int, error) {},
		Hire: func(w *Worker) Task {
			return func(_ context.Context, index int) error {
				started = append(started, index)
				if index == 0 {
					panic(w.Seat().RequireAlone())
				}
				return nil
			}
		},
	}
	for range plan.Run(t.Context()) {
	}
	if want := []int{0, 1, 2}; !slices.Equal(started, want) {
		t.Errorf("the tasks started as %v, want %v", started, want)
	}
}
