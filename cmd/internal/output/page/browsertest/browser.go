// Package browsertest opens the pages that batch writes in headless Chromium, for tests.
//
//	page := browsertest.Start(t).Open(t, "report.html", browsertest.Screen{Width: 390, Height: 844, Touch: true})
//	page.WantText("#verdict", "green")
//	page.Screenshot("phone.png")
//
// A page fails its test if it throws, logs an error, or asks for any other file or address.
package browsertest

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// pageTimeout bounds all that one test does with a page. It is long, for a busy machine.
const pageTimeout = 3 * time.Minute

// A Browser is a running Chromium. It is slow to start, so subtests should share one.
type Browser struct{ ctx context.Context }

// Start starts a browser that ends with the test. It skips the test under -short, and also
// if there is no Chromium, unless BATCH_REQUIRE_BROWSER is set.
func Start(t testing.TB) Browser {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the browser")
	}
	program := findChromium()
	if program == "" && os.Getenv("BATCH_REQUIRE_BROWSER") != "" {
		t.Fatal("BATCH_REQUIRE_BROWSER is set, but there is no Chromium on the PATH")
	}
	if program == "" {
		t.Skip("there is no Chromium on the PATH, so the page is not tested")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("hide-scrollbars", false), // they take room on a real desktop
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return Browser{ctx}
}

func findChromium() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// A Screen is the device that shows a page. The zero value is a light desktop of 1280 by 900.
type Screen struct {
	Width, Height int64 // in CSS pixels
	Touch         bool  // a phone or a tablet, with two dots to a pixel
	Dark          bool  // the user prefers a dark colour scheme
}

// Open loads an HTML file in a new tab, which is closed when the test ends.
func (b Browser) Open(t testing.TB, path string, screen Screen) *Page {
	t.Helper()
	absolute, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	address := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")}).String()
	watcher := new(watcher)
	ctx, cancel := context.WithTimeout(b.ctx, pageTimeout)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(watcher.notice))
	t.Cleanup(cancel)
	t.Cleanup(func() {
		_ = chromedp.Do(ctx, nextFrame) // events come before the reply; a dead tab has already failed the test
		for _, fault := range watcher.faults() {
			t.Errorf("%s: %s", filepath.Base(path), fault)
		}
	})
	page := &Page{t, ctx}
	page.SetScreen(screen)
	page.Do(chromedp.Navigate(address))
	return page
}

// SetScreen moves the page to another screen, as when a window is resized.
func (p *Page) SetScreen(s Screen) {
	p.t.Helper()
	var options []chromedp.EmulateViewportOption
	if s.Touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2))
	}
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if s.Dark {
		scheme.Value = "dark"
	}
	p.Do(
		command(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}}),
		chromedp.EmulateViewport(cmp.Or(s.Width, 1280), cmp.Or(s.Height, 900), options...),
	)
}
