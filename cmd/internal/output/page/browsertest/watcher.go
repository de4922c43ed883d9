package browsertest

import (
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// A watcher collects what no page of ours may do.
type watcher struct {
	mutex  sync.Mutex
	loaded bool // the page itself has been asked for
	found  []string
}

func (w *watcher) notice(event any) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		w.found = append(w.found, event.ExceptionDetails.Text+" "+describe(event.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		if event.Type == runtime.ConsoleAPICalledTypeError {
			w.found = append(w.found, "console.error: "+describe(event.Args...))
		}
	case *log.EventEntryAdded:
		if event.Entry.Level == log.EntryLevelError {
			w.found = append(w.found, "the browser says: "+event.Entry.Text)
		}
	case *network.EventRequestWillBeSent:
		if w.loaded && !strings.HasPrefix(event.Request.URL, "data:") {
			w.found = append(w.found, "request for "+event.Request.URL)
		}
		w.loaded = true
	}
}

func (w *watcher) faults() []string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return slices.Clone(w.found)
}

func describe(values ...*runtime.RemoteObject) string {
	var words []string
	for _, value := range values {
		if value != nil {
			words = append(words, value.Description+string(value.Value))
		}
	}
	return strings.Join(words, " ")
}
