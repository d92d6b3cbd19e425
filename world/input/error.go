// Package input opens users' files and says what is wrong with them.
package input

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Error is a fault in a user's file.
type Error struct {
	File  string
	Line  int // from 1; zero if the fault is not on one line
	Cause error
}

// Errorf returns an Error whose cause is formatted as by [fmt.Errorf].
func Errorf(file string, line int, format string, args ...any) error {
	return &Error{File: file, Line: line, Cause: fmt.Errorf(format, args...)}
}

// Error returns "file:line: cause".
func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Cause)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Cause)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Cause }

// Suggest returns `; did you mean "x"?` for the valid name nearest to a wrong one, to end a
// message with, or nothing if there are no valid names.
func Suggest(wrong string, valid []string) string {
	const longest = 200 // bytes compared, which bounds the work
	fold := func(name string) string { return strings.ToLower(name[:min(len(name), longest)]) }
	nearest, least := "", -1
	for _, name := range valid {
		if distance := levenshtein.ComputeDistance(fold(wrong), fold(name)); least < 0 || distance < least {
			nearest, least = name, distance
		}
	}
	if least < 0 {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}
