package schedule

import (
	"context"
	"errors"
	"testing"
	"time"
)

func TestTimeoutReachesDerivedContexts(t *testing.T) {
	const limit = 120 * time.Millisecond
	start := time.Now()
	ctx, cancel := WithTimeout(t.Context(), limit)
	defer cancel()
	child, cancelChild := context.WithCancel(ctx)
	defer cancelChild()
	<-child.Done()
	if took := time.Since(start); took < limit-20*time.Millisecond { // the two clocks differ on Windows
		t.Errorf("it ended after %v", took)
	}
	for _, err := range []error{ctx.Err(), child.Err(), context.Cause(ctx), context.Cause(child)} {
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	}
}

func TestCancellingIsNoTimeout(t *testing.T) {
	interrupt := errors.New("interrupt")
	parent, cancelParent := context.WithCancelCause(t.Context())
	first, cancelFirst := WithTimeout(parent, time.Hour)
	second, cancelSecond := WithTimeout(parent, time.Hour)
	defer cancelSecond()
	if cancelFirst(); !errors.Is(first.Err(), context.Canceled) || second.Err() != nil {
		t.Errorf("got %v and %v", first.Err(), second.Err())
	}
	if cancelParent(interrupt); !errors.Is(second.Err(), context.Canceled) || !errors.Is(context.Cause(second), interrupt) {
		t.Errorf("got %v, caused by %v", second.Err(), context.Cause(second))
	}
}

func TestSuspensionIsNotCounted(t *testing.T) {
	c := countdown{left: time.Second}
	for i, s := range []struct{ took, left time.Duration }{
		{60 * time.Millisecond, 940 * time.Millisecond},
		{time.Hour, 940 * time.Millisecond},
		{50 * time.Millisecond, 890 * time.Millisecond},
		{time.Second, 890 * time.Millisecond},
		{time.Second, 840 * time.Millisecond},
	} {
		if c.endStep(c.since + s.took); c.left != s.left {
			t.Fatalf("after step %d, %v is left; want %v", i+1, c.left, s.left)
		}
	}
}
