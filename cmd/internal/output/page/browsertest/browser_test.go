package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A recorder is a test whose errors are kept, and fail nothing.
type recorder struct {
	*testing.T
	errors []string
}

func (r *recorder) Errorf(format string, arguments ...any) {
	r.errors = append(r.errors, fmt.Sprintf(format, arguments...))
}

func writePage(t *testing.T, body string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a page #1.html")
	if err := os.WriteFile(path, []byte(`<!DOCTYPE html><meta name="viewport" content="width=device-width">`+body), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBrowser(t *testing.T) {
	browser := Start(t)

	for want, body := range map[string]string{
		"boom":             `<script>throw new Error("boom")</script>`,
		"console.error":    `<script>console.error("no")</script>`,
		"request for file": `<img src="chart.png">`,
		"the browser says": `<meta http-equiv="Content-Security-Policy" content="script-src 'none'"><script>1</script>`,
	} {
		r := new(recorder)
		t.Run(want, func(t *testing.T) {
			r.T = t
			browser.Open(r, writePage(t, body), Screen{})
		})
		if r.T != nil && !strings.Contains(strings.Join(r.errors, "\n"), want) {
			t.Errorf("%s: got the errors %q, want %q", body, r.errors, want)
		}
	}

	t.Run("screens", func(t *testing.T) {
		const screen = `[innerWidth, innerHeight, navigator.maxTouchPoints > 0, matchMedia("(prefers-color-scheme: dark)").matches].join()`
		page := browser.Open(t, writePage(t, `<p>shown<b hidden>not</b></p>`), Screen{Width: 390, Height: 844, Touch: true, Dark: true})
		phone := Eval[string](page, screen)
		page.SetScreen(Screen{})
		if desktop := Eval[string](page, screen); phone != "390,844,true,true" || desktop != "1280,900,false,false" {
			t.Errorf("the phone is %s, and the desktop %s", phone, desktop)
		}
		if got := page.Text("p") + page.Text("b"); got != "shown" {
			t.Errorf("the visible text is %q", got)
		}
	})
}
