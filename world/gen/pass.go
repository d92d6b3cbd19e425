package gen

import (
	"context"
	"fmt"

	"github.com/aftermath/aftermath/world/rng"
)

// Pass is one change to a world. It keeps nothing from one run to the next.
type Pass interface {
	Apply(c *Context) error
}

// PassFunc makes a function a [Pass].
type PassFunc func(c *Context) error

// Apply calls f.
func (f PassFunc) Apply(c *Context) error { return f(c) }

// Context is what a pass works with.
type Context struct {
	*World
	// Key is the source of the pass's random numbers. It follows from the seed, the pass's path and the
	// attempts of the pipelines round it, so no other pass can shift it.
	Key rng.Key

	cancel context.Context
	report func(fraction float64)
}

// Progress reports that a pass has done some of its work. It returns an error if the run is cancelled,
// which the pass should return. A long pass calls it often.
func (c *Context) Progress(done, total int) error {
	c.report(float64(done) / float64(max(total, 1)))
	return c.cancel.Err()
}

// Promise is a pass that checks a world. It returns [Missed] if another seed might do better.
type Promise func(w *World) error

// Apply checks the promise.
func (p Promise) Apply(c *Context) error { return p(c.World) }

// MissedError is a promise that a world does not keep.
type MissedError struct {
	Reason   string // from the last attempt
	Attempts int
}

// Missed returns the error with which a pass asks for another attempt. The reason is formatted as by
// [fmt.Sprintf].
func Missed(format string, args ...any) error {
	return &MissedError{Reason: fmt.Sprintf(format, args...), Attempts: 1}
}

func (e *MissedError) Error() string {
	if e.Attempts == 1 {
		return "promise missed: " + e.Reason
	}
	return fmt.Sprintf("promise missed, in the last of %d attempts: %s", e.Attempts, e.Reason)
}

// PassError is the failure of a pass.
type PassError struct {
	Path  string // such as "cave/smooth"
	Cause error
}

func (e *PassError) Error() string { return fmt.Sprintf("pass %s: %v", e.Path, e.Cause) }

// Unwrap returns the cause.
func (e *PassError) Unwrap() error { return e.Cause }
