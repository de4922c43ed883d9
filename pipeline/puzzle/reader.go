package puzzle

import (
	"context"
	"errors"
	"io"

	"github.com/batch/batch/pipeline/disk"
)

// A Reader reads one puzzle after another, and reuses its buffers. So a [Reading]'s board is
// valid only until the next call: to keep it, call [Reading.Clone], or use [ReadFile] instead.
// The zero value is ready to use.
type Reader struct {
	// Kind, if set, is the puzzle that every file is read as.
	Kind Kind
	// KindComesLast lets Kind decide only the files that their path and content do not.
	KindComesLast bool
	// Strict refuses a file unless Kind or its path says which puzzle it is, it passes
	// [Puzzle.CheckStatement], and it is byte for byte what [Puzzle.Bytes] gives.
	Strict bool
	// Reserve, if set, is told the total bytes that the reader is about to hold, each time
	// before that grows, and again if it then shrinks. An error from it ends the call.
	Reserve func(total int64) error

	file, decoded, letters []byte
	found                  candidates
	folders                folderNames
}

const (
	// headSize is how much of a large file is read to check its header first.
	headSize = 4 << 10
	// largeFile is the size from which that is worth a second system call.
	largeFile = 256 << 10
)

// Read reads a whole file and parses it as [Reader.Parse] does. size is the file's length,
// or 0 if that is unknown.
func (r *Reader) Read(ctx context.Context, file io.Reader, size int64, path string) (Reading, error) {
	if size > MaxFileSize {
		return Reading{}, errorAt(0, "the file has %d bytes, past the limit of %d MiB", size, MaxFileSize>>20)
	}
	r.file, r.found = r.file[:0], candidates{}
	ended := false
	if size <= 0 || size >= largeFile {
		var err error
		ended, err = r.fill(ctx, file, headSize, 0)
		if err != nil {
			return Reading{}, err
		}
		if err := r.checkHead(ctx); err != nil {
			return Reading{}, err
		}
	}
	// One spare byte shows whether the file is longer than it was said to be.
	for room := max(int(size)+1, 2*len(r.file)); !ended; room = min(2*room, MaxFileSize+1) {
		var err error
		ended, err = r.fill(ctx, file, room, int(size))
		if err != nil {
			return Reading{}, err
		}
		if len(r.file) > MaxFileSize {
			break
		}
	}
	return r.Parse(ctx, r.file, path)
}

// readChunk is how much is read between checks for cancellation.
const readChunk = 16 << 20

// fill reads until the buffer holds room bytes, or the file ends. A read that stops short at
// the promised size counts as the end, which spares each file a system call.
func (r *Reader) fill(ctx context.Context, file io.Reader, room, promised int) (ended bool, err error) {
	if err := r.grow(&r.file, room); err != nil {
		return false, err
	}
	for len(r.file) < room {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		offered := r.file[len(r.file):min(room, len(r.file)+readChunk)]
		n, err := file.Read(offered)
		r.file = r.file[:len(r.file)+n]
		if errors.Is(err, io.EOF) || err == nil && 0 < n && n < len(offered) && len(r.file) == promised {
			return true, nil
		}
		if err != nil {
			return false, err
		}
	}
	return false, nil
}

// checkHead refuses a bad header before the rest of the file is given memory.
func (r *Reader) checkHead(ctx context.Context) error {
	text, err := r.decode(r.file)
	if err != nil {
		return err
	}
	s := scanner{ctx: ctx, text: text, line: 1}
	_, fault := s.header()
	if fault != nil && !s.sawEnd {
		return fault
	}
	return nil
}

// grow gives one of the reader's buffers room for size bytes, and keeps its content.
func (r *Reader) grow(buffer *[]byte, size int) error {
	if size <= cap(*buffer) {
		return nil
	}
	if len(*buffer) <= headSize {
		// The old buffer can be collected before the new one is made.
		content := string(*buffer)
		*buffer = nil
		if err := r.reserve(size); err != nil {
			return err
		}
		*buffer = append(make([]byte, 0, size), content...)
		return nil
	}
	// A stream's buffer grows when it is full, so for a moment both are held.
	if err := r.reserve(size); err != nil {
		return err
	}
	*buffer = append(make([]byte, 0, size), *buffer...)
	return r.reserve(0)
}

// reserve asks to hold the buffers as they are, and so many bytes more.
func (r *Reader) reserve(more int) error {
	if r.Reserve == nil {
		return nil
	}
	return r.Reserve(int64(cap(r.file) + cap(r.decoded) + cap(r.letters) + more))
}

// Free lets go of the reader's buffers. It can be used again.
func (r *Reader) Free() { r.file, r.decoded, r.letters, r.found = nil, nil, nil, candidates{} }

// Parse reads the puzzle in data, which the board may go on using. path, which may be empty,
// is looked at for the puzzle's name; a relative one is taken from the working folder.
// The error is an [*Error], unless it comes from the context or from Reserve.
func (r *Reader) Parse(ctx context.Context, data []byte, path string) (Reading, error) {
	if len(data) > MaxFileSize {
		return Reading{}, errorAt(0, "the input is past the size limit of %d MiB", MaxFileSize>>20)
	}
	reading := r.chooseUnread(path)
	found := &r.found
	*found = candidates{}
	canonical := found.takeCanonical(ctx, data, reading.Kind)
	if !canonical {
		*found = candidates{}
		if err := r.takeLoose(ctx, found, data); err != nil {
			return Reading{}, err
		}
	}
	var fault *Error
	if reading.Kind == 0 {
		reading, fault = r.chooseByContent(path)
	}
	if fault == nil {
		fault = reading.take(found)
	}
	if fault == nil && r.Strict {
		fault = reading.checkStrictly(data, canonical)
	}
	if fault != nil {
		return Reading{}, fault
	}
	return reading, nil
}

// decode turns UTF-16 and UTF-32 into UTF-8, within the reader's memory. Other bytes are left
// alone: a puzzle is ASCII, so a legacy encoding can differ only in a title, which is skipped.
func (r *Reader) decode(data []byte) ([]byte, error) {
	if !disk.IsWide(data) {
		return data, nil
	}
	r.decoded = nil
	if err := r.reserve(len(data) * 3 / 2); err != nil { // two bytes become at most three
		return nil, err
	}
	r.decoded = disk.Decode(data)
	return r.decoded, r.reserve(0)
}
