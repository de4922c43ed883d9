package output

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline/disk"
)

// A command that fails must not leave last night's file to be taken for tonight's.

// RemoveOldRows removes the file at a path, if it holds the rows of an earlier run and may be written.
func RemoveOldRows(path string) error {
	start, _ := startOf(path) // what cannot be read is left to the policy
	isRows := Format("csv").begins(start) || Format("jsonl").begins(start)
	target, isDescriptor := disk.Resolve(path)
	if !isRows || isDescriptor || isInHistory(path) || disk.CheckWritable(path) != nil {
		return nil
	}
	return os.Remove(target)
}

const unfinished = "the command did not finish"

// StartJUnit replaces an earlier JUnit report by one that fails, which is all that a kill can leave.
func StartJUnit(path string) {
	if start, _ := startOf(path); JUnit.begins(start) {
		writeFailure(path, unfinished)
	}
}

// FailJUnit makes the report at a path fail, unless the command has written one that does.
func FailJUnit(path, cause string) {
	start, err := startOf(path)
	isGreen := regexp.MustCompile(`<testsuites [^>]* failures="0" errors="0"`).MatchString(start)
	if JUnit.begins(start) && !isGreen && !strings.Contains(start, `message="`+unfinished) {
		return
	}
	isNew := errors.Is(err, fs.ErrNotExist) || err == nil && start == ""
	if JUnit.begins(start) || JUnit.hasExtensionOf(path) && (isNew || strings.Contains(start, "<testsuite")) {
		writeFailure(path, cause)
	}
}

// writeFailure reports no error: the command finds out by itself, or is failing already.
func writeFailure(path, cause string) {
	var report results.JUnit
	var content bytes.Buffer
	report.Fail(cause)
	if report.Write(&content) == nil && !isWrittenThrough(path) && disk.CheckWritable(path) == nil {
		_ = disk.Write(path, content.Bytes())
	}
}
