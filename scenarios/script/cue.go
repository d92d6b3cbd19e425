// Package script plays a scenario's events: it is the system that queues commands when their time
// comes.
//
// A cue is an event as written. A cursor is how far a cue has got, and is simulation state. Cues
// that have not begun have no cursor, so two runs that differ only in what lies ahead have the
// same state, and a save of one can be resumed as the other.
package script

import (
	"fmt"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios/figures"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

// Cue is commands with the times at which to give them.
type Cue struct {
	Name string
	Key  rng.Key // unique in a script; its random draws and its cursor go by it

	At    ecs.Time           // when it begins, or begins to watch When
	When  *figures.Condition // may be nil
	Every ecs.Time           // zero unless it repeats evenly
	Rate  float64            // mean firings an hour; zero unless it repeats at random
	Times int32              // the most firings; zero for no limit
	Until ecs.Time           // the last moment to fire at; may be ecs.Never

	// Commands returns what one firing queues. It must be a pure function of the draw.
	Commands func(draw rng.Key) []command.Command
	// Blame says where a command that the simulation refused came from.
	Blame func(refusal error) error
}

// cursor is the progress of a cue that has begun.
type cursor struct {
	Key         rng.Key
	Began, Last ecs.Time // Last is when its latest firing was due, or else Began
	Fired       int32
	// History is a hash of what it has queued and in which ticks, to tell whether a cue changed.
	History rng.Key
}

func (c *Cue) begin(at ecs.Time) cursor {
	begun := cursor{Key: c.Key, Began: at, Last: at}
	if c.When != nil {
		begun.History = rng.Name(c.When.Text)
	}
	return begun
}

// over reports whether a cue can have nothing to do in the running tick or any later one.
func (c *Cue) over(clock ecs.Clock) bool {
	last := c.Until
	if c.When == nil && c.Every == 0 && c.Rate == 0 {
		last = c.At
	}
	return last <= clock.Now()-clock.Step
}

// next returns when a cue fires next, or ecs.Never.
func (c *Cue) next(at *cursor, draw rng.Key, clock ecs.Clock) ecs.Time {
	next := ecs.Never
	switch {
	case c.Times > 0 && at.Fired >= c.Times:
	case c.Rate > 0:
		next = at.Last + ecs.Seconds(geom.Mul(draw.Exponential(), ecs.Hour.Seconds()/c.Rate))
	case at.Fired == 0:
		next = at.Began
	case c.Every > 0:
		next = at.Last + ecs.Time(clock.Ticks(c.Every))*clock.Step
	}
	if next > c.Until {
		return ecs.Never
	}
	return next
}

// advance moves a cursor past every firing that is due by the clock's tick, and hands over their
// commands.
func (c *Cue) advance(at *cursor, seed rng.Key, clock ecs.Clock, queue func(*Cue, command.Command)) {
	for {
		draw := seed.Of(c.Key).With(uint64(at.Fired))
		due := c.next(at, draw, clock)
		if due > clock.Now() {
			return
		}
		at.Last, at.Fired = due, at.Fired+1
		at.History = at.History.With(uint64(clock.Ticks(due)))
		for _, order := range c.Commands(draw.For("place")) {
			at.History = at.History.For(fmt.Sprintf("%T%v", order, order))
			queue(c, order)
		}
	}
}
