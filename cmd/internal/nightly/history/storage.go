package history

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline/disk"
)

// formatVersion goes up when an older batch would misread a history. New keys need no new version.
const formatVersion = 3

// format is the part of every JSON file that is read first.
type format struct {
	FormatVersion int `json:"format_version"`
}

var errNewerFormat = errors.New("a newer batch wrote it; upgrade batch to read it")

// document is any of a history's JSON files.
type document interface {
	format | Start | Record | Acceptance | oldRecord
}

func readJSON[D document](ctx context.Context, path string, into *D) error {
	const mostBytes = 16 << 20
	data, err := disk.ReadFile(ctx, path, mostBytes)
	var header format
	if err == nil {
		err = json.Unmarshal(data, &header)
	}
	switch {
	case err != nil:
	case header.FormatVersion > formatVersion:
		return fmt.Errorf("%s has format version %d, and this batch knows only version %d: %w",
			shortName(path), header.FormatVersion, formatVersion, errNewerFormat)
	case header.FormatVersion < 1:
		err = errors.New("it has no format_version")
	default:
		err = json.Unmarshal(data, into)
	}
	return unreadable(path, err)
}

// shortName keeps of a path the file's name and that of its folder.
func shortName(path string) string {
	return filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(path)
}

func unreadable(path string, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is missing (%w)", shortName(path), err)
	}
	return fmt.Errorf("%s cannot be read: %w", shortName(path), err)
}

func writeJSON[D document](path string, content D) error {
	data, err := json.MarshalIndent(content, "", "  ")
	if err != nil {
		return err
	}
	return disk.WriteDurably(path, append(data, '\n'))
}

// readCompressed fails on any damage, since gzip has a checksum of its own.
func readCompressed(ctx context.Context, path string) ([]byte, error) {
	compressed, err := disk.ReadFile(ctx, path, results.MaxFileSize)
	if err != nil {
		return nil, unreadable(path, err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, unreadable(path, err)
	}
	data, err := disk.ReadAll(ctx, reader, results.MaxFileSize)
	return data, unreadable(path, err)
}

// readState reads the state after a run. It is a gob, since JSON takes several times as long for thousands of files.
func readState(ctx context.Context, path string, id int) (*State, error) {
	data, err := readCompressed(ctx, path)
	if err != nil {
		return nil, err
	}
	state := new(State)
	err = gob.NewDecoder(bytes.NewReader(data)).Decode(state)
	if err == nil && state.LastRun != id {
		err = fmt.Errorf("it is the state after run %d", state.LastRun)
	}
	return state, unreadable(path, err)
}

func writeState(path string, state *State) (checksum uint32, err error) {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(state); err != nil {
		return 0, err
	}
	return writeCompressed(path, &data)
}

func writeCompressed(path string, content io.Reader) (checksum uint32, err error) {
	var file bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&file, gzip.BestSpeed) // only a bad level fails
	_, err = io.Copy(writer, content)
	if err := errors.Join(err, writer.Close()); err != nil {
		return 0, err
	}
	return crc32.ChecksumIEEE(file.Bytes()), disk.WriteDurably(path, file.Bytes())
}

// verify fails unless a file has the checksum.
func verify(path string, checksum uint32) error {
	file, err := os.Open(path)
	if err != nil {
		return unreadable(path, disk.Cause(err))
	}
	defer file.Close()
	hash := crc32.NewIEEE()
	if _, err := io.Copy(hash, file); err != nil {
		return unreadable(path, disk.Cause(err))
	}
	if hash.Sum32() != checksum {
		return fmt.Errorf("%s is not as it was recorded", shortName(path))
	}
	return nil
}
