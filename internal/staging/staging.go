// Package staging writes files that appear together and whole, or not at all.
package staging

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Batch is a set of files being written beside their destinations. The zero value is empty.
type Batch struct {
	files   []*file
	removed []string
}

type file struct {
	destination string
	temporary   *os.File
	buffer      *bufio.Writer
}

// Create starts a file, and the folders that lead to it. A fault in writing is kept for Commit to
// report, so callers need not check each write.
func (b *Batch) Create(path string) (*bufio.Writer, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot write %s: it exists, and is not a plain file", path)
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, writeError(path, err)
	}
	// os.CreateTemp would leave the result readable by its owner alone.
	name := filepath.Join(dir, "."+filepath.Base(path)+"."+rand.Text()+".tmp")
	temporary, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, writeError(path, err)
	}
	f := &file{destination: path, temporary: temporary}
	f.buffer = bufio.NewWriterSize(f, 1<<16)
	b.files = append(b.files, f)
	return f.buffer, nil
}

// Write is what the buffer empties into.
func (f *file) Write(data []byte) (int, error) {
	n, err := f.temporary.Write(data)
	return n, writeError(f.destination, err)
}

// Remove has Commit delete a file, if it exists.
func (b *Batch) Remove(path string) { b.removed = append(b.removed, path) }

// Commit puts the files in their places, in the order of their creation. It replaces none until all
// are on the disk.
func (b *Batch) Commit() error {
	for _, f := range b.files {
		if err := f.buffer.Flush(); err != nil {
			return err
		}
		if err := cmp.Or(f.temporary.Sync(), f.temporary.Close()); err != nil {
			return writeError(f.destination, err)
		}
	}
	for _, path := range b.removed {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, f := range b.files {
		if err := os.Rename(f.temporary.Name(), f.destination); err != nil {
			return writeError(f.destination, err)
		}
	}
	*b = Batch{}
	return nil
}

// Discard deletes whatever has not been committed.
func (b *Batch) Discard() {
	for _, f := range b.files {
		_, _ = f.temporary.Close(), os.Remove(f.temporary.Name()) // nothing is left to tell of a failure
	}
	*b = Batch{}
}

// writeError names the destination, where the cause would name the temporary file. Nil stays nil.
func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		err = fault.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
