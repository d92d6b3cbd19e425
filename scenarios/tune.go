package scenarios

import (
	"maps"
	"slices"

	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/scenarios/script"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/tuning"
	"github.com/aftermath/aftermath/world/rng"
)

// placeTune gives a cue the command that turns a knob. The value must suit the scenario's tuning, with
// the changes of the events that are listed before it.
func (s *Scenario) placeTune(event *format.Event, cue *script.Cue) error {
	if event.Within > 0 {
		return s.errorf(&event.Within, "does not go with tune")
	}
	board, spec := s.board(), event.Tune
	knob, err := board.Named(spec.Key)
	if err != nil {
		return s.errorf(&spec.Key, "%w", err)
	}
	var earlier []command.Tune
	for i := 0; &s.Spec.Events[i] != event; i++ {
		if other := s.Spec.Events[i]; other.Tune != nil && other.Enabled {
			earlier = append(earlier, command.Tune{Knob: rng.Name(other.Tune.Key), Value: other.Tune.Value})
		}
	}
	if err := board.Check(append(earlier, knob.To(spec.Value))...); err != nil {
		return s.errorf(&spec.Value, "%w", err)
	}
	commands := []command.Command{knob.To(spec.Value)}
	cue.Commands = func(rng.Key) []command.Command { return commands }
	return nil
}

// board returns the knobs that a run will have, on copies of their configs.
func (s *Scenario) board() *tuning.Board {
	board := &tuning.Board{}
	offer(board, "tuning.hazards", s.Spec.Tuning.Hazards)
	if s.HasRoads() {
		offer(board, "tuning.traffic", s.Spec.Tuning.Traffic)
	}
	if s.Terrain != nil {
		offer(board, "tuning.terrain", s.Ground)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Spec.Presets)) {
		offer(board, "presets."+name, s.Spec.Presets[name])
	}
	for _, name := range slices.Sorted(maps.Keys(s.Spec.Weapons)) {
		offer(board, "weapons."+name, s.Spec.Weapons[name])
	}
	return board
}

func offer[C interface{ Validate() error }](board *tuning.Board, section string, config C) {
	board.Add(section, &config, func() error { return config.Validate() }, nil)
}
