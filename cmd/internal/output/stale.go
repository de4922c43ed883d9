package output

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline/disk"
)

// A command that fails must not leave last night's file to be taken for tonight's.

// unfinished is all that a report says if its command is killed.
const unfinished = "the command did not finish"

// Withdraw is for the start of a command. If the target holds an earlier report of batch's own, it puts a
// notice in its place. It fails if the file cannot be written, but then too the earlier verdict is gone.
func Withdraw(target Target) error {
	if !target.Format.IsReportAt(target.Path) || isWrittenThrough(target.Path) || isInHistory(target.Path) {
		return nil
	}
	return replaceOrRemove(target.Path, noticeIn(target.Format, unfinished))
}

// FailJUnit makes the report at a path fail, unless the command has written one that does.
func FailJUnit(path, cause string) {
	start, err := startOf(path)
	isGreen := regexp.MustCompile(`<testsuites [^>]* failures="0" errors="0"`).MatchString(start)
	hasFailed := JUnit.begins(start) && !isGreen && !strings.Contains(start, `message="`+unfinished)
	if hasFailed || isWrittenThrough(path) {
		return
	}
	isNew := errors.Is(err, fs.ErrNotExist) || err == nil && start == ""
	isReport := JUnit.begins(start) || JUnit.hasExtensionOf(path) && strings.Contains(start, "<testsuite")
	// No error is reported, since the command is failing already.
	switch {
	case isReport:
		_ = replaceOrRemove(path, noticeIn(JUnit, cause))
	case isNew && JUnit.hasExtensionOf(path) && disk.CheckWritable(path) == nil:
		_ = disk.Write(path, noticeIn(JUnit, cause))
	}
}

// noticeIn returns a report that says only why there is none. It is nil for rows, whose reader must miss the file.
func noticeIn(format Format, cause string) []byte {
	var notice bytes.Buffer
	switch format {
	case JUnit: // a CI system may pass over a report that is missing
		var report results.JUnit
		report.Fail(cause)
		_ = report.Write(&notice) // a buffer takes everything
	case HTML:
		fmt.Fprintf(&notice, "%s\">\n<title>No result</title>\n</head>\n<body>\n<h1>No result</h1>\n"+
			"<p>There is no result yet, because %s.</p>\n</body>\n</html>\n", pageStart, html.EscapeString(cause))
	}
	return notice.Bytes()
}

// replaceOrRemove removes the file if there is no notice, or if that cannot be written.
func replaceOrRemove(path string, notice []byte) error {
	writeErr := disk.CheckWritable(path)
	if writeErr == nil && notice != nil {
		writeErr = disk.Write(path, notice)
		if writeErr == nil {
			return nil
		}
	}
	resolved, _ := disk.Resolve(path)
	err := os.Remove(resolved)
	if err != nil { // the file may be writable where its folder is not
		err = os.Truncate(resolved, 0)
	}
	switch {
	case err != nil:
		return fmt.Errorf("cannot remove %s, which is the result of an earlier run: %w", path, disk.Cause(err))
	case writeErr != nil:
		return fmt.Errorf("%w; the earlier result there was removed, so that it is not taken for this one", writeErr)
	}
	return nil
}
