package judge

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus/pairing"
	"github.com/batch/batch/pipeline/disk"
	"github.com/batch/batch/pipeline/expected"
	"github.com/batch/batch/pipeline/puzzle"
)

// A question is one input as the solvers get it.
type question struct {
	puzzle puzzle.Puzzle
	// clean is the puzzle as its statement would write it. The solvers read given, which is the same,
	// except that a package's test has its own bytes.
	clean, given []byte
}

// leastOwnTime keeps a tight limit on the solver from ending batch's own reading or counting.
const leastOwnTime = 10 * time.Second

// ask reads an input, and puts its answer in the row. It returns nil for a package's test that has no
// answer, and the row then says so. Running out of time here is an error, since a timeout would be
// blamed on the solver.
func (r *referee) ask(ctx context.Context, w *pipeline.Worker, index int, row *pipeline.Row) (*question, error) {
	own := r.job.Options
	own.Repeat = 1
	if own.Timeout > 0 {
		own.Timeout = max(own.Timeout, leastOwnTime)
	}
	input := &r.job.Corpus.Inputs[index]
	isTest := kattis.IsTest(input)
	var jury pipeline.Row // which counts only if the input is judged
	var juryErr error
	reading, err := w.ReadWith(ctx, input, &own, row, func() {
		if isTest {
			juryErr = r.readTestsAnswer(ctx, index, &jury)
		} else {
			juryErr = expected.Read(ctx, r.job.Corpus.ExpectedFiles[index], &jury)
		}
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("batch could not read the input within %v; give a longer --timeout", own.Timeout)
	}
	if err != nil {
		return nil, err
	}
	clean := reading.Bytes()
	q := &question{puzzle: reading.Puzzle, clean: clean, given: clean}

	row.Expected = jury.Expected
	switch {
	case juryErr != nil:
		return nil, juryErr
	case jury.Status == pipeline.Missing:
		row.Fail(jury.Status, jury.Message)
		if r.isWrittenByUpdate(index) {
			r.needsUpdate.Store(true)
		}
		return nil, nil
	case isTest:
		q.given, err = disk.ReadFile(ctx, input.Path(), puzzle.MaxFileSize)
	}
	if err != nil || row.Expected != "" && !own.Verify && !r.job.Pool.Strict {
		return q, err
	}

	var counted pipeline.Row
	_, err = w.Count(ctx, q.puzzle, &own, &counted)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("batch has no answer of its own to judge by within %v", own.Timeout)
	}
	row.OwnExpected = row.Expected == ""
	row.Expected = cmp.Or(row.Expected, counted.Answer)
	return q, err
}

// testsAnswer returns where a judge looks for the answer to a package's test: in its .ans file, unless
// --expected names another.
func (r *referee) testsAnswer(index int) (path, name string) {
	files := r.job.Corpus
	if files.Request.Expected != "" {
		return files.ExpectedFiles[index].Path(), files.ExpectedFiles[index].Name()
	}
	return kattis.AnswerPath(files.Inputs[index].Path()), kattis.AnswerPath(files.Inputs[index].Name())
}

// isWrittenByUpdate reports whether update would put a test's answer where a judge looks.
func (r *referee) isWrittenByUpdate(index int) bool {
	_, name := r.testsAnswer(index)
	return name == r.job.Corpus.ExpectedFiles[index].Name()
}

// readTestsAnswer reads the answer to a package's test as a judge does, with nothing but white space
// around the digits.
func (r *referee) readTestsAnswer(ctx context.Context, index int, row *pipeline.Row) error {
	path, name := r.testsAnswer(index)
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		remedy := "no judge reads " + r.job.Corpus.ExpectedFiles[index].Name() + ", so rename that"
		if r.isWrittenByUpdate(index) {
			remedy = "batch update --missing writes it"
		}
		row.Fail(pipeline.Missing, "there is no expected file "+name+", which a judge needs; "+remedy)
		return nil
	case err == nil && !info.Mode().IsRegular(): // a pipe might never end
		return fmt.Errorf("the expected file %s is no regular file", name)
	}
	saved, err := disk.ReadFile(ctx, path, program.MostOutput)
	if err != nil {
		return fmt.Errorf("cannot read the expected file %s: %w", name, err)
	}
	token := strings.Trim(string(saved), program.WhiteSpace)
	answer, isNumber := pairing.ParseAnswer(string(disk.Decode(saved)))
	switch {
	case !isNumber:
		return fmt.Errorf("expected one number in %s, found %s", name, text.Excerpt(token))
	case token != answer:
		return fmt.Errorf("%s holds %s, which a judge would not match with the output %s; save it as plain digits",
			name, text.Excerpt(token), text.Excerpt(answer))
	}
	row.Expected = answer
	return nil
}

// failsOnlyAsSaved reports whether a solver that has failed the question passes its clean form.
func (q *question) failsOnlyAsSaved(ctx context.Context, solver *program.Solver, answer string) (bool, error) {
	if bytes.Equal(q.given, q.clean) {
		return false, nil
	}
	verdict, err := solver.Judge(ctx, q.clean, answer)
	return verdict.Status == pipeline.OK, err
}

// firstDifference says where the file that the solvers read departs from its clean form.
func (q *question) firstDifference() string {
	same := 0
	for same < min(len(q.given), len(q.clean)) && q.given[same] == q.clean[same] {
		same++
	}
	const lead = 20 // so that the excerpts of a long line show the difference
	from := max(bytes.LastIndexByte(q.given[:same], '\n')+1, same-lead)
	restOfLine := func(file []byte) string {
		for line := range bytes.Lines(file[from:]) {
			return puzzle.Excerpt(line, 2*lead)
		}
		return "nothing"
	}
	line := 1 + bytes.Count(q.given[:same], []byte("\n"))
	return fmt.Sprintf("line %d has %s in place of %s", line, restOfLine(q.given), restOfLine(q.clean))
}
