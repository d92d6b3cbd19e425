package input

import (
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// MaxSize is the most bytes that a file may hold once decompressed.
const MaxSize int64 = 2 << 30

// ErrTooLarge is the cause of the Error for a file that holds more than MaxSize bytes.
var ErrTooLarge = errors.New("holds more than the limit of 2 GiB")

// Open opens a user's file, and decompresses it if its name ends in ".gz". Every error, from Open
// or from reading, is an [*Error], except for [io.EOF].
func Open(path string) (io.ReadCloser, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fileError(path, err)
	}
	content, err := contentOf(file)
	if err != nil {
		_ = file.Close() // it was only read
		return nil, fileError(path, err)
	}
	return &reader{Closer: file, content: content, path: path}, nil
}

func contentOf(file *os.File) (io.Reader, error) {
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("is a folder, not a file")
	case info.Size() > MaxSize:
		return nil, ErrTooLarge
	case strings.EqualFold(filepath.Ext(file.Name()), ".gz"):
		return gzip.NewReader(file)
	}
	return file, nil
}

type reader struct {
	io.Closer
	content io.Reader
	path    string
	size    int64 // bytes read so far
}

func (r *reader) Read(buffer []byte) (int, error) {
	n, err := r.content.Read(buffer)
	if r.size += int64(n); r.size > MaxSize {
		n, err = 0, ErrTooLarge
	}
	if err == nil || errors.Is(err, io.EOF) {
		return n, err
	}
	return n, fileError(r.path, err)
}

// fileError words a failure to open or read a file for the person who named it.
func fileError(path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err // its text would repeat the path
	}
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("the compressed file is cut short")
	case errors.Is(err, gzip.ErrHeader):
		err = errors.New("is named .gz, but is not gzip data")
	}
	return &Error{File: path, Cause: err}
}
