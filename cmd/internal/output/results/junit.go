package results

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
)

// JUnit collects rows as test cases, in one suite for each folder. The zero value is empty.
type JUnit struct {
	suites  []*junitSuite
	byName  map[string]*junitSuite
	repeats map[string]int
	counts  junitCounts
}

type junitCounts struct {
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Skipped  int     `xml:"skipped,attr"`
	Time     seconds `xml:"time,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Timestamp string      `xml:"timestamp,attr"`
	Cases     []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Time    seconds       `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Body    string `xml:",chardata"` // all that GitLab shows
}

type seconds time.Duration

// MarshalText avoids exponents, which not every reporter reads.
func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.6f", time.Duration(s).Seconds()), nil
}

// junitTime is the form of Ant's schema, which allows no time zone.
const junitTime = "2006-01-02T15:04:05"

// Add makes a row a test case.
func (j *JUnit) Add(row *pipeline.Row) {
	if j.byName == nil {
		j.byName, j.repeats = map[string]*junitSuite{}, map[string]int{}
	}
	file := text.Printable(row.File)
	suiteName := path.Dir(file)
	if suiteName == "." {
		suiteName = "batch"
	}
	suite := j.byName[suiteName]
	if suite == nil {
		suite = &junitSuite{Name: suiteName, Timestamp: time.Now().UTC().Format(junitTime)}
		j.byName[suiteName] = suite
		j.suites = append(j.suites, suite)
	}
	test := junitCase{Name: file, Class: suiteName, File: file, Time: seconds(row.Read + row.Solve)}
	// GitLab drops all but the first case of a name.
	j.repeats[test.Name]++
	for j.repeats[test.Name] > 1 {
		test.Name = fmt.Sprintf("%s (%d)", test.Name, j.repeats[test.Name])
		j.repeats[test.Name]++
	}
	if !row.Status.Good() {
		message := cmp.Or(row.Message, string(row.Status))
		problem := &junitProblem{text.Printable(message), text.Printable(string(row.Status)), Line(row)}
		switch row.Status {
		case pipeline.Skipped:
			test.Skipped, problem.Type = problem, ""
		case pipeline.Invalid, pipeline.Error:
			test.Error = problem
		default:
			test.Failure = problem
		}
	}
	suite.Cases = append(suite.Cases, test)
	suite.add(&test)
	j.counts.add(&test)
}

// Fail makes sure that the report shows a failure, for a command whose exit code will not be 0.
// Many CI jobs take their whole verdict from the report.
func (j *JUnit) Fail(cause string) {
	if j.counts.Failures+j.counts.Errors == 0 {
		j.Add(&pipeline.Row{File: "batch", Status: pipeline.Error, Message: cause})
	}
}

func (c *junitCounts) add(test *junitCase) {
	c.Tests++
	c.Time += test.Time
	switch {
	case test.Failure != nil:
		c.Failures++
	case test.Error != nil:
		c.Errors++
	case test.Skipped != nil:
		c.Skipped++
	}
}

// Write writes the whole report.
func (j *JUnit) Write(w io.Writer) error {
	document, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Name    string   `xml:"name,attr"`
		junitCounts
		Suites []*junitSuite `xml:"testsuite"`
	}{Name: "batch", junitCounts: j.counts, Suites: j.suites}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, document)
	}
	return err
}
