package browsertest

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "a folder to save pictures of the pages in")

// A Page is an open tab. Its methods end the test if the browser fails.
type Page struct {
	t   testing.TB
	ctx context.Context
}

// An Action is something done to a page, such as chromedp.Click or chromedp.KeyEvent.
type Action = chromedp.Action[chromedp.Void]

// nextFrame waits for two frames, so that what the page put off until the first has been drawn.
var nextFrame = chromedp.Evaluate[chromedp.Void](`new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))`, chromedp.EvalAwaitPromise)

// Do carries out some actions, and waits until the page has drawn their result.
func (p *Page) Do(actions ...Action) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, chromedp.Steps(actions...), nextFrame); err != nil {
		p.t.Fatal(err)
	}
}

// Eval returns the value of a JavaScript expression, or what its promise resolves to.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// WaitFor waits until a JavaScript expression is true.
func (p *Page) WaitFor(condition string) {
	p.t.Helper()
	for !Eval[bool](p, condition) {
		p.Do()
	}
}

// Text returns the visible text of the first element that a CSS selector matches.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	return Eval[string](p, fmt.Sprintf(`(e => e.checkVisibility() ? e.innerText ?? e.textContent : "")(document.querySelector(%q))`, selector))
}

// WantText fails the test unless an element's visible text holds want.
func (p *Page) WantText(selector, want string) {
	p.t.Helper()
	if got := p.Text(selector); !strings.Contains(got, want) {
		p.t.Errorf("%s says %q, want %q", selector, got, want)
	}
}

// Screenshot saves a PNG of the screen under a file name, if go test was given -screenshots FOLDER.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	if *screenshots == "" {
		return
	}
	picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name), picture, 0o644)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

// Wheel turns the mouse wheel at a point, to scroll down by so many pixels.
func Wheel(x, y, down float64) Action {
	const right = 1e-6 // Chromium needs both distances, and cdproto leaves out a 0
	return command(input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, X: x, Y: y, DeltaX: right, DeltaY: down})
}

// Swipe drags a finger from a point, to the right and down by so many pixels.
func Swipe(x, y, right, down float64) Action {
	const moves = 8
	actions := []Action{touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: x, Y: y})}
	for i := 1.0; i <= moves; i++ {
		actions = append(actions, touch(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: x + right*i/moves, Y: y + down*i/moves}))
	}
	return chromedp.Steps(append(actions, touch(input.DispatchTouchEventTypeTouchEnd))...)
}

func touch(kind input.DispatchTouchEventType, points ...*input.TouchPoint) Action {
	return command(input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
}

func command[P, R any](name cdp.Command[P, R], params P) Action {
	return chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, name, params)
		return err
	})
}
