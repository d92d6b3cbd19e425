package format

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/aftermath/aftermath/ecs"
)

// Duration is a moment or span of simulated time. It is written as 90, 90s, 1m30s or 1/60.
type Duration ecs.Time

// MaxDuration is the longest time that a file may give.
const MaxDuration = 10_000 * ecs.Hour

// Time returns the duration as the engine counts it.
func (d Duration) Time() ecs.Time { return ecs.Time(d) }

// Seconds returns the duration in seconds.
func (d Duration) Seconds() float64 { return d.Time().Seconds() }

// Or returns the time, or another if d is nil.
func (d *Duration) Or(absent ecs.Time) ecs.Time {
	if d == nil {
		return absent
	}
	return d.Time()
}

// UnmarshalText reads any of the written forms.
func (d *Duration) UnmarshalText(text []byte) error {
	seconds, ok := parseSeconds(strings.ReplaceAll(string(text), " ", ""))
	if !ok {
		return fmt.Errorf("expected a time such as 90, 90s, 1m30s or 1/60, found %.80q", text)
	}
	if !(seconds >= 0 && seconds <= MaxDuration.Seconds()) {
		return fmt.Errorf("must be from 0 to %v, found %.80q", Duration(MaxDuration), text)
	}
	*d = Duration(ecs.Seconds(seconds))
	return nil
}

func parseSeconds(text string) (seconds float64, ok bool) {
	if span, err := time.ParseDuration(text); err == nil {
		return span.Seconds(), true
	}
	above, below, fraction := strings.Cut(strings.TrimSuffix(text, "s"), "/")
	seconds, err := strconv.ParseFloat(above, 64)
	if err != nil || !fraction {
		return seconds, err == nil
	}
	divisor, err := strconv.ParseFloat(below, 64)
	return seconds / divisor, err == nil
}

// String returns the shortest exact form.
func (d Duration) String() string {
	switch t := d.Time(); {
	case t%ecs.Millisecond != 0:
		return big.NewRat(int64(t), int64(ecs.Second)).String()
	case t < ecs.Minute:
		return t.String()
	}
	text := (time.Duration(d.Time()/ecs.Millisecond) * time.Millisecond).String()
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(text)
}

// MarshalText returns the same as String.
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }
