// Package movingai reads and writes the grid maps (.map) of the Moving AI pathfinding benchmarks, and
// reads their lists of problems (.scen).
//
// Files may be gzipped, and may have a byte order mark, CRLF line ends and blank lines. Every error from
// reading is an [*input.Error].
package movingai

import (
	"bufio"
	"errors"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/aftermath/aftermath/world/input"
)

// lines is a file's lines that are not blank, without the spaces round them.
type lines struct {
	scanner *bufio.Scanner
	path    string
	number  int // of the last line read, from 1
	text    string
}

// parseFile opens a file and parses it. A failure to read outranks whatever the parser made of it.
func parseFile[T any](path string, parse func(*lines) (T, error)) (none T, err error) {
	file, err := input.Open(path)
	if err != nil {
		return none, err
	}
	defer file.Close()
	l := &lines{scanner: bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop))), path: path}
	result, err := parse(l)
	switch failure := l.scanner.Err(); {
	case errors.Is(failure, bufio.ErrTooLong):
		return none, input.Errorf(path, l.number+1, "the line is longer than any in a Moving AI file")
	case failure != nil:
		return none, failure
	}
	return result, err
}

// next moves to the next line, and reports whether there is one.
func (l *lines) next() bool {
	for l.scanner.Scan() {
		l.number++
		if l.text = strings.TrimSpace(l.scanner.Text()); l.text != "" {
			return true
		}
	}
	return false
}

func (l *lines) errorf(format string, args ...any) error {
	return input.Errorf(l.path, l.number, format, args...)
}
