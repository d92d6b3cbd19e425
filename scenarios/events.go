package scenarios

import (
	"fmt"
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/scenarios/script"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/rng"
)

// makeCues checks every event, enabled or not, and keeps the cues of those that are.
func (s *Scenario) makeCues() error {
	taken := map[rng.Key]bool{}
	for i := range s.Spec.Events {
		event := &s.Spec.Events[i]
		cue, err := s.timeCue(event)
		if err != nil {
			return err
		}
		cue.Name, cue.Key = event.Name, rng.Name(event.Name)
		if event.Name == "" {
			// A key from its start, not its position, lets other events be added before it.
			cue.Name, cue.Key = fmt.Sprint("#", i), rng.Name(event.When).With(uint64(cue.At))
			for taken[cue.Key] {
				cue.Key = cue.Key.With(0)
			}
		} else if taken[cue.Key] {
			return s.errorf(&event.Name, "another event has this name")
		}
		taken[cue.Key] = true
		cue.Blame = func(refusal error) error { return s.errorf(event, "%w", refusal) }
		if err := s.actCue(event, &cue); err != nil {
			return err
		}
		if event.Enabled {
			s.Cues = append(s.Cues, cue)
		}
	}
	return nil
}

// timeCue returns a cue with an event's timing.
func (s *Scenario) timeCue(event *format.Event) (cue script.Cue, err error) {
	cue = script.Cue{
		At: event.At.Or(0), Every: event.Every.Or(0), Rate: event.Rate,
		Times: event.Times, Until: event.Until.Or(ecs.Never),
	}
	repeats := event.Every != nil || event.Rate > 0
	switch {
	case event.At == nil && event.When == "" && !repeats:
		return cue, s.errorf(event, "say when it happens, with at, when, every or rate")
	case event.Every != nil && event.Rate > 0:
		return cue, s.errorf(&event.Rate, "give every or rate, not both")
	case event.Times > 0 && !repeats:
		return cue, s.errorf(&event.Times, "goes with every or rate")
	case event.Until != nil && !repeats && event.When == "":
		return cue, s.errorf(event.Until, "goes with every, rate or when; how long a hazard lasts is its for")
	case cue.Until < cue.At:
		return cue, s.errorf(event.Until, "must not be before at, which is %v", event.At)
	case event.When != "":
		if cue.When, err = s.compile(&event.When); err != nil {
			return cue, err
		}
	}
	return cue, s.positive(event.Every)
}

// actCue gives a cue the commands of an event's action.
func (s *Scenario) actCue(event *format.Event, cue *script.Cue) error {
	switch actions := event.Actions(); {
	case len(actions) != 1:
		return s.errorf(event, "give one of wreck, fire, closure, clear, carve, build, spawn, remove, damage, push, move, aim, shoot and tune")
	case event.Tune != nil:
		return s.placeTune(event, cue)
	case event.Hazardous():
		return s.placeHazards(event, cue)
	case event.Clear == "":
		return s.placeOrder(event, actions[0], cue)
	case event.Within > 0:
		return s.errorf(&event.Within, "does not go with clear")
	}
	targets := names(s.Spec.Events, func(other *format.Event) string {
		if !other.Hazardous() {
			return ""
		}
		return other.Name
	})
	if !slices.Contains(targets, event.Clear) {
		return s.errorf(&event.Clear, "no wreck, fire or closure is named %q%s",
			event.Clear, input.Suggest(event.Clear, targets))
	}
	commands := []command.Command{command.Clear{Cause: rng.Name(event.Clear)}}
	cue.Commands = func(rng.Key) []command.Command { return commands }
	return nil
}
