package script

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios/figures"
	"github.com/aftermath/aftermath/systems"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/rng"
)

// Name is that of the script's system in the schedule, and of its state in a save.
const Name = "script"

// watchPeriod is how often conditions are tried. Taking the metrics costs about as much as a tick.
const watchPeriod = ecs.Second

// Script is the system that plays cues. It reads the clock and the metrics, and writes its cursors
// and the queue of commands.
type Script struct {
	sim     *systems.Sim
	seed    rng.Key
	cues    []Cue
	cursors []cursor // sorted by key
	err     error
}

// Attach adds a script to a simulation that has not yet run. Cues that fire in one tick do so in
// the order given.
func Attach(sim *systems.Sim, seed uint64, cues []Cue) (*Script, error) {
	s := &Script{sim: sim, seed: rng.Seed(seed).For(Name), cues: cues}
	ecs.KeepSlice(sim.World(), Name, &s.cursors)
	return s, sim.World().Schedule().Before(systems.Commands, ecs.System{Name: Name, Run: s.run})
}

// Err returns the first refusal of a command by the simulation.
func (s *Script) Err() error { return s.err }

func (s *Script) run() {
	clock := s.sim.Clock()
	var live []figures.Figure // taken when a condition first needs them
	for i := range s.cues {
		cue := &s.cues[i]
		if cue.At > clock.Now() || cue.over(clock) {
			continue
		}
		at, begun := find(s.cursors, cue.Key)
		switch {
		case begun:
		case cue.When == nil:
			s.cursors = slices.Insert(s.cursors, at, cue.begin(cue.At))
		case clock.Every(watchPeriod):
			if live == nil {
				live = figures.Of(clock, s.sim.Metrics())
			}
			if holds, _ := cue.When.Evaluate(live); !holds {
				continue
			}
			s.cursors = slices.Insert(s.cursors, at, cue.begin(clock.Now()))
		default:
			continue
		}
		cue.advance(&s.cursors[at], s.seed, clock, s.queue)
	}
}

func (s *Script) queue(cue *Cue, order command.Command) {
	if err := s.sim.Queue(order); err != nil && s.err == nil {
		s.err = cue.Blame(fmt.Errorf("at %v: %w", s.sim.Clock().Now(), err))
	}
}

// Resume takes up the cursors of a save that was just loaded. It refuses them unless the cues would
// have done just what the saved run did. A condition that had not yet held is watched from now on.
func (s *Script) Resume() error {
	saved, past := s.cursors, s.sim.Clock()
	past.Tick--
	s.cursors = nil
	for i := range s.cues {
		cue := &s.cues[i]
		was, began := cursor{}, cue.At
		at, begun := find(saved, cue.Key)
		if begun {
			was = saved[at]
		}
		if cue.When != nil && begun {
			began = was.Began
		} else if cue.When != nil || cue.At > past.Now() && was.Fired == 0 {
			continue
		}
		replayed := cue.begin(began)
		cue.advance(&replayed, s.seed, past, func(*Cue, command.Command) {})
		if replayed.Fired != was.Fired || was.Fired > 0 && replayed.History != was.History {
			return fmt.Errorf("event %s differs from the saved run's before %v; only later events may change",
				cue.Name, past.End())
		}
		s.cursors = append(s.cursors, replayed)
	}
	slices.SortFunc(s.cursors, func(a, b cursor) int { return cmp.Compare(a.Key, b.Key) })
	for _, was := range saved {
		if _, kept := find(s.cursors, was.Key); !kept && was.Fired > 0 {
			return fmt.Errorf("the saved run had an event at %v that this scenario lacks; only later events may change",
				was.Began)
		}
	}
	return nil
}

func find(cursors []cursor, key rng.Key) (index int, found bool) {
	return slices.BinarySearchFunc(cursors, key, func(c cursor, key rng.Key) int { return cmp.Compare(c.Key, key) })
}
