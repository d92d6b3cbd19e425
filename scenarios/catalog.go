package scenarios

import (
	"cmp"
	"maps"
	"slices"

	"github.com/aftermath/aftermath/scenarios/document"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/rng"
)

// caveCellsFrom is the size of cell from which bodies default to the cave preset, not the street's.
const caveCellsFrom = 2

// decodeCatalog decodes the presets, and then the weapons, whose built-in sizes follow the player's preset.
func (s *Scenario) decodeCatalog(root *document.Node) error {
	spec := s.Spec
	switch _, hasTerrain := spec.World.Frame(); {
	case !hasTerrain && root.Get("presets") != nil:
		return s.needTerrain(&spec.Presets)
	case !hasTerrain && root.Get("weapons") != nil:
		return s.needTerrain(&spec.Weapons)
	case !hasTerrain:
		return nil
	}
	if err := document.DecodeTable(s.sources, &spec.Presets, horde.Presets(), s.suitablePreset()); err != nil {
		return err
	}
	if player := spec.Player; player != nil {
		player.Preset = s.usualPreset()
		if _, err := lookUp(s, "preset", &player.Preset, spec.Presets); err != nil {
			return err
		}
	}
	return document.DecodeTable(s.sources, &spec.Weapons, spec.Presets[s.usualPreset()].Weapons(), "dart")
}

// suitablePreset returns the built-in preset that suits the size of the cells.
func (s *Scenario) suitablePreset() string {
	if frame, _ := s.Spec.World.Frame(); frame.Cell < caveCellsFrom {
		return "street"
	}
	return "cave"
}

// usualPreset returns the preset of a body that names none.
func (s *Scenario) usualPreset() string {
	if s.Spec.Player == nil {
		return s.suitablePreset()
	}
	return cmp.Or(s.Spec.Player.Preset, s.suitablePreset())
}

// lookUp returns the key of the preset or weapon with the name at an address within Spec.
func lookUp[T any](s *Scenario, what string, name *string, entries map[string]T) (rng.Key, error) {
	if _, ok := entries[*name]; !ok {
		return 0, s.errorf(name, "no %s is named %q%s", what, *name, input.Suggest(*name, slices.Sorted(maps.Keys(entries))))
	}
	return rng.Name(*name), nil
}
