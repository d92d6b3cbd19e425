package ecs

import (
	"math"
	"strconv"

	"github.com/aftermath/aftermath/world/geom"
)

// Time is simulated time: a moment since the start of the run, or a span. Its unit holds both a
// millisecond and 1/60 s exactly, which [time.Duration] does not.
type Time int64

// Spans of time.
const (
	Millisecond Time = 60
	Second           = 1000 * Millisecond
	Minute           = 60 * Second
	Hour             = 60 * Minute

	// Never is later than any moment of a run, and small enough to add spans to.
	Never Time = 1 << 60

	// MinStep and MaxStep bound the length of a tick.
	MinStep = Second / 60
	MaxStep = Second
)

// Seconds returns the time nearest to a number of seconds, limited to ±Never.
func Seconds(seconds float64) Time {
	units := math.Floor(geom.MulAdd(seconds, float64(Second), 0.5))
	return Time(geom.Clamp(units, -float64(Never), float64(Never)))
}

// Seconds returns the time in seconds.
func (t Time) Seconds() float64 { return float64(t) / float64(Second) }

// String returns the time in seconds, as in "90.5s".
func (t Time) String() string { return strconv.FormatFloat(t.Seconds(), 'f', -1, 64) + "s" }

// Clock counts ticks of a fixed length.
type Clock struct {
	Tick int64 // ticks finished
	Step Time
}

// Now returns the time at which the running tick began, or between ticks the time reached.
func (c Clock) Now() Time { return Time(c.Tick) * c.Step }

// End returns the time that the running tick leads to.
func (c Clock) End() Time { return c.Now() + c.Step }

// Ticks returns the number of whole ticks that cover a span.
func (c Clock) Ticks(span Time) int64 { return int64((span + c.Step - 1) / c.Step) }

// Every reports true in tick zero, and then once in each period, rounded up to whole ticks.
func (c Clock) Every(period Time) bool { return c.Tick%max(c.Ticks(period), 1) == 0 }
